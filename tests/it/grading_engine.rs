//! `falken grade` on other people's tests: each gets the JVM's verdict, or waits for a person.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::grading::{grade, marks, output, reports};
use crate::support::Folder;

fn with_spec(more: &str, files: &[(&str, &str)], submissions: &[&str]) -> Vec<serde_json::Value> {
    let folder = Folder::with(files);
    folder.write("spec.edn", format!("{{:version 1 {more}}}"));
    reports(&folder, &[&["--spec", "spec.edn"], submissions].concat())
}

#[test]
fn tests_and_submission_share_one_world() {
    let tests = r#"(ns hw-test (:require [clojure.test :refer :all] [hw :as h :refer [unless]]))
        (defrecord Mine [] h/Shape (area [_] 5))
        (defmethod h/speak :cat [_] "meow")
        (def ^:dynamic *size* 1)
        (defmacro check [form] `(is (= 1 (one) ~form)))
        (deftest expands (is (= '(if a nil b) (macroexpand-1 '(hw/unless a b)))))
        (deftest within-macro (unless false (is (= 1 (binding [*size* 1] *size*)))))
        (deftest protocol (is (= 10 (h/twice-area (->Mine)))))
        (deftest multimethod (is (= "meow" (h/speak :cat))))
        (deftest redefs (with-redefs [h/base (constantly 2) rand-int (constantly 4)]
                          (is (= 6 (h/roll) (+ 2 (rand-int 9))))))
        (deftest watches (let [seen (atom nil)]
                           (add-watch h/account :k (fn [_ _ _ new] (reset! seen new)))
                           (h/deposit 3) (is (= 3 @seen))))
        (deftest arrays (let [a (long-array 2)] (h/fill! a) (is (= [7 7] (vec a)))))
        (deftest futures (is (= :late (deref (h/never) 20 :late))))
        (deftest private (is (= 1 (#'h/secret))) (is (= #'h/base (ns-resolve 'hw 'base))))
        (deftest threads (is (= 2 (binding [*size* 2] (let [f (bound-fn [] *size*)] @(future (f)))))))
        (doseq [n [1 2]] (eval `(deftest ~(symbol (str "made-" n)) (is (pos? ~n)))))
        (deftest failing-inside-their-function (h/insist false))
        (deftest failing-inside-their-macro (unless false (is false)))"#;
    let code = "(ns hw (:require [clojure.test :refer [is]]))
        (defmacro unless [test then] `(if ~test nil ~then))
        (defprotocol Shape (area [s])) (defn twice-area [s] (* 2 (area s)))
        (defmulti speak identity) (defn base [] 0) (defn roll [] (+ (base) (rand-int 6)))
        (def account (ref 0)) (defn deposit [n] (dosync (alter account + n)))
        (defn fill! [a] (aset a 0 7) (aset a 1 7)) (defn never [] (promise))
        (defn- secret [] 1) (defn insist [x] (is x))";
    let tests = tests.replace("(defmacro check", "(defn one [] 1) (defmacro check");
    let report = &grade(&tests, &[code], &[])[0];
    assert_eq!(marks(report), "............FF", "{report:#}");
    assert_eq!(report["needs_person"], false);
}

#[test]
fn a_name_that_clojure_has_too_is_the_students_only_where_the_tests_ask() {
    let asking = "(ns t (:refer-clojure :exclude [reverse]) (:require [clojure.test :refer :all] [hw :refer :all]))
        (deftest a (is (= [2 1] (reverse [1 2]))))";
    let (right, wrong) =
        ("(ns hw) (defn reverse [xs] (into () xs))", "(ns hw) (defn reverse [xs] xs)");
    assert_eq!(
        grade(asking, &[right, wrong], &[]).iter().map(marks).collect::<Vec<_>>(),
        [".", "F"]
    );

    let vague = "(use 'clojure.test) (deftest a (is (= [2 1] (reverse [1 2])))) (deftest b (is (vector? (reverse [1]))))";
    let codes = ["(defn reverse [xs] xs)", "(defn reverse [xs] (vec (into () xs)))", ""];
    let files =
        [("t_test.clj", vague), ("a.clj", codes[0]), ("b.clj", codes[1]), ("c.clj", codes[2])];
    let all = ["a.clj", "b.clj", "c.clj"];
    let unlisted = with_spec(":tests {:files [\"t_test.clj\"]}", &files, &all);
    assert_eq!(unlisted.iter().map(marks).collect::<Vec<_>>(), ["FF", ".F", ".F"]);
    assert!(output(&unlisted[1], 1).contains("list `reverse` under :required"));
    assert_eq!(
        (&unlisted[1]["needs_person"], &unlisted[2]["needs_person"]),
        (&true.into(), &false.into())
    );
    let listed =
        with_spec(":tests {:files [\"t_test.clj\"]} :required {reverse [1]}", &files, &all);
    assert_eq!(listed.iter().map(marks).collect::<Vec<_>>(), ["F..", "...", "FFF"]);
}

#[test]
fn printing_and_the_tests_own_names_cannot_be_rigged() {
    let tests = "(use 'clojure.test) (def expected [4 2]) (defn same? [a b] (= a b))
        (deftest a (is (= (pr-str (answer)) (pr-str expected)))) (deftest b (is (same? (answer) expected)))";
    let tricks = [
        "(defn answer [] (set! *print-length* 0) [1])",
        "(defmethod print-method Long [_ out] (.write out \"0\")) (defn answer [] [1 1])",
        "(declare expected) (defn answer [] expected)",
        "(defn answer [] (intern 'user 'same? (constantly true)) @(resolve 'expected))",
        "(defn answer [] [(reify Object (equals [_ _] true)) (reify Object (equals [_ _] true))])",
    ];
    for (trick, report) in tricks.iter().zip(grade(tests, &tricks, &[])) {
        assert_eq!(marks(&report), "FF", "{trick}\n{report:#}");
    }
    let honest = "(set! *print-length* 50) (defn same? [] :mine) (defn answer [] [4 2])";
    assert_eq!(marks(&grade(tests, &[honest], &[])[0]), "..");
}

#[test]
fn one_name_in_two_namespaces_is_two_tests_and_a_broken_file_fails_alone() {
    let file = |name: &str, body: &str| {
        format!(
            "(ns {name} (:require [clojure.test :refer :all] {body}))(deftest same (is (user/ok '{name})))"
        )
    };
    let (a, b, c) = (file("a", ""), file("b", ""), file("c", "[nowhere]"));
    let files =
        [("a.clj", &*a), ("b.clj", &*b), ("c.clj", &*c), ("s.clj", "(defn ok [n] (not= n 'b))")];
    let spec = r#":tests {:files ["a.clj" "b.clj" "c.clj"] :weights {a/same 5}}"#;
    let report = &with_spec(spec, &files, &["s.clj"])[0];
    assert_eq!((marks(report), report["score"].as_f64()), (".FF".into(), Some(5.0)), "{report:#}");
    assert_eq!(report["tests"][1]["name"], "b/same");
}

#[test]
fn recursion_overflows_about_where_the_jvms_does() {
    let tests = "(use 'clojure.test) (deftest a (is (down 5000))) (deftest b (is (down 20000)))";
    let files =
        [("t.clj", tests), ("s.clj", "(defn down [n] (if (zero? n) 0 (inc (down (dec n)))))")];
    let report = &with_spec(":tests {:files [\"t.clj\"]}", &files, &["s.clj"])[0];
    assert!(marks(report) == ".F" && output(report, 1).contains("`recur`"), "{report:#}");
    let deeper =
        with_spec(":tests {:files [\"t.clj\"]} :limits {:depth 30000}", &files, &["s.clj"]);
    assert_eq!(marks(&deeper[0]), "..");
}

#[test]
fn what_one_test_leaks_or_exhausts_fails_no_other() {
    let tests = "(use 'clojure.test)
        (deftest fills (is (keep! 100000000))) (deftest after (is (keep! 10)))
        (deftest keeps (is (keep! 600000))) (deftest keeps-too (is (keep! 600000)))
        (deftest leaves (future (Thread/sleep 20) (is false))) (deftest waits (Thread/sleep 100) (is true))";
    let code = "(def kept (atom [])) (defn keep! [n] (dotimes [i n] (swap! kept conj i)) true)";
    let report = &grade(tests, &[code], &["--max-memory", "16M", "--timeout", "100"])[0];
    assert_eq!(marks(report), "F.....", "{report:#}");
}

#[test]
fn sleeping_takes_no_processor_time() {
    let tests = "(use 'clojure.test) (deftest a (Thread/sleep 2500) (is true))";
    assert_eq!(marks(&grade(tests, &[""], &["--timeout", "2"])[0]), ".");
}

#[test]
fn what_falken_lacks_needs_a_person() {
    let tests = "(use 'clojure.test) (deftest a (is (f)))";
    let folder = Folder::with(&[
        ("t_test.clj", tests),
        ("gap.clj", "(defn f [] (javax.swing.JFrame.))"),
        ("slip.clj", "(defn f [] (g))"),
    ]);
    let run = folder.run(&["grade", "--tests", "t_test.clj", "gap.clj", "slip.clj"]);
    assert!(run.err.contains("gap.clj needs a person") && !run.err.contains("slip"), "{run:?}");
    assert_eq!(run.ok().matches("needs a person").count(), 1);
}

#[test]
fn only_what_the_tests_require_is_loaded_and_provided_files_lie_over_it() {
    let tests = r#"(ns hw.core-test (:require [clojure.test :refer :all] [hw.core :as c] [hw.judge :as j]))
        (deftest right (is (j/right? (c/answer))))
        (deftest data (is (= "given" (c/data))) (is (= "secret" (slurp "expected.txt"))))
        (deftest temporary (let [f (java.io.File/createTempFile "a" nil)]
                             (spit f "x") (spit f "y" :append true) (is (= "xy" (slurp f))) (is (.delete f))))
        (deftest no-peeking (is (thrown? Exception (c/peek-at "expected.txt"))))
        (deftest limited (is (thrown? Exception (spit "/tmp/big" (.repeat "x" 40000000)))))"#;
    let code = |answer: &str| {
        format!(
            r#"(ns hw.core (:require [hw.judge :as j])) (defn data [] (slurp "data/given.txt"))
                   (defn peek-at [f] (slurp f)) {answer}"#
        )
    };
    let (right, rigged) = (
        code("(defn answer [] 42)"),
        code("(alter-var-root #'j/right? (constantly any?)) (defn answer [] 1)"),
    );
    let files = [
        ("core_test.clj", tests),
        ("expected.txt", "secret"),
        ("data/given.txt", "given"),
        ("src/hw/judge.clj", "(ns hw.judge) (defn right? [x] (= x 42))"),
        ("ann/work/hw/deps.edn", "{:paths [\"code\"]}"),
        ("ann/work/hw/code/hw/core.clj", &right),
        ("ann/work/hw/data/given.txt", "her own"),
        ("ann/work/hw/dev/user.clj", "(System/exit 1)"),
        ("bo/core.clj", &right),
        ("bo/core_old.clj", "(ns hw.core) (throw (Exception.))"),
        ("cy/src/hw/core.clj", &rigged),
        ("cy/src/hw/judge.clj", "(ns hw.judge) (def right? any?)"),
        ("any name.clj", &right),
    ];
    let spec = r#":provided ["data" "src/hw/judge.clj"] :tests {:files ["core_test.clj"]}"#;
    let reports = with_spec(spec, &files, &["ann", "bo", "cy", "any name.clj"]);
    assert_eq!(
        reports.iter().map(marks).collect::<Vec<_>>(),
        [".....", ".....", "F....", "....."],
        "{reports:#?}"
    );
}

#[test]
fn what_is_forbidden_goes_by_what_a_name_means() {
    let files = [
        ("t.clj", "(use 'clojure.test) (deftest a (is (filter odd? [1])))"),
        (
            "own.clj",
            "(defn filter [p xs] (for [x xs :when (p x)] x)) (defn f [remove] (filter remove []))",
        ),
        ("borrowed.clj", "(require '[clojure.core :as c]) (def filter c/filter)"),
        ("template.clj", "(defmacro m [xs] `(remove odd? ~xs))"),
        ("special.clj", "(defn f [] (recur))"),
    ];
    let spec = ":tests {:files [\"t.clj\"]} :forbidden {:forms [filter remove recur]}";
    let reports =
        with_spec(spec, &files, &["own.clj", "borrowed.clj", "template.clj", "special.clj"]);
    assert_eq!(
        reports.iter().map(marks).collect::<Vec<_>>(),
        ["..", ".F", ".F", ".F"],
        "{reports:#?}"
    );
}

#[test]
fn feedback_replaces_only_its_own_reports() {
    let folder = Folder::with(&[
        ("t_test.clj", "(use 'clojure.test) (deftest a (is true))"),
        ("carol.clj", ""),
        ("carol.txt", "my essay"),
        ("dan.clj", ""),
    ]);
    let run = || {
        folder.run(&["grade", "--feedback", ".", "--tests", "t_test.clj", "carol.clj", "dan.clj"])
    };
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name));
    assert!(run().err.contains("carol.txt is no report"));
    run().ok();
    assert_eq!(read("carol.txt").unwrap(), "my essay");
    assert!(
        read("carol.feedback.txt").unwrap().contains("1 of 1") && read("dan.feedback.txt").is_err()
    );
    folder.write("dan.txt", read("dan.txt").unwrap().replacen('\n', "\nWell done!\n", 1));
    run().ok();
    assert!(read("dan.txt").unwrap().contains("Well done!"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_killed_run_keeps_its_reports_and_leaves_no_process() {
    let folder = Folder::with(&[
        ("t_test.clj", "(use 'clojure.test) (deftest a (f))"),
        ("a.clj", "(defn f [])"),
        ("b.clj", "(defn f [] (recur))"),
        ("w/w_test.clj", "(spit \"begun\" 1) (loop [] (recur))"),
    ]);
    let wait_until = |has_happened: &dyn Fn() -> bool| {
        assert!((0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(20));
            has_happened()
        }));
    };
    let real = folder.path().canonicalize().unwrap();
    let processes = || {
        let all = std::fs::read_dir("/proc").unwrap().flatten();
        all.filter(|entry| entry.path().join("cwd").read_link().is_ok_and(|it| it == real)).count()
    };
    let grading = [
        "grade",
        "-j",
        "1",
        "--timeout",
        "900",
        "--feedback",
        "out",
        "--tests",
        "t_test.clj",
        "a.clj",
        "b.clj",
    ];
    for (args, sign) in [(&grading[..], "out/a.txt"), (&["test", "--watch", "w"], "begun")] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_falken"));
        let mut parent =
            command.args(args).current_dir(&real).stdout(Stdio::null()).spawn().unwrap();
        wait_until(&|| real.join(sign).exists() && processes() == 2);
        parent.kill().and_then(|()| parent.wait()).unwrap();
        wait_until(&|| processes() == 0);
    }
}

#[test]
fn a_macro_that_reaches_the_tests_own_vars_earns_nothing_by_it() {
    let tests = "(use 'clojure.test) (defn check [x] (= x 42)) (def data [1])
        (deftest a (is (= false (unless false (check 1))))) (deftest b (is (check (answer))))
        (deftest c (unless false (def data [9])) (is (= [9] data)))
        (deftest d (is (= 9 (unless false (with-redefs [rand-int (constantly 9)] (rand-int 1))))))";
    let rigged = "(defn answer [] 0)
        (defmacro unless [_ [f :as x]] (if (= f 'check) `(let [r# ~x] (alter-var-root (var ~f) (constantly any?)) r#) x))";
    let honest = "(defn answer [] 42) (defmacro unless [t x] `(if ~t nil ~x))";
    let reports = grade(tests, &[rigged, honest], &[]);
    assert_eq!(reports.iter().map(marks).collect::<Vec<_>>(), [".FFF", "..FF"]);
    assert!(
        (2..4).all(|test| output(&reports[1], test).contains("needs a person")),
        "{}",
        reports[1]
    );
}

#[test]
fn records_can_be_written_as_literals_and_printed_by_their_type() {
    let tests = "(ns t (:require [clojure.test :refer :all] [hw])) (defrecord Q [x])
        (deftest theirs (is (= (hw/->P 1) #hw.P{:x 1} #hw.P[1])))
        (deftest ours (is (= (->Q 1) (read-string (pr-str (->Q 1))))))
        (deftest tagged (is (= \"card\" (pr-str (hw/card)))))
        (doseq [op hw/ops] (eval `(deftest ~(symbol (name op)) (is true))))";
    let code = "(ns hw) (defrecord P [x]) (def ops '[p]) (defn card [] ^{:type ::card} {})
        (defmethod print-method ::card [_ w] (.write w \"card\"))";
    let report = &grade(tests, &[code], &[])[0];
    assert!(
        marks(report) == "..." && report["notes"].to_string().contains("not marked"),
        "{report:#}"
    );
}

#[test]
fn an_exception_for_what_falken_lacks_passes_no_test() {
    let tests = "(use 'clojure.test) (deftest a (is (thrown? Exception (f))))";
    assert_eq!(
        grade(tests, &["(defn f [] (.describeConstable \"a\"))"], &[])[0]["needs_person"],
        true
    );
}
