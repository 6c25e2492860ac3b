(ns clojure.java.io
  "Files, and readers and writers of text.")

(defn as-file
  "The file that the string `x` names. A file, or nil, stays as it is."
  [x]
  (cond
    (or (nil? x) (instance? java.io.File x)) x
    (string? x) (java.io.File. x)
    (instance? java.net.URL x) (falken.internal/resource-file x)
    :else (throw (IllegalArgumentException. (str (pr-str x) " is neither a file nor the name of one")))))

(defn as-relative-path
  "The path of the file `x`, which must not be absolute."
  [x]
  (when (.isAbsolute (as-file x))
    (throw (IllegalArgumentException. (str x " is not a relative path"))))
  (str (as-file x)))

(defn file
  "The file at a path, which may be given in parts. It need not exist.

  (.getName (clojure.java.io/file \"data\" \"boards.txt\")) => \"boards.txt\""
  [parent & children]
  (reduce (fn [folder child] (java.io.File. folder (as-relative-path child)))
          (as-file parent)
          children))

(defn- file-to-open
  "The file that `x` is or names, for opening as a `kind` of stream."
  [x kind]
  (if (or (string? x) (instance? java.io.File x) (instance? java.net.URL x))
    (as-file x)
    (throw (IllegalArgumentException. (str "Cannot open <" (pr-str x) "> as a " kind ".")))))

(defn reader
  "A reader of `x`: a file's name, a file, another reader, System/in, or an array
  of characters or bytes. Use it in `with-open`. The option :encoding names
  another encoding than UTF-8."
  [x & {:keys [encoding]}]
  (java.io.BufferedReader.
   (cond
     (instance? java.io.Reader x) x
     (instance? java.io.InputStream x) (java.io.InputStreamReader. x)
     (bytes? x) (java.io.StringReader. (String. x (or encoding "UTF-8")))
     (instance? (Class/forName "[C") x) (java.io.StringReader. (String. x))
     :else (java.io.StringReader. (falken.internal/read-file (file-to-open x "Reader") encoding)))))

(defn writer
  "A writer to `x`: another writer, or a file or its name. A file is emptied first
  unless the option :append is true, and :encoding is as for `reader`. Use it in
  `with-open`."
  [x & {:keys [append encoding]}]
  (java.io.BufferedWriter.
   (if (or (instance? java.io.Writer x) (instance? java.io.PrintStream x))
     x
     (falken.internal/file-writer (file-to-open x "Writer") append encoding))))

(defn copy
  "Writes `input`, a string or the text of a file or a reader, to a file or a writer."
  [input output & opts]
  (let [text (if (string? input) input (apply slurp input opts))]
    (if (instance? java.io.Writer output)
      (doto output (.write text) (.flush))
      (spit output text :encoding (:encoding (apply hash-map opts))))
    nil))

(defn delete-file
  "Deletes a file or an empty folder. If it cannot, it throws, unless `silently` is true."
  [f & [silently]]
  (cond
    (.delete (file f)) true
    silently silently
    :else (throw (java.io.IOException. (str "Couldn't delete " f)))))

(defn make-parents
  "Makes the folders in which the file would be. The arguments are those of `file`."
  [f & more]
  (some-> (apply file f more) .getParentFile .mkdirs))

(defn resource
  "The URL of the file called `n` on the classpath, or nil. `slurp`, `reader` and
  `file` take it."
  [n]
  (falken.internal/find-resource n))
