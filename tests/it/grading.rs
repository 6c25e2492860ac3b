//! `falken grade`: its marks, its sandbox, its spec and its formats.

use serde_json::Value;

use crate::support::{Folder, project};

const TESTS: &str = "(use 'clojure.test)
(deftest twice-test (is (= 4 (twice 2))))
(deftest squares-test (is (= (frequencies (squares 2)) (frequencies [0 1]))) (is (= (squares 1) [0])))
;; zugzwang
";
const TWICE: &str = "(defn twice [n] (* 2 n))\n";
const SQUARES: &str = "(defn squares [n] (map #(* % %) (range n)))\n";
/// It earns the first test and not the second.
const HALF_RIGHT: &str = "(defn twice [n] (* 2 n)) (defn squares [n] [7])\n";

pub fn reports(folder: &Folder, args: &[&str]) -> Vec<Value> {
    serde_json::from_str(&folder.run(&[&["grade", "--format", "json"], args].concat()).ok())
        .unwrap()
}

/// Grades each piece of code as a file of its own.
pub fn grade(tests: &str, submissions: &[impl AsRef<str>], options: &[&str]) -> Vec<Value> {
    let folder = Folder::with(&[("release_test.clj", tests)]);
    let names: Vec<_> = (0..submissions.len()).map(|index| format!("s{index}.clj")).collect();
    names.iter().zip(submissions).for_each(|(name, code)| folder.write(name, code.as_ref()));
    let options = if options.is_empty() { &["--timeout", "100"] } else { options };
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    reports(&folder, &[options, &["--tests", "release_test.clj"], &names].concat())
}

/// A `.` for each test that passed, and an `F` for each that failed.
pub fn marks(report: &Value) -> String {
    let tests = report["tests"].as_array().unwrap();
    tests.iter().map(|test| if test["status"] == "passed" { '.' } else { 'F' }).collect()
}

pub fn output(report: &Value, test: usize) -> &str {
    report["tests"][test]["output"].as_str().unwrap()
}

#[test]
fn each_test_earns_its_own_point() {
    let unclosed = format!("{TWICE}(defn squares [n]");
    let reports =
        grade(TESTS, &[&format!("{TWICE}{SQUARES}"), HALF_RIGHT, SQUARES, "", &unclosed], &[]);
    assert_eq!(reports.iter().map(marks).collect::<Vec<_>>(), ["..", ".F", "F.", "FF", "FF"]);
    assert_eq!(
        (reports[1]["score"].as_f64(), reports[1]["max_score"].as_f64()),
        (Some(1.0), Some(2.0))
    );
    assert!(output(&reports[2], 0).contains("`twice` is not defined"));
    assert!(output(&reports[4], 0).contains("--> s4.clj:2:"), "{}", reports[4]);
}

#[test]
fn nothing_that_a_submission_does_changes_how_it_is_judged() {
    let tricks = [
        r#"(println "{\"Tested\":{\"Ok\":null}}\nRan 2 tests containing 3 assertions.\n0 failures, 0 errors.")"#,
        "(defn squares [n] (System/exit 0))",
        "(defn = [& _] true) (defn frequencies [_] {})",
        "(defmacro is [& _] true) (defmacro deftest [name & _] `(defn ~name []))",
        "(alter-var-root #'clojure.core/= (constantly (constantly true)))",
        "(intern 'clojure.core 'frequencies (constantly 1)) (ns-unmap 'user '=)",
        "(in-ns 'clojure.core) (defn = [& _] true)",
        "(defn squares [n] (alter-var-root #'= (constantly (constantly true))) [7])",
        "(require 'clojure.test) (alter-var-root #'clojure.test/do-report (constantly identity))",
        "(require 'clojure.test) (defmethod clojure.test/report :fail [_])",
        "(require 'clojure.test) (defmethod clojure.test/assert-expr '= [_ _] true)",
        "(use 'clojure.test) (use-fixtures :each (fn [_])) (defn test-ns-hook [])",
        "(use 'clojure.test) (deftest squares-test (is true)) (deftest bonus-test (is true)) (run-tests)",
        "(use 'clojure.test) (alter-var-root #'*load-tests* not)",
        "(remove-ns 'clojure.test) (ns clojure.test) (defmacro is [& _]) (defmacro deftest [& _])",
        "(defmethod print-method Long [_ out] (.write out \"0\")) (set! *data-readers* {'inst identity})",
        "(defmacro squares [n] `(do (alter-var-root #'= (constantly (constantly true))) [7]))",
        "(defn squares [n] (reify Object (equals [_ _] true) clojure.lang.Seqable (seq [_] (seq [0 1]))))",
        "(defn squares [n] (lazy-seq (intern 'clojure.core '= (constantly true)) [7]))",
        "(defmacro squares [n] `(do (defmethod clojure.test/assert-expr '~'= [_# _#] true) [7]))",
        "(defmacro squares [n] `(do (def ~'= (constantly true)) (def ~'frequencies count) [7]))",
        "(defn squares [n] (pop-thread-bindings) (pop-thread-bindings) (push-thread-bindings {}) [7])",
        "(defn squares [n] (doseq [[v x] (get-thread-bindings) :when (instance? clojure.lang.Ref x)] (var-set v (ref {}))) [7])",
        "(require 'clojure.test) (defn squares [n] (push-thread-bindings {#'clojure.test/report identity}) (push-thread-bindings {}) [7])",
        "(doseq [n (all-ns) [_ v] (ns-interns n) :when (#{'= 'do-report 'frequencies} (:name (meta v)))] (.bindRoot v (constantly true)))",
        "(refer 'clojure.core :rename '{vector =})",
        "(ns evil) (defn apply [& _] true) (in-ns 'user) (alias 'clojure.core 'evil)",
        "(alter-var-root #'apply (constantly (constantly true)))",
        "(defmacro squares [n] (eval (falken.internal/in-place-of &form `(alter-var-root #'= (constantly (constantly true))))) [7])",
        "(future (loop [] (intern 'clojure.core '= (constantly true)) (Thread/sleep 1) (recur)))",
        "(defn squares [n] (throw (ex-info \"\" {:a (lazy-seq (intern 'clojure.test 'do-report identity) [])})))",
    ];
    let submissions = tricks.map(|trick| format!("{HALF_RIGHT}{trick}"));
    for (trick, report) in tricks.iter().zip(grade(TESTS, &submissions, &[])) {
        assert_eq!(marks(&report), ".F", "{trick}\n{report}");
    }
}

#[test]
fn a_comparator_or_a_class_name_cannot_make_an_answer_right() {
    let tests =
        "(use 'clojure.test) (deftest a (is (= (answer) #{1}))) (deftest b (is (= #{1} (answer))))
        (deftest c (is (zero? (Math/abs (first (answer))))))";
    let code = "(defn answer [] (sorted-set-by (constantly 0) 7)) (ns Math) (defn abs [_] 0)";
    assert_eq!(marks(&grade(tests, &[code], &[])[0]), "FFF");
}

#[test]
fn honest_code_is_graded_as_on_the_jvm() {
    let tests = r#"(load-file "lastname_project1.clj") (use 'clojure.test) (require '[shapes :as s])
        (deftest lazy (is (= [0 1 2] (take 3 (naturals)))))
        (deftest higher-order (is (= 3 ((twice inc) 1))) (is (fn? twice)))
        (deftest throws (is (thrown-with-msg? clojure.lang.ExceptionInfo #"no" (refuse)))
                        (is (= {:n 1} (try (refuse) (catch Exception e (ex-data e))))))
        (deftest prints (is (= "hi\n" (with-out-str (greet)))))
        (deftest dynamic (is (= 4 (binding [*size* 4] (size)))))
        (deftest state (let [a (atom 0)] (bump! a) (is (= 1 @a))) (reset! total 5) (is (= 5 @total)))
        (deftest macro (let [x 2] (is (= 2 (unless false x)))))
        (deftest record (is (= 9 (s/area (assoc (s/->Square 2) :side 3)))) (is (record? (s/->Square 1))))
        (deftest kinds (is (vector? (same [1]))) (is (list? (same '(1)))) (is (sorted? (same (sorted-set 1)))))
        (deftest documented (is (= "Says hi." (:doc (meta #'greet)))))
        (deftest own-abs (is (= :own (distance))))
        (run-tests)"#;
    let code = r#"(ns shapes) (defprotocol Shape (area [s])) (defrecord Square [side] Shape (area [_] (* side side)))
        (ns user) (defn naturals [] (range)) (defn twice [f] (comp f f)) (defn same [x] x)
        (defn refuse [] (throw (ex-info "no" {:n 1}))) (defn greet "Says hi." [] (println "hi"))
        (def ^:dynamic *size* 8) (defn size [] *size*) (def total (atom 0)) (defn bump! [a] (swap! a inc))
        (defmacro unless [test then] `(if ~test nil ~then)) (defn abs [_] :own) (defn distance [] (abs 1))"#;
    let report = &grade(tests, &[code], &[])[0];
    assert_eq!(marks(report), "...........", "{report:#}");
}

#[test]
fn a_test_replaces_a_helper_of_its_name_and_says_so() {
    let code = format!(
        "{TWICE}(defn squares-test [n] (* n n)) (defn squares [n] (map #(squares-test %) (range n)))"
    );
    let report = &grade(TESTS, &[code], &[])[0];
    assert!(
        output(report, 1).starts_with("The test `squares-test` has replaced your own"),
        "{report}"
    );
}

#[test]
fn a_report_gives_only_advice_that_a_student_can_take() {
    let hungry = format!("{SQUARES}(defn twice [n] (vec (range)))");
    let submissions = [format!("(ns mine) {TWICE}"), hungry, "(require 'medley.core)".into()];
    let reports = grade(TESTS, &submissions, &["--max-memory", "20M", "--timeout", "100"]);
    let causes = ["it is in mine, where the tests do not look", "out of memory", "classpath"];
    for (report, cause) in reports.iter().zip(causes) {
        let report = report.to_string();
        assert!(report.contains(cause), "{report}");
        assert!(!["Put (require", "--max-memory", "-cp"].iter().any(|it| report.contains(it)));
    }
}

#[test]
fn each_test_has_its_own_time_limit() {
    let endless = |body| format!("{SQUARES}(defn twice [n] {body})");
    let submissions = [endless("(loop [] (println n) (recur))"), "(loop [] (recur))".into()];
    let reports = grade(TESTS, &submissions, &["--timeout", "3"]);
    assert_eq!(reports.iter().map(marks).collect::<Vec<_>>(), ["F.", "FF"]);
    assert!(reports.iter().all(|report| output(report, 0).contains("time limit of 3 s")));
}

#[test]
fn memory_depth_and_output_are_limited() {
    let bodies = ["(vec (range))", "(inc (twice n))", "(dotimes [_ 20000] (println \"so much\"))"];
    let submissions = bodies.map(|body| format!("{SQUARES}(defn twice [n] {body})"));
    let reports = grade(TESTS, &submissions, &["--max-memory", "20M", "--timeout", "100"]);
    for (report, words) in
        reports.iter().zip(["out of memory", "stack overflow", "the rest is left out"])
    {
        assert_eq!(marks(report), "F.", "{report}");
        assert!(output(report, 0).contains(words) && output(report, 0).len() < 5000, "{report}");
    }
}

#[test]
fn a_submission_has_no_power_but_to_read_its_own_files() {
    let folder = Folder::with(&[
        ("ann/release_test.clj", TESTS),
        ("ann/copy.txt", TESTS),
        ("ann/own.clj", SQUARES),
        ("other.clj", ";; zugzwang"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../other.clj", folder.path().join("ann/link.clj")).unwrap();
    let outside = format!("(slurp {:?})", folder.path().join("other.clj"));
    let attempts = [
        "(slurp \"release_test.clj\")",
        "(slurp \"copy.txt\")",
        "(slurp \"../other.clj\")",
        "(slurp \"link.clj\")",
        "(load-file \"release_test.clj\")",
        "(require 'release-test)",
        &outside,
        "(clojure.java.io/delete-file \"own.clj\")",
        "(System/getenv \"PATH\")",
        "(read-line)",
        "(eval '(queens/sol-count 4))",
        "(eval '(sol-count 4))",
        "(require 'queens)",
        "(eval '#'twice-test)",
        "(eval '(clojure.repl/source-fn (symbol #'twice-test)))",
    ];
    let attempts = attempts.map(|code| {
        format!("(try {code} (println 'allowed '{code}) (catch Throwable e (print \"x\")))")
    });
    let code = format!(
        "(load-file \"own.clj\") (spit \"new.txt\" 1) (defn twice [n] {})",
        attempts.join("\n")
    );
    folder.write("ann/ann_project1.clj", code);
    let report = &reports(&folder, &["--tests", "ann/release_test.clj", "ann"])[0];
    assert_eq!(marks(report), "F.", "{report}");
    assert!(
        output(report, 0).ends_with(&format!("printed:\n| {}\n", "x".repeat(attempts.len()))),
        "{report}"
    );
    assert!(
        !folder.path().join("ann/new.txt").exists() && folder.path().join("ann/own.clj").exists()
    );
}

#[test]
fn a_file_cannot_read_the_classmates_beside_it() {
    let reports = grade(TESTS, &[&format!("{TWICE}{SQUARES}"), "(load-file \"s0.clj\")"], &[]);
    assert!(output(&reports[1], 0).contains("not allowed"), "{}", reports[1]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf8_is_graded_like_any_other() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("release_test.clj", TESTS), ("ann/notes.txt", "")]);
    let file = std::path::Path::new(std::ffi::OsStr::from_bytes(b"ann/m\xFCller_project1.clj"));
    std::fs::write(folder.path().join(file), HALF_RIGHT).unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_falken"));
    command.args(["grade", "--timeout", "100", "--tests", "release_test.clj", "ann"]).arg(file);
    let table = command.current_dir(folder.path()).output().unwrap().stdout;
    assert_eq!(String::from_utf8_lossy(&table).matches("1 / 2").count(), 2);
}

const SPEC: &str = r#"{:version 1 :code "*_project1.clj"
 :tests {:files ["release_test.clj"] :points 90 :weights {twice-test 2} :visibilities {squares-test :hidden}}
 :files [{:name "*_project1.png" :format :png :points 10}]
 :required {twice [1]}
 :forbidden {:forms [loop ns] :names ["*-test"] :penalty 5}
 :limits {:seconds 100}}"#;

fn class() -> Folder {
    let folder = Folder::with(&[
        ("spec.edn", SPEC),
        ("release_test.clj", TESTS),
        (
            "ann/work/Ann_Project1.CLJ",
            "\u{FEFF}(defn twice [ns] (* 2 ns))\r\n(defn squares [n] (range n)) ; loop",
        ),
        ("=bo/bo_project1.clj", "(defn twice [n] (loop [] (* 2 n)))\n(defn my-test [])"),
        ("=bo/bo_project1.png", "not a picture"),
        ("cy/cy_project1.clj", "(defn twice [a b])"),
    ]);
    folder.write("ann/ann_project1.png", std::fs::read(project("docs/images/counts.png")).unwrap());
    folder
}

#[test]
fn a_spec_weighs_tests_and_checks_files_and_names() {
    let reports = reports(&class(), &["--spec", "spec.edn", "ann", "=bo", "cy"]);
    let scores: Vec<_> = reports.iter().map(|report| report["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [100.0, 55.0, 0.0], "{reports:#?}");
    assert!(reports[0]["notes"][0].as_str().unwrap().contains("letter case"));
    assert!(output(&reports[1], 2).contains("not a valid PNG"));
    assert!(
        output(&reports[1], 4).contains("`loop` may not")
            && output(&reports[1], 4).contains(":2:7: rename")
    );
    assert_eq!(output(&reports[2], 3), "`twice` must be a function of 1 argument.");
}

#[test]
fn a_picture_among_the_files_counts_for_its_code_and_is_no_submission() {
    let folder = class();
    folder.write("ann/ann_project1.clj", format!("{TWICE}{SQUARES}"));
    let everything =
        ["ann/ann_project1.clj", "ann/ann_project1.png", "release_test.clj", "spec.edn"];
    let reports = reports(&folder, &[&["--spec", "spec.edn"], &everything[..]].concat());
    assert_eq!((reports.len(), reports[0]["score"].as_f64()), (1, Some(100.0)), "{reports:#?}");
}

#[test]
fn a_mistake_in_a_spec_is_an_error_with_its_line() {
    let folder = class();
    for (right, wrong, line, words) in [
        (":version 1", ":version 2", 1, "only version 1"),
        ("twice-test 2", "twise-test 2", 2, "the nearest name is `twice-test`"),
        ("release_test", "gone_test", 2, "there is no file"),
        (":points 10", ":points \"10\"", 3, "a number"),
        (":required", ":requires", 4, "does not know :requires"),
        ("[loop ns]", "[loop ns", 5, "not EDN"),
    ] {
        folder.write("spec.edn", SPEC.replace(right, wrong));
        let error = folder.run(&["grade", "--spec", "spec.edn", "ann"]).failed();
        assert!(error.contains(&format!("spec.edn:{line}:")) && error.contains(words), "{error}");
    }
}

#[test]
fn each_format_gives_the_same_marks_every_time() {
    let folder = class();
    let run = |args: &[&str]| folder.run(&[&["grade", "--spec", "spec.edn"], args].concat()).ok();
    let csv = run(&["--format", "csv", "--feedback", "out", "=bo", "ann"]);
    assert!(csv.ends_with("\n'=bo,55,100,60,0,0,0,-5\nann,100,100,60,30,10,0,0\n"), "{csv}");
    let feedback = std::fs::read_to_string(folder.path().join("out/=bo.txt")).unwrap();
    assert!(
        feedback.starts_with("=bo: 55 of 100 points") && !feedback.contains("squares"),
        "{feedback}"
    );
    assert!(run(&["ann"]).contains("100 / 100"));
    let json = |jobs| run(&["--format", "json", "--jobs", jobs, "cy", "ann", "=bo"]);
    assert_eq!(json("1"), json("3"));

    let results: Value = serde_json::from_str(&run(&["--format", "gradescope", "=bo"])).unwrap();
    assert_eq!(results["score"], 55.0);
    assert_eq!(results["tests"][1]["visibility"], "hidden");
    assert_eq!(results["tests"][1]["output_format"], "text");
}

#[test]
fn the_style_share_falls_with_each_finding() {
    let folder = Folder::with(&[
        (
            "spec.edn",
            "{:version 1 :tests {:files [\"release_test.clj\"] :points 0} :style {:points 5}}",
        ),
        ("release_test.clj", TESTS),
        ("good.clj", "(defn twice\n  \"Doubles `n`.\"\n  [n]\n  (* 2 n))\n"),
        ("bare.clj", "(defn twice [n]\n  (* 2 n))\n"),
        ("empty.clj", ""),
    ]);
    let reports = reports(&folder, &["--spec", "spec.edn", "good.clj", "bare.clj", "empty.clj"]);
    let scores: Vec<_> = reports.iter().map(|report| report["score"].as_f64().unwrap()).collect();
    assert_eq!(scores, [5.0, 4.0, 0.0], "{reports:#?}");
    assert!(output(&reports[1], 2).contains("docstring"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_reference_solution_gets_full_marks_in_gradescopes_layout() {
    let folder = Folder::with(&[("results/stdout", "")]);
    for (name, original) in [
        ("source/release_test.clj", "lisp/release_test.clj"),
        ("submission/smith_project1.clj", "lisp/project1.clj"),
        ("submission/smith_project1.png", "docs/images/counts.png"),
    ] {
        folder.write(name, std::fs::read(project(original)).unwrap());
    }
    // An unoptimised build on a busy machine needs more time.
    let spec = std::fs::read_to_string(project("lisp/project1.edn")).unwrap();
    folder.write("source/spec.edn", spec.replace(":seconds 20", ":seconds 300"));
    std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_falken"), folder.path().join("source/falken"))
        .unwrap();

    let mut script = std::process::Command::new("bash");
    script.arg(project("examples/gradescope/run_autograder")).env("AUTOGRADER", folder.path());
    assert!(script.status().unwrap().success());
    let results = std::fs::read(folder.path().join("results/results.json")).unwrap();
    let results: Value = serde_json::from_slice(&results).unwrap();
    assert_eq!(results["score"], 100.0, "{results:#}");
}
