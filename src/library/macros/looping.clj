;; Macros that repeat or time a body.

(defn- doseq-steps
  "A form that runs `body` under the clauses of a `doseq`, and then `carry-on`,
  which moves the enclosing binding to its next item."
  [clauses body carry-on]
  (if clauses
    (let [head (first clauses)
          value (second clauses)
          inner (fn [carry-on] (doseq-steps (next (next clauses)) body carry-on))]
      (cond
        (= head :let) `(let ~value ~(inner carry-on))
        (= head :when) `(if ~value ~(inner carry-on) ~carry-on)
        (= head :while) `(if ~value ~(inner carry-on))
        (keyword? head) (falken.internal/misuse :modifier 'doseq head)
        :else (let [items (gensym "seq__")
                    walk `(loop* [~items (seq ~value)]
                                 (if ~items
                                   (let [~head (first ~items)]
                                     ~(inner `(recur (next ~items))))))]
                (if carry-on `(do ~walk ~carry-on) walk))))
    `(do ~@body ~carry-on)))

(defmacro doseq
  "Runs the body, for its effects, once for each item of a collection, and gives
  nil. Several bindings nest, the last one innermost, and may be followed by
  :let, :when and :while as in `for`.

  (with-out-str (doseq [x [1 2] y [:a :b]] (print x y \"\"))) => \"1 :a 1 :b 2 :a 2 :b \""
  [seq-exprs & body]
  (falken.internal/check-bindings 'doseq seq-exprs)
  (if (seq seq-exprs)
    (doseq-steps (seq seq-exprs) body nil)
    `(do ~@body)))

(defmacro dotimes
  "Runs the body, for its effects, with the name bound to 0, 1 and so on up to
  one less than the count. Gives nil.

  (with-out-str (dotimes [i 3] (print i))) => \"012\""
  [bindings & body]
  (check-one-binding 'dotimes bindings)
  (let [i (first bindings)]
    `(let [n# (long ~(second bindings))]
       (loop [~i 0]
         (if (< ~i n#) (do ~@body (recur (inc ~i))))))))

(defmacro while
  "Runs the body again and again as long as `test` holds, and gives nil. The body
  must change something that the test looks at.

  (let [n (atom 0)] (while (< @n 3) (swap! n inc)) @n) => 3"
  [test & body]
  `(loop [] (when ~test ~@body (recur))))

(defmacro lazy-cat
  "Like `concat`, but evaluates each expression only when its items are needed.

  (take 2 (lazy-cat [1 2 3] [(/ 1 0)])) => (1 2)"
  [& colls]
  `(concat ~@(map (fn [coll] `(lazy-seq ~coll)) colls)))

(defmacro time
  "Evaluates `expr`, prints how long that took, and gives its value. A lazy
  sequence does its work later: wrap it in `doall` to time that work."
  [expr]
  `(let [start# (java.lang.System/nanoTime)
         value# ~expr]
     (prn (str "Elapsed time: " (/ (double (- (java.lang.System/nanoTime) start#)) 1000000.0) " msecs"))
     value#))
