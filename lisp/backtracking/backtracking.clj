;;;; Backtracking with small functions and no nested loops.
;;;;
;;;; A position is [row col], counted from 0 at the top left. The placed queens
;;;; are a list of positions with the newest first, so it is also the way back.

;;; The search

(defn attacks?
  "True when two positions share a row, a column or a diagonal."
  [[row col] [other-row other-col]]
  (or (= row other-row)
      (= col other-col)
      (= (abs (- row other-row)) (abs (- col other-col)))))

(defn allowed?
  "True when none of the `placed` queens attacks `position`."
  [position placed]
  (not-any? #(attacks? position %) placed))

(defn next-row
  "The position below this one."
  [[row col]]
  [(inc row) col])

(defn next-column
  "The top of the column after this position."
  [[_row col]]
  [0 (inc col)])

;; move-queen and back-up call each other. As back-up returns a lazy sequence,
;; each of its calls is over before the next starts, and the stack stays flat.

(declare back-up)

(defn move-queen
  "The solutions still to be found on a board of `size`, when `position` is the
  next to try and the `placed` queens stand."
  [size [row col :as position] placed]
  (cond
    (= col size) (cons placed (back-up size placed))
    (= row size) (back-up size placed)
    (allowed? position placed) (recur size
                                      (next-column position)
                                      (conj placed position))
    :else (recur size (next-row position) placed)))

(defn back-up
  "Takes the last queen back and goes on from the row after hers. With no queen
  to take back, the search has run off the first column and is over."
  [size placed]
  (lazy-seq
   (when (seq placed)
     (move-queen size (next-row (peek placed)) (pop placed)))))

(defn all-solutions
  "Every solution for `size` queens, each a list of positions."
  [size]
  (move-queen size [0 0] ()))

;;; The proof that they are distinct
;;;
;;; One solution could hide as the same queens in another order. So sort each
;;; solution, sort the solutions, and look for equal neighbours. A comparator
;;; returns a negative number for "before", zero for "same" and a positive one
;;; for "after".

(defn compare-points
  "Orders positions by row, and then by column."
  [[row col] [other-row other-col]]
  (if (= row other-row)
    (compare col other-col)
    (compare row other-row)))

(defn compare-point-lists
  "Orders lists of positions by their first difference, or else by length."
  [points other-points]
  (or (first (remove zero? (map compare-points points other-points)))
      (compare (count points) (count other-points))))

(defn sort-solutions
  "Sorts the queens of each solution, and then the solutions."
  [solutions]
  (->> solutions
       (map #(sort compare-points %))
       (sort compare-point-lists)))

(defn remove-adjacent-duplicates
  "The items without those that equal the one before."
  [items]
  (map first (partition-by identity items)))

(defn distinct-solutions
  "The solutions with each set of queens only once."
  [solutions]
  (remove-adjacent-duplicates (sort-solutions solutions)))

;;; Results

(let [solutions (all-solutions 8)]
  (println "The first solution:" (reverse (first solutions)))
  (println "Solutions found:" (count solutions))
  (println "Distinct solutions:" (count (distinct-solutions solutions))))
