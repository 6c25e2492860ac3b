(ns clojure.repl
  "Looks up documentation, source and names while you work."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.string :as str]))

(def ^:private special-forms
  "How each special form is written, and what it does."
  '{. [[(.method object args*) (Class/method args*) Class/FIELD]
       "Calls a Java method or reads a field. falken has no JVM, and knows only the
  everyday classes."]
    def [[(def name docstring? value?)]
         "Makes a var called `name` in the current namespace, or finds the one that is
  there, and sets it to `value`."]
    do [[(do exprs*)] "Evaluates the forms in order, and gives the value of the last."]
    if [[(if test then else?)]
        "Gives `then` when `test` is neither false nor nil. Otherwise gives `else`, or
  nil when there is none. Only one branch is evaluated."]
    new [[(Class. args*) (new Class args*)] "Makes an object of a class."]
    quote [[(quote form)] "Gives the form itself, not evaluated. 'form is short for it."]
    recur [[(recur exprs*)]
           "Goes back to the start of the nearest `loop` or function with new values for
  its names, using no stack. It must be the last thing done there."]
    set! [[(set! name value)]
          "Changes the value that `binding` gave a dynamic var, or a mutable field of a
  `deftype`."]
    throw [[(throw exception)]
           "Stops evaluating, and hands the exception to the nearest `catch` that takes it."]
    try [[(try exprs* catch-clause* finally-clause?) (catch Class name exprs*) (finally exprs*)]
         "Evaluates the forms. If one throws, the first `catch` whose class fits gives
  the value. The `finally` forms run last, whatever happened."]
    var [[(var name)] "Gives the var itself, not its value. #'name is short for it."]})

(defn- special-form-doc
  "The documentation of a special form, shaped like a var's metadata."
  [name]
  (when-let [[forms doc] (special-forms name)]
    {:name name, :forms forms, :doc doc, :special-form true}))

(defn- namespace-doc
  "The documentation of a namespace, shaped like a var's metadata."
  [ns]
  (assoc (meta ns) :name (ns-name ns)))

(defn- print-doc
  "Prints the documentation in a var's metadata."
  [{:keys [ns name forms arglists doc special-form macro]}]
  (println "-------------------------")
  (println (str (when ns (str (ns-name ns) "/")) name))
  (doseq [form forms] (println " " (pr-str form)))
  (when arglists (prn arglists))
  (cond special-form (println "Special Form")
        macro (println "Macro"))
  (when doc (println " " doc)))

(defn- print-doc-of
  "Prints the documentation of whatever the symbol `name` stands for."
  [name]
  (if-let [entry (or (special-form-doc ('{catch try, finally try} name name))
                     (some-> (find-ns name) namespace-doc)
                     (meta (resolve ('{& fn} name name))))]
    (print-doc entry)
    (some->> (falken.internal/java-doc name) (str "-------------------------\n") (println))))

(defmacro doc
  "Prints how to use the function, macro, special form or namespace `name`."
  [name]
  (when-not (symbol? name)
    (falken.internal/misuse :name 'doc name))
  `(#'print-doc-of '~name))

(defn find-doc
  "Prints the documentation of everything whose name or docstring has a match for
  the regular expression, which may be given as a string."
  [re-string-or-pattern]
  (let [pattern (re-pattern re-string-or-pattern)]
    (doseq [entry (concat (mapcat #(sort-by :name (map meta (vals (ns-interns %)))) (all-ns))
                          (map namespace-doc (all-ns))
                          (map special-form-doc (keys special-forms)))
            :when (and (:doc entry) (some #(re-find pattern (str (% entry))) [:doc :name]))]
      (print-doc entry))))

(defn apropos
  "The sorted, full names of the public vars whose name contains the string, or
  has a match for the regular expression."
  [str-or-pattern]
  (let [match? (if (instance? java.util.regex.Pattern str-or-pattern)
                 #(re-find str-or-pattern %)
                 #(str/includes? % (str str-or-pattern)))]
    (sort (for [ns (all-ns)
                name (map str (keys (ns-publics ns)))
                :when (match? name)]
            (symbol (str ns) name)))))

(defn dir-fn
  "The sorted names of the public vars of a namespace, given by name or alias."
  [ns]
  (sort (keys (ns-publics (get (ns-aliases *ns*) ns ns)))))

(defmacro dir
  "Prints the names of the public vars of a namespace."
  [nsname]
  `(run! println (dir-fn '~nsname)))

(defn source-fn
  "The text of the definition of the var that the symbol `x` names, or nil when it
  is not to be had."
  [x]
  (let [v (resolve x)]
    (when (var? v) (falken.internal/source-text v))))

(defn- print-source-of
  "Prints the definition of what `x` names or, if that is not in Lisp, how to use it."
  [x]
  (let [text (source-fn x)]
    (cond
      text (println text)
      (or (special-form-doc x) (falken.internal/java-doc x) (falken.internal/native? (resolve x)))
      (do (println (str ";; " x " is built into falken, in Rust, so it has no source in Clojure."))
          (print-doc-of x))
      :else (println "Source not found"))))

(defmacro source
  "Prints the definition of the var `n`, when it is written in Lisp."
  [n]
  `(#'print-source-of '~n))

(defn root-cause
  "The exception at the end of the chain of causes that starts at `t`."
  [t]
  (stacktrace/root-cause t))

(defn demunge
  "Turns the JVM's name for a function's class back into the function's name.

  (clojure.repl/demunge \"user$safe_rank_QMARK_\") => \"user/safe-rank?\""
  [fn-name]
  (let [originals (into {"$" "/"} (map (juxt munge identity)) (map str "-:+><=~!@#'\"%^&*|{}[]/\\?"))]
    (str/replace fn-name #"_[A-Z]+_|[_$]" #(originals % %))))

(defn stack-element-str
  "One call of a stack trace, as text."
  [el]
  (with-out-str (stacktrace/print-trace-element el)))

(defn pst
  "Prints to *err* an exception, by default the REPL's last, with at most `depth`
  of the calls that led to it, and then its causes."
  ([] (pst 12))
  ([e-or-depth]
   (if (number? e-or-depth)
     (some-> *e root-cause (pst e-or-depth))
     (pst e-or-depth 12)))
  ([e depth]
   (binding [*out* *err*]
     (println (str (.getSimpleName (class e)) " " (ex-message e)
                   (some->> (ex-data e) pr-str (str " "))))
     (doseq [call (take depth (.getStackTrace e))]
       (println (str \tab (stack-element-str call))))
     (when-let [cause (ex-cause e)]
       (println "Caused by:")
       (pst cause depth)))))
