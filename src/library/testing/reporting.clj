;; Counting and printing the outcomes of assertions.

(def ^:dynamic *test-out*
  "The writer that reports go to."
  (falken.internal/root-value #'*out*))

(def ^:dynamic *stack-trace-depth*
  "How many calls the report of an error shows, or nil for all."
  nil)

(def ^:dynamic *initial-report-counters*
  "The counts before any test has run."
  {:test 0, :pass 0, :fail 0, :error 0})

(def ^:dynamic *report-counters*
  "While the tests of a namespace run, a ref that holds the counts so far."
  nil)

(def ^:dynamic *testing-vars*
  "The vars of the tests that are running, the innermost first."
  ())

(def ^:dynamic *testing-contexts*
  "The strings of the `testing` forms that are running, the innermost first."
  ())

(defmacro with-test-out
  "Runs the body with its output going to *test-out*."
  [& body]
  `(binding [*out* *test-out*] ~@body))

(defn- place
  "A place in the source as reports name it: with no folder before the file."
  [file line]
  (let [path (str/replace (str file) "\\" "/")]
    {:file (subs path (inc (or (str/last-index-of path "/") -1))), :line line}))

(defn file-position
  "The file and line of the assertion that is running. `n` has no effect."
  [n]
  ((juxt :file :line) falken.internal/*assertion-place*))

(defn testing-vars-str
  "The names of the running tests, and the :file and :line of the event `m`."
  [m]
  (str (reverse (map (comp :name meta) *testing-vars*)) " (" (:file m) ":" (:line m) ")"))

(defn testing-contexts-str
  "The strings of the running `testing` forms, outermost first, as one."
  []
  (str/join " " (reverse *testing-contexts*)))

(defn inc-report-counter
  "Adds one to the count called `name`, when counts are being kept."
  [name]
  (when *report-counters*
    (dosync (commute *report-counters* update name (fnil inc 0)))))

(defn- print-problem
  "Counts a failure or an error, and prints all of its report but the last line."
  [heading event]
  (inc-report-counter (:type event))
  (println (str "\n" heading " in") (testing-vars-str event))
  (when (seq *testing-contexts*) (println (testing-contexts-str)))
  (when-let [message (:message event)] (println message))
  (println "expected:" (pr-str (:expected event))))

(defmulti ^:dynamic report
  "Counts and prints an event of a test run: a map whose :type is :pass, :fail,
  :error, :summary, :begin-test-ns, :end-test-ns, :begin-test-var or
  :end-test-var. Add methods, or bind it, for reports of another kind."
  {:arglists '([m])}
  :type)
(defmethod report :default [event]
  (with-test-out (prn event)))
(defmethod report :pass [_]
  (inc-report-counter :pass))
(defmethod report :fail [event]
  (with-test-out
    (print-problem "FAIL" (assoc event :type :fail))
    (println "  actual:" (pr-str (:actual event)))))
(defmethod report :error [{:keys [actual] :as event}]
  (with-test-out
    (print-problem "ERROR" (assoc event :type :error))
    (print "  actual: ")
    (if (instance? Throwable actual)
      (stacktrace/print-cause-trace actual *stack-trace-depth*)
      (prn actual))))
(defmethod report :summary [{:keys [test pass fail error]}]
  (with-test-out
    (println "\nRan" test "tests containing" (+ pass fail error) "assertions.")
    (println fail "failures," error "errors.")))
(defmethod report :begin-test-ns [event]
  (with-test-out (println "\nTesting" (ns-name (:ns event)))))
(defmethod report :end-test-ns [_] nil)
(defmethod report :begin-test-var [_] nil)
(defmethod report :end-test-var [_] nil)

(defn- place-thrown
  "Where `x` was thrown, if it is an exception that knows."
  [x]
  (when-let [call (and (instance? Throwable x) (first (.getStackTrace x)))]
    (place (.getFileName call) (.getLineNumber call))))

(defn do-report
  "Passes the event `m` to `report`, adding :file and :line to a failure or an
  error. Methods of `assert-expr` call this."
  [m]
  (report (case (:type m)
            ;; test.check looks for the place in a thread's stack trace, which is empty here.
            :fail (if (= {:file nil, :line nil} (select-keys m [:file :line]))
                    (let [{:keys [file line]} (meta (first *testing-vars*))]
                      (merge m (some-> file (place line))))
                    (merge falken.internal/*assertion-place* m))
            :error (merge falken.internal/*assertion-place* (place-thrown (:actual m)) m)
            m)))
