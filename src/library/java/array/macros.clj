;; Loops over arrays.

(defmacro amap
  "A copy of the array `a` in which each item is the value of `expr`. There,
  `idx` names the item's index, and `ret` the copy."
  [a idx ret expr]
  `(let [~ret (aclone ~a)]
     (dotimes [~idx (alength ~ret)]
       (aset ~ret ~idx ~expr))
     ~ret))

(defmacro areduce
  "Evaluates `expr` for each index `idx` of the array `a`, and returns the last
  value. There, `ret` names the value before, which is `init` at first."
  [a idx ret init expr]
  `(let [size# (alength ~a)]
     (loop [~idx 0, ~ret ~init]
       (if (>= ~idx size#) ~ret (recur (inc ~idx) ~expr)))))
