;; Recursion over sequences: sorting, permutations and subsets.
(defn quicksort [[pivot & others :as xs]]
  (when (seq xs)
    (concat (quicksort (filter #(< % pivot) others))
            [pivot]
            (quicksort (remove #(< % pivot) others)))))

(defn merge-sorted [xs ys]
  (loop [xs xs, ys ys, merged []]
    (cond
      (empty? xs) (into merged ys)
      (empty? ys) (into merged xs)
      (< (first xs) (first ys)) (recur (rest xs) ys (conj merged (first xs)))
      :else (recur xs (rest ys) (conj merged (first ys))))))

(defn merge-sort [xs]
  (if (next xs)
    (apply merge-sorted (map merge-sort (split-at (quot (count xs) 2) xs)))
    xs))

(defn permutations [xs]
  (if (empty? xs)
    [()]
    (for [x xs, tail (permutations (remove #{x} xs))]
      (cons x tail))))

(let [numbers (vec (take 100000 (iterate #(mod (* % 48271) 2147483647) 1)))]
  (println (= (quicksort numbers) (merge-sort numbers) (sort numbers))
           (count (permutations (range 9)))))
