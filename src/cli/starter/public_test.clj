(load-file "LASTNAME_project1.clj")
(use 'clojure.test)

#! Add tests of your own, with names that do not end in -test.

(deftest a-queen-guards-her-rank-and-both-diagonals
  (is (= true (qextends? [3] 1)))
  (is (= false (qextends? [3] 2)))
  (is (= false (qextends? [3] 3)))
  (is (= false (qextends? [3] 4))))

(deftest every-earlier-queen-counts
  (is (= true (qextends? [1 3] 5)))
  (is (= false (qextends? [1 3] 1))))

;; The boards may come in any order, so `frequencies` compares them.
(deftest qextend-fills-one-more-file
  (is (= (frequencies [[1] [2]])
         (frequencies (qextend 2 [[]]))))
  (is (= (frequencies [[1 3] [1 4] [2 4]])
         (frequencies (qextend 4 [[1] [2]])))))

(deftest small-boards-have-few-solutions
  (is (= [1 0 0 2 10] (map sol-count [1 2 3 4 5]))))

(deftest density-is-an-exact-ratio
  (is (= 1 (sol-density 1)))
  (is (= 1/128 (sol-density 4))))

(run-tests)
