(ns falken.editor
  "Runs tests for an editor, and gives the results in the shape that CIDER and Calva read."
  (:require [clojure.test :as test]))

(def ^:private last-failures
  "For each var that failed in the last run, its results."
  (atom {}))

(defn- is-chosen?
  "Whether the query, a map with strings for keys, asks for the test var `v`."
  [{:strs [names search include exclude]} v]
  (let [marks (meta v)
        is-marked? #(marks (keyword %))]
    (and (:test marks)
         (or (empty? names) (some #{(str (:name marks)) (str (symbol v))} names))
         (or (nil? search) (re-find (re-pattern search) (str (:name marks))))
         (or (empty? include) (some is-marked? include))
         (not-any? is-marked? exclude))))

(defn- shown [x]
  (binding [*print-length* (or *print-length* 1000)]
    (prn-str x)))

(defn- result
  "One of `clojure.test`'s reports, for the editor."
  [{:keys [type message expected actual file line]} v]
  (let [[_ [operator & operands]] (when (seq? actual) (filter (some-fn symbol? seq?) actual))
        is-comparison (and (= :fail type) (= '= operator) (= 2 (count operands)))]
    (cond-> {:type (name type), :ns (str (:ns (meta v))), :var (str (:name (meta v))),
             :message (str message), :context (not-empty (test/testing-contexts-str))}
      (not= :pass type) (assoc :file (or file (:file (meta v)))
                               :line (or line (:line (meta v)))
                               :expected (shown (if is-comparison (first operands) expected)))
      (= :fail type) (assoc :actual (shown (if is-comparison (second operands) actual)))
      (= :error type) (assoc :error (str actual)))))

(defn- time-since [start]
  (let [ms (- (System/currentTimeMillis) start)]
    {:ms ms, :humanized (str "Completed in " ms " ms")}))

(defn- run-vars [vars]
  (let [results (atom [])
        times (atom {})
        current (atom (first vars))
        start (System/currentTimeMillis)
        record (fn [report]
                 (case (:type report)
                   :begin-test-var (reset! current (:var report))
                   (:pass :fail :error) (swap! results conj (result report @current))
                   nil))]
    (binding [test/report record]
      (doseq [own (partition-by (comp :ns meta) vars)]
        (reset! current (first own))
        ;; A fixture may throw too.
        (let [before (System/currentTimeMillis)]
          (try (test/test-vars own)
               (catch Throwable e (record {:type :error, :actual e})))
          (swap! times assoc (str (:ns (meta (first own)))) (time-since before)))))
    (let [counts (frequencies (map :type @results))
          by-var (group-by (juxt :ns :var) @results)]
      (reset! last-failures (into {} (remove #(every? (comp #{"pass"} :type) (val %))) by-var))
      {:results (reduce-kv (fn [all path own] (assoc-in all path (map-indexed #(assoc %2 :index %1) own)))
                           {}
                           by-var)
       :summary {:ns (count (distinct (map (comp :ns meta) vars))), :var (count vars),
                 :test (count @results), :pass (counts "pass" 0), :fail (counts "fail" 0),
                 :error (counts "error" 0)}
       :testing-ns (some-> (last vars) meta :ns str)
       :ns-elapsed-time @times
       :elapsed-time (time-since start)})))

(defn run
  "Runs the tests that the query asks for. Its \"load\" names namespaces to require first, and its
  \"namespaces\" those to look in, or else all."
  [{:strs [load namespaces] :as query}]
  (run! require (remove find-ns (map symbol load)))
  (->> (if namespaces (keep (comp find-ns symbol) namespaces) (sort-by str (all-ns)))
       (remove #(re-find #"^(clojure|falken)\.[a-z.]+$" (str %)))
       (mapcat #(sort-by (comp :line meta) (filter (partial is-chosen? query) (vals (ns-interns %)))))
       (run-vars)))

(defn run-again
  "Runs the tests that failed the last time."
  []
  (run-vars (keep #(resolve (apply symbol %)) (sort (keys @last-failures)))))

(defn error-of
  "The error that the result at `index` of a test had in the last run."
  [ns var index]
  (when-let [error (get-in @last-failures [[ns var] index :error])]
    (let [[_ class message] (re-matches #"(?s)([^:]*):? ?(.*)" error)]
      {:class class, :message message, :stacktrace []})))
