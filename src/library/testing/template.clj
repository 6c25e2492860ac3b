(ns clojure.template
  "Fills in the blanks of a form, for macros that repeat one."
  (:require [clojure.walk :as walk]))

(defn apply-template
  "The form `expr`, with each symbol of `argv` replaced by its partner in `values`.

  (clojure.template/apply-template '[x] '(* x x) [3]) => (* 3 3)"
  [argv expr values]
  (assert (vector? argv))
  (assert (every? symbol? argv))
  (walk/postwalk-replace (zipmap argv values) expr))

(defmacro do-template
  "Runs `expr` once for each row of `values`, with the symbols of `argv` replaced
  by the row's forms."
  [argv expr & values]
  `(do ~@(when (seq argv)
           (map #(apply-template argv expr %) (partition (count argv) values)))))
