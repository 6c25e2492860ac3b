(ns clojure.core.protocols
  "Protocols through which a type takes part in reducing, and in browsing data.")

(defprotocol CollReduce
  "Collections that reduce themselves."
  (coll-reduce [coll f] [coll f val] "Like `reduce`, with the collection first."))

(defprotocol IKVReduce
  "Collections that reduce over their keys and values."
  (kv-reduce [amap f init] "Like `reduce-kv`, with the collection first."))

(defprotocol Datafiable
  "Objects that can describe themselves as data."
  :extend-via-metadata true
  (datafy [o] "The object as plain data."))

(defprotocol Navigable
  "Collections whose values lead on to more data."
  :extend-via-metadata true
  (nav [coll k v] "What the value `v`, found under `k` in `coll`, stands for."))

(run! (fn [class]
        (extend class
          CollReduce {:coll-reduce (fn ([coll f] (reduce f coll))
                                     ([coll f val] (reduce f val coll)))}
          IKVReduce {:kv-reduce (fn [amap f init] (reduce-kv f init amap))}
          Datafiable {:datafy identity}
          Navigable {:nav (fn [_ _ v] v)}))
      [nil Object])
