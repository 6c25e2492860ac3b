(def ^:dynamic *math-context*
  "How decimal arithmetic rounds, or nil for exact results. `with-precision` binds it."
  nil)

(defmacro with-precision
  "Runs the body with each result of decimal arithmetic rounded to `precision` digits.
  The body may start with `:rounding` and one of UP, DOWN, CEILING, FLOOR, HALF_UP (the
  default), HALF_DOWN, HALF_EVEN and UNNECESSARY. Doubles are not affected.

  (with-precision 3 (/ 2M 3)) => 0.667M
  (with-precision 3 :rounding FLOOR (/ 2M 3)) => 0.666M"
  [precision & exprs]
  (let [named? (= :rounding (first exprs))
        rounding (if named? (str (second exprs)) "HALF_UP")]
    `(binding [*math-context* (falken.internal/math-context ~precision ~rounding)]
       ~@(if named? (nnext exprs) exprs))))
