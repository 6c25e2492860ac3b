;; Functions of sequences and of functions that are short in terms of the natives.

(defn drop-last
  "A lazy sequence of all the items but the last, or but the last `n`.

  (drop-last [4 5 6]) => (4 5)"
  ([coll] (drop-last 1 coll))
  ([n coll] (map (fn [item _ahead] item) coll (drop n coll))))

(defn split-at
  "A vector of two sequences: the first `n` items, and the others.

  (split-at 1 [4 5 6]) => [(4) (5 6)]"
  [n coll]
  ((juxt take drop) n coll))

(defn splitv-at
  "Like `split-at`, but the first part is a vector."
  [n coll]
  ((juxt #(into [] (take %1) %2) drop) n coll))

(defn split-with
  "A vector of two sequences: the items before the first that fails `pred`, and
  the others.

  (split-with odd? [1 3 4 5]) => [(1 3) (4 5)]"
  [pred coll]
  ((juxt take-while drop-while) pred coll))

(defn partition-by
  "A lazy sequence of the runs of items for which `f` gives the same value.

  (partition-by odd? [1 3 4 5]) => ((1 3) (4) (5))"
  ([f] (falken.internal/partitioning-by f))
  ([f coll]
   (let [run-at (fn [items]
                  (let [mark (f (first items))]
                    (cons (first items) (take-while #(= mark (f %)) (next items)))))
         runs (fn runs [items]
                (when items
                  (let [run (run-at items)]
                    (cons run (lazy-seq (runs (nthnext items (count run))))))))]
     (lazy-seq (runs (seq coll))))))

(defn partitionv
  "Like `partition`, but the groups are vectors."
  ([n coll] (map vec (partition n coll)))
  ([n step coll] (map vec (partition n step coll)))
  ([n step pad coll] (map vec (partition n step pad coll))))

(defn partitionv-all
  "Like `partition-all`, but the groups are vectors."
  ([n] (partition-all n))
  ([n coll] (map vec (partition-all n coll)))
  ([n step coll] (map vec (partition-all n step coll))))

(defn dedupe
  "A lazy sequence of the items, without those that equal the one just before.

  (dedupe [1 1 2 1]) => (1 2 1)"
  ([] (falken.internal/deduping))
  ([coll] (sequence (falken.internal/deduping) coll)))

(defn replace
  "The items of `coll`, with each that is a key of `smap` replaced by its value.
  A vector gives a vector. For text, see `clojure.string/replace`.

  (replace {0 :zero} [0 1 0]) => [:zero 1 :zero]"
  ([smap] (map (fn [item] (nth (find smap item) 1 item))))
  ([smap coll]
   (if (vector? coll)
     (->> coll
          (keep-indexed (fn [index item] (some-> (find smap item) (assoc 0 index))))
          (reduce (fn [changed [index item]] (assoc changed index item)) coll))
     (map (fn [item] (nth (find smap item) 1 item)) coll))))

(defn replicate
  "An old name for `(repeat n x)`."
  [n x]
  (take n (repeat x)))

(defn run!
  "Calls `proc` on each item, at once and for its effects. Gives nil.

  (with-out-str (run! print [1 2])) => \"12\""
  [proc coll]
  (reduce (fn [_ item] (proc item)) nil coll)
  nil)

(defn bounded-count
  "The count of `coll` if it knows that, or else of at most its first `n` items."
  [n coll]
  (count (if (counted? coll) coll (some->> (seq coll) (take n)))))

(defn rand-nth
  "An item of `coll`, chosen at random."
  [coll]
  (->> coll count rand-int (nth coll)))

(defn random-sample
  "The items of `coll`, each kept with the probability `prob`, from 0 to 1."
  ([prob] (remove (fn [_] (>= (rand) prob))))
  ([prob coll] (remove (fn [_] (>= (rand) prob)) coll)))

(defn xml-seq
  "A lazy sequence of an XML element and all that is inside it."
  [root]
  (tree-seq #(not (string? %)) :content root))

(defn cat
  "A transducer that passes on the items of each collection that it gets.

  (into [] cat [[1 2] [3]]) => [1 2 3]"
  [rf]
  (falken.internal/catting rf))

(defn completing
  "The function `f` of two arguments, made fit for `transduce`: called with the
  result alone, it gives that back, or what `cf` makes of it."
  ([f] (completing f identity))
  ([f cf] (fn ([] (f)) ([result] (cf result)) ([result item] (f result item)))))

(defn halt-when
  "A transducer that ends everything at the first item that passes `pred`. The
  outcome is then that item, or `(retf result-so-far item)`."
  ([pred] (halt-when pred nil))
  ([pred retf]
   (fn [rf]
     (let [outcome (volatile! nil)]
       (fn
         ([] (rf))
         ([result] (if @outcome (first @outcome) (rf result)))
         ([result item]
          (if (pred item)
            (reduced (vreset! outcome [(if retf (retf (rf result) item) item)]))
            (rf result item))))))))

(defn chunk-buffer
  "An empty buffer, in which to gather a chunk of up to `capacity` items."
  [capacity]
  (transient []))

(defn chunk-append
  "Puts `x` in the chunk buffer `b`."
  [b x]
  (conj! b x)
  nil)

(defn chunk
  "The chunk that the buffer `b` holds, for `chunk-cons`."
  [b]
  (persistent! b))

(defn chunk-next
  "The items after the first chunk of a chunked sequence, or nil."
  [s]
  (seq (chunk-rest s)))

(defn comparator
  "A function like `compare`, made of a function like `<`."
  [pred]
  (fn [x y] (if (pred x y) -1 (if (pred y x) 1 0))))

(defn every-pred
  "A function that is true when all its arguments pass all the predicates.

  ((every-pred pos? odd?) 3) => true"
  [p & ps]
  (let [preds (vec (cons p ps))]
    (fn
      ([x] (every? #(% x) preds))
      ([x y & more] (every? #(every? % (list* x y more)) preds))
      ([] true))))

(defn some-fn
  "A function that gives the first true result of any of the predicates on any of
  its arguments.

  ((some-fn :a :b) {:b 2}) => 2"
  [p & ps]
  (let [preds (vec (cons p ps))
        first-true (fn [f items]
                     (let [result (reduce (fn [_ item]
                                            (let [result (f item)]
                                              (if result (reduced result) result)))
                                          nil
                                          items)]
                       ;; On the JVM a last result of false shows only among three or fewer.
                       (if (or result (< (count items) 4)) result nil)))]
    (fn
      ([x] (first-true #(% x) preds))
      ([x y & more] (first-true #(first-true % (list* x y more)) preds))
      ([] nil))))

(defn trampoline
  "Calls `f` with `args`, and then each result that is itself a function, until
  one is not. Functions that return their next call in this way use no stack.

  (trampoline (fn down [n] (if (zero? n) :done #(down (dec n)))) 100000) => :done"
  [f & args]
  (loop [result (apply f args)]
    (if (fn? result) (recur (result)) result)))

(defn ->Eduction
  "The same as `(eduction xform coll)`."
  [xform coll]
  (eduction xform coll))
