(ns io-test
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.test :refer [are deftest is]]))

(deftest lines-and-forms-come-from-one-reader
  (is (= ["a" "b" "" nil] (with-in-str "a\r\nb\r\n\n" (vec (repeatedly 4 read-line)))))
  (is (= [[1 2] " rest" :end] (with-in-str "#_0 [1\n2] rest" [(read) (read-line) (read *in* false :end)]))))

(deftest edn-evaluates-nothing
  (is (nil? (edn/read-string "")))
  (is (= [2] (edn/read-string {:readers {'next inc}} "[#next 1]")))
  (is (thrown? RuntimeException (edn/read-string "#=(+ 1 2)"))))

(deftest files-are-written-and-read
  (let [file (java.io.File/createTempFile "falken" ".txt")]
    (spit file "é\n")
    (spit file [1] :append true)
    (is (= "é\n[1]" (slurp file)))
    (with-open [writer (io/writer file)] (.write writer "a\nb"))
    (is (= ["a" "b"] (with-open [reader (io/reader file)] (doall (line-seq reader)))))
    (is (thrown? java.io.IOException (doall (with-open [reader (io/reader file)] (line-seq reader)))))
    (io/delete-file file)
    (is (not (.exists file)))
    (is (thrown? java.io.FileNotFoundException (slurp file)))))

(deftest charsets-are-javas
  (are [charset bytes back] (= [bytes back] [(vec (.getBytes "é€" charset))
                                             (String. (byte-array bytes) charset)])
    "ISO-8859-1" [-23 63] "é?"
    "US-ASCII" [63 63] "??"
    "windows-1251" [63 -120] "?€"
    "UTF-16" [-2 -1 0 -23 32 -84] "é€"
    java.nio.charset.StandardCharsets/UTF_16LE [-23 0 -84 32] "é€")
  (is (= "BC" (String. (byte-array [65 66 67]) 1 2) (String. (int-array [66 67]) 0 2))))

(deftest files-are-written-in-the-encoding-asked-for
  (let [file (java.io.File/createTempFile "falken" ".txt")]
    (spit file "é" :encoding "ISO-8859-1")
    (is (= [1 "é"] [(.length file) (slurp file :encoding "ISO-8859-1")]))
    (with-open [writer (io/writer file :encoding "UTF-16")]
      (doto writer (.write "a") .flush (.write "b")))
    (is (= [6 "ab"] [(.length file) (slurp file :encoding "UTF-16")]))
    (io/delete-file file)))

(deftest arrays-are-read-and-writers-wrap-writers
  (is (= "é" (slurp (.getBytes "é" "UTF-8")) (slurp (char-array "é"))))
  (let [text (java.io.StringWriter.)]
    (doto (java.io.PrintWriter. text) (.printf "%d " (to-array [1])) (.print :a) .flush)
    (is (= "1 :a" (str text)))
    (.printStackTrace (Exception. "lost") (java.io.PrintWriter. text))
    (is (re-find #"java.lang.Exception: lost" (str text)))))
