;; The functions and macros for vars and loading that are short in Lisp.

(defn bound-fn*
  "A function that calls `f` under the dynamic bindings that are in force now."
  [f]
  (let [bindings (falken.internal/saved-bindings)]
    (fn [& args] (falken.internal/with-saved-bindings bindings #(apply f args)))))

(defn requiring-resolve
  "The var that the symbol names, with its namespace in full. The namespace is
  loaded first if need be."
  [sym]
  (when-not (qualified-symbol? sym)
    (throw (IllegalArgumentException. (str "Not a qualified symbol: " sym))))
  (when-not (resolve sym)
    (require (symbol (namespace sym))))
  (resolve sym))

(defn load-reader
  "Evaluates the forms that the reader `rdr` holds, and gives the value of the last."
  [rdr]
  (load-string (slurp rdr)))

(defn test
  "Calls the function under :test in the metadata of the var `v`, and gives :ok,
  or :no-test when there is none."
  [v]
  (if-let [run (:test (meta v))]
    (do (run) :ok)
    :no-test))

(defn namespace-munge
  "The name of a namespace as a string, with underscores in place of dashes."
  [ns]
  (apply str (replace {\- \_} (str ns))))

(defn clojure-version
  "The version of Clojure that falken follows, as a string."
  []
  (let [{:keys [major minor incremental]} *clojure-version*]
    (str major "." minor "." incremental)))

(defmacro refer-clojure
  "Short for (refer 'clojure.core ...), with the same filters."
  [& filters]
  `(refer 'clojure.core ~@filters))

(defmacro with-loading-context
  "Runs the body. On the JVM this also chooses a class loader; falken has none."
  [& body]
  `(do ~@body))

(def ^:private ^:dynamic *loaded-libs*
  "A ref of the set that `loaded-libs` gives. Tools that reload code take names out of it."
  (add-watch (ref (loaded-libs))
             :require
             (fn [_ _ before after] (run! falken.internal/forget-library (remove after before)))))
