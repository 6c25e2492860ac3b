(require '[clojure.test :refer [deftest is run-tests]])

(with-out-str (load-file "merged_streams.clj"))

(deftest merging-keeps-the-order-and-drops-repeats
  (is (= [0 2 3 4 6 8 9]
         (take 7 (merge-streams (scale 2 (range)) (scale 3 (range)))))))

(deftest the-2-3-5-numbers
  (is (= [1 2 3 4 5 6 8 9 10 12] (take 10 numbers-2-3-5)))
  (is (= 85 (count (below 1000 numbers-2-3-5)))))

(deftest the-3-5-7-numbers
  (is (= [1 3 5 7 9 15 21 25 27 35] (take 10 numbers-3-5-7)))
  (is (= 37 (count (below 1000 numbers-3-5-7)))))

(defn divide-out
  "What is left of `n` with every `factor` in it divided out."
  [n factor]
  (if (zero? (rem n factor))
    (recur (quot n factor) factor)
    n))

(deftest testing-each-integer-finds-the-same-numbers
  (is (= (filter #(= 1 (reduce divide-out % [2 3 5])) (range 1 1000))
         (below 1000 numbers-2-3-5))))

(run-tests)
