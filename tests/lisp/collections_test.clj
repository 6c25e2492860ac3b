(ns collections-test
  (:require [clojure.test :refer [are deftest is]]))

(defn randoms [seed]
  (rest (iterate #(mod (* % 48271) 2147483647) seed)))

(defn first-disagreement
  "Applies `step` to a collection and its model for each of `n` random numbers,
  and then checks every version: the old ones must not have changed."
  [n start step agree?]
  (->> (take n (randoms 2024))
       (reductions step start)
       doall
       (remove #(apply agree? %))
       first))

(deftest a-vector-agrees-with-a-map-of-indexes
  (let [step (fn [[v model] r]
               (let [n (count v), i (mod (quot r 8) (max n 1))]
                 (case (if (zero? n) 0 (mod r 8))
                   (0 1) [(conj v r) (assoc model n r)]
                   2 [(into v (range 40)) (into model (map #(vector (+ n %) %) (range 40)))]
                   3 [(assoc v i r) (assoc model i r)]
                   4 [(update v i inc) (update model i inc)]
                   (5 6) [(pop v) (dissoc model (dec n))]
                   7 (let [end (- n (mod i 20))]
                       [(subvec v 0 end) (apply dissoc model (range end n))]))))
        agree? (fn [v model] (= v (map model (range (count model)))))]
    (is (nil? (first-disagreement 400 [[] {}] step agree?)))))

(def colliding-keys (into ["AaAa" "AaBB" "BBAa" "BBBB" nil 0 0.0 [] :a] (range 1 60)))

(defn without [key pairs]
  (remove #(= key (first %)) pairs))

(deftest a-map-agrees-with-a-list-of-pairs
  (doseq [[start keys] [[{} colliding-keys] [(sorted-map) (vec (range 60))]]]
    (let [step (fn [[m model] r]
                 (let [k (keys (mod (quot r 3) (count keys)))]
                   (case (mod r 3)
                     0 [(dissoc m k) (doall (without k model))]
                     1 [(assoc m k r) (doall (cons [k r] (without k model)))]
                     2 [(update m k (constantly r)) (doall (cons [k r] (without k model)))])))
          agree? (fn [m model]
                   (and (= (count m) (count (seq m)) (count model))
                        (every? #(= % (find m (first %))) model)
                        (or (not (sorted? m)) (= (sort model) (sequence m)))))]
      (is (nil? (first-disagreement 400 [start ()] step agree?))))))

(deftest a-set-agrees-with-a-list
  (doseq [[start keys] [[#{} colliding-keys] [(sorted-set-by >) (vec (range 60))]]]
    (let [step (fn [[s model] r]
                 (let [k (keys (mod (quot r 3) (count keys)))
                       others (doall (remove #(= k %) model))]
                   (if (zero? (mod r 3)) [(disj s k) others] [(conj s k) (cons k others)])))
          agree? (fn [s model]
                   (and (= (count s) (count (seq s)) (count model))
                        (every? #(contains? s %) model)
                        (= (hash s) (hash-unordered-coll model))))]
      (is (nil? (first-disagreement 400 [start ()] step agree?))))))

(deftest a-queue-agrees-with-a-vector
  (let [step (fn [[q model] r]
               (if (< (mod r 7) 3) [(pop q) (vec (rest model))] [(conj q r) (conj model r)]))
        agree? (fn [q model]
                 (and (= q model) (= model q) (= (hash q) (hash model))
                      (= (count q) (count model)) (= (peek q) (first model))))]
    (is (nil? (first-disagreement 400 [clojure.lang.PersistentQueue/EMPTY []] step agree?)))))

(deftest a-part-of-a-sorted-set-agrees-with-a-filter
  (let [s (sorted-set 2 4 6)]
    (doseq [test [< <= > >=], k (range 1 8)
            :let [expected (filter #(test % k) s)]]
      (is (= (seq expected) (seq (subseq s test k)) (seq (reverse (rsubseq s test k))))))
    (is (= [[4] [6 4]] [(subseq s > 2 < 6) (rsubseq s >= 3 <= 6)]))
    (is (= [nil () nil ()] [(subseq s > 6) (subseq s < 2) (rsubseq s < 2) (rsubseq s > 6)]))))

(deftest nested-changes-leave-the-original-alone
  (let [board {:rows [[0 0] [0 0]]}]
    (are [expected actual] (= expected actual)
      {:rows [[0 0] [0 1]]} (update-in board [:rows 1 1] inc)
      {:rows [[0 0] [0 0] {:a 1}]} (assoc-in board [:rows 2 :a] 1)
      {:rows [[0 0] [0 0]] nil 1} (assoc-in board [] 1)
      :none (get-in board [:rows 5 0] :none)
      nil (get-in {:a nil} [:a] :none)
      {:rows [[0 0] [0 0]]} board)))

(deftest small-maps-keep-their-order
  (are [expected m] (= expected (keys m))
    [:c :a :b] (zipmap [:c :a :b] (range))
    [:b :a] (frequencies [:b :a :b])
    [:b :a] (select-keys {:a 1 :b 2} [:b :a])
    [:a :c] (dissoc {:a 1 :b 2 :c 3} :b)
    [:c :b] (persistent! (dissoc! (transient {:a 1 :b 2 :c 3}) :a))
    (range 20) (apply array-map (mapcat list (range 20) (range)))))

(deftest metadata-follows-the-collection
  (let [noted #(with-meta % {:note 1})]
    (are [coll] (= {:note 1} (meta coll))
      (into (noted []) [1])
      (empty (noted #{1}))
      (pop (noted '(1)))
      (merge (noted {}) {:a 1})
      (select-keys (noted {:a 1}) [:a])
      (update-vals (noted {:a 1}) inc)
      (sort (noted [2 1])))
    (are [coll] (nil? (meta coll))
      (vec (noted [1]))
      (set (noted #{1}))
      (persistent! (transient (noted []))))))

(deftest a-transient-is-read-like-its-collection
  (let [v (assoc! (transient [1 2]) 2 3), s (conj! (transient #{}) :a)]
    (is (thrown? IndexOutOfBoundsException (assoc! v 9 0)))
    (is (= [3 3 2 :none false] [(count v) (v 2) (nth v 1) (get v 9 :none) (empty? v)]))
    (is (= [true :none] [(contains? s :a) (s :b :none)]))
    (is (= [1 2] (persistent! (pop! v))))
    (is (thrown? IllegalAccessError (conj! v 4)))))

(deftest misuse-throws-what-the-jvm-throws
  (are [class form] (thrown? class form)
    IllegalStateException (pop [])
    IllegalStateException (pop ())
    ClassCastException (peek (map inc [1]))
    ClassCastException (dissoc [1] 0)
    ClassCastException (key [:a 1])
    ClassCastException (transient '(1))
    ClassCastException (conj! [] 1)
    ClassCastException (merge-with + {} [1 2])
    IllegalArgumentException (assoc {} :a 1 :b)
    IllegalArgumentException (hash-map :a)
    IllegalArgumentException (symbol 1)
    clojure.lang.ArityException (#{1} 2 :none)
    IndexOutOfBoundsException (subvec [1 2] 2 1)
    NullPointerException (name nil)
    RuntimeException (vec 1)))

(deftest structs-and-typed-vectors-act-as-maps-and-vectors
  (let [point (create-struct :x :y)]
    (is (= {:x 1 :y nil} (struct point 1)))
    (is (= [:x :y :z] (keys (struct-map point :z 3 :y 2))))
    (is (= 2 ((accessor point :y) (struct point 1 2)))))
  (is (= [1.0 2.0] (vector-of :double 1 2))))

(deftest a-small-transient-map-loses-keys-if-the-result-is-thrown-away
  (doseq [add! [#(assoc! %1 %2 %2) #(conj! %1 [%2 %2]) #(conj! %1 {%2 %2})]]
    (let [t (transient {})]
      (dotimes [i 12] (add! t i))
      (is (= (range 8) (keys (persistent! t)))))
    (is (= 12 (count (persistent! (reduce add! (transient {}) (range 12))))))))

(deftest maps-from-one-literal-change-apart
  (let [make (fn [x] {:a x :b 2 :c 3 :d 4})
        grown (assoc (make 1) :e 5)
        shrunk (dissoc (make 1) :b)
        swapped (persistent! (dissoc! (transient (make 1)) :a))]
    (is (= ["{:a 1, :b 2, :c 3, :d 4, :e 5}" "{:a 1, :c 3, :d 4}" "{:d 4, :b 2, :c 3}" "{:a 0, :b 2, :c 3, :d 4}"]
           (map str [grown shrunk swapped (make 0)])))
    (is (= [5 6] (map :e [grown (update grown :e inc)])))))
