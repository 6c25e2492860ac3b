;; The macros that define multimethods, protocols and types.

(defmacro defmulti
  "Defines a multimethod: a function that passes its arguments to `dispatch-fn`,
  and then to the method that `defmethod` gave for the result. For example:
  (defmulti area :shape). The option :default names the dispatch value of the
  method of last resort, and :hierarchy a var or atom with a hierarchy. A second
  definition of the same name does nothing, so that the methods are kept."
  {:arglists '([name docstring? attr-map? dispatch-fn & options])}
  [name & more]
  (check-name 'defmulti name)
  (let [doc (if (string? (first more)) {:doc (first more)})
        more (if doc (next more) more)
        attributes (if (map? (first more)) (first more))
        more (if attributes (next more) more)
        name (with-meta name (merge (meta name) attributes doc))
        options (if (odd? (count more)) (apply hash-map (next more)))]
    (if (or (and more (nil? options)) (seq (dissoc options :default :hierarchy)))
      (falken.internal/misuse :options 'defmulti))
    `(if (falken.internal/holds-multimethod? (def ~name))
       nil
       (def ~name (falken.internal/multimethod
                   '~name ~(first more) ~(get options :default :default) ~(:hierarchy options))))))

(defmacro defmethod
  "Gives the multimethod the function to call where the dispatch value is
  `dispatch-val` or, by `isa?`, descends from it. For example:
  (defmethod area :square [shape] (* (:side shape) (:side shape)))."
  [multifn dispatch-val & fn-tail]
  `(falken.internal/add-method ~multifn ~dispatch-val (fn ~@fn-tail)))

(defn- leading-options
  "The map of the options at the start of the forms, and the forms after them."
  [forms]
  (loop [options {}, forms forms]
    (if (keyword? (first forms))
      (recur (assoc options (first forms) (second forms)) (nnext forms))
      [options forms])))

(defn- protocol-signature
  "The description of one function of a protocol."
  [protocol form]
  (let [function (when (seq? form) (first form))
        arglists (when (symbol? function) (seq (take-while vector? (rest form))))]
    (when (or (nil? arglists) (some empty? arglists))
      (falken.internal/misuse :function 'defprotocol protocol form))
    (when-not (apply distinct? (map count arglists))
      (falken.internal/misuse :same-signature 'defprotocol function))
    (merge (meta function)
           {:tag (:tag (meta function)) :name (with-meta function nil) :arglists arglists
            :doc (first (drop-while vector? (rest form)))})))

(defmacro defprotocol
  "Defines a protocol, and its functions: names and parameters with no bodies.
  The class of a call's first argument chooses the body, which comes from
  `defrecord`, `deftype`, `reify` or `extend-type`. For example:
  (defprotocol Shape (area [this] \"A docstring.\") (scale [this factor])).
  With the option :extend-via-metadata true, a value's metadata may hold the
  functions too, under their full names."
  [name & opts+sigs]
  (check-name 'defprotocol name)
  (let [doc (when (string? (first opts+sigs)) {:doc (first opts+sigs)})
        [options forms] (leading-options (if doc (next opts+sigs) opts+sigs))
        functions (map (fn [form] (protocol-signature name form)) forms)
        by-keyword (into {} (map (fn [function] [(keyword (:name function)) function]) functions))
        methods (mapcat (fn [function] (map (fn [arglist] [(:name function) arglist])
                                            (:arglists function)))
                        functions)
        on (symbol (str (namespace-munge *ns*) "." name))]
    (when (< (count by-keyword) (count functions))
      (falken.internal/misuse :repeated-function 'defprotocol name))
    `(do
       (def ~(vary-meta name merge doc)
         (falken.internal/protocol
          '~(symbol (str *ns*) (str name))
          (falken.internal/declare-interface '~name '~(vec methods))
          (assoc '~(merge options doc {:on on :sigs (not-empty by-keyword)}) :var (var ~name))))
       ~@(map (fn [function]
                `(def ~(with-meta (:name function)
                         (-> (dissoc function :name :tag)
                             (assoc :arglists `'~(:arglists function) :protocol `(var ~name)
                                    :doc `'~(:doc function))))
                   (falken.internal/protocol-function ~name ~(keyword (:name function)))))
              functions)
       '~name)))

(defmacro definterface
  "Defines an interface for `deftype` and `reify`. Its methods are written
  without `this`, as in (definterface Stack (push [item])), and are called with
  a dot."
  [name & sigs]
  (let [methods (mapv (fn [sig] [(first sig) (into '[this] (second sig))]) sigs)
        interface (falken.internal/declare-interface name methods)]
    `(falken.internal/import-class ~(.getName interface))))

(defn- grouped-methods
  "The forms as pairs: a name, and the methods that follow it."
  [macro forms]
  (when (seq? (first forms))
    (falken.internal/misuse :method-first macro (ffirst forms)))
  (when (seq forms)
    (let [[methods others] (split-with seq? (rest forms))]
      (cons [(first forms) methods] (grouped-methods macro others)))))

(defn- function-map
  "The form of the map that `extend` takes for the methods."
  [methods]
  (into {} (map (fn [method] [(keyword (name (first method))) `(fn ~@(rest method))]) methods)))

(defmacro extend-type
  "Implements protocols for a class that exists already, or for nil. For example:
  (extend-type String Sized (size [this] (count this)))."
  [t & specs]
  `(extend ~t ~@(mapcat (fn [[protocol methods]] [protocol (function-map methods)])
                        (grouped-methods 'extend-type specs))))

(defmacro extend-protocol
  "Implements the protocol `p` for several classes. For example:
  (extend-protocol Sized String (size [s] (count s)) nil (size [_] 0))."
  [p & specs]
  (let [computed (when (seq? (first specs)) (first specs))
        groups (grouped-methods 'extend-protocol (if computed (cons nil (rest specs)) specs))]
    `(do ~@(map (fn [[t methods]] `(extend ~t ~p ~(function-map methods)))
                (if computed (cons [computed (second (first groups))] (rest groups)) groups))
         nil)))

(defn- interfaces-and-methods
  "The protocols that the body of a type names, and all its methods."
  [macro specs]
  (let [groups (grouped-methods macro (second (leading-options specs)))]
    [(mapv first groups) (vec (mapcat second groups))]))

(defn- type-definition
  "What a `defrecord` or `deftype` form stands for."
  [macro name fields specs]
  (check-name macro name)
  (when-not (and (vector? fields) (every? symbol? fields))
    (falken.internal/misuse :fields macro fields))
  `(falken.internal/define-type ~name ~(= macro 'defrecord) ~fields
     ~@(interfaces-and-methods macro specs)))

(defmacro defrecord
  "Defines a kind of map with fixed keys and a class of its own. After the fields
  come protocols, each with its methods, which see the fields as locals:
  (defrecord Square [side] Shape (area [this] (* side side))).
  Both (->Square 3) and (map->Square {:side 3}) then make one."
  [name fields & opts+specs]
  (type-definition 'defrecord name fields opts+specs))

(defmacro deftype
  "Like `defrecord`, for objects that are not maps and do only what their methods
  say. Read a field with (.-side square). A method may `set!` a field that is
  marked ^:unsynchronized-mutable or ^:volatile-mutable."
  [name fields & opts+specs]
  (type-definition 'deftype name fields opts+specs))

(defmacro reify
  "An object of a nameless type, whose methods see the locals around them. For
  example: (let [side 3] (reify Shape (area [this] (* side side))))."
  [& opts+specs]
  (apply falken.internal/reify-form (interfaces-and-methods 'reify opts+specs)))
