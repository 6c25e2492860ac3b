(ns clojure.data
  "Finds where two values differ."
  (:require [clojure.set :as set]))

;; The protocols come first, so that they are made as the namespace is loaded.

(defprotocol EqualityPartition
  "Says which values `diff` can compare part by part."
  (equality-partition [x] "The group of `x`: :map, :set, :sequential, or :atom to compare it whole."))

(defprotocol Diff
  "Says how `diff` compares two values of the same group."
  (diff-similar [a b] "Like `diff`, for two values with the same `equality-partition`."))

(run! (fn [class]
        (extend class
          EqualityPartition {:equality-partition (fn [x] (built-in-partition x))}
          Diff {:diff-similar (fn [a b] (built-in-diff a b))}))
      [nil Object])

(defn- built-in-partition
  "The group of a value whose type has no say of its own."
  [x]
  (cond (instance? java.util.Map x) :map
        (instance? java.util.Set x) :set
        (or (instance? java.util.List x) (some-> x class .isArray)) :sequential
        :else :atom))

(defn- diff-at
  "The three parts of the difference under the key `k`, each a map or nil."
  [a b k]
  (let [[in-a in-b] [(contains? a k) (contains? b k)]
        [only-a only-b both] (diff (get a k) (get b k))
        shared (and in-a in-b (or (some? both) (= nil (get a k) (get b k))))]
    [(when (and in-a (or (some? only-a) (not shared))) {k only-a})
     (when (and in-b (or (some? only-b) (not shared))) {k only-b})
     (when shared {k both})]))

(defn- diff-keys
  "The three parts of the difference under all the keys `ks`, each a map or nil."
  [a b ks]
  (reduce #(doall (map merge %1 (diff-at a b %2))) [nil nil nil] ks))

(defn- by-position
  "A vector with the values of the map `m` at their keys, and nil in the gaps."
  [m]
  (when (seq m)
    (mapv m (range (inc (apply max (keys m)))))))

(defn- built-in-diff
  "The difference of two values whose type has no say of its own."
  [a b]
  (case (built-in-partition a)
    :map (diff-keys a b (set/union (keys a) (keys b)))
    :set (let [[a b] (map set [a b])]
           (mapv not-empty [(set/difference a b) (set/difference b a) (set/intersection a b)]))
    :sequential (mapv by-position (diff-keys (vec a) (vec b) (range (max (count a) (count b)))))
    :atom (if (= a b) [nil nil a] [a b nil])))

(defn diff
  "Compares `a` and `b` at every depth, and gives three things: what only `a` has,
  what only `b` has, and what both have.

  (clojure.data/diff [1 2] [1 3]) => [[nil 2] [nil 3] [1]]"
  [a b]
  (cond (= a b) [nil nil a]
        (= (equality-partition a) (equality-partition b)) (diff-similar a b)
        :else [a b nil]))
