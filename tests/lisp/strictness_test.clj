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
