(ns interop-test
  (:require [clojure.test :refer [are deftest is]])
  (:import (java.util ArrayList Arrays Collections HashMap HashSet)))

(deftest every-value-has-the-methods-of-object
  (are [actual expected] (= expected actual)
    (.toString :k) ":k"
    (.equals 1 1) true
    (.equals 1 (identity 1N)) false
    (.equals [1] [(int 1)]) false
    (.getClass "s") String
    (.compareTo :a :b) -1
    (map #(.hashCode %) ["abc" 5 -1 [1 2] #{1 2} {1 2} \a true]) [96354 5 0 994 3 3 97 1231]
    (= (Object.) (Object.)) false))

(deftest one-call-site-serves-several-classes
  (is (= [1 2 0 3] (map #(.size %) [[1] {1 2 3 4} #{} (range 3)]))))

(deftest a-missing-member-is-an-error
  (is (thrown-with-msg? IllegalArgumentException
                        #"No matching field found: nope for class clojure.lang.Keyword"
                        (.nope (identity :k))))
  (is (thrown? NullPointerException (.size (identity nil))))
  (is (thrown? UnsupportedOperationException (.add [1] 2)))
  (is (thrown? clojure.lang.Compiler$CompilerException (eval '(System/nope 1))))
  (is (thrown? ClassNotFoundException (import no.such.Class))))

(deftest classes-know-their-names-and-ancestry
  (are [actual expected] (= expected actual)
    (.getName String) "java.lang.String"
    (.getSimpleName (class (long-array 0))) "long[]"
    (pr-str (class (make-array String 1 1))) "java.lang.String/2"
    (class (into-array ["a"])) String/1
    (Class/forName "[I") (class (int-array 0))
    (str Comparable) "interface java.lang.Comparable"
    (.getSuperclass Long) Number
    (.isAssignableFrom Number Long) true
    (take 2 (bases Long)) [Number Comparable]
    (contains? (supers Long) java.io.Serializable) true
    (type (with-meta [] {:type :board})) :board
    (cast Number 1) 1)
  (is (thrown? ClassCastException (cast String 1))))

(deftest values-are-instances-of-the-jvm-s-interfaces
  (are [class yes no] (= [true false] [(instance? class yes) (instance? class no)])
    clojure.lang.ISeq (map inc [1]) [1]
    clojure.lang.IPending (lazy-seq) ()
    clojure.lang.Associative [1] #{1}
    clojure.lang.Counted '(1) (cons 1 [])
    clojure.lang.Named :k "k"
    java.util.List '(1) #{}
    java.util.Map$Entry (first {1 2}) [1 2]
    Iterable {} "s"
    Runnable inc 1))

(deftest collections-have-their-java-methods
  (are [actual expected] (= expected actual)
    (.indexOf [:a :b] :b) 1
    (.indexOf (iterate inc 0) 5) 5
    (.lastIndexOf '(1 2 1) 1) 2
    (.containsAll #{1 2 3} [1 2]) true
    (.subList [1 2 3] 1 3) [2 3]
    (.keySet {:a 1}) #{:a}
    (.getKey (clojure.lang.MapEntry. :a 1)) :a
    (.without {:a 1} :a) {}
    (.invoke + 1 2) 3
    (.sym #'inc) 'inc
    (iterator-seq (.iterator (range 3))) [0 1 2]
    (peek (conj clojure.lang.PersistentQueue/EMPTY 1 2)) 1))

(deftest arrays-convert-what-they-are-made-from
  (are [array items] (= items (vec array))
    (int-array [1.5 3000000000]) [1 -1294967296]
    (byte-array [200]) [-56]
    (long-array 3 [1]) [1 0 0]
    (double-array 2 1) [1.0 1.0]
    (char-array "ab") [\a \b]
    (boolean-array 1) [false]
    (into-array Double/TYPE [1]) [1.0]
    (doto (int-array 1) (aset-int 0 2.5)) [2]
    (let [xs (long-array [1 2])] (amap xs i _ (* 2 (aget xs i)))) [2 4]))

(deftest arrays-check-types-and-bounds
  (are [class form] (thrown? class form)
    ArrayIndexOutOfBoundsException (aget (int-array 1) -1)
    ArrayIndexOutOfBoundsException (aset (long-array 1) 1 0)
    NegativeArraySizeException (long-array -1)
    ArrayStoreException (aset (into-array ["a"]) 0 1)
    ArithmeticException (aset (int-array 1) 0 3000000000)
    IllegalArgumentException (aset (double-array 1) 0 1)
    IllegalArgumentException (aset (make-array Integer/TYPE 2 2) 0 0 1)
    IllegalArgumentException (into-array [1 "a"])
    ClassCastException (ints (long-array 1))))

(deftest a-sequence-of-an-array-sees-later-changes
  (let [array (long-array 2), items (seq array)]
    (aset array 1 5)
    (is (= [0 5] items))))

(deftest arrays-sort-copy-and-search
  (let [xs (doto (long-array [5 1 3]) Arrays/sort)]
    (is (= "[1, 3, 5]" (Arrays/toString xs)))
    (is (= [1 -3] [(Arrays/binarySearch xs 3) (Arrays/binarySearch xs 4)]))
    (is (= [3 5 0] (vec (Arrays/copyOfRange xs 1 4))))
    (System/arraycopy xs 0 xs 1 2)
    (is (Arrays/equals xs (long-array [1 1 3])))))

(deftest a-list-changes-in-place
  (let [xs (doto (ArrayList. [3 1]) (.add 2) (.add 0 9) (.remove (int 1)) (.set 0 4))]
    (is (= [4 1 2] xs))
    (Collections/sort xs)
    (is (= ["[1, 2, 4]" "[1 2 4]"] [(str xs) (pr-str xs)]))
    (is (thrown? IndexOutOfBoundsException (.get xs 3)))))

(deftest hash-tables-keep-java-s-order
  (let [words ["queen" "rook" "pawn" "king" "bishop" "knight"]]
    (is (= "[queen, king, bishop, knight, rook, pawn]" (str (HashSet. words)))))
  (let [table (HashMap.)]
    (doseq [n (range 100 0 -7)] (.put table n (str n)))
    (.remove table 100)
    (is (= [65 2 37 72 9 44 79 16 51 86 23 58 93 30] (keys table)))
    (is (= ["93" nil :none] [(.get table 93) (get table 100) (get table 0 :none)]))))

(deftest system-has-clocks-and-properties
  (is (<= (System/nanoTime) (System/nanoTime)))
  (is (= (System/lineSeparator) (System/getProperty "line.separator")))
  (is (= "none" (System/getProperty "no.such.property" "none"))))

(deftest what-libraries-call-in-clojure-lang
  (is (= [1 2] (iterator-seq (clojure.lang.SeqIterator. (seq [1 2])))))
  (is (= [1] (clojure.lang.LazySeq. (fn [] [1]))))
  (is (= (hash [1]) (clojure.lang.Murmur3/hashOrdered [1])))
  (is (= (.hashCode {:a 1}) (clojure.lang.APersistentMap/mapHash {:a 1}))))

(deftest a-big-integer-comes-apart
  (is (= [3 1] (vec (.divideAndRemainder (biginteger 7) (biginteger 2)))))
  (is (= [0 -128] (vec (.toByteArray (biginteger 128))))))
