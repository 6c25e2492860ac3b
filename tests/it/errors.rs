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
    check_error("(defn f [x]\n  (if (= x 0\n    1\n    (inc x)))\n(f 3)", expect![[""]]);
}

#[test]
fn a_missing_square_bracket_is_found_by_indentation() {
    check_error("(defn f [x]\n  (let [y (inc x)\n    (* y 2)))", expect![[""]]);
}

#[test]
fn an_extra_bracket_is_reported_before_the_name_it_cuts_off() {
    check_error("(defn f [x])\n  (* x 2))", expect![[""]]);
}

#[test]
fn a_bracket_of_the_wrong_shape_shows_its_opener() {
    check_error("(let [a 1)\n  a)", expect![[""]]);
}

#[test]
fn a_runaway_string_is_blamed_and_not_the_next_one() {
    check_error("(println \"hello)\n(println \"world\")", expect![[""]]);
}

#[test]
fn a_scheme_boolean_gets_its_translation() {
    check_error("(= true #t)", expect![[""]]);
}

#[test]
fn a_map_marks_the_key_with_no_value() {
    check_error("{:a 1 :b :c 3}", expect![[""]]);
}

#[test]
fn a_misspelt_local_gets_the_nearest_name() {
    check_error("(defn f [board] (count baord))", expect![[""]]);
}

#[test]
fn a_function_defined_further_down_is_found() {
    check_error("(defn f [] (g))\n(defn g [] 1)", expect![[""]]);
}

#[test]
fn a_local_used_outside_its_let_is_found() {
    check_error("(defn f []\n  (let [y 2])\n  y)", expect![[""]]);
}

#[test]
fn a_missing_require_is_spelt_out() {
    check_error("(union #{1} #{2})", expect![[""]]);
}

#[test]
fn a_name_from_another_language_gets_its_translation() {
    check_error("(!= 1 2)", expect![[""]]);
}

#[test]
fn else_needs_its_colon() {
    check_error("(cond false 1 else 2)", expect![[""]]);
}

#[test]
fn an_operator_without_spaces_is_one_name() {
    check_error("(defn f [n] n-1)", expect![[""]]);
}

#[test]
fn a_missing_unquote_is_marked_in_the_template() {
    check_error("(defmacro twice [form] `(do form form))\n(twice 1)", expect![[""]]);
}

#[test]
fn an_unquote_of_the_body_should_splice() {
    check_error("(defmacro run [& body] `(do ~body))\n(run 1 2)", expect![[""]]);
}

#[test]
fn parameters_go_in_square_brackets() {
    check_error("(defn f (x) x)", expect![[""]]);
}

#[test]
fn bindings_are_not_written_as_in_scheme() {
    check_error("(let ((x 1) (y 2)) x)", expect![[""]]);
}

#[test]
fn a_destructured_call_is_not_taken_for_scheme() {
    check_error("(let [{a :a} (first [])] (missing a))", expect![[""]]);
}

#[test]
fn an_if_with_three_branches_needs_do() {
    check_error("(if true (println 1) 2 3)", expect![[""]]);
}

#[test]
fn recur_says_what_is_waiting_for_it() {
    check_error("(defn f [n] (* n (recur (dec n))))", expect![[""]]);
}

#[test]
fn an_infix_operator_is_moved_to_the_front() {
    check_error("(1 + 2)", expect![[""]]);
}

#[test]
fn a_name_before_the_parenthesis_is_moved_inside() {
    check_error("println(\"hi\")", expect![[""]]);
}

#[test]
fn an_unquoted_list_is_offered_a_quote() {
    check_error("(def ranks (1 2 3))", expect![[""]]);
}

#[test]
fn doubled_parentheses_are_named() {
    check_error("((inc 1))", expect![[""]]);
}

#[test]
fn a_local_that_hides_a_function_is_named() {
    check_error("(let [count 1] (count []))", expect![[""]]);
}

#[test]
fn a_wrong_arity_shows_the_definition() {
    check_error("(defn f [a b] a)\n(f [1 2])", expect![[""]]);
}

#[test]
fn swapped_arguments_are_marked_where_the_lazy_sequence_is_made() {
    check_error("(def xs (map [1 2] inc))\n(first xs)", expect![[""]]);
}

#[test]
fn a_threaded_step_is_marked_by_itself() {
    check_error("(first (-> [1 2] (map inc)))", expect![[""]]);
}

#[test]
fn a_nil_is_traced_to_its_let() {
    check_error("(let [rank (get [] 0)] (inc rank))", expect![[""]]);
}

#[test]
fn an_index_equal_to_the_count_gets_a_hint_about_zero() {
    check_error(
        "(defn newest [board]\n  (nth board (count board)))\n(newest [2 4 1])",
        expect![[""]],
    );
}

#[test]
fn an_overflow_folds_the_recursion_and_offers_big_integers() {
    check_error("(defn f [n] (if (zero? n) 1 (* n (f (dec n)))))\n(f 25)", expect![[""]]);
}

#[test]
fn an_endless_sequence_is_not_run_to_be_shown() {
    check_error("(inc (iterate inc 0))", expect![[""]]);
}

#[test]
fn the_programs_own_exception_shows_its_data_and_cause() {
    check_error(
        "(try (/ 1 0)\n  (catch Exception e (throw (ex-info \"bad board\" {:n 0} e))))",
        expect![[""]],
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
