;;;; The safety score of n queens on an n by n board, for n above 3:
;;;;
;;;;     score = (possible - threats) / possible * 100
;;;;
;;;; It is meant to be 100 when no queen is threatened, and 0 when all attack
;;;; each other. Whether it is depends on what counts as a threat, so the
;;;; formula takes that as an argument. A queen is [file rank], counted from 1.

(defn attacks?
  "True when two different squares share a file, a rank or a diagonal."
  [[file rank :as square] [other-file other-rank :as other]]
  (and (not= square other)
       (or (= file other-file)
           (= rank other-rank)
           (= (abs (- file other-file)) (abs (- rank other-rank))))))

(defn attack-count
  "How often one of the `queens` attacks one of the `squares`."
  [queens squares]
  (count (for [queen queens
               square squares
               :when (attacks? queen square)]
           square)))

(defn all-squares
  "Every square of an `n` by `n` board."
  [n]
  (for [file (range 1 (inc n))
        rank (range 1 (inc n))]
    [file rank]))

;;; Two readings of "threat"

(defn by-pairs
  "A threat is a pair of queens on one line. Each pair is met from both ends."
  [queens]
  (let [n (count queens)]
    {:possible (quot (* n (dec n)) 2)
     :threats (quot (attack-count queens queens) 2)}))

;; This is the reading that the score was published with, and it cannot work.
;; Even in a corner a queen covers 3(n - 1) squares, so the threats always reach
;; what is called possible, and a solution scores 0 like any other board.

(defn by-squares
  "A threat is a square that a queen covers."
  [queens]
  (let [n (count queens)]
    {:possible (* 3 n (dec n))
     :threats (attack-count queens (all-squares n))}))

;;; The report

(defn percent-safe
  "The score as an exact ratio, and never below 0."
  [{:keys [possible threats]}]
  (max 0 (* 100 (/ (- possible threats) possible))))

(defn rating
  "The score in a word or two."
  [score]
  (condp <= score
    90 "Excellent"
    80 "Very Good"
    70 "Good"
    60 "Fair"
    "Unsafe"))

(defn optimal?
  "True for a score above 85, which even a board with a conflict can reach."
  [score]
  (> score 85))

(defn safety
  "The report on `queens`, by pairs unless another `reading` is given."
  ([queens]
   (safety queens by-pairs))
  ([queens reading]
   (let [counts (reading queens)
         score (percent-safe counts)]
     (assoc counts
            :score score
            :rating (rating score)
            :optimal? (optimal? score)
            :solution? (zero? (attack-count queens queens))))))

(defn board->queens
  "The queens of a board that has one rank for each file."
  [board]
  (map vector (iterate inc 1) board))

;;; Results

(defn print-report
  "Prints one reading of the queens' safety on one line."
  [label queens reading]
  (let [report (safety queens reading)]
    (println " " label (:threats report) "of" (:possible report) "threats,"
             "score" (str (:score report) ",") (:rating report))))

(doseq [board [[1 3 1 2] [2 4 1 3] [1 1 1 1]]]
  (println board)
  (print-report "by pairs:  " (board->queens board) by-pairs)
  (print-report "by squares:" (board->queens board) by-squares))
