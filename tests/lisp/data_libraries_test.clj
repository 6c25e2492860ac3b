(ns data-libraries-test
  (:require [clojure.data :refer [diff]]
            [clojure.set :as set]
            [clojure.test :refer [are deftest is]]
            [clojure.walk :as walk]
            [clojure.zip :as zip]))

(deftest set-algebra
  (are [expected actual] (= expected actual)
    #{1 2 3 9} (set/union #{1 2} #{2 3} #{9})
    #{1} (set/union #{1} nil)
    #{2} (set/intersection #{1 2} #{2 3} #{2 4 1})
    #{1} (set/difference #{1 2 3} #{2} #{3 4 5})
    #{1 3} (set/select odd? #{1 2 3})
    true (set/subset? #{nil} #{nil false})
    {:a 2, :b 1} (set/rename-keys {:a 1, :b 2} {:a :b, :b :a})))

(deftest relations
  (let [pupils #{{:id 1, :room :a} {:id 2, :room :b}}]
    (are [expected actual] (= expected actual)
      #{{:id 1} {:id 2}} (set/project pupils [:id])
      #{{:id 2, :room :b}} ((set/index pupils [:room]) {:room :b})
      #{{:id 1, :room :a, :floor 3}} (set/join pupils #{{:room :a, :floor 3}})
      #{{:id 2, :room :b, :n 2}} (set/join pupils #{{:n 2}} {:id :n}))))

(defrecord Square [file rank])

(deftest walking-keeps-kinds-and-metadata
  (let [bump #(walk/postwalk (fn [x] (cond-> x (number? x) inc)) %)]
    (is (= "{:a [2 (3 #{4})]}" (pr-str (bump {:a [1 '(2 #{3})]}))))
    (is (= (->Square 2 3) (bump (->Square 1 2))))
    (is (sorted? (bump (sorted-map 1 2))))
    (is (= {:k 1} (meta (bump (with-meta (list 1) {:k 1})))))
    (is (map-entry? (bump (first {1 2})))))
  (is (= {:a {:b 1}, 2 3} (walk/keywordize-keys {"a" {"b" 1}, 2 3})))
  (is (= '(if a (do (if b nil (do c)))) (walk/macroexpand-all '(when a (when-not b c))))))

(deftest zippers-edit-in-place
  (let [top (zip/vector-zip [1 [2 3] 4])
        two (-> top zip/down zip/right zip/down)]
    (are [expected loc] (= expected (zip/root loc))
      [1 [20 3] 4] (zip/edit two * 10)
      [1 [:l 2 :r 3] 4] (-> two (zip/insert-left :l) (zip/insert-right :r))
      [1 [3] 4] (zip/remove two)
      [1 [:a 2 3 :z] 4] (-> two zip/up (zip/insert-child :a) (zip/append-child :z)))
    (is (= [[1 [2 3] 4] 1 [2 3] 2 3 4] (map zip/node (take-while (complement zip/end?) (iterate zip/next top)))))
    (is (= 3 (-> top zip/down zip/rightmost zip/prev zip/node)))))

(deftest diffing
  (are [a b expected] (= expected (diff a b))
    1 1 [nil nil 1]
    [1] #{1} [[1] #{1} nil]
    [1 2 3] [1 5] [[nil 2 3] [nil 5] [1]]
    #{1 2} #{2} [#{1} nil #{2}]
    {:a nil, :b 1} {:a nil} [{:b 1} nil {:a nil}]))

(deftest diff-looks-into-arrays-and-asks-a-type-of-ones-own
  (is (= [[nil 2] [nil 3] [1]] (clojure.data/diff (int-array [1 2]) (int-array [1 3]))))
  (let [opaque #(reify
                  clojure.data/EqualityPartition (equality-partition [_] :opaque)
                  clojure.data/Diff (diff-similar [_ _] :asked))]
    (is (= :asked (clojure.data/diff (opaque) (opaque))))))
