;; What the expansions of the core macros call, in `falken.internal`.

(defn warn
  "Writes `text` to *err*."
  [text]
  (.write *err* text))
