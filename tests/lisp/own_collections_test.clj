(ns own-collections-test
  (:require [clojure.core.protocols :as protocols]
            [clojure.test :refer [are deftest]]))

(defrecord Span [from to])

(extend-type Span
  protocols/CollReduce
  (coll-reduce
    ([span f] (reduce f (range (:from span) (:to span))))
    ([span f init] (reduce f init (range (:from span) (:to span)))))
  protocols/IKVReduce
  (kv-reduce [span f init] (reduce-kv f init (into [] span))))

(defrecord Once [item]
  protocols/CollReduce
  (coll-reduce [_ f init] (f init item)))

(deftest reducing-heeds-extensions
  (let [span (->Span 1 4)]
    (are [expected actual] (= expected actual)
      6 (reduce + span)
      [1 2 3] (into [] span)
      [2 3] (into [] (comp (map inc) (take 2)) span)
      [0 1 1 2 2 3] (reduce-kv conj [] span)
      {0 2, 1 3, 2 4} (update-vals span inc)
      [[:from 1] [:to 4]] (vec span)
      [7] (into [] (->Once 7))
      3 (reduce-kv + 0 (reify clojure.lang.IKVReduce (kvreduce [_ f init] (f init 1 2)))))))

(deftest subseq-asks-a-sorted-type
  (let [items (sorted-set 1 2 3 4)
        own (reify clojure.lang.Sorted
              (comparator [_] compare)
              (entryKey [_ item] item)
              (seq [_ rising] (.seq items rising))
              (seqFrom [_ item rising] (.seqFrom items item rising)))]
    (are [expected actual] (= expected actual)
      [3 4] (subseq own > 2)
      [1] (subseq own < 2)
      [3 2] (rsubseq own >= 2 < 4)
      nil (subseq own > 9))))

(deftest a-typed-vector-stays-typed
  (let [v (vector-of :int 1 2 3)]
    (are [expected actual] (= expected actual)
      [1 2 3 4] (conj (vec v) 4.5)
      [2 3 4] (conj (subvec v 1) 4.5)
      [0 2 1 3] (reduce-kv conj [] (subvec v 1))
      [4.5] (conj (subvec v 1 1) 4.5))))

(defrecord Reading [^double level ^long times])

(deftest a-hinted-field-converts-what-it-is-given
  (are [expected actual] (= expected (vals actual))
    [1.0 2] (Reading. 1 2)
    [0.5 2] (assoc (->Reading 1 2) :level 1/2)
    [1.0 2] (update (->Reading 1 5) :times / 2)))
