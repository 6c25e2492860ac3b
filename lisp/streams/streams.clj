;;;; Queens as a stream, after Abelson and Sussman's "Structure and
;;;; Interpretation of Computer Programs".
;;;;
;;;; A stream is a list whose tail is worked out only when somebody asks for
;;;; it. So one definition of "all the solutions" also finds the first one,
;;;; without the cost of the rest. Rows and columns count from 1.

(require '[clojure.string :as str])

;;; Streams
;;;
;;; Ours are Clojure's lazy sequences, so first, rest, map and filter work on
;;; them.

(defmacro cons-stream
  "The stream of `head` and then `tail`. It has to be a macro: a function
  would evaluate `tail` at once."
  [head tail]
  `(cons ~head (lazy-seq ~tail)))

(defn singleton
  "The stream of `item` alone."
  [item]
  (cons-stream item nil))

(defn enumerate-interval
  "The stream of the integers from `low` to `high`, both included."
  [low high]
  (when (<= low high)
    (cons-stream low (enumerate-interval (inc low) high))))

(defn flatmap
  "Joins into one the streams that `f` makes from each item of `stream`."
  [f stream]
  (lazy-seq
   (when (seq stream)
     (concat (f (first stream)) (flatmap f (rest stream))))))

(defmacro collect
  "The stream of `result` for each choice of values that meets `restriction`.
  `bindings` pairs each name with a stream, and the last varies fastest."
  [result bindings restriction]
  (if-let [[variable stream & more] (seq bindings)]
    `(flatmap (fn [~variable] (collect ~result ~(vec more) ~restriction))
              ~stream)
    `(when ~restriction
       (singleton ~result))))

;;; A board as a list of rows: (2 7 3)

(def empty-board
  "The list of rows with no queens."
  ())

(defn append
  "The list of `items` and then `item`."
  [items item]
  (concat items [item]))

(defn attacks?
  "True when queens on these squares, in different columns, share a line."
  [row col other-row other-col]
  (or (= row other-row)
      (= (abs (- row other-row)) (abs (- col other-col)))))

(defn safe?
  "True when no queen in the columns before `col` attacks the square."
  [row col board]
  (not-any? true? (map #(attacks? row col %1 %2) board (range 1 col))))

(defn adjoin-position
  "The board with one more queen. Her place in the list tells her column."
  [row _col board]
  (append board row))

(def row-list
  "The first representation: all that the search needs to know about boards."
  {:empty-board empty-board
   :safe? safe?
   :adjoin-position adjoin-position})

;;; A board as three lists: ((2 7 3) (3 9 6) (1 5 0))
;;;
;;; Along one diagonal row + col never changes, and along the other row - col.
;;; With a list of each beside the rows, safety is three membership tests.

(defn lines-through
  "The row and the two diagonals of a square, each as a number."
  [row col]
  [row (+ row col) (- row col)])

(defn member?
  "True when `item` is among `items`."
  [items item]
  (boolean (some #{item} items)))

(defn lines-safe?
  "True when none of the square's three lines is taken."
  [row col board]
  (not-any? true? (map member? board (lines-through row col))))

(defn adjoin-lines
  "The board with the square's three lines taken."
  [row col board]
  (map append board (lines-through row col)))

(def three-lists
  "The second representation, behind the same three names."
  {:empty-board '(() () ())
   :safe? lines-safe?
   :adjoin-position adjoin-lines})

;;; The search, three ways
;;;
;;; Each takes a representation, and never looks inside a board itself.

(defn queens
  "The stream of the solutions for `size` queens."
  [{:keys [empty-board safe? adjoin-position]} size]
  (letfn [(queen-cols [col]
            (if (zero? col)
              (singleton empty-board)
              (collect (adjoin-position row col board)
                       [board (queen-cols (dec col))
                        row (enumerate-interval 1 size)]
                       (safe? row col board))))]
    (queen-cols size)))

(defn queens-without-collect
  "The same stream as `queens`, from flatmap, filter and map."
  [{:keys [empty-board safe? adjoin-position]} size]
  (letfn [(extensions [col board]
            (->> (enumerate-interval 1 size)
                 (filter #(safe? % col board))
                 (map #(adjoin-position % col board))))
          (queen-cols [col]
            (if (zero? col)
              (singleton empty-board)
              (flatmap #(extensions col %) (queen-cols (dec col)))))]
    (queen-cols size)))

;; Swapping the two bindings looks harmless, and the same boards come out. But
;; an inner stream is built afresh for each item of the outer one. The problem
;; with one column fewer is now solved `size` times, the one before that
;; size^2 times, and the empty board is made size^size times.

(defn queens-swapped
  "The solutions of `queens`, in another order and at a far higher cost."
  [{:keys [empty-board safe? adjoin-position]} size]
  (letfn [(queen-cols [col]
            (if (zero? col)
              (singleton empty-board)
              (collect (adjoin-position row col board)
                       [row (enumerate-interval 1 size)
                        board (queen-cols (dec col))]
                       (safe? row col board))))]
    (queen-cols size)))

(defn cost
  "How many squares `search` tests to find every solution for `size` queens."
  [search size]
  (let [tests (atom 0)
        counted-safe? (fn [row col board]
                        (swap! tests inc)
                        (safe? row col board))]
    (dorun (search (assoc row-list :safe? counted-safe?) size))
    @tests))

;;; Two displays of a list of rows, with row 1 at the bottom

(defn grid-lines
  "One string for each row, with x for a queen and `blank` elsewhere."
  [rows blank]
  (for [row (range (count rows) 0 -1)]
    (str/join " " (map #(if (= row %) "x" blank) rows))))

(defn dotted
  "The board as a grid of x and dots."
  [rows]
  (str/join "\n" (grid-lines rows ".")))

(defn bordered
  "The board as a grid of x and blanks, inside a border."
  [rows]
  (let [edge (str "+" (str/join (repeat (count rows) "--")) "-+")
        inside (map #(str "| " % " |") (grid-lines rows " "))]
    (str/join "\n" (concat [edge] inside [edge]))))

;;; Results

(let [solutions (queens row-list 8)]
  (println "The first solution:" (first solutions))
  (println (dotted (first solutions)))
  (println "The second solution:" (second solutions))
  (println (bordered (second solutions)))
  (println "Solutions in all:" (count solutions)))

(let [solutions (queens-without-collect three-lists 8)]
  (println "The first as three lists:" (first solutions))
  (println "Solutions without collect:" (count solutions)))

(println "Squares tested, as written and with the mappings swapped:")
(doseq [size (range 3 6)]
  (println " " size "queens:" (cost queens size)
           "against" (cost queens-swapped size)))
