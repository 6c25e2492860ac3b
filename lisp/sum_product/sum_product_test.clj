(require '[clojure.test :refer [deftest is run-tests]])

(with-out-str (load-file "sum_product.clj"))

(deftest two-primes-give-themselves-away
  (is (not (p-cannot-tell? [5 7])))
  (is (p-cannot-tell? [2 6])))

(deftest s-is-sure-of-only-ten-sums
  (is (= [11 17 23 27 29 35 37 41 47 53]
         (sort (distinct (map sum (nth pairs-left 2)))))))

(deftest p-knows-when-one-candidate-has-such-a-sum
  (is (p-now-knows? [2 9]))
  ;; 30 is also 2 times 15, and both 11 and 17 are such sums.
  (is (not (p-now-knows? [5 6]))))

(deftest a-sum-of-11-leaves-s-in-doubt
  (is (not (s-now-knows? [2 9]))))

(deftest the-numbers-are-4-and-13
  (is (= [[4 13]] answers)))

(run-tests)
