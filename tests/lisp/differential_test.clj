;; Corners in which tools/differential found falken and the JVM to differ.
(ns differential-test
  (:require [clojure.math :as math]
            [clojure.set]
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

(deftest a-call-compiled-in-line-fails-on-its-first-operands-first
  (are [expected form] (= expected (class (fault form)))
    ArithmeticException (-' 2M 1/3 (inc :a))
    ClassCastException (mix-collection-hash 4294967296 :b)))

(deftest only-a-primitive-can-lose-the-least-long
  (is (= 9223372036854775803 (- -5 (bit-or Long/MIN_VALUE 0))))
  (is (= 9223372036854775803 (- (int -5) -9223372036854775808)))
  (is (= 9.223372036854776E18 (- 5.5 -9223372036854775808)))
  (is (fault (- (identity -5) -9223372036854775808)))
  (is (fault (- (identity 5.5) -9223372036854775808))))

(deftest a-boxed-double-is-cast-by-way-of-a-long
  (is (= [0 127] [(short (identity ##NaN)) (byte (identity 127.5))]))
  (are [expected form] (= expected (class (fault form)))
    ArithmeticException (int (identity 1e10))
    IllegalArgumentException (int (Math/pow 10 10))
    IllegalArgumentException (byte 127.5)))

(deftest a-range-goes-on-past-the-largest-long
  (is (= [9223372036854775807 9223372036854775808N] (take 2 (range Long/MAX_VALUE 1e30M)))))

(deftest format-starts-from-the-digits-that-print
  (is (= "4.900000e-324 4.90000e-324" (format "%e %g" 4.9E-324 4.9E-324)))
  (is (= "-1,000,000,000,000,000,000,000" (format "%,d" (biginteger -1e21)))))

(deftest nan-equals-nothing
  (is (false? (= ##NaN ##NaN)))
  (is (false? (= [##NaN] [##NaN])))
  (is (false? (let [x (identity ##NaN)] (= (inc x) (inc x)))))
  (is (= :other (case ##NaN ##NaN :nan :other)))
  (is (= 1.0 (math/pow ##NaN 0))))

(deftest the-far-bound-of-a-sorted-part-is-tested-lazily
  (is (nil? (rsubseq (sorted-set 3 8) > :b <= 1)))
  (is (instance? clojure.lang.LazySeq (subseq (sorted-set 3 8) < 5)))
  (is (= [[2 :b] [1 :a]] (rsubseq (sorted-map 1 :a 2 :b 3 :c) < 3)))
  (is (= [8] (subseq (sorted-set 3 8) > 3))))

(deftest sort-by-asks-for-both-keys-at-each-comparison
  (is (= "13212321" (with-out-str (sort-by #(doto % print) [3 1 2]))))
  (is (instance? NullPointerException (fault (sort-by dec [:a nil])))))

(deftest what-the-jvm-hashes-or-prints-is-realised
  (is (fault (case (cons 1 (map inc [:a])) :a 1 2)))
  (is (instance? NullPointerException (fault (sorted-set (map inc [nil]))))))

(deftest a-count-is-checked-when-the-jvm-checks-it
  (is (= [[] ()] (splitv-at 1 nil)))
  (is (fault (first (take-nth :k [1 2])))))

(deftest a-long-needle-is-found-in-any-text
  (let [needle (apply str "é" (repeat 40 "日"))
        text (str "日é" needle "ab" needle)]
    (is (= [2 45 45 2] [(string/index-of text needle) (string/index-of text needle 3)
                        (string/last-index-of text needle) (string/last-index-of text needle 44)]))))

(deftest a-call-compiled-in-line-needs-its-arguments-to-compile
  (is (instance? clojure.lang.ArityException (ex-cause (fault (eval '(fn [] (inc 1 2)))))))
  (is (fn? (eval '(fn [] (first 1 2))))))

(deftest what-is-known-of-a-double-passes-through-promoting-arithmetic
  (is (fault (byte (inc' (Math/sqrt -1))))))

(deftest a-lone-end-must-be-above-zero
  (is (= () (range ##NaN))))

(deftest surplus-arguments-are-realised-before-they-are-refused
  (is (instance? ClassCastException (fault (apply (fn [x] x) (map inc (concat (range 40) [:a])))))))

(deftest a-function-is-checked-though-nothing-calls-it
  (is (fault (reduce 0 + [])))
  (is (fault (reduce 2 (seq [false]))))
  (is (fault (sorted-set-by #"a")))
  (is (= [1 2] (sort (reify java.util.Comparator (compare [_ a b] (- a b))) [2 1]))))

(deftest the-least-long-divides-as-a-big-integer
  (is (= "-2305843009213693952N" (pr-str (/ -9223372036854775808 4)))))

(deftest replace-keeps-the-kind-of-vector
  (is (= [2 :three] (replace {3 :three} (subvec [1 2 3] 1))))
  (is (fault (transient (replace {3 :three} (subvec [1 2 3] 1))))))

(deftest a-join-needs-maps-on-both-sides
  (is (fault (clojure.set/join #{{:a 0}} {:a 1}))))

(deftest sequence-stops-at-the-first-collection-that-has-ended
  (is (= () (sequence (map vector) nil (map inc [:a]))))
  (is (fault (sequence (map vector) nil 5))))

(deftest the-rest-of-a-set-of-one-is-the-empty-list
  (is (list? (rest #{1})))
  (is (list? (rest (repeat 1 :x)))))

(deftest a-vector-looks-at-the-low-bits-of-a-key
  (is (= [true :a] [(contains? [:a] Long/MIN_VALUE) (get [:a] 4294967296)])))

(deftest primitives-are-promoted-only-if-they-overflow
  (is (= "9223372036854775800" (pr-str (-' -8 -9223372036854775808)))))

(deftest sorted-maps-with-other-kinds-of-key-are-unequal
  (is (not= (sorted-map :a 1) (sorted-map 1 1))))

(deftest a-lone-operand-is-boxed
  (is (= 0 (short (*' (Math/sqrt -1))))))

(deftest sort-by-takes-keys-before-it-misses-a-comparator
  (is (instance? UnsupportedOperationException (fault (sort-by count nil [8 9])))))

(deftest a-range-ends-at-a-ratio-exactly
  (is (= [0 1 2] (range (+ 2 1/100000000000000000000))))
  (is (= [[0 -1] [-2 -1]] [(range 0 -1.5 -1) (range -2 -0.5)])))

(deftest some-mistakes-are-met-early
  (are [expected form] (= expected (class (fault form)))
    ClassCastException ((identity '(1)) (count :a))
    ClassCastException (nth (map inc [:a]) -1)
    ClassCastException (case [(map inc [:a])] :a 1 2)
    ClassCastException (sorted-set nil '(1))
    ArithmeticException (/ 1 (quot 0.1 (identity 8)))))

(deftest a-pad-is-not-looked-at-until-its-group-is
  (is (= 1 (count (partition 2 2 :d [1])))))

(deftest an-emptied-subvector-is-a-plain-vector
  (is (= [1] (persistent! (conj! (transient (pop (subvec [6 4] 1))) 1)))))

(deftest a-big-key-and-a-boxed-int-are-cast
  (is (= [:a :a \a] [(get [:a] 18446744073709551616N) ([:a] 18446744073709551616N) (get "a" 4294967296N)]))
  (is (instance? Long (num (int 1)))))

(deftest a-lazy-sequence-is-realised-only-where-the-jvm-needs-it
  (is (fault (flatten (map inc [:a]))))
  (is (distinct? (map inc [:a])))
  (is (nil? (meta (with-meta (map inc [:a]) nil)))))

(deftest a-subvector-takes-an-index-of-what-it-hides
  (is (= [3] (assoc (subvec [1 2 3] 2) -2 :x)))
  (is (fault (assoc (subvec [1 2 3] 2) -3 :x))))

(deftest apply-stops-comparing-at-the-first-failure
  (is (= [false true false false] (map #(apply % (cycle [1 2])) [= not= < distinct?])))
  (is (= [true false true true] (map #(apply % (map inc [1])) [= not= < distinct?])))
  (is (= [true true] [(apply < 0 (map inc [1 2])) (apply distinct? 0 (map inc [1 2]))]))
  (is (instance? clojure.lang.ArityException (fault (apply = (map inc []))))))

(deftest narrow-and-wide-integers-go-where-they-do-on-the-jvm
  (is (= [1 3] (update [1 2] 4294967297 inc)))
  (is (= -18446744073709551617/2 (unchecked-subtract -1/2 -9223372036854775808)))
  (is (instance? Integer (first (range (int 1) 3N)))))
