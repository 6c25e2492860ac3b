;; Atoms, memoize, doseq and transducers.
(def ways
  (memoize (fn [amount largest]
             (cond
               (zero? amount) 1N
               (or (neg? amount) (zero? largest)) 0N
               :else (+ (ways (- amount largest) largest) (ways amount (dec largest)))))))

(defn tally [size]
  (let [counts (atom {})]
    (doseq [a (range size), b (range size)]
      (swap! counts update (mod (* a b) 97) (fnil inc 0)))
    @counts))

(println (last (for [amount (range 500), largest (range (inc amount))] (ways amount largest)))
         (apply max (vals (tally 1200)))
         (transduce (comp (filter even?) (map #(* % 3)) (take 3000000)) + (range)))
