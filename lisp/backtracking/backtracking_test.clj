(require '[clojure.test :refer [are deftest is run-tests]])

(with-out-str (load-file "backtracking.clj"))

(deftest a-position-is-allowed-off-every-line
  (are [position expected] (= expected (allowed? position '([2 2])))
    [2 5] false
    [5 2] false
    [4 4] false
    [0 4] false
    [0 3] true))

(deftest the-search-goes-on-from-any-position
  (is (= ['([1 3] [3 2] [0 1] [2 0])] (move-queen 4 [2 0] ())))
  (is (empty? (move-queen 4 [3 0] ()))))

(deftest the-search-finds-every-solution
  (is (= [1 0 0 2 10 4] (map (comp count all-solutions) (range 1 7)))))

(deftest points-are-ordered-by-row-and-then-by-column
  (is (neg? (compare-points [0 7] [1 0])))
  (is (pos? (compare-points [1 3] [1 2])))
  (is (zero? (compare-points [1 2] [1 2]))))

(deftest lists-are-ordered-by-their-first-difference
  (is (pos? (compare-point-lists [[0 0] [2 1]] [[0 0] [1 5] [9 9]])))
  (is (neg? (compare-point-lists [[0 0]] [[0 0] [1 2]])))
  (is (zero? (compare-point-lists [[0 0]] [[0 0]]))))

(deftest only-adjacent-duplicates-go
  (is (= [1 2 1] (remove-adjacent-duplicates [1 1 2 2 2 1]))))

(deftest a-solution-in-another-order-is-found-out
  (let [solutions (all-solutions 4)
        disguised (map reverse solutions)]
    (is (= 2 (count (distinct-solutions (concat solutions disguised)))))))

(deftest the-92-solutions-are-distinct
  (let [solutions (all-solutions 8)]
    (is (= 92 (count solutions) (count (distinct-solutions solutions))))))

(run-tests)
