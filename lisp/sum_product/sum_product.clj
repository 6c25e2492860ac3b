;;;; The sum and product puzzle.
;;;;
;;;; x and y are integers from 2 to 100. P knows only their product, and S only
;;;; their sum.
;;;;
;;;;     P: I cannot tell the numbers.
;;;;     S: I knew that you could not.
;;;;     P: Now I know them.
;;;;     S: Now I know them too.
;;;;
;;;; Each line becomes one function, which says of a pair [x y] whether the
;;;; line would be true. To know the numbers is to have one candidate left.

(def pairs
  "Every pair [x y]. Their order does not matter, so x is never the greater."
  (for [x (range 2 101)
        y (range x 101)]
    [x y]))

(defn product
  "What P is told."
  [[x y]]
  (* x y))

(defn sum
  "What S is told."
  [[x y]]
  (+ x y))

(def pairs-by-product
  "For each product, the pairs that have it."
  (group-by product pairs))

(def pairs-by-sum
  "For each sum, the pairs that have it."
  (group-by sum pairs))

(defn p-candidates
  "The pairs that P cannot tell from `pair`."
  [pair]
  (pairs-by-product (product pair)))

(defn s-candidates
  "The pairs that S cannot tell from `pair`."
  [pair]
  (pairs-by-sum (sum pair)))

(defn just-one?
  "True when exactly one candidate is left."
  [candidates]
  (= 1 (count candidates)))

;;; The dialogue

(defn p-cannot-tell?
  "P: I cannot tell the numbers."
  [pair]
  (not (just-one? (p-candidates pair))))

(defn s-knew-that?
  "S: I knew that you could not."
  [pair]
  (every? p-cannot-tell? (s-candidates pair)))

(defn p-now-knows?
  "P: Now I know them."
  [pair]
  (just-one? (filter s-knew-that? (p-candidates pair))))

(defn s-now-knows?
  "S: Now I know them too."
  [pair]
  (just-one? (filter p-now-knows? (s-candidates pair))))

(def pairs-left
  "The pairs that are possible at the start, and after each line."
  (reductions (fn [candidates line] (filter line candidates))
              pairs
              [p-cannot-tell? s-knew-that? p-now-knows? s-now-knows?]))

(def answers
  "The pairs that fit the whole dialogue."
  (last pairs-left))

;;; Results

(println "Pairs at the start, and after each line:" (map count pairs-left))
(doseq [[x y] answers]
  (println "The numbers are" x "and" y))
