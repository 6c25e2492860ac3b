(ns java-library-test
  (:require [clojure.test :refer [deftest is]])
  (:import (java.time Duration Instant LocalDate LocalDateTime)
           (java.time.format DateTimeFormatter)
           (java.time.temporal ChronoUnit)
           (java.util.concurrent CountDownLatch Executors TimeUnit)))

(defmacro thrown [form]
  `(try ~form (catch Exception e# (.getSimpleName (class e#)))))

(deftest dates-and-times
  (is (= ["2020-02-29" "FRIDAY" "2019-12-27" "2020-01-31T09:05" "P3Y1M1D" "P-1Y-10M-30D"]
         (let [d (LocalDate/of 2020 1 31)]
           (mapv
            str
            [(.plusMonths d 1)
             (.getDayOfWeek d)
             (.minusWeeks d 5)
             (.atTime d 9 5)
             (.until d (LocalDate/of 2023 3 1))
             (.until d (LocalDate/of 2018 3 1))]))))
  (is (= [366 7 4137033]
         [(.between ChronoUnit/DAYS (LocalDate/parse "2020-01-01") (LocalDate/of 2021 1 1))
          (compare (LocalDate/of 2020 1 9) (LocalDate/of 2020 1 2))
          (hash (LocalDate/of 2020 1 9))]))
  (is (= '["Text '2021-02-29' could not be parsed: Invalid date 'February 29' as '2021' is not a leap year"
           "Text '2021-13-01' could not be parsed: Invalid value for MonthOfYear (valid values 1 - 12): 13"
           "Text '2021-1-01' could not be parsed at index 5" "Text '2021-01-01x' could not be parsed, unparsed text found at index 10"]
         (mapv #(try (LocalDate/parse %) (catch Exception e (ex-message e))) ["2021-02-29" "2021-13-01" "2021-1-01" "2021-01-01x"])))
  (is (= "Tuesday, 5 Mar 24 at 3:04:09 PM"
         (.format
          (LocalDateTime/of 2024 3 5 15 4 9)
          (DateTimeFormatter/ofPattern "EEEE, d MMM yy 'at' h:mm:ss a"))))
  (is (= "2024-03-05"
         (str (LocalDate/parse "5/March/2024" (DateTimeFormatter/ofPattern "d/MMMM/yyyy")))))
  (is (= ["PT1H1M1.5S" "PT-1.5S" "01:00" "2020-01-01T01:02:03.400Z"]
         (mapv str [(Duration/between (Instant/parse "2020-01-01T00:00:00Z") (Instant/ofEpochMilli 1577840461500)) (Duration/ofMillis -1500) (.plusHours (java.time.LocalTime/of 23 0) 2) (.toInstant #inst "2020-01-01T01:02:03.400Z")]))))

(deftest number-formats
  (is (= '["0" "0.12" "-1234.57" "0.33" "0.00" "0.12" "-1,234.57" "0.33" "000" "000" "-1235" "000"
           "0.0%" "12.5%" "-123456.5%" "33.3%" "0.00E0" "1.25E-1" "-1.23E3" "3.33E-1" "$0" "$0"
           "($1235)" "$0" ".0" ".12" "-1234.57" ".33"]
         (vec
          (for
           [p
            ["#.##" "#,##0.00" "000" "0.0%" "0.00E0" "$#;($#)" ".##"]
            x
            [0 0.125 -1234.565 1/3]]
            (.format (java.text.DecimalFormat. p) x))))))

(deftest scanners-and-readers
  (is (= [3 "InputMismatchException" "x" 2.5 "" "rest of" "end" false]
         (let [s (java.util.Scanner. "3 x 2.5\nrest of\nend")]
           [(.nextInt s)
            (thrown (.nextInt s))
            (.next s)
            (.nextDouble s)
            (.nextLine s)
            (.nextLine s)
            (.next s)
            (.hasNext s)])))
  (is (= ["a" "" "b"]
         (vec (iterator-seq (.useDelimiter (java.util.Scanner. "a,,b") ",")))))
  (is (= [97 10 98 10 99 -1]
         (with-in-str "a\r\nb\rc" (vec (repeatedly 6 #(.read *in*)))))))

(deftest digests
  (is (= ["72545f3f" "41011410" "a9c3c1f7" "dbede8d3"]
         (mapv #(format "%.8s" (.formatHex (java.util.HexFormat/of) (.digest (java.security.MessageDigest/getInstance %) (.getBytes "queen")))) ["MD5" "SHA-1" "SHA-256" "SHA-512"]))))

(deftest threads-wait-for-one-another
  (is (= [2 true]
         (let [gate (CountDownLatch. 2) n (java.util.concurrent.atomic.AtomicInteger.) pool (Executors/newFixedThreadPool 2)] (dotimes [_ 2] (.execute pool #(do (.incrementAndGet n) (.countDown gate)))) (.await gate) (.shutdown pool) [(.get n) (.awaitTermination pool 5 TimeUnit/SECONDS)])))
  (is (= 8
         (.get (proxy [ThreadLocal] [] (initialValue [] 8))))))

(deftest classes-by-name
  (is (= ["class [J" "class [[B" nil false]
         [(str long/1) (str (resolve 'byte/2)) (resolve 'AutoCloseable) (instance? java.net.URI 1)]))
  (is (= 1
         (try (fn [] (java.net.Socket.)) 1 (catch java.nio.file.NoSuchFileException _ 2)))))

(deftest long-texts
  (is (= ["foo" 1500003]
         (let [text (str (apply str (repeat 300000 "é bc ")) "foo")]
           [(re-find #"\bfoo\b" text) (count (re-find #"(?s)^.*\bfoo" (.replace text "é" "e")))])))
  (is (= [true 3 true 8 true 3]
         (let [m (re-matcher #"b" "é😀b é b")] [(.find m) (.start m) (.find m 4) (.end m) (.find m 0) (.start m)]))))

(deftest everyday-members
  (is (= [1 3 0.0 -1 "abab"]
         [(Long/hashCode -2)
          (Math/clamp 5 1 3)
          (Double/max -0.0 0.0)
          (java.util.Arrays/compare (int-array [1]) (int-array [1 2]))
          (str (.repeat (StringBuilder.) "ab" 2))]))
  (is (= ["YQ==" "a"]
         [(.encodeToString (java.util.Base64/getEncoder) (.getBytes "a"))
          (String. (.decode (java.util.Base64/getDecoder) "YQ"))]))
  (is (= [115 -43 26 -69 -40]
         (let [a (byte-array 5)] (.nextBytes (java.util.Random. 1) a) (vec a))))
  (is (= [true {1 2} -1]
         [(.contains (transient #{1}) 1)
          (into {} [(vector-of :int 1 2)])
          (compare [1] (vector-of :int 2))])))
