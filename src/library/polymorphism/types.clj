;; The expansions of `defrecord`, `deftype` and `reify`, in `falken.internal`.

(defn- mentions?
  "True when the symbol occurs anywhere in the form."
  [form sym]
  (if (coll? form)
    (some (fn [part] (mentions? part sym)) form)
    (= form sym)))

(defn- converted
  "The form `value`, converted as the type hint on `hinted` asks. The
  parameters of methods may have hints that those of a function may not."
  [hinted value]
  (if-let [convert ({'long `long, 'double `double} (:tag (meta hinted)))]
    (list convert value)
    value))

(defn- method-function
  "The `fn` form for a method. `read-field` gives the form that reads a field of
  an object. A `recur` in a method leaves out the object."
  [[_ [this & parameters] & body] fields read-field]
  (let [self (gensym "this")
        parameters (map (fn [parameter] (if (= parameter '&) (gensym) parameter)) parameters)
        loops? (mentions? body 'recur)
        rebinds? (or loops? (some (fn [parameter] (:tag (meta parameter))) parameters))
        arguments (if rebinds? (map (fn [_] (gensym)) parameters) parameters)
        bindings (vec (interleave (map (fn [parameter] (vary-meta parameter dissoc :tag)) parameters)
                                  (map converted parameters arguments)))
        body (if rebinds? [`(~(if loops? `loop `let) ~bindings ~@body)] body)
        names (if (or (not= this '_) (mentions? body '_)) [this self] [])]
    (list 'symbol-macro* (vec (mapcat (fn [field] [field (read-field self field)]) fields))
          `(fn [~self ~@arguments] (let ~names ~@body)))))

(defn- signatures
  "The quoted names and parameters of the methods."
  [methods]
  (list 'quote (mapv (fn [method] (vec (take 2 method))) methods)))

(defn- field-reader
  "The form that reads the field of the object of a `deftype`."
  [self field]
  (let [marks (meta field)
        mutable? (or (:volatile-mutable marks) (:unsynchronized-mutable marks))]
    (list (if mutable? `mutable-field `field) self (keyword field))))

(defmacro define-type
  "Defines a record or a type, with the functions that make one."
  [type-name is-record fields interfaces methods]
  (let [the-class (declare-type type-name is-record fields interfaces methods)
        class-name (symbol (.getName the-class))
        read-field (if is-record (fn [self field] (list (keyword field) self)) field-reader)
        parameters (mapv (fn [field] (with-meta field nil)) fields)
        positional (symbol (str "->" type-name))
        from-map (symbol (str "map->" type-name))]
    `(do
       (defn ~positional ~(str "Makes a " class-name " from the values of its fields.")
         ~@(if (> (count fields) 20)
             ;; A function can name no more than 20 parameters.
             `([& values#] (apply ~(symbol (str class-name) "new") values#))
             `(~parameters (new ~class-name ~@parameters))))
       ~(when is-record
          `(defn ~from-map ~(str "Makes a " class-name " from a map of keywords to values.")
             [~'m]
             (. ~class-name ~'create ~'m)))
       (define-methods '~the-class ~(signatures methods)
                       ~@(map (fn [method] (method-function method fields read-field)) methods))
       '~the-class)))

(defn reify-form
  "What a `reify` form stands for."
  [interfaces methods]
  `(reified '~(reified-type interfaces methods)
            ~@(map (fn [method] (method-function method nil nil)) methods)))
