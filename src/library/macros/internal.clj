;; What the expansions of the core macros call, in `falken.internal`.

(defn no-matching-clause
  "Throws the error of a `case` or `condp` that has no clause for `value`."
  [value]
  (throw (IllegalArgumentException. (str "No matching clause: " value))))

(defn warn
  "Writes `text` to *err*."
  [text]
  (.write *err* text))
