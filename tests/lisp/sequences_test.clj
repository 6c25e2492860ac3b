(ns sequences-test
  (:require [clojure.test :refer [are deftest is]]))

(defn realised
  "How many items of `source` are computed when `use` gets a lazy copy of it."
  [source use]
  (let [calls (volatile! 0)]
    (use (map (fn [x] (vswap! calls inc) x) source))
    @calls))

(def unchunked (apply list (range 100)))

(deftest each-function-realises-as-much-as-it-must
  (are [one-by-one chunked use] (= [one-by-one chunked]
                                   [(realised unchunked use) (realised (range 100) use)])
    0 0 #(map inc %)
    0 0 #(drop 5 %)
    0 0 #(doall (take 0 %))
    1 32 first
    1 32 rest
    2 32 next
    2 32 second
    1 32 empty?
    3 32 #(doall (take 3 %))
    4 32 #(doall (take-while (partial > 3) %))
    6 32 #(first (drop 5 %))
    41 64 #(first (filter (partial = 40) %))
    41 64 #(nth % 40)
    4 32 #(mapcat list %)
    5 32 #(nth (mapcat list %) 3)
    4 32 #(apply concat (map list %))
    2 32 #(second (interpose :x %))
    4 32 #(first (partition 3 %))
    6 32 #(first (partition 2 5 %))
    3 32 #(doall (map + [1 2] %))
    3 32 #(dorun 2 %)
    3 32 #(nth (reductions + %) 2)
    3 32 #(some #{2} %)
    2 32 #(first (partition-by even? %))
    1 32 #(first (distinct %))
    1 32 cycle
    33 64 #(first (sequence (map inc) %))))

(deftest chunks-survive-only-some-functions
  (are [chunked? items] (= chunked? (chunked-seq? (seq items)))
    true (map inc [1 2])
    true (keep-indexed vector (range 9))
    true (concat [1 2] '(3))
    true (drop-while neg? (range 9))
    true (range 0.5 9)
    false (take 5 (range 9))
    false (map + [1] [2])
    false (range)
    false (repeat 5 0)
    false (sort [2 1])))

(deftest iterate-takes-no-step-too-many
  (let [powers #(iterate (partial * 2) 1)]
    (are [items] (= 63 (count items))
      (take 63 (powers))
      (map vector (range 63) (powers))
      (map vector (powers) (range 63))
      (map vector (powers) (range 63) (powers))
      (zipmap (range 63) (powers)))))

(deftest endless-input-is-fine-where-the-answer-is-finite
  (are [expected actual] (= expected actual)
    [0 0 1] (take 3 (apply #'concat (map range (range))))
    [0 0 1] (take 3 (apply (with-meta concat {:a 1}) (map range (range))))
    [0 0 1] (take 3 (apply concat (map range (range))))
    [0 1 2] (take 3 (flatten (map vector (range))))
    [0 1] (into [] (take 2) (range))
    [0 0 1] (into [] (comp (mapcat range) (take 3)) (range))
    [0 1] (take 2 (first (partition-by number? (range))))
    0 (apply (partial (fn [_ x & _] x) :first) (range))
    5 (bounded-count 5 (range))))

(deftest apply-takes-long-argument-lists
  (is (= 12497501 (apply + 1 (range 5000))))
  (is (= 4999 (apply max (range 5000))))
  (is (= (reduce str "x" (range 3000)) (apply str "x" (range 3000)))))

(deftest ranges-have-the-right-ends
  (are [expected actual] (= expected actual)
    [] (range 3 3)
    [] (range 3 0)
    [3 2 1] (range 3 0 -1)
    [2 3] (range 2 3.5)
    [2] (range 2 3.0)
    [0 -1] (range 0 -3/2 -1)
    [0 1/2] (range 0 1 1/2)
    [0.5 1.5] (range 0.5 2)
    [1 1] (take 2 (range 1 2 0))
    [9223372036854775802 9223372036854775806] (range 9223372036854775802 9223372036854775807 4)))

(deftest groups-are-cut-and-padded
  (are [expected actual] (= expected actual)
    [[0 1] [3 4]] (partition 2 3 (range 7))
    [[0 1 2] [3 :a]] (partition 3 3 [:a] (range 4))
    [[0 1 2] [2 3]] (partition-all 3 2 (range 4))
    [] (partition 2.0 (range 4))
    [[] []] (take 2 (partition 0 [1]))
    [0 1 2] (take 2.5 (range))
    [[1 3] [2] [5]] (partition-by odd? [1 3 2 5])
    nil (take-last 0 [1])
    [2 3] (take-last 2 (map inc [0 1 2]))))

(deftest a-transducer-agrees-with-its-sequence-function
  (let [items [1 1 2 3 5 8 13 8 8 nil 0]
        small? #(and % (< % 4))]
    (doseq [[f & args] [[map str] [filter small?] [remove small?] [keep identity]
                        [map-indexed vector] [keep-indexed #(when %2 %1)] [mapcat #(list % %)]
                        [take 3] [take 0] [take-while small?] [take-nth 3] [drop 3]
                        [drop-while small?] [distinct] [dedupe] [interpose :and]
                        [partition-all 4] [partition-by small?] [replace {8 nil}]]
            :let [xform (apply f args), expected (apply f (concat args [items]))]]
      (is (= expected (into [] xform items) (sequence xform items) (vec (eduction xform items))))
      (is (= (take 2 expected) (into [] (comp xform (take 2)) items))))))

(deftest reduction-can-stop-early
  (are [expected actual] (= expected actual)
    :stop (reduce-kv (fn [_ _ _] (reduced :stop)) 0 {:a 1 :b 2})
    [0 1 :stop] (reductions #(if (= 2 %2) (reduced :stop) %2) (range))
    3 (transduce (halt-when #{3}) conj (range))
    [[0 1] 2] (transduce (halt-when #{2} vector) conj (range))
    [0 1 2] (vec (iteration identity :initk 0 :kf inc :somef #(< % 3)))))

(deftest sorting-is-stable-and-loses-nothing
  (let [items (map #(vector (mod (* % 7919) 13) %) (range 500))]
    (is (= (sort items) (sort-by first items)))
    (is (= (sort-by (fn [[k i]] [(- k) i]) items) (sort-by first > items)))
    (is (= (set items) (set (try (sort (fn [_ _] (rand-nth [-1 0 1])) items)
                                 (catch IllegalArgumentException _ items))))))
  (is (= [[2 :b] [1 :c] [1 :a]] (sort-by first >= [[1 :a] [2 :b] [1 :c]])))
  (is (thrown? ClassCastException (sort :age [{:age 1} {:age 2}])))
  (is (thrown? ClassCastException (sort [1 :a]))))

(deftest functions-make-functions
  (are [expected actual] (= expected actual)
    1 ((comp) 1)
    "-3" ((comp str - +) 1 2)
    [1 2 3 4] ((partial vector 1 2) 3 4)
    [1 :y 3] ((fnil vector :x :y) 1 nil 3)
    false ((some-fn even? neg?) 1)
    nil ((some-fn even?))
    false ((every-pred pos? odd?) 1 2)
    [1 :b] (max-key first [1 :a] [1 :b])
    {:a 1} (meta (with-meta (partial + 1) {:a 1}))))

(deftest memoize-computes-each-result-once
  (let [calls (volatile! 0)
        f (memoize (fn [& args] (vswap! calls inc) args))]
    (is (= [nil nil [[1 2]] [1 2] [1 2]] [(f) (f) (f [1 2]) (f 1 2) (f 1 2)]))
    (is (= 3 @calls))))

(deftest chunks-can-be-built-by-hand
  (let [buffer (doto (chunk-buffer 2) (chunk-append 1) (chunk-append 2))
        items (chunk-cons (chunk buffer) (list 3))]
    (is (= [[1 2 3] 2 [3]] [items (count (chunk-first items)) (chunk-next items)]))))
