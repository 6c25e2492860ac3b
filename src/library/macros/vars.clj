;; Macros that make vars, or give them other values for a while.

(defn- check-name
  "Stops the expansion unless `name` is a symbol."
  [macro name]
  (when-not (symbol? name)
    (falken.internal/misuse :name macro name)))

(defn- vars-and-values
  "The forms of a binding vector, with each name turned into its var."
  [macro bindings]
  (falken.internal/check-bindings macro bindings)
  (mapcat (fn [pair]
            (check-name macro (first pair))
            [(list 'var (first pair)) (second pair)])
          (partition 2 bindings)))

(defmacro declare
  "Makes vars with no value yet, so that code can mention them above their
  definitions."
  [& names]
  (cons 'do (map (fn [name]
                   (check-name 'declare name)
                   (list 'def (vary-meta name assoc :declared true)))
                 names)))

(defmacro defonce
  "Like `def`, but when the var already has a value it is kept, and `expr` is not
  evaluated. So the value survives loading the file again."
  [name expr]
  (check-name 'defonce name)
  `(if (falken.internal/has-root? (def ~name)) nil (def ~name ~expr)))

(defmacro definline
  "Defines a function whose body is a template, like a macro's, that is expanded
  once with the names of the parameters."
  [name & decl]
  (let [before (take-while (complement vector?) decl)
        [params template] (drop (count before) decl)]
    `(defn ~name ~@before ~params ~(apply (eval (list `fn params template)) params))))

(defmacro binding
  "Runs the body with dynamic vars set to other values, which every function that
  it calls sees too. All the values are evaluated before any takes effect.

  (binding [*print-length* 2] (pr-str [1 2 3])) => \"[1 2 ...]\""
  [bindings & body]
  ;; Not `do`, whose forms would each be a top-level form of their own.
  `(let []
     (push-thread-bindings
      (hash-map ~@(vars-and-values 'binding bindings)))
     (try ~@body (finally (pop-thread-bindings)))))

(defmacro with-bindings
  "Like `binding`, with a map from vars to values in place of the vector."
  [binding-map & body]
  `(with-bindings* ~binding-map (fn [] ~@body)))

(defmacro bound-fn
  "Like `fn`, but the function always runs under the dynamic bindings that were
  in force when it was made."
  [& fntail]
  `(bound-fn* (fn ~@fntail)))

(defmacro with-redefs
  "Runs the body with vars set to other values everywhere, and then puts the old
  values back. Tests use it to stand in for a function.

  (with-redefs [rand-int (constantly 4)] (rand-int 6)) => 4"
  [bindings & body]
  `(with-redefs-fn
     (hash-map ~@(vars-and-values 'with-redefs bindings))
     (fn [] ~@body)))

(defmacro with-local-vars
  "Runs the body with each name bound to a fresh var, to be read with `var-get`
  or @ and changed with `var-set`.

  (with-local-vars [n 1] (var-set n 5) @n) => 5"
  [name-vals-vec & body]
  (falken.internal/check-bindings 'with-local-vars name-vals-vec)
  `(let [~@(mapcat (fn [name] [name `(falken.internal/local-var)]) (take-nth 2 name-vals-vec))]
     (push-thread-bindings (hash-map ~@name-vals-vec))
     (try ~@body (finally (pop-thread-bindings)))))
