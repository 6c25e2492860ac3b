;; How characters are written, and instants.

(def char-name-string
  "A map from each character that has a name to that name."
  {\newline "newline" \tab "tab" \space "space" \backspace "backspace"
   \formfeed "formfeed" \return "return"})

(def char-escape-string
  "A map from each character that a string must escape to how it is written there."
  {\newline "\\n" \tab "\\t" \return "\\r" \" "\\\"" \\ "\\\\" \formfeed "\\f" \backspace "\\b"})

(defn inst?
  "True when `x` is an instant, such as #inst \"2024-02-29\"."
  [x]
  (or (instance? java.util.Date x) (instance? java.time.Instant x)))

(defn inst-ms
  "The milliseconds from the start of 1970 to the instant."
  [inst]
  (if (instance? java.time.Instant inst) (.toEpochMilli inst) (.getTime inst)))
