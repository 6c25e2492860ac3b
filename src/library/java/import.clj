;; Short names for classes.

(defn- full-class-names
  "The names that one argument of `import` stands for."
  [spec]
  (cond
    (symbol? spec) [(name spec)]
    (and (seq? spec) (= 'quote (first spec))) (recur (second spec))
    (and (sequential? spec) (every? symbol? spec)) (map #(str (first spec) "." %) (rest spec))
    :else (falken.internal/misuse :import 'import spec)))

(defmacro import
  "Lets the current namespace use classes by their short names. Each argument is
  a full name, such as java.util.ArrayList, or a list of a package and names in
  it, such as (java.util ArrayList HashMap). Returns the last class."
  [& import-symbols-or-lists]
  `(do ~@(map (fn [class-name] `(falken.internal/import-class ~class-name))
              (mapcat full-class-names import-symbols-or-lists))))
