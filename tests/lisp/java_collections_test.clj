(ns java-collections-test
  (:require [clojure.test :refer [deftest is]])
  (:import (java.util ArrayDeque ArrayList Collections HashMap LinkedList PriorityQueue TreeMap
                      TreeSet)))

(defmacro thrown [form]
  `(try ~form (catch Exception e# (.getSimpleName (class e#)))))

(deftest equality-asks-the-side-that-the-jvm-asks
  (is (= [true true]
         [(= (eduction (map dec) [1 2]) [0 1]) (= {:a (eduction (map dec) [1])} {:a [0]})]))
  (is (= [false false 2 1]
         (let [p (reify Object (equals [_ _] (throw (Exception.))))]
           [(= p [1]) (= {} p) (case p :a 1 2) (.indexOf [:a p] p)])))
  (is (= [true false true true false]
         [(= (ArrayList. [1]) [(int 1)])
          (= (ArrayList. [1]) (ArrayList. [(int 1)]))
          (= (HashMap. {1 2}) {1 2})
          (= #{1} (TreeSet. [1]))
          (= [1] (ArrayDeque. [1]))]))
  (is (= "UnsupportedOperationException"
         (thrown (count (eduction (map dec) [1]))))))

(deftest queues-and-stacks
  (is (= ["[[1 1], [1 3], [1 5], [3 0], [2 4], [3 2]]" [[1 1] [1 3] [1 5] [2 4] [3 2] [3 0] nil]]
         (let [q (PriorityQueue. 5 (comparator (fn [a b] (< (first a) (first b)))))] (doseq [x (map vector [3 1 3 1 2 1] (range))] (.add q x)) [(str q) (vec (repeatedly 7 #(.poll q)))])))
  (is (= [[1 4 9 5] 1 4]
         (let [q (PriorityQueue. [5 3 9 1 4])] (.remove q 3) [(vec q) (.peek q) (count q)])))
  (is (= [0 3 "[1, 2]" "NullPointerException" "NoSuchElementException"]
         (let [d (ArrayDeque. [1 2])]
           (.push d 0)
           (.offerLast d 3)
           [(.pop d) (.pollLast d) (str d) (thrown (.add d nil)) (thrown (.pop (ArrayDeque.)))])))
  (is (= '[0 3 "(1 2)" "UnsupportedOperationException"]
         (let [l (LinkedList. [1 2 3])]
           (.addFirst l 0)
           [(.remove l) (.removeLast l) (pr-str l) (thrown (nth l 1))])))
  (is (= [2 2 1 false]
         (let [s (doto (java.util.Stack.) (.push 1) (.push 2))]
           [(.search s 1) (.pop s) (.peek s) (.empty s)]))))

(deftest views-show-and-change-their-collection
  (is (= ["{5 6, 7 8} #{5 7}" "[5=6, 7=8]"]
         (let [m (HashMap. {1 2, 3 4, 5 6}) ks (.keySet m)]
           (.remove ks 1)
           (.remove (.values m) 4)
           (.put m 7 8)
           [(pr-str m ks) (str (.entrySet m))])))
  (is (= [4 3 0 5]
         (let [l (ArrayList. (range 6))]
           (.clear (.subList l 1 3))
           (Collections/reverse (.subList l 0 3))
           (vec l))))
  (is (= [1 2]
         (let [a (object-array [2 1])] (Collections/sort (java.util.Arrays/asList a)) (vec a))))
  (is (= [[1 2] true]
         (let [a (object-array [2 1])] (sort a) [(vec a) (identical? a (to-array a))])))
  (is (= "#{:b :a}"
         (pr-str (.keySet {:b 1 :a 2}))))
  (is (= [0 2 4]
         (let [l (ArrayList. (range 5)) it (.iterator l)]
           (while (.hasNext it) (when (odd? (.next it)) (.remove it)))
           (vec l))))
  (is (= "ConcurrentModificationException"
         (thrown (let [l (ArrayList. (range 50))] (doseq [x l] (.add l x))))))
  (is (= ["[1 2]" "UnsupportedOperationException"]
         (let [l (ArrayList. [1]) view (Collections/unmodifiableList l)]
           (.add l 2)
           [(pr-str view) (thrown (.add view 3))]))))

(deftest sorted-and-linked-maps
  (is (= [3 nil "{1 :a, 3 :c} {5 :e, 3 :c, 1 :a}" :a "{3=:c, 5=:e}"]
         (let [m (TreeMap. {1 :a, 3 :c, 5 :e})]
           [(.floorKey m 4)
            (.higherKey m 5)
            (pr-str (.headMap m 3 true) (.descendingMap m))
            (val (.pollFirstEntry m))
            (str m)])))
  (is (= [[1 7] 1 "IllegalArgumentException"]
         (let [s (TreeSet. [1 3 5 7])]
           (.clear (.subSet s 3 7))
           [(vec s) (.ceiling (.descendingSet s) 6) (thrown (.add (.headSet s 5) 9))])))
  (is (= "{:a 2, :m 3, :z 4}"
         (pr-str
          (doto
           (java.util.LinkedHashMap.)
            (.put :z 1)
            (.put :a 2)
            (.put :m 3)
            (.remove :z)
            (.put :z 4)))))
  (is (= [384 320 256 192 128 64 336 272 208 144 80 16 352 288 224 160 96 32 368 304 240 176 112 48]
         (let [m (HashMap.)]
           (doseq [k (range 0 400 16)] (.merge m k 1 +))
           (.compute m 0 (fn [_ _] nil))
           (vec (keys m)))))
  (is (= '[3 2 ("A" "b")]
         [(Collections/min [3 1] >)
          (Collections/frequency [1 1] 1)
          (sort String/CASE_INSENSITIVE_ORDER ["b" "A"])])))

(deftest structs-and-typed-vectors
  (is (= ["RuntimeException" {:x 1, :y nil} {:x nil, :y nil} {:x 1, :y nil, :w 2}]
         (let [s (struct (create-struct :x :y) 1)]
           [(thrown (dissoc s :x)) (dissoc (assoc s :z 1) :z) (empty s) (into s {:w 2})])))
  (is (= [[1 2] [3] [1 2] true "ClassCastException" [2] 1]
         (let [v (vector-of :int 1)]
           [(conj v 2.5)
            (assoc v 0 3.9)
            (into v [2.1])
            (vector? v)
            (thrown (conj v "a"))
            (subvec (conj v 2) 1)
            (v 0)]))))

(defn- without [items which] [(.remove items which) (vec items)])

(deftest a-list-takes-only-a-primitive-for-an-index
  (is (= [true [2 1]] (without (java.util.ArrayList. [2 0 1]) 0)))
  (is (= [false [2]] (without (java.util.LinkedList. [2]) 5)))
  (let [items (java.util.ArrayList. [2 0 1 7])
        end (dec (.size items))]
    (is (= [7 2] [(.remove items end) (.remove items 0)]))))

(deftest the-natural-order-does-not-mix-longs-and-doubles
  (is (thrown? ClassCastException (doto (java.util.PriorityQueue.) (.add 1) (.add 2.0)))))
