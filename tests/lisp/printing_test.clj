(ns printing-test
  (:require [clojure.test :refer [are deftest is]]))

(defrecord Coin [cents])
(defmethod print-method Coin [coin writer] (.write writer (str (:cents coin) "c")))

(deftest pr-writes-what-the-reader-reads
  (are [text value] (= text (pr-str value))
    "\"a\\n\\\"b\\\"\"" "a\n\"b\""
    "[\\a \\space 1N 2.5M ##Inf]" [\a \space 1N 2.5M ##Inf]
    "#:a{:b 1, c 2}" {:a/b 1 'a/c 2}
    "#\"a\\\"b\"" (re-pattern "a\"b")
    "#inst \"2024-02-29T10:30:00.250-00:00\"" #inst "2024-02-29T12:30:00.25+02:00"
    "#uuid \"00000001-0002-0003-0004-000000000005\"" (parse-uuid "1-2-3-4-5")))

(deftest the-print-vars-steer-printing
  (is (= "(0 1 ...) {:a 1}" (binding [*print-length* 2] (pr-str (range) {:a 1}))))
  (is (= "[1 #]" (binding [*print-level* 1] (pr-str [1 [2]]))))
  (is (= "^{:a true} [1]" (binding [*print-meta* true] (pr-str ^:a [1]))))
  (is (= "#printing_test.Coin[1]" (binding [*print-dup* true] (pr-str (->Coin 1))))))

(deftest lazy-output-comes-one-item-ahead
  (is (= "(ab1 2)" (pr-str (map (fn [text n] (print text) n) '("a" "b") [1 2])))))

(deftest a-method-prints-its-values-wherever-they-are
  (is (= "{:due [7c]}" (pr-str {:due [(->Coin 7)]}) (str {:due [(->Coin 7)]}))))

(deftest references-show-their-status
  (is (re-matches #"#object\[clojure.lang.Atom 0x\w+ \{:status :ready, :val 1\}\]" (pr-str (atom 1))))
  (is (re-find #":status :pending" (pr-str (delay 1)))))

(defn- random-value [random depth]
  (let [below #(.nextInt random (int %))
        character #(char (below (if (zero? (below 4)) 0xD800 128)))
        items #(doall (repeatedly (below 5) (partial random-value random (dec depth))))]
    (case (int (below (if (pos? depth) 12 8)))
      0 (.nextLong random)
      1 (* (- (.nextDouble random) 0.5) (Math/pow 10 (- (below 600) 300)))
      2 (/ (.nextLong random) (inc (below 1000)))
      3 (*' (.nextLong random) (.nextLong random))
      4 (apply str (repeatedly (below 8) character))
      5 (char (+ 32 (below 95)))
      6 (keyword (nth [nil "a" "b.c"] (below 3)) (str "k" (below 9)))
      7 (nth [nil true false 'x 'a/b 1.50M] (below 6))
      8 (vec (items))
      9 (apply list (items))
      10 (set (items))
      11 (zipmap (items) (items)))))

(deftest printing-and-reading-give-the-same-value
  (let [random (java.util.Random. 8)]
    (dotimes [_ 300]
      (let [value (random-value random 3)]
        (is (= value (read-string (pr-str value)) (clojure.edn/read-string (pr-str value))))))))
