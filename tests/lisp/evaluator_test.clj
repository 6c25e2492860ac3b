;; The evaluator's short cuts must be invisible: moving a local at its last use, updating in
;; place, and doing core functions in line.
(require '[clojure.test :refer [are deftest is]])

(defn message [f]
  (try (f) (catch Exception e (ex-message e))))

(deftest a-local-is-kept-for-whoever-reads-it-later
  (are [expected form] (= expected form)
    [[1 2] [1]] (let [v (vector 1)] [(conj v 2) v])
    [[1] [1]] (let [v (vector 1)] (loop [n 2, seen []] (if (zero? n) seen (recur (dec n) (conj seen v)))))
    [1] (let [v (vector 1)] (try (conj v 2) (throw (Exception.)) (catch Exception _ v)))
    [1] (let [v (vector 1), seen (atom nil)] (try (conj v 2) (finally (reset! seen v))) @seen)
    [[1 2] [1]] (let [v (vector 1), f (fn [] v)] [(conj v 2) (f)])
    [[1 2] [1]] (let [v (vector 1), w v] [(conj v 2) w])
    [[1 2] [1]] (let [v (vector 1), s (lazy-seq (cons (conj v 2) nil))] [(first s) v])
    8 (let [v (vector 7 8)] (nth v (dec (count (conj (pop v) 0)))))
    [2 1] (loop [a 1, b 2, n 1] (if (zero? n) [a b] (recur b a (dec n))))))

(deftest a-frame-may-be-large
  (let [names (map #(symbol (str "x" %)) (range 60))
        bindings (vec (mapcat (fn [name n] [name (list 'vector n)]) names (range)))]
    (is (= (range 60) ((eval (list 'fn [] (list 'let bindings (cons 'concat names)))))))))

(deftest redefinition-is-heeded-where-the-jvm-heeds-it
  (let [f (fn [n] [(inc n) (even? n) (if (not n) 1 2)])]
    (is (= [2 :mine 2] (with-redefs [inc dec, even? (constantly :mine)] (f 1))))
    (is (= [2 false 2] (f 1)))))

(deftest dividing-by-zero-depends-on-what-the-compiler-knows
  (is (= ##Inf (/ 1.0 0)))
  (is (= "Divide by zero" (message #((fn [a b] (/ a b)) 1.0 0))))
  (is (= "/ by zero" (message #(quot 5 0))))
  (is (= "Divide by zero" (message #((fn [a b] (quot a b)) 5 0)))))

(deftest an-offset-from-a-local-overflows-like-any-sum
  (is (= "long overflow" (message #((fn [n] (vector (inc n))) Long/MAX_VALUE))))
  (is (= [2.5 1/2] ((fn [x y] (vector (inc x) (- y 1))) 1.5 3/2))))

(defmacro sorted-locals []
  (into (sorted-map) (for [local (keys &env)] [(keyword local) local])))

(deftest a-sorted-map-from-a-macro-is-evaluated
  (is (= {:a 1} (select-keys (let [a 1] (sorted-locals)) [:a]))))

(deftest a-sequence-that-needs-its-own-next-item-sees-its-end
  (def sieve (remove (fn [n] (some #(zero? (mod n %)) sieve)) (iterate inc 2)))
  (is (= [2 3 5 7 11] (take 5 sieve))))
