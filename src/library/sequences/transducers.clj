;; The transducers that the natives of `clojure.core` hand out, in `falken.internal`.

(defmacro ^:private stepping
  "A reducing function that starts and completes as `rf` does, with this step."
  [rf parameters & body]
  `(fn ([] (~rf)) ([result#] (~rf result#)) (~parameters ~@body)))

(defn- counter
  "A function that gives 0, then 1, and so on."
  []
  (let [latest (volatile! -1)]
    (fn [] (vreset! latest (inc @latest)))))

(defn mapping
  "The transducer of `map`."
  [f]
  (fn [rf]
    (fn
      ([] (rf))
      ([result] (rf result))
      ([result x] (rf result (f x)))
      ([result x & more] (rf result (apply f x more))))))

(defn filtering
  "The transducer of `filter`."
  [pred]
  (fn [rf] (stepping rf [result x] (if (pred x) (rf result x) result))))

(defn removing
  "The transducer of `remove`."
  [pred]
  (filtering (complement pred)))

(defn keeping
  "The transducer of `keep`."
  [f]
  (comp (mapping f) (filtering some?)))

(defn mapping-indexed
  "The transducer of `map-indexed`."
  [f]
  (fn [rf]
    (let [next-index (counter)]
      (stepping rf [result x] (rf result (f (next-index) x))))))

(defn keeping-indexed
  "The transducer of `keep-indexed`."
  [f]
  (comp (mapping-indexed f) (filtering some?)))

(defn- filtering-by-index
  "A transducer that keeps the items whose indexes pass `pred`."
  [pred]
  (fn [rf]
    (let [next-index (counter)]
      (stepping rf [result x] (if (pred (next-index)) (rf result x) result)))))

(defn catting
  "The reducing function that `cat` makes of `rf`."
  [rf]
  ;; The inner `reduce` takes off one wrapping, and the outer one needs its own.
  (let [step (fn [result x]
               (let [result (rf result x)]
                 (if (reduced? result) (reduced result) result)))]
    (stepping rf [result coll] (reduce step result coll))))

(defn mapcatting
  "The transducer of `mapcat`."
  [f]
  (comp (mapping f) catting))

(defn taking
  "The transducer of `take`."
  [n]
  (fn [rf]
    (let [next-index (counter)]
      (stepping rf [result x]
        (let [index (next-index)]
          (cond
            (< (inc index) n) (rf result x)
            (< index n) (ensure-reduced (rf result x))
            :else (reduced result)))))))

(defn taking-while
  "The transducer of `take-while`."
  [pred]
  (fn [rf] (stepping rf [result x] (if (pred x) (rf result x) (reduced result)))))

(defn taking-nth
  "The transducer of `take-nth`."
  [n]
  (filtering-by-index #(zero? (rem % n))))

(defn dropping
  "The transducer of `drop`."
  [n]
  (filtering-by-index #(>= % n)))

(defn dropping-while
  "The transducer of `drop-while`."
  [pred]
  (fn [rf]
    (let [begun (volatile! false)]
      ((filtering #(or @begun (vreset! begun (not (pred %))))) rf))))

(defn keeping-distinct
  "The transducer of `distinct`."
  []
  (fn [rf]
    (let [seen (transient #{})]
      ((filtering #(< (count seen) (count (conj! seen %)))) rf))))

(defn deduping
  "The transducer of `dedupe`."
  []
  (fn [rf]
    (let [latest (volatile! ::nothing)]
      ((filtering #(not= @latest (vreset! latest %))) rf))))

(defn interposing
  "The transducer of `interpose`."
  [sep]
  (comp (mapcatting #(list sep %)) (dropping 1)))

(defn- grouping
  "A reducing function that hands `rf` vectors of items. A group ends before an
  item that passes `starts?`, or when its count passes `full?`."
  [rf starts? full?]
  (let [group (volatile! [])
        hand-over (fn [result]
                    (let [items @group]
                      (vreset! group [])
                      (if (empty? items) result (rf result items))))]
    (fn
      ([] (rf))
      ([result] (rf (unreduced (hand-over result))))
      ([result x]
       (let [result (if (starts? x) (hand-over result) result)]
         (if (and (not (reduced? result))
                  (full? (count (vreset! group (conj @group x)))))
           (hand-over result)
           result))))))

(defn partitioning-all
  "The transducer of `partition-all`."
  [n]
  (let [size (long n)]
    (fn [rf] (grouping rf (constantly false) #(= size %)))))

(defn partitioning-by
  "The transducer of `partition-by`."
  [f]
  (fn [rf]
    (let [latest (volatile! ::nothing)]
      (grouping rf #(not= @latest (vreset! latest (f %))) (constantly false)))))

(defn iteration-items
  "The items of `(iteration step options…)`, as a lazy sequence."
  [step options]
  (let [options (if (next options) (apply hash-map options) (first options))
        {:keys [somef vf kf initk] :or {somef some?, vf identity, kf identity}} options
        items-from (fn items-from [k]
                     (lazy-seq
                      (let [result (step k)]
                        (when (somef result)
                          (cons (vf result) (some-> (kf result) items-from))))))]
    (items-from initk)))
