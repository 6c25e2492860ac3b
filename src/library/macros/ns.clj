;; The `ns` form.

(defn- quoted
  "Each of the forms, quoted."
  [forms]
  (map (fn [form] (list 'quote form)) forms))

(defn- ns-clause
  "The call that a clause of an `ns` form stands for."
  [clause]
  (let [kind (when (and (sequential? clause) (ident? (first clause)))
               (keyword (name (first clause))))]
    (case kind
      (:require :use :import :refer :refer-clojure :load)
      (cons (symbol "clojure.core" (name kind)) (quoted (rest clause)))
      :gen-class nil
      (misuse (str "`ns` does not know the clause " (pr-str clause))
              (str "a clause starts with :require, :use, :import or :refer-clojure, as in "
                   "(ns queens (:require [clojure.string :as str]))")))))

(defmacro ns
  "Switches to the namespace `name`, making it if need be, with all of
  clojure.core at hand. After an optional docstring and map of metadata come
  clauses that work like the functions of the same names, without the quotes:
  (:require ...), (:use ...), (:import ...), (:refer-clojure ...), (:load ...).
  For example: (ns queens (:require [clojure.string :as str]))."
  {:arglists '([name docstring? attr-map? references*])}
  [name & references]
  (check-name 'ns name "(ns queens), with no quote before the name")
  (let [doc (when (string? (first references)) (first references))
        references (if doc (next references) references)
        attributes (when (map? (first references)) (first references))
        calls (keep ns-clause (if attributes (next references) references))
        metadata (merge (meta name) (when doc {:doc doc}) attributes)]
    `(do
       (in-ns '~name)
       ~@(when-not (some (fn [call] (= `refer-clojure (first call))) calls)
           [`(refer 'clojure.core)])
       ~@calls
       (falken.internal/finish-namespace '~name '~metadata)
       nil)))

(defmacro refer-clojure
  "Short for (refer 'clojure.core ...), with the same filters."
  [& filters]
  `(refer 'clojure.core ~@filters))

(defmacro with-loading-context
  "Runs the body. On the JVM this also chooses a class loader; falken has none."
  [& body]
  `(do ~@body))
