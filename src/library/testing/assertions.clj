(ns clojure.test
  "Unit tests. Write checks with `is` and `are`, name groups of them with
  `deftest`, and run them with `run-tests`."
  (:require [clojure.stacktrace :as stacktrace]
            [clojure.string :as str]
            [clojure.template :as template]))

(defn get-possibly-unbound-var
  "The value of the var `v`, or nil when it has none."
  [v]
  (when (bound? v) (var-get v)))

(defn function?
  "True when `x` is a function, or a symbol that names one and not a macro."
  [x]
  (if (symbol? x)
    (falken.internal/names-function? x)
    (fn? x)))

(defn- outcome
  "Code that reports a pass or a failure of the assertion `form`."
  [type msg form actual]
  `(do-report {:type ~type, :expected '~form, :actual ~actual, :message ~msg}))

(defn assert-predicate
  "Code that checks `form`, a call of a function, and on failure reports the
  values of its arguments. For use in methods of `assert-expr`."
  [msg form]
  (let [values (gensym "values")
        call `(cons '~(first form) ~values)]
    `(let [~values (list ~@(rest form))
           result# (apply ~(first form) ~values)]
       (if result#
         ~(outcome :pass msg form call)
         ~(outcome :fail msg form `(list '~'not ~call)))
       result#)))

(defn assert-any
  "Code that checks any `form`, and on failure reports its value. For use in
  methods of `assert-expr`."
  [msg form]
  (let [value (gensym "value")]
    `(let [~value ~form]
       (if ~value ~(outcome :pass msg form value) ~(outcome :fail msg form value))
       ~value)))

(defmulti assert-expr
  "Gives the code for (is form msg). It dispatches on the first symbol of the
  form, so a method teaches `is` a new kind of assertion."
  {:arglists '([msg form])}
  (fn [_ form]
    (cond (nil? form) :always-fail
          (seq? form) (first form)
          :else :default)))
(defmethod assert-expr :always-fail [msg _]
  `(do-report {:type :fail, :message ~msg}))
(defmethod assert-expr :default [msg form]
  (if (and (sequential? form) (function? (first form)))
    (assert-predicate msg form)
    (assert-any msg form)))
(defmethod assert-expr 'instance? [msg [_ kind object :as form]]
  (let [value (gensym "value")
        result (gensym "result")]
    `(let [kind# ~kind
           ~value ~object
           ~result (instance? kind# ~value)]
       ~(outcome `(if ~result :pass :fail) msg form `(class ~value))
       ~result)))
(defmethod assert-expr 'thrown? [msg [_ kind & body :as form]]
  (let [e (gensym "e")]
    `(try ~@body
          ~(outcome :fail msg form nil)
          (catch ~kind ~e ~(outcome :pass msg form e) ~e))))
(defmethod assert-expr 'thrown-with-msg? [msg [_ kind pattern & body :as form]]
  (let [e (gensym "e")]
    `(try ~@body
          ~(outcome :fail msg form nil)
          (catch ~kind ~e
            ~(outcome `(if (re-find ~pattern (ex-message ~e)) :pass :fail) msg form e)
            ~e))))

(defmacro try-expr
  "Checks an assertion, and reports anything that it throws as an error. This is
  the inside of `is`."
  [msg form]
  (let [e (gensym "e")]
    `(try ~(assert-expr msg form)
          (catch java.lang.Throwable ~e ~(outcome :error msg form e)))))

(defmacro is
  "Checks that `form` is neither false nor nil, and reports a failure, with `msg`
  if there is one, when it is. Gives the form's value.

  (is (thrown? Class body...)) checks that the body throws, and
  (is (thrown-with-msg? Class regex body...)) checks the message too.

  (clojure.test/is (= 4 (+ 2 2))) => true"
  ([form] `(is ~form nil))
  ([form msg]
   (if-let [line (:line (meta &form))]
     `(binding [falken.internal/*assertion-place* ~(place *file* line)]
        (try-expr ~msg ~form))
     `(try-expr ~msg ~form))))

(defmacro are
  "Checks `expr` once for each row of `args`, with the names in `argv` replaced
  by the row's forms.

  (clojure.test/are [n square] (= square (* n n)) 2 4, 3 9) => true"
  [argv expr & args]
  (when-not (and (vector? argv)
                 (if (empty? argv)
                   (empty? args)
                   (and (seq args) (zero? (rem (count args) (count argv))))))
    (falken.internal/misuse :rows 'are argv (count args)))
  `(do ~@(for [row (when args (partition (count argv) args))]
           `(is ~(template/apply-template argv expr row)))))

(defmacro testing
  "Runs the body with `string` added to the description that failures print."
  [string & body]
  `(binding [*testing-contexts* (conj *testing-contexts* ~string)] ~@body))

(def ^:dynamic *load-tests*
  "While false, `deftest`, `with-test` and `set-test` define no tests."
  true)

(defn- test-definition
  "The expansion of `deftest`."
  [name body]
  (when-not (symbol? name)
    (falken.internal/misuse :name 'deftest name))
  (when *load-tests*
    `(def ~(vary-meta name assoc :test `(fn [] ~@body))
       (fn [] (test-var (var ~name))))))

(defmacro deftest
  "Defines a test: a function of no arguments whose body holds assertions, and
  which `run-tests` finds. Calling it runs that test alone."
  [name & body]
  (test-definition name body))

(defmacro deftest-
  "Like `deftest`, with a private var."
  [name & body]
  (test-definition (cond-> name (symbol? name) (vary-meta assoc :private true)) body))

(defmacro with-test
  "Evaluates `definition`, which gives a var, and makes the body its test."
  [definition & body]
  (if *load-tests*
    `(doto ~definition (alter-meta! assoc :test (fn [] ~@body)))
    definition))

(defmacro set-test
  "Makes the body the test of the var `name`, which exists already."
  [name & body]
  (when *load-tests*
    `(alter-meta! (var ~name) assoc :test (fn [] ~@body))))
