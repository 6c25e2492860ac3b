;;;; The tests that students see.

(require '[clojure.test :refer [are deftest is run-tests]])

(when-not (resolve 'queens)
  (with-out-str (load-file "streams.clj")))

(deftest a-stream-has-a-head-and-a-tail
  (is (= [1 2 3] (cons-stream 1 [2 3])))
  (is (= :head (first (cons-stream :head (throw (Exception. "too soon"))))))
  (is (= [:only] (singleton :only))))

(deftest intervals-and-flatmap
  (is (= [1 2 3] (enumerate-interval 1 3)))
  (is (= [2] (enumerate-interval 2 2)))
  (is (= [1 1 2 2] (flatmap #(list % %) [1 2]))))

(deftest collect-keeps-what-meets-the-restriction
  (is (= [1 9] (collect (* i i) [i [1 2 3]] (odd? i))))
  (is (= [[1 :a] [2 :a]] (collect [i k] [i [1 2] k [:a]] true))))

(deftest a-list-of-rows
  (is (= [2 4] (adjoin-position 4 2 '(2))))
  (are [row answer] (= answer (safe? row 2 '(2)))
    1 false
    2 false
    3 false
    4 true))

(deftest three-lists-of-lines
  (is (= [[2] [3] [1]] (adjoin-lines 2 1 '(() () ()))))
  (are [row answer] (= answer (lines-safe? row 2 '((2) (3) (1))))
    1 false
    2 false
    3 false
    4 true))

(deftest four-queens-three-ways
  (is (= [[2 4 1 3] [3 1 4 2]] (queens row-list 4)))
  (is (= [[2 4 1 3] [3 1 4 2]] (queens-without-collect row-list 4)))
  (is (= #{[2 4 1 3] [3 1 4 2]} (set (queens-swapped row-list 4)))))

(deftest row-one-is-at-the-bottom
  (is (= ". x\nx ." (dotted [1 2])))
  (is (= "+-----+\n|   x |\n| x   |\n+-----+" (bordered [1 2]))))

(run-tests)
