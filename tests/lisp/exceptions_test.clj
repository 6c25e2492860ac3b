(ns exceptions-test
  (:require [clojure.test :refer [are deftest is]]))

(deftest constructors-take-a-message-and-a-cause
  (let [root (ArithmeticException. "root")]
    (are [exception message cause] (= [message cause] ((juxt ex-message ex-cause) exception))
      (Exception.) nil nil
      (Throwable. "t") "t" nil
      (IllegalStateException. "s" root) "s" root
      (RuntimeException. root) "java.lang.ArithmeticException: root" root
      (AssertionError. 42) "42" nil
      (clojure.lang.ArityException. 2 "f") "Wrong number of args (2) passed to: f" nil
      (clojure.lang.ExceptionInfo. "i" {} root) "i" root)))

(deftest a-message-must-be-a-string
  (is (thrown-with-msg? IllegalArgumentException #"No matching ctor" (Exception. (identity :k))))
  (is (thrown? ClassCastException (ex-info :k {})))
  (is (thrown? ClassCastException (ex-info "m" [1]))))

(deftest ex-info-carries-data
  (let [e (ex-info "bad move" {:rank 9})]
    (are [actual expected] (= expected actual)
      (ex-data e) {:rank 9}
      (.getData e) {:rank 9}
      (.getMessage e) "bad move"
      (.getCause e) nil
      (str e) "clojure.lang.ExceptionInfo: bad move {:rank 9}"
      (ex-data (ex-info "m" nil)) {})))

(deftest what-is-no-exception-has-no-parts
  (is (= [nil nil nil] ((juxt ex-message ex-data ex-cause) "text"))))

(deftest classes-descend-as-on-the-jvm
  (are [child parent] (isa? child parent)
    NumberFormatException IllegalArgumentException
    clojure.lang.ArityException IllegalArgumentException
    clojure.lang.ExceptionInfo RuntimeException
    java.io.FileNotFoundException java.io.IOException
    ArrayIndexOutOfBoundsException IndexOutOfBoundsException
    StackOverflowError Error)
  (is (not (isa? AssertionError Exception))))

(deftest an-exception-becomes-a-map
  (let [m (Throwable->map (RuntimeException. "outer" (ex-info "inner" {:n 1})))]
    (is (= [:via :trace :cause :data] (keys m)))
    (is (= ["inner" {:n 1}] ((juxt :cause :data) m)))
    (is (= '[{:type java.lang.RuntimeException :message "outer"}
             {:type clojure.lang.ExceptionInfo :message "inner" :data {:n 1}}]
           (map #(dissoc % :at) (:via m))))))

(defn fail [] (throw (Exception. "failed")))

(deftest a-stack-trace-starts-in-the-function-that-threw
  (let [call (first (.getStackTrace (try (fail) (catch Exception e e))))]
    (is (re-find #"\$fail$" (.getClassName call)))
    (is (= (:line (meta #'fail)) (.getLineNumber call)))))
