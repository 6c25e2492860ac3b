;; Sets and maps keyed by vectors: the Game of Life, and a breadth-first search.
(defn neighbours [[x y]]
  (for [dx [-1 0 1], dy [-1 0 1] :when (not= 0 dx dy)]
    [(+ x dx) (+ y dy)]))

(defn generation [cells]
  (set (for [[cell n] (frequencies (mapcat neighbours cells))
             :when (or (= n 3) (and (= n 2) (cells cell)))]
         cell)))

(defn distances [size]
  (loop [queue (conj clojure.lang.PersistentQueue/EMPTY [0 0]), seen {[0 0] 0}]
    (if-let [here (peek queue)]
      (let [fresh (filter (fn [[x y :as cell]]
                            (and (< -1 x size) (< -1 y size) (not (seen cell))))
                          (neighbours here))]
        (recur (into (pop queue) fresh)
               (into seen (map (fn [cell] [cell (inc (seen here))])) fresh)))
      seen)))

(println (count (nth (iterate generation #{[1 0] [2 0] [0 1] [1 1] [1 2]}) 1000))
         (reduce + (vals (distances 300))))
