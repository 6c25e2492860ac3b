;; Reading and writing text, in `clojure.core`.

(def ^:dynamic *in*
  "The reader that `read-line` and `read` take from: at first, standard input."
  (falken.internal/standard-input))

(defmacro with-in-str
  "Runs the body as if the string `s` were typed on standard input.

  (with-in-str \"a\\nb\" [(read-line) (read-line)]) => [\"a\" \"b\"]"
  [s & body]
  `(binding [*in* (clojure.lang.LineNumberingPushbackReader. (java.io.StringReader. ~s))]
     ~@body))

(defmacro with-open
  "Like `let`, but closes each value, the last first, however the body ends. Realise
  any lazy sequence that reads from one before then."
  [bindings & body]
  (falken.internal/check-bindings 'with-open bindings)
  (reduce (fn [inner [name value]]
            (check-name 'with-open name)
            `(let [~name ~value]
               (try ~inner (finally (.close ~name)))))
          (cons 'do body)
          (reverse (partition 2 bindings))))

(defn line-seq
  "A lazy sequence of the lines of the reader `rdr`, or nil if it has none.

  (line-seq (java.io.BufferedReader. (java.io.StringReader. \"a\\nb\"))) => (\"a\" \"b\")"
  [rdr]
  (some-> (falken.internal/next-line rdr) (cons (lazy-seq (line-seq rdr)))))

(defn slurp
  "All the text of `f`: a file's name, a file or a reader. The option :encoding
  names another encoding than UTF-8."
  [f & opts]
  (falken.internal/read-to-end (apply clojure.java.io/reader f opts)))

(defn spit
  "Replaces the text of the file `f` with the `str` of `content`. With the
  option :append true, adds it to the end. :encoding names another than UTF-8."
  [f content & options]
  (if (or (string? f) (instance? java.io.File f))
    (let [{:keys [append encoding]} (apply hash-map options)]
      (falken.internal/write-file f (str content) append encoding))
    (doto (clojure.java.io/writer f) (.write (str content)) (.close)))
  nil)

(defn file-seq
  "A lazy sequence of the file `dir` and, if it is a folder, of all that is inside."
  [dir]
  (lazy-seq (cons dir (mapcat file-seq (.listFiles dir)))))
