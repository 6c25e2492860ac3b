;; As much of `proxy` as needs no JVM.

(defmacro proxy
  "An object with the given methods, in which `this` is the object. falken can make one
  of interfaces, as `reify` does, and a ThreadLocal with `initialValue`. With any other
  class, it fails when it is evaluated."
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
      :else `(falken.internal/lacking ~(str "`proxy` of " (.getName other))))))
