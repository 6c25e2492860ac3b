;; What the expansions of clojure.test's macros use, in `falken.internal`.

(def ^:dynamic *assertion-place*
  "The :file and :line of the assertion or test that is running."
  nil)
