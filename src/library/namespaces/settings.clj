;; The dynamic vars that steer reading, loading and the REPL.

(def ^:dynamic *clojure-version*
  "The version of Clojure that falken follows, as a map."
  {:major 1, :minor 12, :incremental 5, :qualifier nil})

(def ^:dynamic *file*
  "The path of the file that is being loaded."
  "NO_SOURCE_PATH")

(def ^:dynamic *command-line-args*
  "The arguments that follow the script's name on the command line, or nil."
  nil)

(def ^:dynamic *assert*
  "While false, code is loaded without its `assert` forms and its :pre and :post
  conditions."
  true)

(def ^:dynamic *repl*
  "True inside a REPL."
  false)

(def ^:dynamic *1
  "In a REPL, the last value."
  nil)

(def ^:dynamic *2
  "In a REPL, the value before the last."
  nil)

(def ^:dynamic *3
  "In a REPL, the third value from the end."
  nil)

(def ^:dynamic *e
  "In a REPL, the last exception that nothing caught."
  nil)

(def ^:dynamic *read-eval*
  "While false, the reader refuses #= and the literals of records."
  true)

(def ^:dynamic *data-readers*
  "A map from tags to the functions that the reader calls for #tag form. At
  first it holds what the files data_readers.clj on the classpath declare."
  (falken.internal/declared-data-readers))

(def ^:dynamic *default-data-reader-fn*
  "The function that the reader calls, with a tag and a form, for a tag that it does
  not know. With nil, such a tag is an error."
  nil)

(def ^:dynamic *warn-on-reflection*
  "Asks the JVM to warn of slow method calls. It has no effect in falken."
  false)

(def ^:dynamic *unchecked-math*
  "While it is true, the `+`, `-`, `*`, `inc`, `dec` and casts in the code being
  loaded wrap round on overflow, as `unchecked-add` and its kin do."
  false)

(def default-data-readers
  "A map from the tags that the reader always knows to their functions."
  {'uuid (fn [text] (java.util.UUID/fromString text))
   'inst (fn [text] ((requiring-resolve 'clojure.instant/read-instant-date) text))})

(def ^:dynamic *compile-files*
  "Whether code is being compiled to class files, which falken never does."
  false)
