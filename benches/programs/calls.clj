;; Calls: Ackermann's function, closures, and functions of several arities.
(defn ackermann [m n]
  (cond
    (zero? m) (inc n)
    (zero? n) (recur (dec m) 1)
    :else (recur (dec m) (ackermann m (dec n)))))

(defn choose
  ([n] (choose n (quot n 2)))
  ([n k]
   (if (or (zero? k) (= k n))
     1
     (+ (choose (dec n) (dec k)) (choose (dec n) k)))))

(defn twice [f]
  (fn [x] (f (f x))))

(println (reduce + (for [_ (range 10)] (ackermann 3 7)))
         (choose 25)
         ((nth (iterate twice inc) 23) 0))
