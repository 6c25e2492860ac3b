(ns core-macros-test
  (:require [clojure.test :refer [are deftest is testing]]))

(def ^:dynamic *depth* 0)

(defn depth [] *depth*)

(defn rejected? [form]
  (try (eval form) false (catch clojure.lang.Compiler$CompilerException _ true)))

(defmacro visits
  "The values of `expr` in each round of a `doseq`."
  [clauses expr]
  `(let [seen# (atom [])]
     (doseq ~clauses (swap! seen# conj ~expr))
     @seen#))

(deftest conditionals-evaluate-only-what-they-need
  (are [expected actual] (= expected actual)
    nil (cond)
    2 (cond false (/ 1 0) :else 2)
    nil (and 1 nil (/ 1 0))
    0 (or false 0 (/ 1 0))
    :no (if-let [x false] x :no)
    false (if-some [x false] x :no)
    :outer (let [x :outer] (if-let [x nil] :inner x))
    [nil] (when-let [[a] []] [a])
    [nil] (when-first [x [nil]] [x])
    nil (when-first [x []] [x])))

(deftest case-compares-with-constants
  (are [expected value] (= expected (case value 1 :one (2 3) :few [4 5] :vector x :symbol nil :nil :other))
    :one 1, :few 3, :vector '(4 5), :symbol 'x, :nil nil, :other 1.0)
  (is (thrown-with-msg? IllegalArgumentException #"^No matching clause: 5$" (case 5 1 :one))))

(deftest condp-asks-the-predicate
  (is (= :medium (condp < 50 100 :large 10 :medium :small)))
  (is (= 3 (condp some [1 2] #{5} :>> dec #{2} :>> inc)))
  (is (thrown-with-msg? IllegalArgumentException #"^No matching clause: 3$" (condp = 3 1 :one))))

(deftest threading
  (are [expected actual] (= expected actual)
    4 (-> 5 (- 1))
    -4 (->> 5 (- 1))
    3 (as-> [1 2] [a b] [b a] (+ a b))
    1 (as-> 1 x)
    6 (cond-> 1 true inc false (* 10) :yes (* 3))
    [2] (cond->> [1] true (map inc))
    true (some-> false not)
    nil (some->> [] seq (reduce max))
    "B" (.. "ab" toUpperCase (substring 1))))

(deftest doseq-nests-and-filters
  (are [expected clauses] (= expected (visits clauses [x y]))
    [[1 3] [1 4] [2 3] [2 4]] [x [1 2] y [3 4]]
    [[1 0] [3 0]] [x [1 2 3] :when (odd? x) :let [y 0]]
    [[1 0] [2 0] [2 1]] [x (range 3) y (range) :while (< y x)]
    [[0 :a]] [x (range) :while (zero? x) y [:a]]
    [[:k 1]] [[x y] {:k 1}]
    [] [x nil y [1]]))

(deftest dotimes-rounds-its-count-down
  (is (= "01" (with-out-str (dotimes [i 2.9] (print i)))))
  (is (= "" (with-out-str (dotimes [i -1] (print i))))))

(deftest bindings-end-with-their-body
  (is (= 1 (binding [*depth* 1] (depth))))
  (is (= 2 (binding [*depth* 1] (set! *depth* 2) (depth))))
  (is (= 3 (with-bindings {#'*depth* 3} (depth))))
  (is (= 4 ((binding [*depth* 4] (bound-fn [] (depth))))))
  (is (= 5 (eval `(binding [*depth* 5] (depth)))))
  (is (thrown? ArithmeticException (binding [*depth* 6] (/ 1 0))))
  (is (zero? (depth)))
  (is (thrown? IllegalStateException (binding [depth 1]))))

(deftest with-redefs-restores-after-an-error
  (is (= :fake (with-redefs [depth (constantly :fake)] (depth))))
  (is (thrown? ArithmeticException (with-redefs [depth #(/ 1 0)] (depth))))
  (is (zero? (depth))))

(defonce once :first)
(defonce once :second)
(definline twice [x] `(* 2 ~x))

(deftest definitions
  (is (= :first once))
  (is (= [2 4] (map twice [1 2])))
  (is (= 3 (with-local-vars [a 1 b 2] (var-set a (+ @a (var-get b))) @a))))

(defmacro sorted-literal [form] (sorted-map :k form))

(deftest a-sorted-map-from-a-macro-is-evaluated
  (is (= {:k 2} (sorted-literal (inc 1)))))

(deftest time-prints-and-returns
  (is (re-matches #"\"Elapsed time: [\d.E-]+ msecs\"\s+" (with-out-str (is (= 1 (time 1)))))))

(deftest misuse-is-rejected-before-running
  (testing "each form"
    (are [form] (rejected? 'form)
      (cond true)
      (if-let [a 1 b 2] a)
      (if-let [a 1] 1 2 3)
      (when-let (a 1) a)
      (doseq [x] x)
      (dotimes 3 1)
      (case 1 1 :a (2 1) :b)
      (cond-> 1 true)
      (binding [*out*])
      (ns a (:requires b))
      (ns a (require clojure.set)))))

(defn annotated "Doc." {:before 1} ([] 0) ([x] {:x x}) {:after 2})

(deftest defn-takes-a-map-on-each-side-of-its-arities
  (is (= [1 2 {:x 3}] [(:before (meta #'annotated)) (:after (meta #'annotated)) (annotated 3)])))

(deftest defn-expands-to-def-and-fn
  (is (= '(def f (clojure.core/fn ([[x]] x))) (macroexpand '(clojure.core/defn f [[x]] x)))))
