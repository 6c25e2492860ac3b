;; Macros that pass a value through a row of steps.

(defn- thread-first
  "The call `step`, with `x` as its first argument."
  [x step]
  (falken.internal/in-place-of
   step
   (if (seq? step)
     (with-meta (list* (first step) x (next step)) (meta step))
     (list step x))))

(defn- thread-last
  "The call `step`, with `x` as its last argument."
  [x step]
  (falken.internal/in-place-of
   step
   (if (seq? step)
     (with-meta (apply list (first step) (concat (next step) [x])) (meta step))
     (list step x))))

(defn- rebinding
  "A `let` that binds the local `name` to `x` and then to each step in turn,
  and gives the last."
  [name x steps]
  (if (seq steps)
    `(let [~name ~x ~@(mapcat (fn [step] [name step]) (butlast steps))] ~(last steps))
    `(let [~name ~x] ~name)))

(defn- thread-where-true
  "The expansion of `cond->` or `cond->>`."
  [macro thread x clauses]
  (if (odd? (count clauses))
    (falken.internal/misuse :odd-clauses macro (last clauses)))
  (let [value (gensym)]
    (rebinding value x (map (fn [pair] (list 'if (first pair) (thread value (second pair)) value))
                            (partition 2 clauses)))))

(defn- thread-until-nil
  "The expansion of `some->` or `some->>`."
  [thread x steps]
  (let [value (gensym)]
    (rebinding value x (map (fn [step] `(if (nil? ~value) nil ~(thread value step))) steps))))

(defmacro ->
  "Passes `x` through the forms, putting each value in as the first argument of
  the next form. A bare name stands for a call.

  (-> 5 (- 1) inc) => 5
  (-> {:a {:b 2}} :a :b) => 2"
  [x & forms]
  (reduce thread-first x forms))

(defmacro ->>
  "Passes `x` through the forms, putting each value in as the last argument of
  the next form. A bare name stands for a call.

  (->> (range 5) (filter odd?) (map inc)) => (2 4)"
  [x & forms]
  (reduce thread-last x forms))

(defmacro as->
  "Passes `expr` through the forms, each of which sees the value so far as `name`.

  (as-> [1 2] v (map inc v) (nth v 1)) => 3"
  [expr name & forms]
  (rebinding name expr forms))

(defmacro cond->
  "Takes tests and steps in pairs, and passes `expr`, as `->` does, through
  every step whose test holds.

  (cond-> 1 true inc false (* 10)) => 2"
  [expr & clauses]
  (thread-where-true 'cond-> thread-first expr clauses))

(defmacro cond->>
  "Takes tests and steps in pairs, and passes `expr`, as `->>` does, through
  every step whose test holds.

  (cond->> [1 2] true (map inc) false (map -)) => (2 3)"
  [expr & clauses]
  (thread-where-true 'cond->> thread-last expr clauses))

(defmacro some->
  "Like `->`, but stops with nil as soon as a value is nil.

  (some-> {:a 1} :a inc) => 2
  (some-> {:a 1} :b inc) => nil"
  [expr & forms]
  (thread-until-nil thread-first expr forms))

(defmacro some->>
  "Like `->>`, but stops with nil as soon as a value is nil.

  (some->> [] seq (reduce max)) => nil"
  [expr & forms]
  (thread-until-nil thread-last expr forms))

(defmacro doto
  "Runs each form, for its effect, with `x` as its first argument, and gives `x`.

  @(doto (atom 0) (swap! inc) (swap! * 5)) => 5"
  [x & forms]
  (let [value (gensym)]
    `(let [~value ~x] ~@(map (fn [step] (thread-first value step)) forms) ~value)))

(defmacro ..
  "Calls each method on the result of the one before, starting from `x`.

  (.. \" ab \" trim (substring 1)) => \"b\""
  ([x form] (list '. x form))
  ([x form & more] `(.. (. ~x ~form) ~@more)))

(defmacro memfn
  "Makes a function that calls the method `name` on its first argument. `args`
  names the method's other arguments.

  (map (memfn charAt i) [\"ab\" \"cd\"] [0 1]) => (\\a \\d)"
  [name & args]
  `(fn [target# ~@args] (. target# (~name ~@args))))
