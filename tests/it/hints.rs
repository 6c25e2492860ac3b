//! The sentence, the place and the hint for each kind of slip. `errors` has whole messages.

use expect_test::{Expect, expect};

use crate::support::Folder;

/// Leaves out the quoted source and the calls.
fn check_hints(programs: &[&str], messages: Expect) {
    let is_wording = |line: &&str| {
        ["error: ", " --> ", "hint: ", "      "].iter().any(|start| line.starts_with(start))
    };
    let wording = |program: &&str| {
        let message = Folder::with(&[("a.clj", program)]).run(&["a.clj"]).failed();
        String::from_iter(message.lines().filter(is_wording).map(|line| format!("{line}\n")))
    };
    messages.assert_eq(&Vec::from_iter(programs.iter().map(wording)).join("\n"));
}

#[test]
fn a_missing_or_doubled_opener_is_found_by_trying_it() {
    let programs = [
        "(defn f x]\n  (* x 2))",
        "(defn f [x]\n  * x 2))\n(f 1)",
        "(for x (range 3)\n     y (range 3)]\n  [x y])",
        "(defn f [n]\n  ((if (pos? n)\n     1\n     2))",
        "(map #inc %) [1])",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_bracket_too_many_is_named_beside_the_error_that_it_causes() {
    let programs = [
        "(defn f [x]\n  (cond\n    (= x 1)) 2\n    :else 3))",
        "(loop [k 0 n 1]\n  (if (= k 2)\n    n\n    (recur (inc k)) (* 2 n))))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_string_may_lack_either_quote() {
    let programs = [
        "(defn f [x]\n  (println \"value: x)\n  (println \"other: x)\n  (inc x))\n(f 1)",
        "(println Hello\")",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_name_is_foreign_only_where_it_would_be_a_function() {
    let programs = [
        "(defn f [board-size] (inc size))",
        "(defn f [xs] (lenght xs))",
        "(defn f [xs] (frist sx))",
        "(defn f [xs] (size xs))",
        "(defn f [start] (range start end))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn an_unknown_name_is_explained_by_its_surroundings() {
    let programs = [
        "(println (map #(* 2 x) [1 2 3]))",
        "(let [x 5] [y 6] (+ x y))",
        "(def square (* x x))",
        "(defn f [{keys [file rank]}] (+ file rank))",
        "(println (\"abc\".length))",
        "(defn diag? [a b c d]\n  (= (math/abs (- a c)) (abs (- b d))))",
        "(println (ArrayList.))",
        "(defn f [x] (unless x 1))\n(defmacro unless [t b] `(if ~t nil ~b))",
        "(defn f [xs]\n  (let [total (+ total 1)] total))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_miswritten_require_is_written_out() {
    let programs = [
        "(ns queens\n  (require [clojure.string :as str]))\n(println (str/join [1]))",
        "(ns my.queens\n  (:require '[clojure.string :as str]))\n(println (str/join [1]))",
        "(ns my.queens\n  (:require clojure.string :as str))",
        "(ns my.queens\n  (:require [clojure.string as str]))",
        "(import clojure.string)",
        "(require '(clojure.string :as s))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_wrong_arity_is_traced_to_its_cause() {
    let programs = [
        "(require '[clojure.test :refer :all])\n(deftest a (is = 1 1))",
        "(defn f [[a b]] (+ a b))\n(f 1 2)",
        "(defn f [a &rest] rest)\n(println (f 1 2 3))",
        "(defn add [int x int y] (+ x y))\n(add 1 2)",
        "(defn fact [n]\n  (if (= n 0) 1 (* n (fact n - 1))))\n(fact 3)",
        "(println (reduce (fn [a b] (+ a b)) []))",
        "(println (sort > 3 1 2))",
        "(defn f [xs] (count xs - 1))\n(f [1])",
        "(defn f [xs] (some? odd? xs))\n(f [1])",
        "(first (map #(inc 1) [1]))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_call_of_data_is_rewritten_as_what_was_meant() {
    let programs = [
        "(defn fact [n]\n  (if (= n 0) 1 (* n (fact (n -1)))))\n(fact 3)",
        "(println (\"n = \" + 5))",
        "(println ('(1 2 3) 0))",
        "(def m {\"a\" 1})\n(println (\"a\" m))",
        "(defn add [x y] (+ x y))\n(add (1, 2))",
        "(throw (Exception \"bad\"))",
        "(defrecord P [x y])\n(P 1 2)",
        "(println (iterate 0 inc))",
        "(def xs [1 2 3])\n(println (xs 1 2))",
        "(defn f [x] (and ((> x 1) (< x 5))))\n(f 2)",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_name_before_a_parenthesis_is_found_in_any_form() {
    let programs = [
        "(defn f [x y] (if !(= x y) 1 2))",
        "(defn f [xs] (if empty?(xs) 0 1))",
        "(defn f [xs] (let [n count(xs)] n))",
        "(defn g [a b] a)\n(inc g([1] 2))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn swapped_arguments_are_followed_to_the_call() {
    let programs = [
        "(defn f [xs] (reduce (fn [x acc] (conj acc x)) [] xs))\n(f [2 1])",
        "(defn qextend [n sols] (for [s sols r (range n)] (conj s r)))\n\
             (println (qextend [[]] 4))",
        "(defn safe? [sol rank] (not-any? #(= % rank) sol))\n(println (safe? 3 [1 2]))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_nil_is_followed_through_calls_and_patterns() {
    let programs = [
        "(defn f [[a b]] (+ a b))\n(f [1])",
        "(defn f [{:keys [file rank]}] (+ file rank))\n(f [1 2])",
        "(defn total [xs]\n  (if (empty? xs) nil (+ (first xs) (total (rest xs)))))\n\
             (total [1])",
        "(defn g [a b] (- a b))\n(defn f [xs] (g (get xs 5) 1))\n(f [1])",
        "(defn f [xs] (reduce (fn [a x] (if (odd? x) (+ a x))) 0 xs))\n(f [2 1])",
        "(defn f [xs] (reduce + (map #(when (odd? %) %) xs)))\n(f [2 1])",
        "(defn -main [] (println (Integer/parseInt (first *command-line-args*))))\n(-main)",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_value_of_the_wrong_kind_gets_advice_that_fits() {
    let programs = [
        "(println (count (map inc)))",
        "(println (range [1 5]))",
        "(println (for [x (range 3) y (* x 2)] y))",
        "(def ones (cons 1 ones))\n(println (take 3 ones))",
        "(defn ints-from [n] (lazy-seq n (ints-from (inc n))))\n\
             (println (first (lazy-seq 5)))",
        "(def m {:a 1})\n(println (map inc m))",
        "(def m {:a 1})\n(println (keys [1 2]))",
        "(defn f [n]\n  (def x (* n 2)))\n(println (+ (f 1) 1))",
        "(println (even? [1 2]))",
        "(println (- 5 - 3))",
        "(println (long (Math/pow 16 16)))",
        "(defn f [x] (case x 1 \"one\" :else \"other\"))\n(f 3)",
        "(first (map inc 1 2 3))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_loop_that_goes_one_too_far_is_named() {
    let programs = [
        "(defn qextends? [partial-sol rank]\n  (every? (fn [i] (not= (partial-sol i) rank))\n          (range (inc (count partial-sol)))))\n\
             (println (qextends? [1 3] 5))",
        "(defn f [xs] (loop [i 0] (if (<= i (count xs)) (do (xs i) (recur (inc i))))))\n\
             (f [1 2])",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_miswritten_form_is_written_out() {
    let programs = [
        "(println (for [x (range 3)]))",
        "(println (for [x (range 3) :let y 2] y))",
        "(loop [i 0] (println i) (if (< i 3) (loop (inc i))))",
        "(defn \"adds\" add [x y] (+ x y))",
        "(defn sol count [n] n)",
        "(try (/ 1 0) (catch e (println e)))",
        "(defn f [{:keys file rank}] (+ file rank))",
        "(println (-> 5 (fn [x] (* x x))))",
        "(defn f [x] (cond ((= x 1) 2) :else 3))\n(f 1)",
        "(defn f [x] (cond (= x 1) 2 (:else 3)))",
        "(defn f [n] (let [a inc n\n                  b 2] a))",
        "(defn f {n} (* n n))",
        "(defn f\n  (println x)\n  (inc x))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn recur_is_explained_wherever_it_stands() {
    let programs = [
        "(loop [i 0 j 0] (if (< i 3) (recur [(inc i) j])))",
        "(defn f [n] (if (recur (dec n)) 1 2))",
        "(defn f [n] (let [r (recur (dec n))] (inc r)))",
        "(recur 1)",
        "(defn f ([n] (f n 1)) ([n a] (if (zero? n) a (recur (dec n)))))",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn a_slip_in_a_template_is_marked_there() {
    let programs = [
        "(defmacro sq [x] '(* x x))\n(sq 2)",
        "(defmacro sq [x] `(* ~@x ~@x))\n(sq 2)",
        "(defmacro m [x] `(prinln ~x))\n(m 1)",
    ];
    check_hints(&programs, expect![[""]]);
}

#[test]
fn an_endless_recursion_is_blamed_on_the_right_test() {
    let programs = [
        "(defn total [xs]\n  (if (nil? xs) 0 (+ (first xs) (total (rest xs)))))\n(total [1])",
        "(defn cons-stream [a b] (cons a (lazy-seq b)))\n\
             (defn ints-from [n] (cons-stream n (ints-from (inc n))))\n\
             (println (take 3 (ints-from 1)))",
        "(defn p [b e] (cond (zero? e) 1 :else (* b (p (dec b) e))))\n(p 2 2)",
        "(defn p [n] (for [s (p (dec n)) r (range 3) :when (and r s)] s))\n(println (p 2))",
        "(defn f [n] (letfn [(go [k] (+ 1 (go (dec k))))] (go n)))\n(f 1)",
    ];
    check_hints(&programs, expect![[""]]);
}
