(require '[clojure.test :refer [are deftest is run-tests]])

(with-out-str (load-file "safety.clj"))

(def example
  "The example that the score was published with."
  [[1 1] [2 3] [3 1] [4 2]])

(deftest the-example-covers-38-squares-where-36-are-called-possible
  (is (= [9 11 9 9] (map #(attack-count [%] (all-squares 4)) example)))
  (is (= {:possible 36 :threats 38} (by-squares example))))

(deftest two-of-the-six-pairs-of-the-example-attack
  (is (= {:possible 6 :threats 2} (by-pairs example))))

(deftest only-pairs-tell-boards-apart
  (are [queens reading verdict]
       (= verdict ((juxt :score :rating) (safety queens reading)))
    example by-pairs [200/3 "Fair"]
    example by-squares [0 "Unsafe"]
    (board->queens [2 4 1 3]) by-pairs [100 "Excellent"]
    (board->queens [2 4 1 3]) by-squares [0 "Unsafe"]
    (board->queens [1 1 1 1]) by-pairs [0 "Unsafe"]
    (board->queens [1 1 1 1]) by-squares [0 "Unsafe"]))

(deftest a-rating-starts-at-its-lower-bound
  (are [scores word] (every? #{word} (map rating scores))
    [90 100] "Excellent"
    [80 899/10] "Very Good"
    [70 799/10] "Good"
    [60 699/10] "Fair"
    [0 599/10] "Unsafe"))

(deftest optimal-is-above-85
  (is (not (optimal? 85)))
  (is (optimal? 851/10)))

(deftest an-optimal-board-need-not-be-a-solution
  (let [report (safety (board->queens [2 5 7 1 3 8 6 2]))]
    (is (:optimal? report))
    (is (not (:solution? report)))))

(defn scattered
  "`n` queens, one on every `stride`th square of their board."
  [n stride]
  (take n (take-nth stride (all-squares n))))

;; Only falken has the native function, so elsewhere this test is left out.
(when-let [native-safety (resolve 'queens/safety)]
  (deftest the-native-score-agrees
    (doseq [n (range 4 9)
            stride (range 1 (+ n 2))
            :let [queens (scattered n stride)]]
      (is (= (safety queens) (native-safety queens)))
      (is (= (safety queens by-squares)
             (native-safety queens {:threats :squares}))))))

(run-tests)
