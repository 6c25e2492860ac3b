(ns polymorphism-test
  (:require [clojure.test :refer [are deftest is]]))

;; Multimethods and hierarchies

(def pieces (atom (make-hierarchy)))
(defmulti reach identity :hierarchy pieces)
(defmethod reach :slider [_] 7)
(defmethod reach :leaper [_] 2)
(defmethod reach :default [_] 1)

(deftest dispatch-follows-changes-to-methods-and-hierarchy
  (is (= 1 (reach :amazon)))
  (swap! pieces derive :amazon :slider)
  (is (= 7 (reach :amazon)))
  (swap! pieces derive :amazon :leaper)
  (is (thrown-with-msg? IllegalArgumentException #"Multiple methods" (reach :amazon)))
  (prefer-method reach :leaper :slider)
  (is (= 2 (reach :amazon)))
  (is (thrown? IllegalStateException (prefer-method reach :slider :leaper)))
  (remove-method reach :leaper)
  (is (= 7 (reach :amazon)))
  (remove-all-methods reach)
  (is (thrown-with-msg? IllegalArgumentException #"dispatch value: null" (reach nil))))

(deftest a-hierarchy-is-transitive
  (let [h (-> (make-hierarchy) (derive :rook :slider) (derive :slider :piece) (derive Number :piece))]
    (are [actual expected] (= expected actual)
      (ancestors h :rook) #{:slider :piece}
      (descendants h :piece) #{:rook :slider Number}
      (isa? h [:rook Long] [:piece :piece]) true
      (isa? h [:rook] [:piece :piece]) false
      (ancestors (underive h :slider :piece) :rook) #{:slider})
    (is (thrown-with-msg? Exception #"Cyclic derivation" (derive h :piece :rook)))))

;; Protocols and records

(defprotocol Shape
  (area [shape] "Its area.")
  (scale [shape k] [shape kx ky]))

(defrecord Rect [w h]
  Shape
  (area [_] (* w h))
  (scale [_ w] (Rect. w h))
  Object
  (toString [_] (str w "x" h)))

(defrecord Rule [f]
  clojure.lang.IFn
  (invoke [_ x] (f x))
  Comparable
  (compareTo [_ other] (compare (f 1) (other 1))))

(deftest a-method-sees-fields-unless-a-parameter-hides-them
  (is (= [6 (->Rect 5 3) "2x3"] ((juxt area #(scale % 5) str) (->Rect 2 3)))))

(deftest a-method-that-is-left-out-is-abstract
  (is (thrown? AbstractMethodError (scale (->Rect 1 1) 2 3)))
  (is (thrown? clojure.lang.ArityException (apply area [(->Rect 1 1) 2]))))

(deftest a-record-may-be-called-and-compared
  (is (= [0 2] (map #(% 1) (sort [(->Rule inc) (->Rule dec)])))))

(deftest a-record-has-several-constructors
  (are [record printed] (= (str "#polymorphism_test.Rect" printed) (pr-str record))
    (map->Rect {:h 1 :z 2}) "{:w nil, :h 1, :z 2}"
    (Rect. 1 2 nil {:z 3}) "{:w 1, :h 2, :z 3}"
    (apply Rect/new [1 2]) "{:w 1, :h 2}"
    (read-string "#polymorphism_test.Rect{:w 1 :h 2}") "{:w 1, :h 2}"
    (read-string "#polymorphism_test.Rect[1 2]") "{:w 1, :h 2}")
  (is (= '[w h] (Rect/getBasis))))

(deftest the-nearest-extension-wins-and-may-come-late
  (extend-protocol Shape Object (area [_] :object), Number (area [_] :number), nil (area [_] nil))
  (is (= [:number :object nil] (map area [1 "s" nil])))
  (extend-type Long Shape (area [_] :long))
  (is (= [:long :number] (map area [1 1.0])))
  (is (= [true false] [(extends? Shape Long) (extends? Shape Double)]))
  (is (thrown? IllegalArgumentException (extend-type Rect Shape (area [_] 0)))))

(defprotocol Labelled
  :extend-via-metadata true
  (label [x]))

(deftest metadata-may-hold-an-implementation
  (is (= 2 (label (with-meta [1 2] {`label count}))))
  (is (thrown-with-msg? IllegalArgumentException #"No implementation" (label [1 2]))))

(deftest a-faulty-type-is-rejected
  (are [form] (thrown? Exception (binding [*ns* (the-ns 'polymorphism-test)] (eval 'form)))
    (defrecord A [x] Shape (perimeter [_] 1))
    (defrecord A [x] Shape (area [_ extra] 1))
    (defrecord A [x] Shape (area [] 1))
    (defrecord A [x] String)
    (defrecord A [^:volatile-mutable x])
    (deftype A [x] Shape (area [_] (set! x 1)))
    (defprotocol B (f []))))

;; deftype, reify and definterface

(definterface Summing (addUp [n]))

(deftype Tally [^:unsynchronized-mutable total]
  Summing
  (addUp [_ n] (if (zero? n) total (do (set! total (+ total n)) (recur (dec n))))))

(deftest a-method-may-recur-and-set-a-field
  (let [tally (Tally. 0)]
    (is (= [6 9] [(.addUp tally 3) (.addUp tally 2)]))))

(deftype Countdown [n]
  clojure.lang.ISeq
  (seq [this] this)
  (first [_] n)
  (next [_] (when (> n 1) (Countdown. (dec n))))
  (more [this] (or (.next this) ())))

(deftest a-type-may-be-its-own-sequence
  (is (= [3 2 1] (into [] (map identity (Countdown. 3))))))

(deftest each-reified-object-has-its-own-locals
  (let [square (fn [side] (reify Shape (area [_] (* side side))))]
    (is (= [1 4 9] (map (comp area square) [1 2 3])))
    (is (= [{:m 1} 4] ((juxt meta area) (with-meta (square 2) {:m 1}))))))

(deftest a-reified-object-takes-part-in-core-functions
  (are [actual expected] (= expected actual)
    (sort (reify java.util.Comparator (compare [_ a b] (- b a))) [1 3 2]) [3 2 1]
    (into [] (reify clojure.lang.IReduceInit (reduce [_ f init] (f init 1)))) [1]
    (seq (reify Iterable (iterator [_] (.iterator [1 2])))) [1 2]
    (nth (reify clojure.lang.Indexed (nth [_ i] (* i i))) 3) 9
    (reduce + 1 (reify clojure.core.protocols/CollReduce (coll-reduce [_ f init] (f init 2)))) 3))

(deftest a-collection-of-ones-own-prints-as-its-kind-does
  (is (= "[{:b 1, :a 2} #{2 1}]"
         (pr-str [(reify clojure.lang.IPersistentMap (seq [_] (seq (array-map :b 1 :a 2))))
                  (reify clojure.lang.IPersistentSet (seq [_] (seq [2 1])))]))))
