//! `require` and `load`, from files on the classpath.

use crate::support::Folder;

#[test]
fn a_library_loads_once_unless_it_is_reloaded() {
    let folder = Folder::with(&[
        ("src/my/board_tools.clj", "(ns my.board-tools (:require my.base)) (print 'tools '|)"),
        ("src/my/base.cljc", "(ns my.base) (print #?(:cljs 'other :clj 'base) '|)"),
    ]);
    let program = "(doseq [flags [[] [] [:reload] [:reload-all]]]
                     (apply require 'my.board-tools flags) (println))";
    assert_eq!(
        folder.run(&["-cp", "src", "-e", program]).ok(),
        "base |tools |\n\ntools |\nbase |tools |\n"
    );
}

#[test]
fn load_starts_from_the_folder_of_the_namespace() {
    let folder = Folder::with(&[
        ("my/main.clj", "(ns my.main) (load \"part\" \"/top\")"),
        ("my/part.clj", "(def a 1)"),
        ("top.clj", "(def b 2)"),
    ]);
    assert_eq!(folder.run(&["-e", "(use 'my.main) [a b]"]).ok(), "[1 2]\n");
}

#[test]
fn a_library_that_failed_is_loaded_again() {
    let folder = Folder::with(&[("shaky.clj", "(ns shaky) (def n (/ 6 user/divisor))")]);
    let program = "(declare divisor) (try (require 'shaky) (catch Exception _))
                   (def divisor 2) (require 'shaky) shaky/n";
    assert!(folder.run(&["-e", program]).ok().ends_with("\n3\n"));
}

#[test]
fn a_circle_of_requires_is_named() {
    let folder =
        Folder::with(&[("a.clj", "(ns a (:require b))"), ("b.clj", "(ns b (:require a))")]);
    let error = folder.run(&["-e", "(require 'a)"]).failed();
    assert!(error.contains("a -> b -> a"), "{error}");
}

#[test]
fn a_missing_library_gets_a_hint_for_its_cause() {
    let folder = Folder::with(&[("my-lib.clj", "(ns my-lib)"), ("bare.clj", "(def x 1)")]);
    for (spec, hint) in [
        ("my-lib", "rename my-lib.clj to my_lib.clj"),
        ("clojure.strings", "did you mean `clojure.string`?"),
        ("medley.core", "with -cp"),
        ("[bare :as b]", "start bare.clj with (ns bare)"),
    ] {
        let error = folder.run(&["-e", &format!("(require '{spec})")]).failed();
        assert!(error.contains(hint), "{error}");
    }
}

#[test]
fn a_learners_own_queens_namespace_has_no_builtins() {
    let folder = Folder::with(&[
        ("queens.clj", "(ns queens) (defn solve [] :mine)"),
        (
            "main.clj",
            "(ns main (:require [queens :as q])) (prn (q/solve) (keys (ns-publics 'queens)))",
        ),
    ]);
    assert_eq!(folder.run(&["main.clj"]).ok(), ":mine (solve)\n");
}

#[test]
fn source_prints_a_definition_as_it_was_written() {
    let definition = "(defn twice [x]\n  ; doubled\n  (* 2 x))";
    let folder = Folder::with(&[("lib.clj", &format!("(ns lib)\n{definition}\n(def other 1)"))]);
    let program = "(require 'lib 'clojure.repl) (clojure.repl/source lib/twice)";
    assert_eq!(folder.run(&["-e", program]).ok(), format!("{definition}\n"));
}
