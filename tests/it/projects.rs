//! Every command finds a project's root and its paths.

use crate::support::{Folder, run_in};

const CODE: &str =
    "(ns my.core (:require [my.util :as u]))\n(defn -main \"Prints.\" [] (println u/answer))";
const TESTS: &str = "(ns my.core-test (:require [clojure.test :refer :all] [my.core] [my.helper]))
    (deftest a (is (= \"x\" (slurp \"resources/x.txt\") (slurp (clojure.java.io/resource \"x.txt\")))))";

fn project(build: (&str, &str), code: &str, tests: &str) -> Folder {
    Folder::with(&[
        build,
        (&format!("p/{code}/my/core.clj"), CODE),
        (&format!("p/{code}/my/util.clj"), "(ns my.util) (def answer 42)"),
        (&format!("p/{tests}/my/core_test.clj"), TESTS),
        (
            &format!("p/{tests}/my/helper.clj"),
            "(ns my.helper (:use clojure.test)) (deftest b (is true))",
        ),
        ("p/resources/x.txt", "x"),
    ])
}

#[test]
fn commands_take_their_paths_from_the_build_file_or_else_the_usual_ones() {
    for (build, code, tests) in [
        (
            (
                "p/deps.edn",
                "\u{FEFF}{:paths [\"code\"]\r\n :aliases {:test {:extra-paths [\"tests\"]}}}",
            ),
            "code",
            "tests",
        ),
        (
            ("p/project.clj", "(defproject p \"1\" :source-paths [\"s/clj\"] :test-paths [\"t\"])"),
            "s/clj",
            "t",
        ),
        (("p/notes.txt", ""), "src", "test"),
    ] {
        let folder = project(build, code, tests);
        let (root, inside) = (folder.path().join("p"), folder.path().join(format!("p/{code}/my")));
        for place in [folder.path(), &root, &inside] {
            let out = run_in(place, &["test"], "").ok();
            assert!(out.contains("Ran 2 tests containing 2 assertions."), "{place:?}: {out}");
            assert_eq!(run_in(place, &["check"], "").ok(), "");
        }
        for place in [&root, &inside] {
            assert_eq!(run_in(place, &["-m", "my.core"], "").ok(), "42\n");
            assert_eq!(run_in(place, &[], "(require 'my.util) my.util/answer").ok(), "nil\n42\n");
        }
        let file = format!("p/{code}/my/core.clj");
        folder.run(&[&file]).ok();
        assert!(folder.run(&["graph", &file]).ok().contains("-main"));
    }
}

#[test]
fn a_build_file_is_not_run_and_a_learners_project_clj_is() {
    let folder =
        Folder::with(&[("a/project.clj", "(defproject p \"1\")"), ("b/project.clj", "(prn 1)")]);
    assert!(folder.run(&["a/project.clj"]).failed().contains("describes a project"));
    assert_eq!(folder.run(&["b/project.clj"]).ok(), "1\n");
}
