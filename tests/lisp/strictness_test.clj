(ns strictness-test
  "Code that the JVM refuses fails here too, and its near relatives work."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [clojure.test :refer [are deftest is]]))

(defn evaluates? [form]
  (binding [*ns* (the-ns 'strictness-test)]
    (try (eval form) true (catch Throwable _ false))))

(defprotocol Sized (size [this]))

(deftest type-hints-are-checked
  (are [works? form] (= works? (evaluates? 'form))
    true (fn ^double [^long a ^String b ^ints c ^ThreadLocal d] 1.0)
    true (fn [[^int a]] a)
    true (defrecord Wide [^int a ^long b ^long c ^long d ^double e])
    false (fn [^int a] a)
    false (fn ^boolean [a] a)
    false (fn [^Strng a] a)
    false (fn [^long a b c d e] a)
    false (fn [^long a & more] a)
    false (fn [& ^String more] more)
    false (loop [^long i 0] i)))

(definterface Scaler (^long scale [^int factor]))

(deftest a-method-may-have-any-primitive-hint
  (is (= 6 (.scale (reify Scaler (^long scale [_ ^int factor] (* 2 factor))) 3))))

(deftest defaults-go-by-name
  (is (evaluates? '(let [{:keys [n] :or {n 8}} {}] n)))
  (is (not (evaluates? '(let [{:keys [n] :or {:n 8}} {}] n)))))

(deftest a-type-has-only-the-methods-of-its-interfaces
  (are [works? form] (= works? (evaluates? 'form))
    true (reify Comparable (compareTo [_ other] 0))
    true (reify clojure.lang.Indexed (count [_] 0) (nth [_ i] i))
    true (deftype Bag [] Sized (size [_] 0))
    false (reify Comparable (compare [_ other] 0))
    false (reify Runnable (run [_ x] x))
    false (defrecord Box [] Sized (size [_] 0))
    false (defrecord Box [] Object (hashCode [_] 0))))

(deftest each-reader-does-only-its-own-job
  (is (= ["a"] (with-in-str "a" (doall (line-seq (io/reader *in*))))))
  (is (= 1 (edn/read (java.io.PushbackReader. (java.io.StringReader. "1")))))
  (are [form] (thrown? ClassCastException form)
    (with-in-str "a" (line-seq *in*))
    (edn/read (io/reader (java.io.StringReader. "1")))
    (binding [*in* (java.io.StringReader. "a")] (read-line))))

(deftest java-takes-only-its-own-arguments
  (are [form] (not (evaluates? 'form))
    (.println (java.io.StringWriter.) "a")
    (.write (java.io.StringWriter.) :a)
    (Thread/sleep 1.5)
    (Thread. 1)
    (String/format "%d" [1])
    (.replace "abc" \a "x")
    (.compareTo 1 2.0)
    (Boolean/valueOf 1)))

(deftest a-dot-belongs-to-classes
  (are [works? form] (= works? (evaluates? 'form))
    false (let [max.rank 1] 2)
    false (fn [x . more] x)
    false (do (def board.size 8) board.size)
    true strictness-test/board.size
    false (fn [] (Exception "no dot"))))

(deftest the-name-of-a-class-is-taken
  (are [form] (not (evaluates? 'form))
    (def String 1)
    (defrecord Character [name])
    (defrecord Process [id])
    (do (defrecord Taken []) (defn Taken []))))

(deftest protocols-are-checked-as-they-are-compiled
  (are [works? form] (= works? (evaluates? 'form))
    true (fn [x] (size x))
    true (fn [x] (apply size x []))
    false (fn [x] (size x 1))
    false (fn [] (size))
    true (defprotocol WithBody (ignored [this] (+ this 1)))
    false (defprotocol Twice (twice [a] [b]))))

(deftest a-primitive-local-or-a-var-cannot-have-any-hint
  (are [works? form] (= works? (evaluates? 'form))
    true (fn [x] (let [^long a (inc x)] a))
    false (fn [x] (let [^long a (count x)] a))
    false (fn [^long x] (let [^long a (inc x)] a))
    true (defn ^String hinted [] "")
    false (defn ^Strng hinted [] "")))

(deftype Tally [^:unsynchronized-mutable n]
  Sized
  (size [this] (locking this (set! n (inc (.-n this))))))

(deftest a-mutable-field-is-private-to-the-methods
  (is (= 2 (size (Tally. 1))))
  (are [form] (not (evaluates? 'form))
    (.-n (Tally. 1))
    (set! (.-n (Tally. 1)) 2)
    (deftype Leaky [^:volatile-mutable n] Sized (size [_] (run! #(set! n %) [1])))))

(deftest a-type-must-keep-to-its-interfaces
  (is (thrown? AbstractMethodError (apply (reify clojure.lang.IFn (invoke [_ x] x)) [1])))
  (is (thrown? ClassCastException (seq (reify clojure.lang.Seqable (seq [_] [1])))))
  (is (thrown? NullPointerException (= (reify Object (equals [_ _] nil)) 1))))

(deftest for-is-no-target-of-recur
  (is (not (evaluates? '(fn [n] (for [i (range n)] (when i (recur (dec n))))))))
  (is (= [2] (for [i [0]] (loop [i i] (if (< i 2) (recur (inc i)) i))))))

(deftest only-exceptions-are-caught
  (is (not (evaluates? '(fn [] (try (size 1) (catch String e e)))))))

(deftest edn-is-stricter-than-code
  (are [text] (thrown? RuntimeException (edn/read-string text))
    "a/1" "1'a" "1%" "#! comment\n1" "# inst \"2020\""))

(deftest every-branch-of-a-conditional-must-be-readable
  (is (= 2 (read-string {:read-cond :allow} "#?(:cljs #js {} :clj 2)")))
  (are [text] (thrown? RuntimeException (read-string {:read-cond :allow} text))
    "#?(:cljs 1a :clj 2)" "#?(:clj 2 :cljs {1})"))
