(ns falken.repl
  "What falken's REPL adds to Clojure's.")

(defn reload
  "Loads again each loaded file that has changed or, if none has, the last one."
  []
  (let [files (falken.internal/files-to-reload)]
    (when (empty? files)
      (println "No file has been loaded yet. (load-file \"my.clj\") loads one."))
    (doseq [file files]
      (load-file file)
      (println "Loaded" file))))

(defn help
  "Prints what can be done at the REPL."
  []
  (println "Type a form, such as (+ 1 2), and press Enter.

  (doc map)               how to use a function
  (source when-let)       its definition
  (apropos \"count\")       the names that contain a word
  (dir clojure.string)    all the names in a namespace
  (load-file \"my.clj\")    load your file
  (reload)                load it again, after a change
  (pprint x)              print x over several lines
  (trace f g)             show each call to your f and g, until (untrace)
  (step (f 2))            show the evaluation, one step at a time
  *1 *2 *3                the last three values
  *e                      the last error

  Tab         complete a name, or a file's path inside a string
  Up, Ctrl-R  go back through, or search, what you have typed
  Alt-Enter   start a new line without evaluating
  Ctrl-C      stop the running code, or drop what you are typing
  Ctrl-D      leave, as exit does"))
