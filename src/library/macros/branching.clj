;; Macros that choose what to evaluate.
;;
;; Nearly all other built-in Lisp is written with these, so their own bodies
;; use only special forms, `let`, `fn`, `loop` and plain functions.

(defn- check-one-binding
  "Stops the expansion unless `bindings` is a vector of exactly one pair."
  [macro bindings]
  (falken.internal/check-bindings macro bindings)
  (if (= 2 (count bindings))
    nil
    (falken.internal/misuse :one-binding macro bindings)))

(defn- check-one-else
  "Stops the expansion when forms follow the else branch."
  [macro extra]
  (if extra
    (falken.internal/misuse :third-branch macro (first extra))))

(defmacro when
  "Runs the body when `test` is neither false nor nil, and gives the value of
  its last form. Gives nil otherwise.

  (when (odd? 3) :odd) => :odd
  (when (odd? 4) :odd) => nil"
  [test & body]
  (list 'if test (cons 'do body)))

(defmacro when-not
  "Runs the body when `test` is false or nil, and gives the value of its last
  form. Gives nil otherwise.

  (when-not (empty? [1]) :has-items) => :has-items"
  [test & body]
  (list 'if test nil (cons 'do body)))

(defmacro if-not
  "Like `if` with the branches swapped: gives `then` when `test` is false or nil.

  (if-not (zero? 1) :other :zero) => :other"
  ([test then] `(if-not ~test ~then nil))
  ([test then else] `(if (not ~test) ~then ~else)))

(defmacro cond
  "Takes tests and results in pairs, and gives the result after the first test
  that holds, or nil when none does. `:else` as the last test always holds.

  (cond (neg? 5) :negative (zero? 5) :zero :else :positive) => :positive"
  [& clauses]
  (if clauses
    (if (odd? (count clauses))
      (falken.internal/misuse :odd-clauses 'cond (last clauses))
      ;; The JVM's way, a clause at a time, would take quadratic time for a huge one.
      (if (< (count clauses) 200)
        (list 'if (first clauses) (second clauses) (cons `cond (next (next clauses))))
        (loop [backwards (into nil clauses), otherwise nil]
          (if backwards
            (recur (next (next backwards))
                   (list 'if (second backwards) (first backwards) otherwise))
            otherwise))))))

(defmacro and
  "Evaluates forms from the left until one is false or nil, and gives that
  value, or else the last one. With no forms it gives true.

  (and (pos? 3) (odd? 3)) => true
  (and 1 nil 3) => nil"
  ([] true)
  ([x] x)
  ([x & more] `(let [and# ~x] (if and# (and ~@more) and#))))

(defmacro or
  "Evaluates forms from the left until one is neither false nor nil, and gives
  that value, or else the last one. With no forms it gives nil.

  (or (neg? 3) (odd? 3)) => true
  (or nil :default) => :default"
  ([] nil)
  ([x] x)
  ([x & more] `(let [or# ~x] (if or# or# (or ~@more)))))

(defmacro if-let
  "Evaluates the one binding's value. When that is neither false nor nil, gives
  `then` with the name bound. Otherwise gives `else`, which cannot see the name.

  (if-let [n (first [7])] (inc n) :empty) => 8
  (if-let [n (first [])] (inc n) :empty) => :empty"
  ([bindings then] `(if-let ~bindings ~then nil))
  ([bindings then else & extra]
   (check-one-binding 'if-let bindings)
   (check-one-else 'if-let extra)
   `(let [temp# ~(second bindings)]
      (if temp# (let [~(first bindings) temp#] ~then) ~else))))

(defmacro when-let
  "Evaluates the one binding's value. When that is neither false nor nil, runs
  the body with the name bound. Gives nil otherwise.

  (when-let [n (first [7])] (inc n)) => 8"
  [bindings & body]
  (check-one-binding 'when-let bindings)
  `(let [temp# ~(second bindings)]
     (if temp# (let [~(first bindings) temp#] ~@body))))

(defmacro if-some
  "Like `if-let`, except that only nil leads to `else`: false counts as a value.

  (if-some [x false] [x] :missing) => [false]"
  ([bindings then] `(if-some ~bindings ~then nil))
  ([bindings then else & extra]
   (check-one-binding 'if-some bindings)
   (check-one-else 'if-some extra)
   `(let [temp# ~(second bindings)]
      (if (nil? temp#) ~else (let [~(first bindings) temp#] ~then)))))

(defmacro when-some
  "Like `when-let`, except that only nil skips the body: false counts as a value.

  (when-some [x false] [x]) => [false]"
  [bindings & body]
  (check-one-binding 'when-some bindings)
  `(let [temp# ~(second bindings)]
     (if (nil? temp#) nil (let [~(first bindings) temp#] ~@body))))

(defmacro when-first
  "Runs the body with the name bound to the first item of a collection. Gives
  nil when the collection is empty.

  (when-first [x [7 8]] (inc x)) => 8"
  [bindings & body]
  (check-one-binding 'when-first bindings)
  `(let [xs# (seq ~(second bindings))]
     (if xs# (let [~(first bindings) (first xs#)] ~@body))))

(defn- case-branches
  "The clauses of a `case` as `case*` takes them, with each test a vector of
  constants. A default at the end is left out."
  [clauses]
  (loop [clauses clauses, seen #{}, branches []]
    (if (next clauses)
      (let [test (first clauses)
            constants (if (seq? test) (vec test) [test])
            add (fn [seen constant]
                  (if (contains? seen constant)
                    (falken.internal/misuse :repeated-case 'case constant test)
                    (conj seen constant)))]
        (recur (next (next clauses))
               (reduce add seen constants)
               (conj branches constants (second clauses))))
      branches)))

(defmacro case
  "Gives the result after the constant that equals `e`. The constants are not
  evaluated, and a list of them matches any of its items. A last form on its own
  is the default; without one, a value that matches nothing is an error.

  (case 2 1 :one (2 3) :few :many) => :few
  (case :up :down -1 0) => 0"
  [e & clauses]
  (if (odd? (count clauses))
    `(case* ~e ~(last clauses) ~@(case-branches clauses))
    `(let [value# ~e]
       (case* value# (falken.internal/no-matching-clause value#) ~@(case-branches clauses)))))

(defn- condp-branches
  "Nested `if`s for the clauses of a `condp`, whose predicate and value are in
  the locals `pred` and `value`."
  [pred value clauses]
  (if (next clauses)
    (let [test (list pred (first clauses) value)
          after (next (next clauses))]
      (if (if (= :>> (second clauses)) after)
        `(let [found# ~test]
           (if found# (~(first after) found#) ~(condp-branches pred value (next after))))
        (list 'if test (second clauses) (condp-branches pred value after))))
    (if clauses
      (first clauses)
      `(falken.internal/no-matching-clause ~value))))

(defmacro condp
  "Takes tests and results in pairs, and gives the result after the first test
  for which (pred test expr) holds. A clause `test :>> f` gives `f` of the
  predicate's answer. A last form on its own is the default; without one, a value
  that matches nothing is an error.

  (condp < 50 100 :large 10 :medium :small) => :medium"
  [pred expr & clauses]
  (let [f (gensym "pred__")
        value (gensym "expr__")]
    `(let [~f ~pred ~value ~expr] ~(condp-branches f value clauses))))

(defmacro assert
  "Throws an AssertionError, with `message` if there is one, when `x` is false
  or nil. Code that is loaded while *assert* is false leaves the check out.

  (assert (pos? 1) \"needs a positive size\") => nil"
  ([x]
   (if *assert*
     `(when-not ~x (throw (falken.internal/assertion-error (pr-str '~x))))))
  ([x message]
   (if *assert*
     `(when-not ~x
        (throw (falken.internal/assertion-error ~message (pr-str '~x)))))))

(defmacro comment
  "Skips its body and gives nil. The body must still be readable.

  (comment (/ 1 0)) => nil"
  [& body]
  nil)
