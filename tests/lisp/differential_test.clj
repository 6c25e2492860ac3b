;; Corners in which tools/differential found falken and the JVM to differ.
(ns differential-test
  (:require [clojure.math :as math]
            [clojure.string :as string]
            [clojure.test :refer [are deftest is]]))

(defmacro fault [form]
  `(try ~form nil (catch Throwable thrown# thrown#)))

(deftest a-wrong-argument-fails-with-the-jvms-class
  (are [expected form] (= expected (class (fault form)))
    ArithmeticException (- 0.7M -9223372036854775808)
    ArithmeticException (mix-collection-hash 4294967296 1)
    ClassCastException (hash-ordered-coll "ab")
    ClassCastException (nthnext {} [1])
    ClassCastException (reduce-kv conj [] (first {:a 1}))
    ClassCastException (string/index-of "a1" 1)
    ClassCastException (unchecked-add-int \0 4)
    ClassCastException (with-meta (first {:a 1}) {})
    IllegalArgumentException (bounded-count 0 2)
    IllegalArgumentException (byte ##NaN)
    IndexOutOfBoundsException (subvec nil 3)
    NullPointerException (hash-unordered-coll nil)
    RuntimeException (to-array \a)
    UnsupportedOperationException (doall (distinct :a))
    UnsupportedOperationException (subvec 3 1)))

(deftest an-argument-that-is-never-used-is-never-checked
  (are [expected form] (= expected form)
    () (partition nil [])
    () (partition 5 nil [1 2])
    () (take-nth "a" [])
    () (sort :k [])
    [7] (sort-by :a 925 [7])
    () (interleave [] [1] (map inc 5))
    () (map vector [] [1] [2] (map inc 5))
    :none (nth #{1} -1 :none)
    nil (disj false 1)
    "b" (string/replace-first "b" "a" :e)))

(deftest replace-first-takes-any-replacement
  (is (= "a,c" (string/replace-first "abc" "b" \,))))

(deftest comparing-with-a-lazy-sequence-realises-it
  (is (fault (= (map inc 5) #{})))
  (is (fault (= 3 (map inc 5))))
  (is (not= nil (map inc 5))))

(deftest metadata-on-a-lazy-sequence-realises-it
  (is (fault (with-meta (map inc 5) {}))))

(deftest drop-jumps-where-it-can
  (is (= ["(3)" "()" "(2)"] (map str [(drop 2 [1 2 3]) (drop 5 [1]) (drop 2 (range 3))])))
  (is (instance? clojure.lang.LazySeq (drop 1 '(1 2)))))

(deftest a-map-entry-is-one-chunk
  (let [calls (atom 0)]
    (first (map (fn [_] (swap! calls inc)) (first {:a 1})))
    (is (= 2 @calls))))

(deftest a-range-with-nan-never-ends
  (is (= "(5 ##NaN ##NaN)" (pr-str (take 3 (range 5 0 ##NaN)))))
  (is (= [0 1 2] (take 3 (range 0 ##NaN)))))

(deftest hash-and-compare-give-32-bit-integers
  (is (= "ffffffff" (format "%x" (compare 1 2))))
  (is (instance? Integer (hash :a))))

(deftest numbers-agree-to-the-last-digit
  (is (= 1.5707963267948968 (math/atan2 3e60 -8.25)))
  (is (= 99 (math/increment-exact \b)))
  (is (= "0.000000e-03" (format "%e" 0.000M)))
  (is (= "0.00000e+08" (format "%g" 0e8M))))

(deftest known-longs-divide-by-zero-in-other-words
  (is (= "/ by zero" (ex-message (fault (let [n (dec 1)] (quot 5 n))))))
  (is (= "Divide by zero" (ex-message (fault (quot 5 (first [0])))))))
