;; As much of `proxy` as needs no JVM.

(defmacro proxy
  "An object with the given methods, in which `this` is the object. falken can make one
  of interfaces, as `reify` does, a ThreadLocal with `initialValue`, and a LinkedHashMap
  with `removeEldestEntry`. With any other class, it fails when it is evaluated."
  [class-and-interfaces args & fs]
  (let [classes (map resolve class-and-interfaces)
        other (first (remove #(or (not (class? %)) (.isInterface %) (= Object %)) classes))
        arities (fn [[method & more]]
                  (for [[parameters & body] (if (vector? (first more)) [more] more)]
                    `(~method [~'this ~@parameters] ~@body)))]
    (cond
      (nil? other) `(reify ~@class-and-interfaces ~@(mapcat arities fs))
      (and (= ThreadLocal other) (= '[initialValue] (map first fs)))
      `(ThreadLocal/withInitial (fn ~@(rest (first fs))))
      (and (= java.util.LinkedHashMap other) (= '[removeEldestEntry] (map first fs)))
      `(falken.internal/evicting-map (fn ~@(rest (first (arities (first fs))))) ~@args)
      :else `(falken.internal/lacking ~(str "`proxy` of " (.getName other))))))
