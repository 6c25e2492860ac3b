;; Pretty printing of code, with the indentation that each form usually has.

(defn- write-body
  "Prints each form after a gap."
  [forms]
  (doseq [form forms]
    (gap :linear)
    (write-out form)))

(defn- write-pairs
  "Prints forms two to a line."
  [forms]
  (write-each (fn [pair] (pprint-logical-block (write-each write-out #(gap :miser) pair)))
              #(gap :linear)
              (partition-all 2 forms)))

(defn- write-call
  "Prints a form that has no rule of its own."
  [form]
  (pprint-logical-block :prefix "(" :suffix ")"
    (pprint-indent :block 1)
    (write-each write-out #(gap :linear) form)))

(defn- write-headed
  "Prints the head of a form and, if there is more, what `write-rest` makes of it."
  [form write-rest]
  (pprint-logical-block :prefix "(" :suffix ")"
    (pprint-indent :block 1)
    (write-out (first form))
    (when-let [more (next form)]
      (write-rest more))))

(defn- write-first-beside
  "Prints the first form on the line of the head, and the others as a body."
  [[form & body]]
  (gap :miser)
  (write-out form)
  (write-body body))

(defn- write-bindings
  "Prints a binding vector in pairs, and then the body."
  [[bindings & body :as forms]]
  (if (vector? bindings)
    (do (gap :miser)
        (pprint-logical-block :prefix "[" :suffix "]" (write-pairs bindings))
        (write-body body))
    (write-body forms)))

(defn- write-definition
  "Prints what follows `defn` or `fn`."
  [[name & [params :as more]]]
  (gap :miser)
  (write-out name)
  (if (vector? params) (write-first-beside more) (write-body more)))

(defn- write-clauses
  "Prints the tests and results of a `cond`."
  [clauses]
  (gap :linear)
  (write-pairs clauses))

(defn- write-condp
  "Prints what follows `condp`."
  [[pred & [value & clauses :as more]]]
  (write-first-beside [pred])
  (when more (write-first-beside [value]))
  (when clauses (write-clauses clauses)))

(def ^:private code-rules
  "How to print what follows each of these heads."
  (merge (zipmap '[def defonce if if-not when when-not -> .. . locking struct struct-map ns]
                 (repeat write-first-beside))
         (zipmap '[let loop binding with-local-vars with-open when-let if-let doseq dotimes when-first]
                 (repeat write-bindings))
         (zipmap '[defn defn- defmacro fn] (repeat write-definition))
         {'cond write-clauses, 'condp write-condp}))

(def ^:private ^:dynamic *short-names*
  "Inside a #(...), the % name of each of its parameters."
  {})

(defn- write-short-fn
  "Prints the form that the reader makes of #(...) the way it was typed."
  [[_ params body]]
  (let [names (if (= 1 (count params)) ["%"] (map #(str "%" (inc %)) (range)))]
    (binding [*short-names* (zipmap params names)]
      (write-items "#(" ")" body))))

(defmulti code-dispatch
  "The dispatch function that prints code. Use it with `with-pprint-dispatch`."
  {:arglists '([object])}
  type)
(defmethod code-dispatch :default [x]
  (let [head (when (and (seq? x) (symbol? (first x))) (first x))
        rule (when (and head (contains? #{nil "clojure.core"} (namespace head)))
               (code-rules (symbol (name head))))]
    (cond (and (symbol? x) (*short-names* x)) (emit (*short-names* x))
          (or (not (seq? x)) (shorthand x)) (simple-dispatch x)
          rule (write-headed x rule)
          (and (= 'fn* head) (vector? (second x)) (= 3 (count x)) (seq? (last x))) (write-short-fn x)
          :else (write-call x))))
