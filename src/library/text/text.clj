;; Instants.

(defn inst?
  "True when `x` is an instant, such as #inst \"2024-02-29\"."
  [x]
  (instance? java.util.Date x))

(defn inst-ms
  "The milliseconds from the start of 1970 to the instant."
  [inst]
  (.getTime inst))
