;; Runs the student's own search for n queens, and gives [tries solutions]. A try is
;; [safe? & ranks]. If their `qextend` never asks `qextends?`, its boards stand for the tries.
(fn [n]
  ;; Or else falken's own would stand in.
  (doseq [needed '[qextends? qextend]
          :when (not (contains? (ns-interns *ns*) needed))]
    (throw (ex-info (str "your code does not define " needed) {})))
  (let [tries (atom [])
        most 20000
        note! (fn [safe? board]
                (when (< (count @tries) most)
                  (swap! tries conj (into [(if safe? 1 0)] (map long) (take 26 board)))))
        own qextends?
        round (fn [boards _]
                (let [before (count @tries)
                      longer (vec (take most (qextend n boards)))]
                  (when (= before (count @tries))
                    (run! #(note! true %) longer))
                  longer))]
    (with-redefs [qextends? (fn [board rank & more]
                              (doto (apply own board rank more)
                                (note! (concat board [rank]))))]
      (let [solutions (reduce round [[]] (range n))]
        [@tries (mapv #(mapv long (take 26 %)) solutions)]))))
