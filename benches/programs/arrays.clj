;; Loops over arrays and doubles: a sieve and the Mandelbrot set.
(defn prime-count [limit]
  (let [composite (boolean-array limit)]
    (loop [n 2, found 0]
      (cond
        (= n limit) found
        (aget composite n) (recur (inc n) found)
        :else (do (loop [multiple (* n n)]
                    (when (< multiple limit)
                      (aset composite multiple true)
                      (recur (+ multiple n))))
                  (recur (inc n) (inc found)))))))

(defn escape-time [cx cy]
  (loop [x 0.0, y 0.0, turns 0]
    (if (or (= turns 100) (> (+ (* x x) (* y y)) 4.0))
      turns
      (recur (+ (- (* x x) (* y y)) cx) (+ (* 2.0 x y) cy) (inc turns)))))

(println (prime-count 3000000)
         (reduce + (for [x (range -300 100), y (range -200 200)]
                     (escape-time (/ x 200.0) (/ y 200.0)))))
