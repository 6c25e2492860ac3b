//! `falken graph`.

use expect_test::expect;

use crate::support::{Folder, project, run_in};

fn graph(code: &str, format: &str) -> String {
    Folder::with(&[("a.clj", code)]).run(&["graph", "a.clj", "--format", format]).ok()
}

#[test]
fn the_reference_solution_is_drawn_from_the_top_down() {
    expect![[r#"
        sol-density (3 lines)  The share of placements with one queen on each file that are solutions, as
        ├── sol-count (3 lines)  The number of solutions for `n` queens.
        │   └── all-solutions (3 lines)  Every solution for `n` queens: the empty board, extended `n` times.
        │       └── qextend (3 lines)  Given all partial solutions of length k on an `n` by `n` board, returns all
        │           └── extensions (5 lines)  The partial solutions that add one queen to `partial-sol`, on an `n` by `n`
        │               └── qextends? (4 lines)  True when a queen on the next file, at `rank`, is safe from every queen in
        │                   └── attacks? (4 lines)  True when queens on these ranks, `gap` files apart, share a line.
        └── placement-count (3 lines)  The number of ways to put one queen on each of `n` files, which is n^n.
    "#]].assert_eq(&run_in(&project("lisp"), &["graph", "project1.clj"], "").ok());
}

#[test]
fn recursion_and_unused_functions_are_marked() {
    let code = "(declare odd)
                (defn even [n] (odd n))
                (defn odd [n] (even n))
                (defn spare [n] (spare n))
                (defn local [spare] (spare))
                (def table \"The table.\" {:f local})
                (defmulti area :shape)
                (defmethod area :square [_] table)
                (defmacro twice [x] `(do (area ~x) ~x))
                (twice (spit \"never.txt\" 1))";
    expect![[r#"
        top-level code
        └── twice (macro, 1 line)
            └── area (multimethod, 1 line)
                └── table (value, 1 line)  The table.
                    └── local (1 line)

        spare (1 line, recursive, unused)

        odd (1 line, recursive, unused)
        └── even (1 line, recursive, unused)
            └── odd (see above)
    "#]]
    .assert_eq(&graph(code, "text"));
}

#[test]
fn names_and_docstrings_stay_text() {
    let code = r#"(defn a->b "Says \"hi\" <b> & \\n #1.\nMore." []) (defn end [] (a->b))"#;
    expect![[r#"
        digraph uses {
          node [shape=box];
          n0 [label="a->b\n(1 line)\nSays \"hi\" <b> &amp; \\n #1."];
          n1 [label="end\n(1 line, unused)", style=dashed];
          n1 -> n0;
        }
    "#]]
    .assert_eq(&graph(code, "dot"));
    expect![[r#"
        flowchart TD
          n0["a-#62;b<br>(1 line)<br>Says #34;hi#34; #60;b#62; #38; #92;n #35;1."]
          n1["end<br>(1 line, unused)"]
          style n1 stroke-dasharray: 4
          n1 --> n0
    "#]]
    .assert_eq(&graph(code, "mermaid"));
}

#[test]
fn a_docstring_is_no_markdown_to_mermaid() {
    let picture = graph(r#"(defn f "[a](b) ~~c~~" [])"#, "mermaid");
    assert!(picture.contains("#91;a](b) #126;#126;c#126;#126;"), "{picture}");
}

#[test]
fn a_long_chain_is_drawn_in_pieces() {
    let chain: String = (1..100).map(|n| format!("(defn f{n} [] (f{}))\n", n - 1)).collect();
    let text = graph(&format!("(defn f0 [])\n{chain}"), "text");
    assert_eq!(text.matches("(1 line").count(), 100);
    assert!(text.lines().all(|line| line.chars().count() < 100), "{text}");
}

#[test]
fn a_file_with_a_mistake_is_drawn_as_far_as_possible() {
    let run = Folder::with(&[("a.clj", "(defn f [] (g))")]).run(&["graph", "a.clj"]);
    assert_eq!(run.out, "f (1 line, unused)\n");
    assert!(run.failed().contains("`g` is not defined"));
}

#[test]
fn no_label_passes_for_a_command_of_mermaids() {
    let folder = crate::support::Folder::with(&[("a.clj", "(defn f \"direction TB\" [] 1)")]);
    let out = folder.run(&["graph", "--format", "mermaid", "a.clj"]).ok();
    assert!(out.contains("directio#110; TB"), "{out}");
}
