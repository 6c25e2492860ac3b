;;;; Project 1: the N-queens problem.
;;;;
;;;; A board is a vector with one rank for each file filled so far, counted
;;;; from 1: [2 5 7] has queens on a2, b5 and c7. A partial solution is a board
;;;; on which no queen attacks another.
;;;;
;;;; Replace each `throw` with your own code. Keep the four names and their
;;;; parameters. Add helpers freely, each above its first use. Do not use `ns`,
;;;; and end no name in -test.

(defn qextends?
  "Returns true if a queen on the next file, at `rank`, is safe from every
  queen in `partial-sol`, and false otherwise."
  [partial-sol rank]
  (throw (ex-info "qextends? is not written yet"
                  {:partial-sol partial-sol :rank rank})))

(defn qextend
  "Given all partial solutions of length k on an `n` by `n` board, returns the
  list of all those of length k + 1."
  [n partial-sol-list]
  (throw (ex-info "qextend is not written yet"
                  {:n n :partial-sol-list partial-sol-list})))

(defn sol-count
  "Returns the number of solutions for `n` queens."
  [n]
  (throw (ex-info "sol-count is not written yet" {:n n})))

(defn sol-density
  "Returns the number of solutions for `n` queens over the number of ways to
  put one queen on each file, which is n^n."
  [n]
  (throw (ex-info "sol-density is not written yet" {:n n})))
