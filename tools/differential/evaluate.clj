;; Evaluates each line of a file, and prints one line for each: the value or the exception's class.
(require 'clojure.math 'clojure.set 'clojure.string 'clojure.walk)
(alias 'math 'clojure.math)
(alias 'set 'clojure.set)
(alias 'string 'clojure.string)
(alias 'walk 'clojure.walk)

(defn outcome [source]
  (try
    (binding [*print-length* 2000]
      (str "= " (pr-str (eval (read-string source)))))
    (catch Throwable thrown
      (let [wrapped? (instance? clojure.lang.Compiler$CompilerException thrown)]
        (str "! " (.getName (class (if wrapped? (ex-cause thrown) thrown))))))))

(doseq [source (clojure.string/split-lines (slurp (first *command-line-args*)))]
  (println (clojure.string/escape (outcome source) {\newline "\\n" \return "\\r"})))
