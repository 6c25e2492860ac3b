;; Pretty printing of data, and tables.

(def ^:dynamic *print-pretty*
  "While false, `write` prints on one line, as `pr` does."
  true)

(def ^:dynamic *print-pprint-dispatch*
  "The function that pretty printing calls to print each value."
  simple-dispatch)

(def ^:dynamic *print-suppress-namespaces*
  "While true, pretty printing leaves out the namespaces of symbols."
  nil)

(def ^:dynamic *print-base*
  "The base in which pretty printing writes integers and ratios."
  10)

(def ^:dynamic *print-radix*
  "While true, pretty printing marks integers and ratios with their base."
  nil)

(defn- in-print-base
  "An integer or a ratio as text, following *print-base* and *print-radix*."
  [n]
  (let [digits #(str (when (neg? %) "-") (digits-in *print-base* (abs (bigint %))))
        text (if (ratio? n) (str (digits (numerator n)) "/" (digits (denominator n))) (digits n))]
    (cond (not *print-radix*) text
          (and (= 10 *print-base*) (integer? n)) (str text ".")
          :else (str ({2 "#b", 8 "#o", 16 "#x"} *print-base* (str "#" *print-base* "r")) text))))

(defn- based?
  "True when `x` is a number that is to be written in an unusual way."
  [x]
  (and (or *print-radix* (not= 10 *print-base*)) (or (integer? x) (ratio? x))))

(defn- write-plain
  "Prints a value on one line."
  [x]
  (cond (based? x) (emit (in-print-base x))
        (and *print-suppress-namespaces* (symbol? x)) (emit (name x))
        :else (pr x)))

(defn write-out
  "Pretty prints `object` as a part of what is being printed, and gives true if
  *print-length* left it out. For use in a dispatch function."
  [object]
  (let [length (when (recording?) (:length *recording*))
        so-far (some-> length deref)
        too-long? (and so-far *print-length* (>= so-far *print-length*))]
    (cond (not *print-pretty*) (write-plain object)
          too-long? (emit "...")
          :else (do (when so-far (vswap! length inc))
                    (*print-pprint-dispatch* object)))
    too-long?))

(defn- gap
  "Writes a space, where the line may end in the manner `kind`."
  [kind]
  (emit " ")
  (pprint-newline kind))

(defn- write-each
  "Calls `write-item` on each item, and `between` between them."
  [write-item between items]
  (print-length-loop [items (seq items)]
    (when items
      (write-item (first items))
      (when-let [more (next items)]
        (between)
        (recur more)))))

(defn- write-items
  "Prints a block with all of the items on one line, or each on its own."
  [prefix suffix items]
  (pprint-logical-block :prefix prefix :suffix suffix
    (write-each write-out #(gap :linear) items)))

(defn- write-entry
  "Prints a key and its value."
  [[k v]]
  (pprint-logical-block
    (write-out k)
    (gap :linear)
    (vreset! (:length *recording*) 0)
    (write-out v)))

(defn- shared-namespace
  "The namespace of all the keys of `m`, when it is to be written only once."
  [m]
  (when (and *print-namespace-maps* (not (record? m)) (every? qualified-ident? (keys m)))
    (let [[home & others] (distinct (map namespace (keys m)))]
      (when-not others home))))

(defn- write-map
  "Prints a map."
  [m]
  (let [home (shared-namespace m)
        bare (fn [[k v]] [((if (keyword? k) keyword symbol) (name k)) v])]
    (pprint-logical-block :prefix (str (some->> home (str "#:")) "{") :suffix "}"
      (write-each write-entry #(do (emit ",") (gap :linear)) (cond->> m home (map bare))))))

(defn- write-reference
  "Prints an atom or the like, with the value inside."
  [reference]
  (let [pending? (and (instance? clojure.lang.IPending reference) (not (realized? reference)))
        kind (if (future? reference) "Future" (.getSimpleName (class reference)))
        prefix (format "#<%s@%x: " kind (hash reference))]
    (pprint-logical-block :prefix prefix :suffix ">"
      (pprint-indent :block (- 2 (count prefix)))
      (pprint-newline :linear)
      (write-out (cond (not pending?) @reference
                       (future? reference) :pending
                       :else :not-delivered)))))

(defn- write-meta
  "Prints the metadata of a collection, while *print-meta* is true."
  [x]
  (when-let [metadata (and *print-meta* (meta x))]
    (emit "^")
    (write-out metadata)
    (gap :linear)))

(defn- shorthand
  "The reader's sign for a form such as (quote x), or nil."
  [form]
  (when (and (symbol? (first form)) (= 2 (bounded-count 3 form)))
    ('{quote "'", var "#'", clojure.core/deref "@", clojure.core/unquote "~"} (first form))))

(defn- array?
  "True when `x` is a Java array."
  [x]
  (some-> x class .isArray))

(defmulti simple-dispatch
  "The dispatch function that prints data. Add a method for a type of your own."
  {:arglists '([object])}
  type)
(defmethod simple-dispatch :default [x]
  (when (coll? x) (write-meta x))
  (cond
    (or (number? x) (ident? x) (string? x) (var? x)) (write-plain x)
    (vector? x) (write-items "[" "]" x)
    (map? x) (write-map x)
    (set? x) (write-items "#{" "}" x)
    (instance? clojure.lang.PersistentQueue x) (write-items "<-(" ")-<" x)
    (seq? x) (if-let [sign (shorthand x)]
               (do (emit sign) (write-out (second x)))
               (write-items "(" ")" x))
    (instance? clojure.lang.IDeref x) (write-reference x)
    (array? x) (pprint-logical-block :prefix "[" :suffix "]"
                 (write-each write-out #(do (emit ",") (gap :fill)) x))
    :else (write-plain x)))

(defn pprint
  "Prints `object` readably, over as many lines as it needs, and ends the line.

  (with-out-str (clojure.pprint/pprint {:a [1 2]})) => \"{:a [1 2]}\\n\""
  ([object] (pprint object *out*))
  ([object writer]
   (binding [*out* writer, *print-pretty* true]
     (when-not (= 0 (lay-out 0 #(write-out object)))
       (prn)))))

(defmacro pp
  "Pretty prints the REPL's last value."
  []
  `(pprint *1))

(def ^:private write-options
  "The var that each option of `write` sets."
  {:base #'*print-base*, :radix #'*print-radix*, :length #'*print-length*, :level #'*print-level*
   :miser-width #'*print-miser-width*, :right-margin #'*print-right-margin*
   :dispatch #'*print-pprint-dispatch*, :pretty #'*print-pretty*, :readably #'*print-readably*
   :suppress-namespaces #'*print-suppress-namespaces*})

(defn- printing-to
  "Calls `print-it` with its output going to a writer, to *out* for true, or for
  nil into a string, which it gives."
  [destination print-it]
  (cond (not destination) (with-out-str (print-it))
        (true? destination) (do (print-it) nil)
        :else (binding [*out* destination] (print-it) nil)))

(defn write
  "Pretty prints `object` without ending the line. :stream is a writer, true for
  *out*, or nil to get a string. :base, :radix, :length, :level, :miser-width,
  :right-margin, :dispatch, :pretty, :readably and :suppress-namespaces set the
  printing vars of those names."
  [object & kw-args]
  (let [options (apply hash-map kw-args)]
    (with-bindings (update-keys (select-keys options (keys write-options)) write-options)
      (printing-to (:stream options true) (fn [] (lay-out 0 #(write-out object)))))))

(defmacro with-pprint-dispatch
  "Runs the body with `function` as the dispatch function of pretty printing."
  [function & body]
  `(binding [*print-pprint-dispatch* ~function] ~@body))

(defn set-pprint-dispatch
  "Makes `function` the dispatch function of pretty printing from now on."
  [function]
  (alter-var-root #'*print-pprint-dispatch* (constantly function))
  nil)

(defn print-table
  "Prints maps as the rows of a table. The columns are the keys `ks`, by default
  those of the first row."
  ([rows] (print-table (keys (first rows)) rows))
  ([ks rows]
   (when (seq rows)
     (let [heading (map str ks)
           body (for [row rows] (map #(str (get row %)) ks))
           widths (apply map (fn [& cells] (apply max (map count cells))) heading body)
           align (fn [width cell] (str (spaces (- width (count cell))) cell))
           print-row #(println (str "| " (str/join " | " (map align widths %)) " |"))]
       (println)
       (print-row heading)
       (println (str "|-" (str/join "-+-" (map #(apply str (repeat % \-)) widths)) "-|"))
       (run! print-row body)))))
