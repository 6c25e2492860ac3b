;; The vars that steer printing, and the multimethods through which a program can extend it.

(def ^:dynamic *out*
  "The writer that `print` and its relatives write to: at first, standard output."
  (falken.internal/standard-output))

(def ^:dynamic *err*
  "The writer for standard error. Print to it with (binding [*out* *err*] ...)."
  (falken.internal/standard-error))

(def ^:dynamic *print-length*
  "The most items that are printed of any one collection, or nil for no limit."
  nil)

(def ^:dynamic *print-level*
  "How deep into nested collections printing goes, or nil for no limit."
  nil)

(def ^:dynamic *print-meta*
  "When true, `pr` puts a value's metadata in front of it."
  false)

(def ^:dynamic *print-namespace-maps*
  "When true, a map whose keys all share a namespace names it once, as in #:a{:b 1}."
  true)

(def ^:dynamic *print-readably*
  "When false or nil, strings and characters are printed without quotes or escapes."
  true)

(def ^:dynamic *print-dup*
  "When true, values are printed in a form that keeps their exact classes."
  false)

(def ^:dynamic *flush-on-newline*
  "Whether `println` and `prn` flush. Here a terminal or a file gets each line at
  once, and a pipe gets them in batches, whatever this says."
  true)

(defmacro with-out-str
  "Runs the body, and returns what it printed as a string instead of showing it.

  (with-out-str (print 1) (print 2)) => \"12\""
  [& body]
  `(let [writer# (falken.internal/string-writer)]
     (binding [*out* writer#]
       ~@body
       (str writer#))))

(defn- print-by-method
  "Prints `x` with the program's own method, if it has one. Without a writer, gives the text."
  [x writer]
  (let [tag (:type (meta x))
        method (if *print-dup*
                 (get-method print-dup (class x))
                 (get-method print-method (if (keyword? tag) tag (class x))))]
    (cond
      (or (nil? method) (identical? method falken.internal/print-builtin)) nil
      writer (do (method x writer) true)
      :else (let [writer (falken.internal/string-writer)]
              (method x writer)
              (str writer)))))

(defmulti print-method
  "Prints `x` to `writer`. Add a method for a class, or for a keyword that values
  have as :type in their metadata, to change how they are printed."
  (fn [x writer]
    (let [tag (:type (meta x))]
      (if (keyword? tag) tag (class x)))))
(falken.internal/add-method print-method :default falken.internal/print-builtin)
(falken.internal/print-through! (fn [x writer] (print-by-method x writer)))

(defmulti print-dup
  "Like `print-method`, for when *print-dup* is true."
  (fn [x writer] (class x)))
(falken.internal/add-method print-dup :default falken.internal/print-builtin)
(falken.internal/print-through! (fn [x writer] (print-by-method x writer)))

(defn print-simple
  "Writes what `str` gives for `o` to the writer `w`."
  [o w]
  (.write w (str o)))

(defn print-ctor
  "Writes `o` to `w` as a call of its constructor, whose arguments `print-args` writes."
  [o print-args w]
  (.write w (str "#=(" (.getName (class o)) ". "))
  (print-args o w)
  (.write w ")"))
