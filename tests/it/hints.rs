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
    check_hints(
        &programs,
        expect![[r#"
        error: the parameters of `defn` have a closing `]`, but no opening `[`
         --> a.clj:1:9
        hint: add it: the parameters go in square brackets.

        error: `*` has no opening `(`, which leaves one closing `)` too many
         --> a.clj:2:3
        hint: a call starts with a parenthesis: (* …).

        error: the bindings of `for` have a closing `]`, but no opening `[`
         --> a.clj:1:6
        hint: add it: the bindings go in square brackets.

        error: `(defn f` has no closing `)`
         --> a.clj:1:1
        hint: add the missing `)`, most likely at a.clj:4:9.
              Or the `((` at a.clj:2:3 has one `(` too many.

        error: `inc` has no opening `(`, which leaves one closing `)` too many
         --> a.clj:1:7
        hint: a call starts with a parenthesis: (inc …).
    "#]],
    );
}

#[test]
fn a_bracket_too_many_is_named_beside_the_error_that_it_causes() {
    let programs = [
        "(defn f [x]\n  (cond\n    (= x 1)) 2\n    :else 3))",
        "(loop [k 0 n 1]\n  (if (= k 2)\n    n\n    (recur (inc k)) (* 2 n))))",
    ];
    check_hints(
        &programs,
        expect![[r#"
        error: there is one closing `)` too many
         --> a.clj:3:12
        hint: the indentation says that the form goes on below line 3, so that line most likely has an
              extra closing bracket, or lacks an opening one.

        error: `if` takes a test and at most two branches, but has 4 forms
         --> a.clj:4:21
        hint: to do several things in one branch, wrap them in (do …). For more than two cases, use
              cond.
              There is also one closing `)` too many, which shows at a.clj:4:30. Mend that first: it
              may be the cause.
    "#]],
    );
}

#[test]
fn a_string_may_lack_either_quote() {
    let programs = [
        "(defn f [x]\n  (println \"value: x)\n  (println \"other: x)\n  (inc x))\n(f 1)",
        "(println Hello\")",
    ];
    check_hints(
        &programs,
        expect![[r#"
            error: this string has no closing double quote
             --> a.clj:2:12
            hint: add a " where the text ends. A double quote inside a string is written \".

            error: this string has no opening double quote
             --> a.clj:1:15
            hint: add a " where the text starts.
        "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
            error: `size` is not defined
             --> a.clj:1:27
            hint: did you mean `board-size`?

            error: `lenght` is not defined
             --> a.clj:1:15
            hint: in Clojure, use count.

            error: `frist` is not defined
             --> a.clj:1:15
            hint: did you mean `first`?

            error: `size` is not defined
             --> a.clj:1:15
            hint: in Clojure, use count.

            error: `end` is not defined
             --> a.clj:1:30
            hint: make it a parameter of `f`, or give it a value with let or def. Known here: `start`.
        "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
        error: `x` is not defined
         --> a.clj:1:21
        hint: inside #(…) the argument is called %. To name it, write (fn [x] …).

        error: `y` is not defined
         --> a.clj:1:13
        hint: all the names go in one vector: [x 5 y 6].

        error: `x` is not defined
         --> a.clj:1:16
        hint: give it a value first, with (def x …). If `square` is a function of it, write
              (defn square [x] …).

        error: `keys` needs a colon here
         --> a.clj:1:11
        hint: write {:keys [file rank]}.

        error: `.length` is not defined
         --> a.clj:1:16
        hint: a method comes first, like a function: (.length "abc").

        error: there is no namespace or alias `math` here, for `math/abs`
         --> a.clj:2:7
        hint: write plain `abs`, with no namespace.

        error: there is no class `ArrayList`
         --> a.clj:1:10
        hint: write java.util.ArrayList, or put (import java.util.ArrayList) first.

        error: `unless` is not defined
         --> a.clj:1:14
        hint: `unless` is defined further down, on line 2, and Clojure reads a file from the top. Move
              that definition above this code.

        error: `total` is not defined
         --> a.clj:2:18
        hint: `total` is not known inside its own value. To update a value step by step, use loop and
              recur.
    "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
        error: inside `ns`, `require` needs a colon
         --> a.clj:2:4
        hint: write (:require [clojure.string :as str]).

        error: inside `ns`, a namespace takes no quote
         --> a.clj:2:13
        hint: leave it out: (:require [clojure.string :as str]).

        error: a namespace and its `:as` go together in square brackets
         --> a.clj:2:28
        hint: write (:require [clojure.string :as str]).

        error: `as` needs a colon here
         --> a.clj:2:29
        hint: write :as.

        error: `import` is for Java's classes, and clojure.string is a namespace
         --> a.clj:1:9
        hint: write (require 'clojure.string).

        error: a namespace and its options go in square brackets
         --> a.clj:1:11
        hint: write [clojure.string :as s].
    "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
            error: `is` takes 1 or 2 arguments, but was given 3
             --> a.clj:2:12
            hint: call it as (is form) or (is form msg).
                  The inner call needs parentheses of its own: (is (= …)).

            error: `f` takes 1 argument, but was given 2
             --> a.clj:2:1
            hint: call it as (f [a b]).
                  For 2 separate arguments, define it with [a b], in one pair of brackets.

            error: `f` takes 2 arguments, but was given 3
             --> a.clj:2:10
            hint: call it as (f a &rest).
                  To take any number of arguments, leave a space after the &: [… & rest].

            error: `add` takes 4 arguments, but was given 2
             --> a.clj:2:1
            hint: call it as (add int x int y).
                  Parameters have no types, so each word in the vector is one more.

            error: `fact` takes 1 argument, but was given 3
             --> a.clj:2:22
            hint: call it as (fact n).
                  An operator comes first, in parentheses of its own: (- n 1).

            error: this function takes 2 arguments, but `reduce` calls it with none
             --> a.clj:1:10
            hint: the collection is empty, so there is no first item to start from. Give a start:
                  (reduce f start items).

            error: `sort` takes 1 or 2 arguments, but was given 4
             --> a.clj:1:10
            hint: call it as (sort coll) or (sort comp coll).
                  `sort` takes these values as one collection, such as a vector. Write (sort > [3 1 2]).

            error: `count` takes 1 argument, but was given 3
             --> a.clj:1:14
            hint: call it as (count coll).
                  An operator comes first, in parentheses of its own: (- (count xs) 1).

            error: `some?` takes 1 argument, but was given 2
             --> a.clj:1:14
            hint: call it as (some? x).
                  To ask whether any item passes a test, write (some odd? xs).

            error: this function takes no arguments, but `map` calls it with 1
             --> a.clj:1:8
            hint: map passes one item at a time, so the #(…) must use %, and no %2. To ignore the item,
                  write (fn [_] …).
        "#]],
    );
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
        "(println (take 2 (iterate 0 inc)))",
        "(def xs [[1] [2 3 4]])\n(println (xs 1 2))",
        "(defn f [x] (and ((> x 1) (< x 5))))\n(f 2)",
    ];
    check_hints(
        &programs,
        expect![[r#"
            error: `n` is the number 3, so it cannot be called as a function
             --> a.clj:2:28
            hint: the operator comes first in Clojure: (- n 1).

            error: the string "n = " cannot be called as a function
             --> a.clj:1:10
            hint: to join text, put str first: (str "n = " 5).

            error: the list (1 2 3) cannot be called as a function
             --> a.clj:1:10
            hint: to take an item by its index, write (nth '(1 2 3) 0).

            error: the string "a" cannot be called as a function
             --> a.clj:2:10
            hint: only a keyword looks itself up in a map. Write (get m "a").

            error: the number 1 cannot be called as a function
             --> a.clj:2:6
            hint: the arguments need no parentheses of their own: (add 1 2).

            error: `Exception` is a class, so it cannot be called as a function
             --> a.clj:1:8
            hint: to make one, put a dot after the name: (Exception. "bad").

            error: `P` is a class, so it cannot be called as a function
             --> a.clj:2:1
            hint: to make one, write (->P 1 2).

            error: `iterate` needs a function, but was given the number 0
             --> a.clj:1:18
            hint: the arguments look swapped: the function comes first, as in (iterate inc 0).

            error: the vector [[1] [2 3 4]] is called as a function, with 2 arguments
             --> a.clj:2:10
            hint: a vector takes one index. To reach inside nested ones, write (get-in xs [1 2]).

            error: (> x 1) gives the boolean true, which cannot be called as a function
             --> a.clj:1:18
            hint: the arguments need no parentheses of their own: (and (> x 1) (< x 5)).
        "#]],
    );
}

#[test]
fn a_name_before_a_parenthesis_is_found_in_any_form() {
    let programs = [
        "(defn f [x y] (if !(= x y) 1 2))",
        "(defn f [xs] (if empty?(xs) 0 1))",
        "(defn f [xs] (let [n count(xs)] n))",
        "(defn g [a b] a)\n(inc g([1] 2))",
        "(defn g [a b] a)\n(println g([1] 2))",
    ];
    check_hints(
        &programs,
        expect![[r#"
            error: `if` takes a test and at most two branches, but has 4 forms
             --> a.clj:1:19
            hint: Clojure writes not, inside parentheses: (not (= x y)).

            error: `if` takes a test and at most two branches, but has 4 forms
             --> a.clj:1:18
            hint: the function's name goes inside the parentheses: (empty? xs).

            error: the bindings of `let` come in pairs, so a name belongs here, not (xs)
             --> a.clj:1:27
            hint: the function's name goes inside the parentheses: (count xs).

            error: `inc` takes 1 argument, but was given 2
             --> a.clj:2:1
            hint: call it as (inc x).
                  Note that the function's name goes inside the parentheses: (g [1] 2).

            error: there is no index 2 in [1], which has 1 item
             --> a.clj:2:11
            hint: the function's name goes inside the parentheses: (g [1] 2).
        "#]],
    );
}

#[test]
fn swapped_arguments_are_followed_to_the_call() {
    let programs = [
        "(defn f [xs] (reduce (fn [x acc] (conj acc x)) [] xs))\n(f [2 1])",
        "(defn qextend [n sols] (for [s sols r (range n)] (conj s r)))\n\
             (println (qextend [[]] 4))",
        "(defn safe? [sol rank] (not-any? #(= % rank) sol))\n(println (safe? 3 [1 2]))",
    ];
    check_hints(
        &programs,
        expect![[r#"
            error: `conj` needs a collection, but was given the number 2
             --> a.clj:1:34
            hint: the parameters look swapped: reduce passes the result so far first, and then the item,
                  so write [acc x].

            error: `for` needs a collection to go through, but was given the number 4
             --> a.clj:1:24
            hint: the arguments of (qextend [[]] 4), on line 2, look swapped: its parameters are [n sols],
                  so `sols` gets 4. Exchange that with [[]].

            error: `not-any?` needs a collection, but was given the number 3
             --> a.clj:1:24
            hint: the arguments of (safe? 3 [1 2]), on line 2, look swapped: its parameters are
                  [sol rank], so `sol` gets 3. Exchange that with [1 2].
        "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
            error: `+` needs a number, but was given nil
             --> a.clj:1:17
            hint: a name in [a b] is nil when the value has too few items.

            error: `+` needs a number, but was given nil
             --> a.clj:1:31
            hint: a name in {:keys [file rank]} is nil when the value is not a map, or lacks that key.

            error: `+` needs a number, but was given nil
             --> a.clj:2:23
            hint: on line 2, a branch of this if is nil.

            error: `-` needs a number, but was given nil
             --> a.clj:1:15
            hint: on line 2, (get xs 5) gave nil, since the vector [1] has nothing at index 5. Indexes
                  start at 0.

            error: `+` needs a number, but was given nil
             --> a.clj:1:45
            hint: on line 1, the test (odd? x) failed, and this if has no else branch, so it gives nil.

            error: `+` needs a number, but was given nil
             --> a.clj:1:14
            hint: the test (odd? %) failed, and this when has no else branch, so it gives nil. To leave
                  items out, use filter or keep.

            error: `Integer/parseInt` needs a string, but was given nil
             --> a.clj:1:25
            hint: on line 1, *command-line-args* is nil, since the program was given no arguments.
        "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
            error: `count` does not work on a function
             --> a.clj:1:10
            hint: (map inc) lacks an argument: `map` needs two.

            error: `range` needs a number, but was given the vector [1 5]
             --> a.clj:1:10
            hint: `range` takes separate arguments, and [1 5] is one collection. Write (range 1 5).

            error: `for` needs a collection to go through, but was given the number 0
             --> a.clj:1:10
            hint: each name here goes through a collection. To name one value, write :let [y (* x 2)].

            error: `cons` needs a collection, but was given a name that has no value
             --> a.clj:1:11
            hint: a def cannot use its own value at once. For a sequence made from itself, wrap that part
                  in (lazy-seq …).

            error: the body of `lazy-seq` must give a sequence or nil, not the number 5
             --> a.clj:2:17
            hint: put the item in front of the rest: (lazy-seq (cons item more)).

            error: `inc` needs a number, but was given the vector [:a 1]
             --> a.clj:2:10
            hint: each item of a map is a [key value] pair. For the values, use (vals m).

            error: `keys` needs a map, but was given a collection that holds the number 1
             --> a.clj:2:10
            hint: the items of a vector or a set need no such step.

            error: `+` needs a number, but was given a var
             --> a.clj:3:10
            hint: def gives a var, not the value. Inside a function, name values with let.

            error: only an integer is even or odd, and [1 2] is not one
             --> a.clj:1:10
            hint: to test each item, use filter or every?.

            error: `-` needs a number, but was given the function `-`
             --> a.clj:1:10
            hint: an operator comes first, and only once: (- 5 3).

            error: 1.8446744073709552E19 does not fit in a long
             --> a.clj:1:10
            hint: bigint has no limit. Math/pow gives a rounded double, so for an exact power use
                  (reduce *' (repeat exponent base)).

            error: no clause matches 3
             --> a.clj:1:13
            hint: here the default is one last form on its own. Leave out the :else, which is for cond.

            error: `map` needs a collection, but was given the number 1
             --> a.clj:1:8
            hint: `map` takes these values as one collection, such as a vector. Write (map inc [1 2 3]).
        "#]],
    );
}

#[test]
fn a_loop_that_goes_one_too_far_is_named() {
    let programs = [
        "(defn qextends? [partial-sol rank]\n  (every? (fn [i] (not= (partial-sol i) rank))\n          (range (inc (count partial-sol)))))\n\
             (println (qextends? [1 3] 5))",
        "(defn f [xs] (loop [i 0] (if (<= i (count xs)) (do (xs i) (recur (inc i))))))\n\
             (f [1 2])",
    ];
    check_hints(
        &programs,
        expect![[r#"
        error: there is no index 2 in [1 3], which has 2 items
         --> a.clj:2:25
        hint: indexes start at 0, so the last one is 1.
              (range (inc (count partial-sol))), on line 3, goes one step too far.
              (range (count partial-sol)) gives every index.

        error: there is no index 2 in [1 2], which has 2 items
         --> a.clj:1:52
        hint: indexes start at 0, so the last one is 1.
              (<= i (count xs)), on line 1, goes one step too far. Use <.
    "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
        error: this `for` has no body
         --> a.clj:1:10
        hint: after the `]`, write the value to collect, as in (for [x items] (* x x)).

        error: `:let` needs a vector of names and values, in square brackets
         --> a.clj:1:33
        hint: write :let [y …].

        error: `loop` needs a vector of names and values, in square brackets
         --> a.clj:1:43
        hint: to go round again, write (recur (inc i)).

        error: `defn` needs a name first, but here is "adds"
         --> a.clj:1:7
        hint: the description goes after the name: (defn add "…" …).

        error: `defn` takes one name, and then a vector of parameters
         --> a.clj:1:11
        hint: a name has no spaces. Join its words with a hyphen: sol-count.

        error: `catch` needs a class of exception, then a name for it
         --> a.clj:1:14
        hint: write (try … (catch Exception e …)).

        error: the names after `:keys` go in a vector
         --> a.clj:1:10
        hint: write {:keys [file rank]}.

        error: -> puts its value inside this function, and does not call it
         --> a.clj:1:16
        hint: wrap the function in one more pair of parentheses: ((fn [x] (* x x))).

        error: the clauses of `cond` have no brackets of their own
         --> a.clj:1:19
        hint: remove the brackets around each pair: (cond (= x 1) 2 … :else …).

        error: the clauses of `cond` have no brackets of their own
         --> a.clj:1:29
        hint: write :else 3, with no brackets around the two.

        error: the bindings of `let` come in pairs, so a name belongs here, not 2
         --> a.clj:2:21
        hint: a value is one form, so a call needs parentheses: (inc …).

        error: parameters go in a vector, in square brackets
         --> a.clj:1:9
        hint: write [n] instead of {n}.

        error: `defn f` needs a vector of parameters, in square brackets
         --> a.clj:1:1
        hint: put the vector before the body, as in (defn f [n] …), or [] for no parameters. To name a
              value that is not a function, use def.
    "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
        error: `recur` is given 1 value, but its `loop` needs 2
         --> a.clj:1:29
        hint: the values need no brackets: (recur (inc i) j).

        error: `recur` must be the last thing that its loop or function does (tail position)
         --> a.clj:1:17
        hint: `if` is still waiting for its result. Call `f` by its name instead, or carry the result
              so far in an extra parameter.

        error: `recur` must be the last thing that its loop or function does (tail position)
         --> a.clj:1:21
        hint: `let` is still waiting for its result. Call `f` by its name instead, or carry the result
              so far in an extra parameter.

        error: this `recur` has no loop or function around it
         --> a.clj:1:1
        hint: recur goes back to the start of the (loop […] …) or function around it. Check that no
              `)` closes that early.

        error: `recur` is given 1 value, but its function needs 2
         --> a.clj:1:46
        hint: give a new value for each name, also those that stay the same: (recur n a).
    "#]],
    );
}

#[test]
fn a_slip_in_a_template_is_marked_there() {
    let programs = [
        "(defmacro sq [x] '(* x x))\n(sq 2)",
        "(defmacro sq [x] `(* ~@x ~@x))\n(sq 2)",
        "(defmacro m [x] `(prinln ~x))\n(m 1)",
    ];
    check_hints(
        &programs,
        expect![[r#"
        error: `x` is not defined
         --> a.clj:1:22
        hint: the quote keeps `x` as a bare name in the code that the macro makes. Start the template
              with a backquote (`), and write ~x.

        error: `~@` spreads the items of a collection, but was given the number 2
         --> a.clj:1:22
        hint: write ~x to put in one form.

        error: `prinln` is not defined
         --> a.clj:1:19
        hint: did you mean `println`?
    "#]],
    );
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
    check_hints(
        &programs,
        expect![[r#"
        error: `total` calls itself without end, or too deeply (stack overflow)
         --> a.clj:2:33
        hint: rest gives (), never nil, so the base case is not reached. Test with empty?.

        error: `ints-from` calls itself without end, or too deeply (stack overflow)
         --> a.clj:2:36
        hint: a function's arguments are worked out before it runs, so `cons-stream` must be a macro.

        error: `p` calls itself without end, or too deeply (stack overflow)
         --> a.clj:1:44
        hint: the base case tests `e`, but this call passes `e` on unchanged.

        error: `p` calls itself without end, or too deeply (stack overflow)
         --> a.clj:1:21
        hint: it has no base case. Add a test, with if or cond, that gives an answer without this
              call.

        error: `go` calls itself without end, or too deeply (stack overflow)
         --> a.clj:1:34
        hint: it has no base case. Add a test, with if or cond, that gives an answer without this
              call.
    "#]],
    );
}

#[test]
fn brackets_that_balance_may_still_close_the_wrong_form() {
    let programs = [
        "(defn f [xs]\n  (every? (fn [x]\n            (odd? x)\n          xs)))\n(f [1])",
        "(defn f [n]\n  (if (zero? n))\n    1\n    (* n (f (dec n))))",
    ];
    check_hints(
        &programs,
        expect![[r#"
        error: `every?` takes 2 arguments, but was given 1
         --> a.clj:2:3
        hint: call it as (every? pred coll).
              Going by the indentation, `(fn` should end on line 3, but its `)` comes later.

        error: `if` needs a test and at least one branch, but has 1 form
         --> a.clj:2:3
        hint: write (if test value-if-true value-if-false), and check that no `)` closes it early.
              Going by the indentation, `(if` should go on below line 2, but a `)` there closes it.
    "#]],
    );
}

#[test]
fn a_near_miss_is_not_taken_for_a_built_in_function() {
    let programs = [
        "(defn f [xs] (if (= (count xs) 0) 0 (+ (first xs) (f (next xs)) nill)))",
        "(defn f [x] (if x ture flase))",
        "(defn f [x] (if x True False))",
        "(defn f [n] (when (> n 0) (print n) (f n--)))",
        "(when (= 1 1) (println \"a\") else (println \"b\"))",
    ];
    check_hints(
        &programs,
        expect![[r#"
        error: `nill` is not defined
         --> a.clj:1:65
        hint: did you mean `nil`?

        error: `ture` is not defined
         --> a.clj:1:19
        hint: did you mean `true`?

        error: `True` is not defined
         --> a.clj:1:19
        hint: Clojure writes true, in lower case.

        error: `n--` is not defined
         --> a.clj:1:40
        hint: without spaces, `n--` is one name. The operator comes first, on its own: (dec n).

        error: `else` is not defined
         --> a.clj:1:29
        hint: `when` has no other branch. Write (if test value-if-true value-if-false).
    "#]],
    );
}

#[test]
fn what_comes_with_pasted_code_is_named() {
    let programs = ["(ﬁrst [1])", "user=> (inc 1)", "```clojure\n(inc 1)\n```"];
    check_hints(
        &programs,
        expect![[r#"
        error: `ﬁrst` is not defined
         --> a.clj:1:2
        hint: `ﬁ` is one character (U+FB01), a ligature from a PDF. Type its letters one by one.

        error: `user=>` is not defined
         --> a.clj:1:1
        hint: that is the REPL's prompt. Leave it out, and the results below it too.

        error: the code ends after ```, which needs more after it
         --> a.clj:3:3
        hint: three backquotes mark code in Markdown. Remove those lines.
    "#]],
    );
}

#[test]
fn a_call_that_lacks_a_part_is_completed() {
    let programs = [
        "(defn f [n] (nth (iterate (qextend n) [[]]) n))\n(f 4)",
        "(defn f [xs] (cond (empty? xs) 0 :else (+ 1 (f rest xs))))\n(f [1])",
        "(def xs (map inc [1 2]))\n(println (inc (get xs 0)))",
    ];
    check_hints(
        &programs,
        expect![[r#"
            error: `qextend` takes 2 arguments, but was given 1
             --> a.clj:1:27
            hint: call it as (qextend n partial-sol-list).
                  To pass `iterate` a function, write #(qextend n %).

            error: `f` takes 1 argument, but was given 2
             --> a.clj:1:45
            hint: call it as (f xs).
                  The inner call needs parentheses of its own: (f (rest …)).

            error: `inc` needs a number, but was given nil
             --> a.clj:2:10
            hint: (get xs 0) gave nil, since get cannot look into a list or a sequence. Use nth.
        "#]],
    );
}
