//! What a learner reads after a mistake. `UPDATE_EXPECT=1 cargo test` rewrites the snapshots.

use expect_test::{Expect, expect};

use crate::support::Folder;

fn error_of(program: &str) -> String {
    Folder::with(&[("board.clj", program)]).run(&["board.clj"]).failed()
}

fn check_error(program: &str, message: Expect) {
    message.assert_eq(&error_of(program));
}

#[test]
fn a_missing_bracket_is_found_by_indentation() {
    check_error(
        "(defn f [x]\n  (if (= x 0\n    1\n    (inc x)))\n(f 3)",
        expect![[r#"
        error: `(=` has no closing `)`
         --> board.clj:2:7
          |
        2 |   (if (= x 0
          |       ^    - `)` is probably missing after this
          |       |
          |       opened here
        hint: going by the indentation, `)` is missing at board.clj:2:13.
    "#]],
    );
}

#[test]
fn a_missing_square_bracket_is_found_by_indentation() {
    check_error(
        "(defn f [x]\n  (let [y (inc x)\n    (* y 2)))",
        expect![[r#"
        error: the `[` on line 2 has no closing `]`
         --> board.clj:2:8
          |
        2 |   (let [y (inc x)
          |        ^        - `]` is probably missing after this
          |        |
          |        opened here
        hint: going by the indentation, `]` is missing at board.clj:2:18.
    "#]],
    );
}

#[test]
fn an_extra_bracket_is_reported_before_the_name_it_cuts_off() {
    check_error(
        "(defn f [x])\n  (* x 2))",
        expect![[r#"
        error: there is one closing `)` too many
         --> board.clj:1:12
          |
        1 | (defn f [x])
          |            ^ this already closes `(defn f`
        2 |   (* x 2))
          |          - so this has nothing to close
          the bracket that is left over is at board.clj:2:10
        hint: the indentation says that the form goes on below line 1, so that line most likely has an
              extra closing bracket, or lacks an opening one.
    "#]],
    );
}

#[test]
fn a_bracket_of_the_wrong_shape_shows_its_opener() {
    check_error(
        "(let [a 1)\n  a)",
        expect![[r#"
        error: the `[` on line 1 needs a closing `]`, but here is a `)`
         --> board.clj:1:10
          |
        1 | (let [a 1)
          |      -   ^ expected `]`
          |      |
          |      opened here
        hint: write `]` here instead of `)`.
    "#]],
    );
}

#[test]
fn a_runaway_string_is_blamed_and_not_the_next_one() {
    check_error(
        "(println \"hello)\n(println \"world\")",
        expect![[r#"
        error: this string has no closing double quote
         --> board.clj:1:10
          |
        1 | (println "hello)
          |          ^ the string starts here
        2 | (println "world")
          |          - so it runs on to here
        hint: add a " where the text ends. A double quote inside a string is written \".
    "#]],
    );
}

#[test]
fn a_scheme_boolean_gets_its_translation() {
    check_error(
        "(= true #t)",
        expect![[r#"
        error: `#t` means nothing in Clojure
         --> board.clj:1:9
          |
        1 | (= true #t)
          |         ^^
        hint: Clojure writes true and false, not #t and #f.
    "#]],
    );
}

#[test]
fn a_map_marks_the_key_with_no_value() {
    check_error(
        "{:a 1 :b :c 3}",
        expect![[r#"
        error: this map has an odd number of forms, so one key has no value
         --> board.clj:1:7
          |
        1 | {:a 1 :b :c 3}
          |       ^^ no value follows this key
        hint: a map is pairs of a key and a value, as in {:file 1 :rank 3}. A set is written #{1 2 3}.
    "#]],
    );
}

#[test]
fn a_misspelt_local_gets_the_nearest_name() {
    check_error(
        "(defn f [board] (count baord))",
        expect![[r#"
        error: `baord` is not defined
         --> board.clj:1:24
          |
        1 | (defn f [board] (count baord))
          |                        ^^^^^
        hint: did you mean `board`?
    "#]],
    );
}

#[test]
fn a_function_defined_further_down_is_found() {
    check_error(
        "(defn f [] (g))\n(defn g [] 1)",
        expect![[r#"
        error: `g` is not defined
         --> board.clj:1:13
          |
        1 | (defn f [] (g))
          |             ^
        hint: `g` is defined further down, on line 2, and Clojure reads a file from the top. Move that
              definition above this code, or put (declare g) first.
    "#]],
    );
}

#[test]
fn a_local_used_outside_its_let_is_found() {
    check_error(
        "(defn f []\n  (let [y 2])\n  y)",
        expect![[r#"
        error: `y` is not defined
         --> board.clj:3:3
          |
        3 |   y)
          |   ^
        hint: `y` is known only inside the `let` that starts on line 2, and this is outside it. Check
              where its closing parenthesis is, or pass the value on as an argument.
    "#]],
    );
}

#[test]
fn a_missing_require_is_spelt_out() {
    check_error(
        "(union #{1} #{2})",
        expect![[r#"
        error: `union` is not defined
         --> board.clj:1:2
          |
        1 | (union #{1} #{2})
          |  ^^^^^
        hint: it is in clojure.set. Put (require '[clojure.set :as set]) at the top of the file, and
              write set/union.
    "#]],
    );
}

#[test]
fn a_name_from_another_language_gets_its_translation() {
    check_error(
        "(!= 1 2)",
        expect![[r#"
        error: `!=` is not defined
         --> board.clj:1:2
          |
        1 | (!= 1 2)
          |  ^^
        hint: in Clojure, use not=, as in (not= a b).
    "#]],
    );
}

#[test]
fn else_needs_its_colon() {
    check_error(
        "(cond false 1 else 2)",
        expect![[r#"
        error: `else` is not defined
         --> board.clj:1:15
          |
        1 | (cond false 1 else 2)
          |               ^^^^
        hint: the last clause of a cond starts with the keyword :else, with a colon.
    "#]],
    );
}

#[test]
fn an_operator_without_spaces_is_one_name() {
    check_error(
        "(defn f [n] n-1)",
        expect![[r#"
        error: `n-1` is not defined
         --> board.clj:1:13
          |
        1 | (defn f [n] n-1)
          |             ^^^
        hint: without spaces, `n-1` is one name. The operator comes first, on its own: (- n 1).
    "#]],
    );
}

#[test]
fn a_missing_unquote_is_marked_in_the_template() {
    check_error(
        "(defmacro twice [form] `(do form form))\n(twice 1)",
        expect![[r#"
        error: inside a syntax-quote, `form` stands for the global `user/form`
         --> board.clj:1:29
          |
        1 | (defmacro twice [form] `(do form form))
          |                             ^^^^
        2 | (twice 1)
          | --------- the macro is used here
          in the macro twice, used at board.clj:2:1
        hint: write ~form to put in the form that the macro was given.
    "#]],
    );
}

#[test]
fn an_unquote_of_the_body_should_splice() {
    check_error(
        "(defmacro run [& body] `(do ~body))\n(run 1 2)",
        expect![[r#"
        error: the code that the macro `run` made calls the number 1, which is not a function
         --> board.clj:2:1
          |
        1 | (defmacro run [& body] `(do ~body))
          |                             ----- this puts in one list, which is a call
        2 | (run 1 2)
          | ^^^^^^^^^
        hint: write ~@body to put the forms in one by one.
    "#]],
    );
}

#[test]
fn parameters_go_in_square_brackets() {
    check_error(
        "(defn f (x) x)",
        expect![[r#"
        error: `defn f` needs a vector of parameters, in square brackets
         --> board.clj:1:9
          |
        1 | (defn f (x) x)
          |         ^^^
        hint: write [x] instead of (x).
    "#]],
    );
}

#[test]
fn bindings_are_not_written_as_in_scheme() {
    check_error(
        "(let ((x 1) (y 2)) x)",
        expect![[r#"
        error: `let` needs a vector of names and values, in square brackets
         --> board.clj:1:6
          |
        1 | (let ((x 1) (y 2)) x)
          |      ^^^^^^^^^^^^^
        hint: write (let [x 1 y 2] …).
    "#]],
    );
}

#[test]
fn a_destructured_call_is_not_taken_for_scheme() {
    check_error(
        "(let [{a :a} (first [])] (missing a))",
        expect![[r#"
        error: `missing` is not defined
         --> board.clj:1:27
          |
        1 | (let [{a :a} (first [])] (missing a))
          |                           ^^^^^^^
        hint: define it first, with (defn missing […] …), or load the file that does.
    "#]],
    );
}

#[test]
fn an_if_with_three_branches_needs_do() {
    check_error(
        "(if true (println 1) 2 3)",
        expect![[r#"
        error: `if` takes a test and at most two branches, but has 4 forms
         --> board.clj:1:24
          |
        1 | (if true (println 1) 2 3)
          |  --                    ^ one too many
        hint: to do several things in one branch, wrap them in (do …). For more than two cases, use
              cond.
    "#]],
    );
}

#[test]
fn recur_says_what_is_waiting_for_it() {
    check_error(
        "(defn f [n] (* n (recur (dec n))))",
        expect![[r#"
        error: `recur` must be the last thing that its loop or function does (tail position)
         --> board.clj:1:18
          |
        1 | (defn f [n] (* n (recur (dec n))))
          |                  ^^^^^^^^^^^^^^^
        hint: `*` is still waiting for its result. Call `f` by its name instead, or carry the result
              so far in an extra parameter.
    "#]],
    );
}

#[test]
fn an_infix_operator_is_moved_to_the_front() {
    check_error(
        "(1 + 2)",
        expect![[r#"
        error: the number 1 cannot be called as a function
         --> board.clj:1:1
          |
        1 | (1 + 2)
          | ^^^^^^^
        hint: the operator comes first in Clojure: (+ 1 2).
    "#]],
    );
}

#[test]
fn a_name_before_the_parenthesis_is_moved_inside() {
    check_error(
        "println(\"hi\")",
        expect![[r#"
        error: the string "hi" cannot be called as a function
         --> board.clj:1:8
          |
        1 | println("hi")
          |        ^^^^^^
        hint: the function's name goes inside the parentheses: (println "hi").
    "#]],
    );
}

#[test]
fn an_unquoted_list_is_offered_a_quote() {
    check_error(
        "(def ranks (1 2 3))",
        expect![[r#"
        error: the number 1 cannot be called as a function
         --> board.clj:1:12
          |
        1 | (def ranks (1 2 3))
          |            ^^^^^^^
        hint: a list calls its first item. For data, write the vector [1 2 3], or quote the list:
              '(1 2 3).
    "#]],
    );
}

#[test]
fn doubled_parentheses_are_named() {
    check_error(
        "((inc 1))",
        expect![[r#"
        error: (inc 1) gives the number 2, which cannot be called as a function
         --> board.clj:1:1
          |
        1 | ((inc 1))
          | ^^^^^^^^^
        hint: there is one pair of parentheses too many, and each pair is a call. Write (inc 1).
    "#]],
    );
}

#[test]
fn a_local_that_hides_a_function_is_named() {
    check_error(
        "(let [count 1] (count []))",
        expect![[r#"
        error: `count` is the number 1, so it cannot be called as a function
         --> board.clj:1:16
          |
        1 | (let [count 1] (count []))
          |                ^^^^^^^^^^
        hint: the local `count` hides the function of that name. Give the local another name.
    "#]],
    );
}

#[test]
fn a_wrong_arity_shows_the_definition() {
    check_error(
        "(defn f [a b] a)\n(f [1 2])",
        expect![[r#"
            error: `f` takes 2 arguments, but was given 1
             --> board.clj:2:1
              |
            1 | (defn f [a b] a)
              |         ----- defined here
            2 | (f [1 2])
              | ^^^^^^^^^
            hint: call it as (f a b).
                  The arguments need no brackets: (f 1 2).
        "#]],
    );
}

#[test]
fn swapped_arguments_are_marked_where_the_lazy_sequence_is_made() {
    check_error(
        "(def xs (map [1 2] inc))\n(first xs)",
        expect![[r#"
        error: `map` needs a collection, but was given the function `inc`
         --> board.clj:1:9
          |
        1 | (def xs (map [1 2] inc))
          |         ^^^^^^^^^^^^^^^
          in a lazy sequence, which ran only when it was needed at board.clj:2:1
        hint: the arguments look swapped: the function comes first and the collection last, as in
              (map inc [1 2]).
    "#]],
    );
}

#[test]
fn a_threaded_step_is_marked_by_itself() {
    check_error(
        "(first (-> [1 2] (map inc)))",
        expect![[r#"
            error: `map` needs a collection, but was given the function `inc`
             --> board.clj:1:18
              |
            1 | (first (-> [1 2] (map inc)))
              |                  ^^^^^^^^^
            hint: the function comes first and the collection last, but -> puts its value first. Use ->>
                  in its place.
        "#]],
    );
}

#[test]
fn a_nil_is_traced_to_its_let() {
    check_error(
        "(let [rank (get [] 0)] (inc rank))",
        expect![[r#"
            error: `inc` needs a number, but was given nil
             --> board.clj:1:24
              |
            1 | (let [rank (get [] 0)] (inc rank))
              |            ----------  ^^^^^^^^^^
              |            |
              |            the nil comes from here
            hint: on line 1, (get [] 0) gave nil, since `[]` is empty. Test with empty? first.
        "#]],
    );
}

#[test]
fn an_index_equal_to_the_count_gets_a_hint_about_zero() {
    check_error(
        "(defn newest [board]\n  (nth board (count board)))\n(newest [2 4 1])",
        expect![[r#"
            error: `nth` cannot take index 3 of [2 4 1], which has 3 items
             --> board.clj:2:3
              |
            2 |   (nth board (count board)))
              |   ^^^^^^^^^^^^^^^^^^^^^^^^^
              in newest, called at board.clj:3:1
            hint: indexes start at 0, so the last one is 2.
                  (last board) gives the last item.
        "#]],
    );
}

#[test]
fn an_overflow_folds_the_recursion_and_offers_big_integers() {
    check_error(
        "(defn f [n] (if (zero? n) 1 (* n (f (dec n)))))\n(f 25)",
        expect![[r#"
        error: (* 21 2432902008176640000) overflows: the result does not fit in a 64-bit integer
         --> board.clj:1:29
          |
        1 | (defn f [n] (if (zero? n) 1 (* n (f (dec n)))))
          |                             ^^^^^^^^^^^^^^^^^
          in f, called at board.clj:1:34 (4 times)
          in f, called at board.clj:2:1
        hint: use *' in place of *, or start from a big integer such as 1N. Big integers have no
              limit.
    "#]],
    );
}

#[test]
fn an_endless_sequence_is_not_run_to_be_shown() {
    check_error(
        "(inc (iterate inc 0))",
        expect![[r#"
        error: `inc` needs a number, but was given a lazy sequence
         --> board.clj:1:1
          |
        1 | (inc (iterate inc 0))
          | ^^^^^^^^^^^^^^^^^^^^^
        hint: use count for the number of items, first or nth for one of them, or map to work on each.
    "#]],
    );
}

#[test]
fn the_programs_own_exception_shows_its_data_and_cause() {
    check_error(
        "(try (/ 1 0)\n  (catch Exception e (throw (ex-info \"bad board\" {:n 0} e))))",
        expect![[r#"
            error: bad board (ExceptionInfo)
             --> board.clj:2:22
              |
            2 |   (catch Exception e (throw (ex-info "bad board" {:n 0} e))))
              |                      ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
              with the data {:n 0}
              caused by: Divide by zero (ArithmeticException) at board.clj:1:6
        "#]],
    );
}

#[test]
fn an_unquote_needs_a_backquote() {
    check_error(
        "(defmacro m [x] '(inc ~x))\n(m 1)",
        expect![[r#"
            error: `~` unquotes, but it is not inside a syntax-quote
             --> board.clj:1:23
              |
            1 | (defmacro m [x] '(inc ~x))
              |                       ^^
            hint: a template starts with a backquote (`), not a plain quote ('). Elsewhere, leave out the
                  ~.
        "#]],
    );
}

#[test]
fn a_balanced_but_misplaced_bracket_is_found_by_indentation() {
    check_error(
        "(defn f [xs]\n  (if (empty? xs\n    0\n    1)))",
        expect![[r#"
            error: `if` needs a test and at least one branch, but has 1 form
             --> board.clj:2:3
              |
            2 |   (if (empty? xs
              |   ^^^^^^^^^^^^^^
            hint: write (if test value-if-true value-if-false), and check that no `)` closes it early.
                  Going by the indentation, `(empty?` should end on line 2, but its `)` comes later.
        "#]],
    );
}

#[test]
fn an_endless_recursion_is_folded_and_lacks_a_base_case() {
    let message = error_of("(defn f [n] (inc (f n)))\n(f 1)");
    assert!(message.contains("board.clj:1:18") && message.contains("no base case"), "{message}");
    assert!(message.lines().count() < 12, "{message}");
}

#[test]
fn a_huge_line_or_value_gives_a_short_message() {
    let numbers = "1 ".repeat(20_000);
    for program in [format!("(inc [{numbers}])"), format!("({numbers})"), "(".repeat(20_000)] {
        let message = error_of(&program);
        assert!(message.len() < 1500, "{message}");
    }
}
