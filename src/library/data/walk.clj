(ns clojure.walk
  "Changes the parts of nested data, at any depth.")

(defn walk
  "Rebuilds the collection `form` with `inner` of each of its items, and gives
  `outer` of that. For anything else, gives `outer` of it."
  [inner outer form]
  (outer (cond
           (not (coll? form)) form
           (list? form) (with-meta (apply list (map inner form)) (meta form))
           (seq? form) (with-meta (doall (map inner form)) (meta form))
           (map-entry? form) (first {(inner (key form)) (inner (val form))})
           :else (into (if (record? form) form (empty form)) (map inner form)))))

(defn postwalk
  "Replaces each part of `form` with `f` of it, the innermost parts first.

  (clojure.walk/postwalk #(if (number? %) (inc %) %) [1 {:a 2}]) => [2 {:a 3}]"
  [f form]
  (walk #(postwalk f %) f form))

(defn prewalk
  "Replaces `form` with `f` of it, and then does so for each part of the result."
  [f form]
  (walk #(prewalk f %) identity (f form)))

(defn- show-visit
  "Prints a part that a walk has reached, and gives it back."
  [part]
  (println "Walked:" (pr-str part))
  part)

(defn postwalk-demo
  "Prints the parts of `form` in the order in which `postwalk` visits them."
  [form]
  (postwalk show-visit form))

(defn prewalk-demo
  "Prints the parts of `form` in the order in which `prewalk` visits them."
  [form]
  (prewalk show-visit form))

(defn- replacer
  "A function that gives its argument's value in `smap`, or else the argument."
  [smap]
  (fn [part] (if (contains? smap part) (smap part) part)))

(defn postwalk-replace
  "Replaces each part of `form` that is a key of `smap` with its value there, the
  innermost parts first.

  (clojure.walk/postwalk-replace {:a 1} [:a [:a :b]]) => [1 [1 :b]]"
  [smap form]
  (postwalk (replacer smap) form))

(defn prewalk-replace
  "Like `postwalk-replace`, with the outermost parts first."
  [smap form]
  (prewalk (replacer smap) form))

(defn- change-keys
  "Replaces, in every map inside `form`, each key that passes `change?` with
  `change` of it."
  [change? change form]
  (let [entry (fn [[k v]] [(if (change? k) (change k) k) v])]
    (postwalk #(if (map? %) (into {} (map entry) %) %) form)))

(defn keywordize-keys
  "Turns the string keys of every map inside `m` into keywords.

  (clojure.walk/keywordize-keys {\"a\" 1}) => {:a 1}"
  [m]
  (change-keys string? keyword m))

(defn stringify-keys
  "Turns the keyword keys of every map inside `m` into strings."
  [m]
  (change-keys keyword? name m))

(defn macroexpand-all
  "Expands every macro call inside `form`."
  [form]
  (prewalk #(cond-> % (seq? %) macroexpand) form))
