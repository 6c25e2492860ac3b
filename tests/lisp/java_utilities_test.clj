(ns java-utilities-test
  (:require [clojure.test :refer [are deftest is]])
  (:import (java.util AbstractMap$SimpleEntry ArrayDeque ArrayList BitSet Collections Comparator
                      HashMap LinkedHashMap Map$Entry Objects Scanner StringJoiner
                      StringTokenizer TreeMap TreeSet)))

(defmacro thrown [form]
  `(try ~form (catch Exception e# (.getSimpleName (class e#)))))

(deftest an-entry-of-a-java-map-is-no-vector
  (let [m (TreeMap. {1 2, 3 4})
        e (first m)]
    (are [expected actual] (= expected actual)
      "1=2" (str e)
      [false false true] [(= e [1 2]) (vector? e) (map-entry? e)]
      [1 2 1 2] (let [[k v] e] [k v (key e) (val e)])
      {1 2, 3 4} (into {} m)
      {1 2, 3 4} (merge {} m)
      true (= e (AbstractMap$SimpleEntry. 1 2))
      3 (hash e)
      "IllegalArgumentException" (thrown (first e))
      "ClassCastException" (thrown (sort m))
      "[3=4, 1=2]" (str (doto (ArrayList. (.entrySet m))
                          (.sort (.reversed (Map$Entry/comparingByValue))))))))

(deftest an-entry-of-a-java-map-is-live
  (let [m (HashMap. {:a 1})
        e (first (.entrySet m))]
    (are [expected actual] (= expected actual)
      1 (.setValue e 5)
      {:a 5} m
      9 (do (.put m :a 9) (val e))
      9 (do (.remove m :a) (.setValue e 0))
      {} m
      "UnsupportedOperationException" (thrown (.setValue (.firstEntry (TreeMap. {1 2})) 0))
      "UnsupportedOperationException" (thrown (-> (HashMap. {1 2}) Collections/unmodifiableMap
                                                  first (.setValue 0))))))

(deftest natural-order-does-not-mix-longs-and-doubles
  (are [form] (= "ClassCastException" (thrown form))
    (TreeSet. [1 2.0])
    (.floor (TreeSet. [1 2]) 1.5)
    (.get (TreeMap. {1 2}) 1.0)
    (.add (TreeSet.) {})
    (Collections/sort (ArrayList. [2 1.0]))))

(deftest a-linked-map-keeps-the-order-of-use
  (let [m (doto (LinkedHashMap. 4 0.5 true) (.put :a 1) (.put :b 2) (.put :c 3))
        cache (proxy [LinkedHashMap] [16 0.75 true]
                (removeEldestEntry [_] (> (.size this) 2)))]
    (is (= [:c :a :b] (keys (doto m (get :a) (.put :b 0) (contains? :c)))))
    (is (= [1 3] (keys (doto cache (.put 1 1) (.put 2 2) (.get 1) (.put 3 3)))))))

(deftest list-iterators
  (let [items (ArrayList. [1 2 3])
        it (.listIterator items)]
    (are [expected actual] (= expected actual)
      "IllegalStateException" (thrown (.set it 0))
      [9 7 3] (do (doto it .next (.set 9) (.add 7) .next .remove) items)
      [7 1 true] [(.previous it) (.nextIndex it) (.hasPrevious it)]
      [7 3] (iterator-seq it)
      "ConcurrentModificationException" (thrown (do (.add items 1) (.previous it)))
      2 (.previous (.listIterator [1 2] 2)))))

(deftest bit-sets
  (let [bits (doto (BitSet.) (.set 3) (.set 62 66) (.set 200 true) (.flip 3 5) (.clear 64))]
    (are [expected actual] (= expected actual)
      "{4, 62, 63, 65, 200}" (str bits)
      [5 201 true] [(.cardinality bits) (.length bits) (.get bits 4)]
      [62 -1 64 4] [(.nextSetBit bits 5) (.nextSetBit bits 201) (.nextClearBit bits 62)
                    (.previousSetBit bits 61)]
      "{4}" (str (doto (BitSet.) (.set 0 9) (.and bits)))
      "{1, 2}" (str (.get bits 61 65))
      (BitSet.) (doto (.clone bits) (.xor bits))
      "IndexOutOfBoundsException" (thrown (.get bits -1)))))

(deftest cutting-and-joining-text
  (are [expected actual] (= expected actual)
    ["1" "+" "é2"] (enumeration-seq (StringTokenizer. "1+é2" "+" true))
    [3 "a" "  b"] (let [t (StringTokenizer. " a  b,c d")]
                    [(.countTokens t) (.nextToken t) (.nextToken t ",")])
    "[a, null]" (str (doto (StringJoiner. ", " "[" "]") (.add "a") (.add nil)))
    "none" (str (.setEmptyValue (StringJoiner. ",") "none"))
    "a<1>é<22>z" (let [m (re-matcher #"\d+" "a1é22z")
                       out (StringBuilder.)]
                   (while (.find m) (.appendReplacement m out "<$0>"))
                   (str (.appendTail m out)))
    [true false "12" nil " x" 255] (let [s (Scanner. "abc 12 x\n#ff")]
                                     [(.hasNext s "[a-z]+") (.hasNext s #"\d") (.findInLine s "\\d+")
                                      (.findInLine s "f") (.nextLine s) (.nextInt (.skip s "#") 16)])))

(deftest comparators-and-small-helpers
  (are [expected actual] (= expected actual)
    [nil "a"] (sort (Comparator/nullsFirst (Comparator/naturalOrder)) ["a" nil])
    ["b" "a" "cc"] (sort (.thenComparing (Comparator/comparing count) (Comparator/reverseOrder))
                         ["cc" "a" "b"])
    [1 2] (vec (doto (ArrayDeque. [1 2 1]) (.removeLastOccurrence 1)))
    "23" (with-out-str (.forEachRemaining (doto (.iterator [1 2 3]) .next)
                                          (reify java.util.function.Consumer (accept [_ x] (pr x)))))
    "NullPointerException" (thrown (Objects/requireNonNull nil))))
