;; Collections that few programs use.

(defn vector-of
  "A vector of the items, each converted to the type `t`: one of :int, :long,
  :float, :double, :byte, :short, :char and :boolean. So are items that are added later."
  [t & items]
  (if-let [convert ({:int int, :long long, :float float, :double double,
                     :byte byte, :short short, :char char, :boolean boolean} t)]
    (reduce conj (falken.internal/typed-vector convert) items)
    (throw (IllegalArgumentException. (str "Unrecognized type " t)))))

(defn create-struct
  "The basis of struct maps with these keys. `defrecord` has replaced structs."
  [& keys]
  (when-not keys
    (throw (IllegalArgumentException. "Must supply keys")))
  (apply array-map (interleave keys (repeat nil))))

(defmacro defstruct
  "Defines `name` as the basis of struct maps with these keys."
  [name & keys]
  `(def ~name (create-struct ~@keys)))

(defn struct-map
  "A map with every key of the basis `s`, and with the given keys and values."
  [s & inits]
  (into (falken.internal/blank-struct s) (apply array-map inits)))

(defn struct
  "A map with every key of the basis `s`, and these values in the keys' order."
  [s & vals]
  (when (> (count vals) (count s))
    (throw (IllegalArgumentException. "Too many arguments to struct constructor")))
  (apply struct-map s (interleave (keys s) vals)))

(defn accessor
  "A function that gives the value for `key` in a struct map of the basis `s`."
  [s key]
  (when-not (contains? s key)
    (throw (IllegalArgumentException. "Not a key of struct")))
  (fn [m] (get m key)))

(defn hash-combine
  "Mixes the Java hash code of `y` into the hash `x`."
  [x y]
  (let [code (if (nil? y) 0 (.hashCode y))]
    (unchecked-int
     (bit-xor x (+ code 0x9e3779b9 (bit-shift-left x 6) (bit-shift-right x 2))))))

(defn seq-to-map-for-destructuring
  "The map that a map pattern makes of the sequence `s` of remaining arguments:
  keys and values in turn, the last of which may be a whole map instead."
  [s]
  (cond
    (empty? s) {}
    (empty? (rest s)) (first s)
    (even? (count s)) (apply array-map s)
    :else (conj (apply array-map (butlast s)) (last s))))
