;; Finding tests, and running them inside their fixtures.

(defmulti use-fixtures
  "Sets the fixtures of the current namespace: functions that take a function of
  no arguments and call it. With :each they wrap every test, and with :once the
  whole run."
  {:arglists '([fixture-type & fixtures])}
  (fn [fixture-type & _] fixture-type))
(defmethod use-fixtures :each [_ & fixtures]
  (alter-meta! *ns* assoc ::each-fixtures fixtures))
(defmethod use-fixtures :once [_ & fixtures]
  (alter-meta! *ns* assoc ::once-fixtures fixtures))

(defn compose-fixtures
  "One fixture that is `f1` around `f2`."
  [f1 f2]
  (fn [run] (f1 #(f2 run))))

(defn join-fixtures
  "One fixture that is all of `fixtures`, the first outermost."
  [fixtures]
  (reduce compose-fixtures (fn [run] (run)) fixtures))

(defn ^:dynamic test-var
  "Runs the test of the var `v`, if it has one, without fixtures."
  [v]
  (when-let [run (:test (meta v))]
    (binding [*testing-vars* (conj *testing-vars* v)
              falken.internal/*assertion-place* (place (:file (meta v)) (:line (meta v)))]
      (do-report {:type :begin-test-var, :var v})
      (inc-report-counter :test)
      (try (run)
           (catch Throwable e
             (do-report {:type :error, :message "Uncaught exception, not in assertion."
                         :expected nil, :actual e})))
      (do-report {:type :end-test-var, :var v}))))

(defn test-vars
  "Runs the tests of `vars`, inside the fixtures of their namespaces."
  [vars]
  (doseq [[home vars] (group-by (comp :ns meta) vars)]
    (let [once (join-fixtures (::once-fixtures (meta home)))
          each (join-fixtures (::each-fixtures (meta home)))]
      (once (fn []
              (doseq [v vars :when (:test (meta v))]
                (each #(test-var v))))))))

(defn test-all-vars
  "Runs the test of every var of the namespace `ns`, with its fixtures."
  [ns]
  (test-vars (vals (ns-interns ns))))

(defn- counting
  "Calls `run` between the reports that open and close the namespace `home`, and
  gives the counts."
  [home run]
  (binding [*report-counters* (ref *initial-report-counters*)]
    (do-report {:type :begin-test-ns, :ns home})
    (run)
    (do-report {:type :end-test-ns, :ns home})
    @*report-counters*))

(defn test-ns
  "Runs the tests of the namespace `ns`, and gives the counts. If it defines a
  function `test-ns-hook`, that is called in their place."
  [ns]
  (let [home (the-ns ns)]
    (counting home (or (get (ns-interns home) 'test-ns-hook) #(test-all-vars home)))))

(defn- summarise
  "Reports the counts of a whole run, and gives them."
  [counts]
  (doto (assoc counts :type :summary) do-report))

(defn run-tests
  "Runs the tests of the namespaces, by default the current one. Prints each
  failure and a summary, and gives the counts."
  ([] (run-tests *ns*))
  ([& namespaces] (summarise (apply merge-with + (mapv test-ns namespaces)))))

(defn run-all-tests
  "Runs the tests of every namespace, or of those whose whole name matches the
  regular expression `re`."
  ([] (apply run-tests (all-ns)))
  ([re] (apply run-tests (filter #(re-matches re (name (ns-name %))) (all-ns)))))

(defn run-test-var
  "Runs the test of the var `v` with its fixtures, prints a summary, and gives
  the counts."
  [v]
  (summarise (counting (:ns (meta v)) #(test-vars [v]))))

(defmacro run-test
  "Runs the one test named `test-symbol` with its fixtures, prints a summary, and
  gives the counts."
  [test-symbol]
  (let [v (resolve test-symbol)]
    (if (:test (meta v))
      `(run-test-var ~v)
      (binding [*out* *err*]
        (if v
          (println test-symbol "is not a test.")
          (println "Unable to resolve" test-symbol "to a test function."))))))

(defn successful?
  "True when the counts that `run-tests` gave have no failure and no error."
  [summary]
  (and (zero? (:fail summary 0)) (zero? (:error summary 0))))
