;;;; The numbers with no prime factor but 2, 3 and 5, in order.
;;;;
;;;; Testing each integer in turn wastes ever more work, as these numbers thin
;;;; out. Describe them instead: the first is 1, and each of the others is 2, 3
;;;; or 5 times one of them. A stream can be defined in just those words, in
;;;; terms of itself, because each item needs only the items before it.

(defmacro cons-stream
  "The stream of `head` and then `tail`, which waits until it is needed."
  [head tail]
  `(cons ~head (lazy-seq ~tail)))

(defn scale
  "The stream of each item of `stream` times `factor`."
  [factor stream]
  (map #(*' factor %) stream))

(defn merge-streams
  "Merges two endless rising streams. An item that is in both appears once."
  [xs ys]
  (let [x (first xs)
        y (first ys)]
    (cond
      (< x y) (cons-stream x (merge-streams (rest xs) ys))
      (> x y) (cons-stream y (merge-streams xs (rest ys)))
      :else (cons-stream x (merge-streams (rest xs) (rest ys))))))

(defn multiples
  "The rising stream of each item of `stream` times each of `factors`."
  [factors stream]
  (reduce merge-streams (map #(scale % stream) factors)))

(def numbers-2-3-5
  "The rising stream of the numbers with no prime factor but 2, 3 and 5."
  (cons-stream 1 (multiples [2 3 5] numbers-2-3-5)))

(def numbers-3-5-7
  "The rising stream of the numbers with no prime factor but 3, 5 and 7."
  (cons-stream 1 (multiples [3 5 7] numbers-3-5-7)))

(defn below
  "The items of a rising stream that are less than `limit`."
  [limit stream]
  ;; filter would search the endless stream for ever.
  (take-while #(< % limit) stream))

;;; Results

(doseq [[label stream] [["2-3-5" numbers-2-3-5] ["3-5-7" numbers-3-5-7]]]
  (println "The first ten" label "numbers:" (take 10 stream))
  (println "How many are below 1000:" (count (below 1000 stream))))
