(ns clojure.main
  "What a REPL sets up for its user.")

(def repl-requires
  "The libraries that a REPL requires at its start, as arguments for `require`."
  '[[clojure.repl :refer (source apropos dir pst doc find-doc)]
    [clojure.pprint :refer (pp pprint)]])
