;;;; Ties the native `queens` namespace to plain Lisp, on seeded random boards.
;;;; Only falken has the namespace, so elsewhere the natives' tests are left out.

(require '[clojure.string :as str]
         '[clojure.test :refer [are deftest is]])

;;; Plain versions

(defn plain-line
  "The line that two different squares share, or nil."
  [[file rank] [other-file other-rank]]
  (cond
    (= file other-file) :file
    (= rank other-rank) :rank
    (= (- file rank) (- other-file other-rank)) :rising-diagonal
    (= (+ file rank) (+ other-file other-rank)) :falling-diagonal))

(defn plain-conflicts
  "Every pair of squares on one line, in order."
  [squares]
  (for [square (sort squares)
        other (sort squares)
        :when (and (neg? (compare square other)) (plain-line square other))]
    {:queens [square other] :line (plain-line square other)}))

(defn plain-pairs
  "The squares of a board's queens."
  [board]
  (map vector (iterate inc 1) board))

(defn plain-solution?
  "True when the queens are on their board, and none attacks another."
  [board]
  (and (every? #(<= % (count board)) board)
       (empty? (plain-conflicts (plain-pairs board)))))

(def plain-solutions
  "The solutions for n queens, in lexicographic order."
  (memoize
   (fn [n]
     (let [extensions (fn [board]
                        (for [rank (range 1 (inc n))
                              :let [square [(inc (count board)) rank]]
                              :when (not-any? #(plain-line square %) (plain-pairs board))]
                          (conj board rank)))]
       (nth (iterate #(mapcat extensions %) [[]]) n)))))

(defn plain-symmetries
  "The four clockwise turns of a board, and then their mirror images."
  [board]
  (let [edge (inc (count board))
        turn #(for [[file rank] %] [rank (- edge file)])
        turns (map #(mapv second (sort %)) (take 4 (iterate turn (plain-pairs board))))]
    (concat turns (map (comp vec reverse) turns))))

(defn keeps?
  "True when `board` has a queen on each of the `squares`."
  [board squares]
  (every? (fn [[file rank]] (= rank (nth board (dec file)))) squares))

;;; Seeded inputs

(def seed (atom 1))

(defn pick
  "The next pseudo-random number from 1 to `n`."
  [n]
  (inc (mod (swap! seed #(mod (* 48271 %) 2147483647)) n)))

(defn random-board [n]
  (vec (repeatedly n #(pick n))))

(defn random-permutation [n]
  (mapv second (sort (mapv (fn [rank] [(pick 1000) rank]) (range 1 (inc n))))))

(defn random-squares [n most]
  (distinct (doall (repeatedly most #(vector (pick n) (pick n))))))

(deftest the-plain-versions-give-the-known-values
  (is (= [1 1 0 0 2 10 4 40] (map (comp count plain-solutions) (range 8))))
  (is (= 2 (count (plain-conflicts [[1 1] [2 3] [3 1] [4 2]])))))

(defmacro native-tests
  "The tests, where there is a `queens` namespace."
  [& tests]
  (when (resolve 'queens/solve)
    `(do ~@tests)))

(native-tests
 (deftest solutions-come-in-lexicographic-order
   (doseq [n (range 8)]
     (is (= (plain-solutions n) (queens/solutions n)))
     (is (= (count (plain-solutions n)) (queens/sol-count n)))))

 (deftest solutions-go-on-from-a-partial-board
   (doseq [start (repeatedly 40 #(subvec (random-board 7) 0 (pick 3)))]
     (is (= (filter #(= start (take (count start) %)) (plain-solutions 7))
            (queens/solutions 7 start))))
   (is (= [[2 4 1 3]] (queens/solutions 4 [2 4 1 3]))))

 (deftest solutions-are-lazy
   (is (= [1 3 5 2 4 9 11 13 15 19 21 24 20 25 23 6 8 10 7 14 16 18 12 17 22]
          (first (queens/solutions 25)))))

 (deftest solve-works-for-every-remainder-of-six
   (is (= [[] [1] nil nil] (map queens/solve (range 4))))
   (doseq [n (range 4 30)
           :let [board (queens/solve n)]]
     (is (and (= n (count board)) (plain-solution? board))))
   (is (queens/solution? 100003 (queens/solve 100003))))

 (deftest solution?-agrees
   (doseq [board (concat (repeatedly 100 #(random-permutation (pick 5)))
                         (repeatedly 50 #(random-board (pick 5)))
                         [[] [2] [1 3] [2 4 1 5]])]
     (is (= (plain-solution? board) (queens/solution? board))))
   (is (not (queens/solution? 5 [2 4 1 3]))))

 (deftest complete-finds-a-solution-exactly-when-there-is-one
   (doseq [n (range 1 8)
           given (repeatedly 20 #(random-squares n (pick 2)))
           :let [fitting (set (filter #(keeps? % given) (plain-solutions n)))
                 board (queens/complete n given)]]
     (is (if board (contains? fitting board) (empty? fitting)))))

 (deftest complete-fills-a-wide-board
   (let [given (take-nth 3 (plain-pairs (queens/solve 500)))
         board (queens/complete 500 given)]
     (is (and (queens/solution? 500 board) (keeps? board given)))))

 (deftest complete-takes-every-notation
   (are [given] (= [3 1 4 2] (queens/complete 4 given))
     [[3 4]]
     #{[3 4]}
     {3 4}
     ["c4"]
     [nil nil 4]
     [3]))

 (deftest symmetries-agree
   (doseq [board (repeatedly 30 #(random-permutation (pick 9)))]
     (is (= (plain-symmetries board) (queens/symmetries board)))
     (is (= (first (sort (plain-symmetries board))) (queens/canonical board)))))

 (deftest unique-solutions-are-the-canonical-ones
   (doseq [n (range 8)
           :let [unique (distinct (map #(first (sort (plain-symmetries %))) (plain-solutions n)))]]
     (is (= unique (queens/unique-solutions n)))
     (is (= (count unique) (queens/unique-count n))))
   (is (= 12 (queens/unique-count 8) (count (queens/unique-solutions 8)))))

 (deftest conflicts-and-attacks-agree
   (doseq [squares (repeatedly 40 #(random-squares 6 (pick 9)))
           :let [[square & others] squares]]
     (is (= (plain-conflicts squares) (queens/conflicts squares)))
     (is (= (filter #(plain-line square %) others)
            (filter #(queens/attacks? square %) others)))))

 (deftest notations-go-there-and-back
   (doseq [board (repeatedly 20 #(random-board (pick 60)))]
     (is (= (plain-pairs board) (queens/board->pairs board)))
     (is (= board (queens/pairs->board (reverse (plain-pairs board)))))
     (is (= board (queens/algebraic->board (map str/upper-case (queens/board->algebraic board))))))
   (is (= ["z1" "aa1" "ab1"] (drop 25 (queens/board->algebraic (repeat 28 1))))))

 (deftest show-puts-rank-1-at-the-bottom
   (is (= ". x . .\n. . . x\nx . . .\n. . x .\n"
          (queens/board->text [2 4 1 3])
          (with-out-str (queens/show [2 4 1 3])))))

 (deftest the-builtins-take-any-sequence-and-any-integer
   (is (true? (queens/qextends? (list 1N (int 3)) (biginteger 5))))
   (is (= [[1 3] [1 4] [2 4]] (queens/qextend (byte 4) (map list [1 2]))))
   (is (every? vector? (queens/qextend 4 '((1) (2)))))
   (is (= 92 (queens/sol-count 8N)))))
