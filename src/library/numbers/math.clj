(ns clojure.math
  "Roots, powers, logarithms, rounding and trigonometry, on doubles and longs.")

(def ^:const PI
  "How many diameters go round a circle, as the nearest double."
  3.141592653589793)

(def ^:const E
  "The base of natural logarithms, as the nearest double."
  2.718281828459045)
