;;;; The tests that a submission is graded by. Load a solution first:
;;;;
;;;;     falken test project1.clj release_test.clj
;;;;
;;;; Each name ends in -test, so a student's own names must not. The assignment
;;;; does not fix the order of what qextend returns, so `frequencies` compares
;;;; the boards in any order.

(require '[clojure.test :refer [are deftest is run-tests]])

(deftest qextends-empty-board-test
  (is (true? (qextends? [] 1)))
  (is (true? (qextends? [] 9))))

(deftest qextends-safe-square-test
  (is (true? (qextends? [2 4] 1)))
  (is (true? (qextends? [2 5 7 1 3 8 6] 4)))
  (is (true? (qextends? [2 5 7 1 3 8 6 4] 9))))

(deftest qextends-same-rank-test
  (is (false? (qextends? [4] 4)))
  (is (false? (qextends? [2 5 7 1] 2))))

(deftest qextends-rising-diagonal-test
  (is (false? (qextends? [1] 2)))
  (is (false? (qextends? [1 7 9] 4))))

(deftest qextends-falling-diagonal-test
  (is (false? (qextends? [5] 4)))
  (is (false? (qextends? [9 3 1] 6))))

(deftest qextend-test
  (are [n boards longer] (= (frequencies longer)
                            (frequencies (qextend n boards)))
    3 [[]] [[1] [2] [3]]
    3 [[1] [2] [3]] [[1 3] [3 1]]
    4 [[1 4 2] [2 4 1] [3 1 4] [4 1 3]] [[2 4 1 3] [3 1 4 2]]
    9 [[2 5 7 1 3 8 6 4]] [[2 5 7 1 3 8 6 4 9]]))

(deftest qextend-dead-end-test
  (is (empty? (qextend 3 [[1 3] [3 1]])))
  (is (empty? (qextend 5 []))))

(deftest sol-count-test
  (is (= [1 0 0 2 10 4 40 92] (map sol-count (range 1 9)))))

(deftest sol-count-large-test
  (is (= 352 (sol-count 9)))
  (is (= 724 (sol-count 10))))

(deftest sol-density-test
  (are [n density] (= density (sol-density n))
    1 1
    2 0
    3 0
    4 1/128
    5 2/625
    6 1/11664
    7 40/823543
    8 23/4194304))

(deftest sol-density-large-test
  (is (= 352/387420489 (sol-density 9)))
  (is (= 181/2500000000 (sol-density 10))))

(run-tests)
