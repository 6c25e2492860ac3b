;; Building hierarchies, and asking for a tag's relatives.

(defn make-hierarchy
  "An empty hierarchy, for `derive` and `isa?`."
  []
  {:parents {} :descendants {} :ancestors {}})

(def ^:private global-hierarchy {:parents {} :descendants {} :ancestors {}})

(defn parents
  "The set of the tags that `tag` derives from directly, and of a class's bases,
  or nil. `h` is a hierarchy to use in place of the global one."
  ([tag] (parents global-hierarchy tag))
  ([h tag]
   (let [derived (get-in h [:parents tag])]
     (not-empty (if (class? tag) (into (set (bases tag)) derived) derived)))))

(defn ancestors
  "The set of all that `tag` descends from, by `derive` or as a class, or nil.
  `h` is a hierarchy to use in place of the global one."
  ([tag] (ancestors global-hierarchy tag))
  ([h tag]
   (let [derived (fn [tag] (get-in h [:ancestors tag]))]
     (not-empty (if (class? tag)
                  (into (set (supers tag)) (mapcat derived (cons tag (supers tag))))
                  (derived tag))))))

(defn descendants
  "The set of all the tags that derive from `tag`, or nil. It does not work for
  a class. `h` is a hierarchy to use in place of the global one."
  ([tag] (descendants global-hierarchy tag))
  ([h tag]
   (when (class? tag)
     (throw (UnsupportedOperationException. "Can't get descendants of classes")))
   (not-empty (get-in h [:descendants tag]))))

(defn- relate
  "The relation, with each of `values` added to the set of each of `tags`."
  [relation tags values]
  (reduce (fn [relation tag] (update relation tag (fnil into #{}) values)) relation tags))

(defn derive
  "Makes `tag` a child of `parent`, for `isa?` and for multimethods. Both are
  keywords or symbols with a namespace, as in (derive ::rook ::piece), or `tag`
  is a class. Given a hierarchy `h`, it returns a new one, and leaves the global
  one alone."
  ([tag parent]
   (assert (namespace parent))
   (assert (or (class? tag) (qualified-ident? tag)))
   (alter-var-root #'global-hierarchy derive tag parent)
   nil)
  ([h tag parent]
   (assert (not= tag parent))
   (assert (or (class? tag) (ident? tag)))
   (assert (ident? parent))
   (let [above (cons parent (get (:ancestors h) parent))
         below (cons tag (get (:descendants h) tag))]
     (cond
       (contains? ((:parents h) tag) parent) h
       (contains? ((:ancestors h) tag) parent)
       (throw (Exception. (print-str tag "already has" parent "as ancestor")))
       (some #{tag} above)
       (throw (Exception. (print-str "Cyclic derivation:" parent "has" tag "as ancestor")))
       :else {:parents (relate (:parents h) [tag] [parent])
              :ancestors (relate (:ancestors h) below above)
              :descendants (relate (:descendants h) above below)}))))

(defn underive
  "Undoes (derive tag parent). Given a hierarchy `h`, it returns a new one."
  ([tag parent]
   (alter-var-root #'global-hierarchy underive tag parent)
   nil)
  ([h tag parent]
   (if (contains? ((:parents h) tag) parent)
     (reduce (fn [rebuilt [child elder]]
               (if (isa? rebuilt child elder)
                 (update rebuilt :parents relate [child] [elder])
                 (derive rebuilt child elder)))
             (make-hierarchy)
             (for [[child elders] (update (:parents h) tag disj parent), elder elders]
               [child elder]))
     h)))
