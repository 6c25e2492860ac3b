;;;; The tests that students see. Add your own, with names that do not end in -test.

(require '[clojure.test :refer [are deftest is run-tests]])

(deftest a-queen-guards-her-rank-and-both-diagonals
  (are [rank safe?] (= safe? (qextends? [3] rank))
    1 true
    2 false ; falling diagonal
    3 false ; same rank
    4 false)) ; rising diagonal

(deftest every-earlier-queen-counts
  (is (true? (qextends? [1 3] 5)))
  (is (false? (qextends? [1 3] 1))))

;; The boards may come in any order, so `frequencies` compares them.
(deftest qextend-fills-one-more-file
  (is (= (frequencies [[1] [2]])
         (frequencies (qextend 2 [[]]))))
  (is (= (frequencies [[1 3] [1 4] [2 4]])
         (frequencies (qextend 4 [[1] [2]])))))

(deftest small-boards-have-few-solutions
  (is (= [1 0 0 2 10] (map sol-count (range 1 6)))))

(deftest density-is-an-exact-ratio
  (is (= 1 (sol-density 1)))
  (is (= 1/128 (sol-density 4))))

(run-tests)
