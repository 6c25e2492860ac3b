(ns clojure.set
  "Unions, intersections and differences, and sets of maps used as tables.")

(defn- best-first
  "The sets, with the one that `best-key` picks by size in front. Starting from it
  does the least work, and decides the kind of the result."
  [best-key sets]
  (let [best (apply best-key count sets)]
    (cons best (remove #(identical? best %) sets))))

(defn union
  "The set of the items that are in any of the sets.

  (clojure.set/union #{1} #{2}) => #{1 2}"
  ([] #{})
  ([s1] s1)
  ([s1 s2] (if (< (count s1) (count s2)) (reduce conj s2 s1) (reduce conj s1 s2)))
  ([s1 s2 & sets] (reduce into (best-first max-key (conj sets s2 s1)))))

(defn- drop-where
  "The set `s`, less those of `candidates` that pass `drop?`."
  [drop? s candidates]
  (reduce (fn [kept item] (if (drop? item) (disj kept item) kept)) s candidates))

(defn intersection
  "The set of the items that are in all of the sets.

  (clojure.set/intersection #{1 2} #{2 3}) => #{2}"
  ([s1] s1)
  ([s1 s2]
   (let [[small large] (if (< (count s2) (count s1)) [s2 s1] [s1 s2])]
     (drop-where #(not (contains? large %)) small small)))
  ([s1 s2 & sets] (reduce intersection (best-first min-key (conj sets s2 s1)))))

(defn difference
  "The first set, less the items of the others.

  (clojure.set/difference #{1 2} #{2 3}) => #{1}"
  ([s1] s1)
  ([s1 s2]
   (if (< (count s1) (count s2))
     (drop-where #(contains? s2 %) s1 s1)
     (reduce disj s1 s2)))
  ([s1 s2 & sets] (reduce difference (difference s1 s2) sets)))

(defn select
  "The set of the items of `xset` that pass `pred`.

  (clojure.set/select even? #{1 2 3}) => #{2}"
  [pred xset]
  (drop-where (complement pred) xset xset))

(defn subset?
  "True when every item of `set1` is in `set2`.

  (clojure.set/subset? #{1} #{1 2}) => true"
  [set1 set2]
  (and (<= (count set1) (count set2)) (every? #(contains? set2 %) set1)))

(defn superset?
  "True when every item of `set2` is in `set1`."
  [set1 set2]
  (subset? set2 set1))

(defn map-invert
  "A map from the values of `m` to their keys.

  (clojure.set/map-invert {:a 1}) => {1 :a}"
  [m]
  (persistent! (reduce-kv (fn [inverse k v] (assoc! inverse v k)) (transient {}) m)))

(defn rename-keys
  "The map, with each key that is in `kmap` changed to its value there.

  (clojure.set/rename-keys {:a 1} {:a :b}) => {:b 1}"
  [map kmap]
  (reduce (fn [renamed [from to]]
            (cond-> renamed (contains? map from) (assoc to (get map from))))
          (apply dissoc map (keys kmap))
          kmap))

(defn- change-rows
  "The set of `f` of each row, with the table's metadata."
  [f rows]
  (with-meta (set (map f rows)) (meta rows)))

(defn project
  "The set of the maps of `xrel`, each cut down to the keys `ks`."
  [xrel ks]
  (change-rows #(select-keys % ks) xrel))

(defn rename
  "The set of the maps of `xrel`, each with its keys renamed by `kmap`."
  [xrel kmap]
  (change-rows #(rename-keys % kmap) xrel))

(defn index
  "Groups the maps of `xrel` by what they hold under the keys `ks`: a map from
  such a part to the set of the maps that have it."
  [xrel ks]
  (reduce (fn [groups row] (update groups (select-keys row ks) (fnil conj #{}) row)) {} xrel))

(defn- join-rows
  "Merges each row of `probes` into the rows of `indexed` that match it. `columns`
  maps the keys of the former to those of the latter."
  [indexed probes columns]
  (let [groups (index indexed (vals columns))]
    (reduce conj #{} (for [probe probes
                           match (groups (rename-keys (select-keys probe (keys columns)) columns))]
                       (merge match probe)))))

(defn join
  "Merges each map of `xrel` with each map of `yrel` that agrees with it: on the
  keys that they share, or on the pairs of keys in `km`."
  ([xrel yrel]
   (if (and (seq xrel) (seq yrel))
     (let [shared (filter (partial contains? (set (keys (first yrel)))) (keys (first xrel)))]
       (join xrel yrel (zipmap shared shared)))
     #{}))
  ([xrel yrel km]
   (if (<= (count xrel) (count yrel))
     (join-rows xrel yrel (map-invert km))
     (join-rows yrel xrel km))))
