(ns clojure.stacktrace
  "Prints an exception with the calls that led to it.")

(defn root-cause
  "The exception at the end of the chain of causes that starts at `tr`."
  [tr]
  (if-let [cause (ex-cause tr)] (recur cause) tr))

(defn print-trace-element
  "Prints one call of a stack trace."
  [e]
  (print (str (.getClassName e) " (" (.getFileName e) ":" (.getLineNumber e) ")")))

(defn print-throwable
  "Prints the class and the message of the exception `tr`, and any data it has."
  [tr]
  (print (str (.getName (class tr)) ": " (or (ex-message tr) "null")))
  (when-let [data (ex-data tr)]
    (newline)
    (pr data)))

(defn print-stack-trace
  "Prints the exception `tr` and its calls, at most `n` of them."
  ([tr] (print-stack-trace tr nil))
  ([tr n]
   (let [[innermost & others] (cond->> (seq (.getStackTrace tr)) n (take (max n 1)))]
     (print-throwable tr)
     (print "\n at ")
     (if innermost (print-trace-element innermost) (print "[empty stack trace]"))
     (newline)
     (doseq [call others]
       (print "    ")
       (print-trace-element call)
       (newline)))))

(defn print-cause-trace
  "Like `print-stack-trace`, for `tr` and then each of its causes."
  ([tr] (print-cause-trace tr nil))
  ([tr n]
   (print-stack-trace tr n)
   (when-let [cause (ex-cause tr)]
     (print "Caused by: ")
     (recur cause n))))

(defn e
  "Prints the first cause of the REPL's last error, with a few of its calls."
  []
  (print-stack-trace (root-cause *e) 8))
