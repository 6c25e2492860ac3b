(ns numeric-loops-test
  "Loops and recursions on numbers take a short cut, which must change no answer."
  (:require [clojure.test :refer [deftest is]]))

(defn factorial [n] (if (zero? n) 1 (* n (factorial (dec n)))))
(defn halve [x times] (if (zero? times) x (recur (/ x 2) (dec times))))
(defn divides? [d n] (zero? (mod n d)))
(def first-divisor 2)

(defn prime? [n]
  (loop [d first-divisor]
    (cond
      (> d (Math/sqrt n)) true
      (divides? d n) false
      :else (recur (inc d)))))

(defn root-of [n]
  (loop [i 0]
    (when (<= i n)
      (if (= n (* i i)) i (recur (inc i))))))

(deftest each-kind-of-number-gets-its-own-answer
  (is (= [120 120.0 120N 120] (map factorial [5 5.0 5N 5])))
  (is (= [2 2.0 1/2 2] [(halve 8 2) (halve 8.0 2) (halve 2 2) (halve 8 2)])))

(deftest an-overflow-is-an-error-and-leaves-the-function-sound
  (is (thrown? ArithmeticException (factorial 21)))
  (is (= 2432902008176640000 (factorial 20)))
  (is (thrown? ArithmeticException (loop [i (- Long/MAX_VALUE 3)] (if (neg? i) i (recur (inc i))))))
  (is (thrown? ArithmeticException (loop [i 3] (if (neg? (quot 6 i)) i (recur (dec i)))))))

(deftest a-var-that-changes-is-seen
  (is (= [true false] (map prime? [97 91])))
  (is (true? (with-redefs [divides? (fn [_ _] false)] (prime? 91))))
  (is (true? (with-redefs [first-divisor 8] (prime? 91))))
  (is (false? (with-redefs [mod (fn [_ _] 0)] (prime? 97))))
  (is (= [true false] (map prime? [97 91]))))

(deftest nil-and-booleans-come-out-as-they-are
  (is (= [3 nil 4] (map root-of [9 10 16])))
  (is (false? (loop [i 0 flag true] (if (< i 3) (recur (inc i) (not flag)) flag))))
  (is (= 3 (loop [i 0] (or (and (= i 3) i) (recur (inc i)))))))

(deftest recur-changes-all-at-once
  (is (= 55 (loop [a 0 b 1 n 10] (if (zero? n) a (recur b (+ a b) (dec n))))))
  (is (= 45.0 (loop [i 0 sum 0.0]
                (if (= i 10)
                  sum
                  (recur (inc i) (+ sum (loop [j 0] (if (< j i) (recur (inc j)) j)))))))))

(def signal 0)

(deftest a-loop-sees-what-another-thread-does
  (future (Thread/sleep 20) (alter-var-root #'signal inc))
  (is (= 1 (loop [i 0] (if (pos? signal) signal (recur (bit-and (inc i) 7)))))))

(defn ignore [_] 0)
(defn depth-of [n] (if (zero? n) 0 (inc (depth-of (dec n)))))

(deftest an-argument-overflows-even-if-it-is-not-used
  (is (thrown? ArithmeticException (loop [i Long/MAX_VALUE] (if (zero? i) i (recur (ignore (inc i))))))))

(deftest a-recursion-that-is-too-deep-overflows
  (is (= 3000 (depth-of 3000)))
  (is (thrown? StackOverflowError (depth-of 100000000))))

(defn random-term [random locals callees depth]
  (let [pick #(nth % (.nextInt random (count %)))
        term (fn [& more] (random-term random (into locals more) callees (dec depth)))
        test #(list (pick '[< = >=]) (term) (term))
        local (pick '[a b c d])]
    (case (pick (if (pos? depth) [:local :step :sum :if :let :loop :call :call :call] [:local :local :step :number]))
      :local (pick locals)
      :number (pick [-2 0 1 3])
      :step (list (pick '[+ -]) (pick locals) (pick [1 2 -1]))
      :sum (list (pick '[+ - * max]) (term) (term))
      :if (list 'if (test) (term) (term))
      :let (list 'let [local (term)] (term local))
      :loop (list 'loop ['turn 0 local (list 'long (term))]
                  (list 'short-cut (list 'if '(< turn 2) (list 'recur '(inc turn) (list 'long (term local))) local)))
      :call (if (seq callees) (list (pick callees) (term) (term)) (term)))))

(defn random-program [random]
  (let [term #(random-term random '[a b] % 2)]
    `[(defn ~'f ~'[a b] (~'short-cut (if (< ~'a 1) ~(term []) ~(term []))))
      (defn ~'g ~'[a b] (~'short-cut ~(term '[f])))
      (defn ~'h ~'[n a b]
        (~'short-cut (if (< ~'n 1) ~(term '[f g]) (+ (~'h (dec ~'n) ~(term '[f g]) ~'a) (~'h (- ~'n 2) ~'b ~(term '[g]))))))]))

(defn answers [program short-cut]
  (binding [*ns* (create-ns (gensym))]
    (refer-clojure)
    (eval `(defmacro ~'short-cut [~'body] ~short-cut))
    (let [h (last (mapv eval program))]
      (vec (for [[a b] [[0 1] [5 -3] [2 2] [Long/MAX_VALUE 1] [-1 (inc Long/MIN_VALUE)]]]
             (try (h 4 a b) (catch ArithmeticException _ :overflow)))))))

(deftest random-functions-give-the-same-without-the-short-cut
  (let [random (java.util.Random. 1)]
    (dotimes [_ 150]
      (let [program (random-program random)]
        (is (= (answers program '(list 'do '(str) body)) (answers program 'body)) (pr-str program))))))
