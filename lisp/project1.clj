;;;; Project 1: the N-queens problem. This is the reference solution.
;;;;
;;;; A board is a vector with one rank for each file filled so far, counted
;;;; from 1: [2 5 7] has queens on a2, b5 and c7. A partial solution is a board
;;;; on which no queen attacks another.

(defn attacks?
  "True when queens on these ranks, `gap` files apart, share a line."
  [gap rank other-rank]
  (let [rise (abs (- rank other-rank))]
    (or (zero? rise) (= rise gap))))

(defn qextends?
  "True when a queen on the next file, at `rank`, is safe from every queen in
  `partial-sol`."
  [partial-sol rank]
  (let [gaps (range (count partial-sol) 0 -1)]
    (not-any? true? (map attacks? gaps partial-sol (repeat rank)))))

(defn extensions
  "The partial solutions that add one queen to `partial-sol`, on an `n` by `n`
  board."
  [n partial-sol]
  (for [rank (range 1 (inc n))
        :when (qextends? partial-sol rank)]
    (conj (vec partial-sol) rank)))

(defn qextend
  "Given all partial solutions of length k on an `n` by `n` board, returns all
  those of length k + 1."
  [n partial-sol-list]
  (mapcat #(extensions n %) partial-sol-list))

(defn all-solutions
  "Every solution for `n` queens: the empty board, extended `n` times."
  [n]
  (nth (iterate #(qextend n %) [[]]) n))

(defn sol-count
  "The number of solutions for `n` queens."
  [n]
  (count (all-solutions n)))

(defn placement-count
  "The number of ways to put one queen on each of `n` files, which is n^n."
  [n]
  ;; Plain * would overflow from n = 16 on.
  (reduce *' (repeat n n)))

(defn sol-density
  "The share of placements with one queen on each file that are solutions, as
  an exact ratio."
  [n]
  (/ (sol-count n) (placement-count n)))
