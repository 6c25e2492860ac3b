(ns clojure-test-test
  (:require [clojure.test :as t :refer [are deftest is testing]]))

(defn events
  "What `run` reports, kept away from the real counts."
  [run]
  (let [seen (atom [])]
    (binding [t/report #(swap! seen conj %)] (run))
    @seen))

(defn printed
  "What `run` prints as its report, kept away from the real counts."
  [run]
  (with-out-str
    (binding [t/*test-out* *out*, t/*report-counters* nil, t/*testing-contexts* ()]
      (run))))

(defmethod t/assert-expr 'close? [msg [_ a b :as form]]
  `(t/do-report {:type (if (< (abs (- ~a ~b)) 0.1) :pass :fail), :expected '~form, :message ~msg}))

(deftest each-assertion-reports-its-outcome
  (are [outcome assertion] (= [outcome] (map (juxt :type :actual) (events (fn [] assertion))))
    [:pass '(= 2 2)] (is (= 2 (inc 1)))
    [:fail '(not (= 3 2))] (is (= 3 (inc 1)))
    [:fail false] (is (and true false))
    [:fail nil] (is nil)
    [:fail Long] (is (instance? String 1))
    [:fail nil] (is (thrown? Exception 1))
    [:pass nil] (is (close? 1 1.01))))

(deftest exceptions-are-expected-or-errors
  (are [type assertion] (= [type] (map :type (events (fn [] assertion))))
    :pass (is (thrown? ArithmeticException (/ 1 0)))
    :pass (is (thrown-with-msg? ArithmeticException #"zero" (/ 1 0)))
    :fail (is (thrown-with-msg? ArithmeticException #"other" (/ 1 0)))
    :error (is (thrown? IllegalStateException (/ 1 0)))
    :error (is (= 1 (/ 1 0)))))

(defmacro fails [] `(is false))

(deftest a-failure-names-its-line
  (let [[one & others] (events #(do (is false)
                                    (are [x] x false)
                                    (fails)
                                    (is (close? 1 2))))]
    (is (= "clojure_test_test.clj" (:file one)))
    (is (= [1 2 3] (map #(- (:line %) (:line one)) others)))))

(deftest a-failure-prints-its-context
  (is (re-find #"\(a-failure-prints-its-context\) \(.*\)\s+outer inner\s+why\s+expected: \(odd\? 2\)\s+actual: \(not"
               (printed #(testing "outer" (testing "inner" (is (odd? 2) "why")))))))

(deftest fixtures-wrap-a-run
  (let [log (atom [])
        fixture (fn [tag] (fn [run] (swap! log conj tag) (run)))
        home (create-ns (gensym "suite"))]
    (binding [*ns* home]
      (t/use-fixtures :once (fixture :once))
      (t/use-fixtures :each (fixture :outer) (fixture :inner)))
    (intern home (with-meta 'good {:test #(is true)}))
    (intern home (with-meta 'bad {:test #(/ 1 0)}))
    (printed #(swap! log conj (t/run-tests home)))
    (remove-ns (ns-name home))
    (is (= [:once :outer :inner :outer :inner {:test 2, :pass 1, :fail 0, :error 1, :type :summary}]
           @log))
    (is (not (t/successful? (peek @log))))))
