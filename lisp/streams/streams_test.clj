(require '[clojure.string :as str]
         '[clojure.test :refer [are deftest is run-tests]])

(when-not (resolve 'queens)
  (with-out-str (load-file "streams.clj")))

(deftest a-tail-waits-until-it-is-needed
  (let [evaluations (atom 0)
        stream (cons-stream :head (singleton (swap! evaluations inc)))]
    (is (= :head (first stream)))
    (is (zero? @evaluations))
    (is (= [:head 1] stream))
    (is (= 1 @evaluations))))

(deftest an-interval-includes-both-ends
  (is (= [3 4 5] (enumerate-interval 3 5)))
  (is (empty? (enumerate-interval 3 2))))

(deftest flatmap-joins-even-an-endless-stream
  (is (= [1 1 2 1 2 3] (take 6 (flatmap #(enumerate-interval 1 %) (range))))))

(deftest collect-varies-its-last-binding-fastest
  (is (= [[2 1] [3 2] [4 1] [4 3]]
         (collect [i j]
                  [i (enumerate-interval 1 4)
                   j (enumerate-interval 1 i)]
                  (odd? (+ i j))))))

(defn board-of
  "The board with queens on `rows`, in the given representation."
  [{:keys [empty-board adjoin-position]} rows]
  (reduce (fn [board [row col]] (adjoin-position row col board))
          empty-board
          (map vector rows (iterate inc 1))))

(deftest one-board-in-both-representations
  (is (= '(2 7 3) (board-of row-list [2 7 3])))
  (is (= '((2 7 3) (3 9 6) (1 5 0)) (board-of three-lists [2 7 3]))))

(deftest both-representations-agree-on-what-is-safe
  (doseq [{:keys [safe?] :as representation} [row-list three-lists]]
    (let [board (board-of representation [2 7 3])]
      (is (= [1 6 8] (filter #(safe? % 4 board) (range 1 9)))))))

(deftest no-columns-give-the-empty-board-alone
  (is (= (singleton empty-board) (queens row-list 0))))

(deftest eight-queens-have-92-solutions
  (let [solutions (queens row-list 8)]
    (is (= [[1 5 8 6 3 7 2 4] [1 6 8 3 7 4 2 5]] (take 2 solutions)))
    (is (= 92 (count solutions)))))

(deftest neither-collect-nor-the-representation-changes-the-answer
  (are [solutions] (= (queens row-list 6) solutions)
    (queens-without-collect row-list 6)
    (map first (queens three-lists 6))
    (map first (queens-without-collect three-lists 6))))

(deftest swapped-mappings-give-the-same-boards
  (is (= (frequencies (queens row-list 5))
         (frequencies (queens-swapped row-list 5)))))

(deftest swapped-mappings-solve-the-smaller-problem-for-every-row
  ;; With 4 queens there are 1, 4, 6 and 4 boards of 0 to 3 columns.
  (is (= (* 4 (+ 1 4 6 4)) (cost queens 4)))
  (is (= (* 4 (+ (* 64 1) (* 16 4) (* 4 6) 4)) (cost queens-swapped 4))))

(deftest a-board-has-two-displays
  (is (= [". x . ."
          ". . . x"
          "x . . ."
          ". . x ."]
         (str/split-lines (dotted [2 4 1 3]))))
  (is (= ["+---------+"
          "|   x     |"
          "|       x |"
          "| x       |"
          "|     x   |"
          "+---------+"]
         (str/split-lines (bordered [2 4 1 3])))))

(run-tests)
