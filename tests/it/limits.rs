//! Depth, size and memory: every one of these ends in an answer or an error, never a crash.

use crate::support::{Folder, falken};

/// What the last form of `code` prints, with at most 40 MB to use.
fn within_40_mb(code: &str) -> String {
    falken(&["--max-memory", "40M", "-e", &format!("(do {code})")]).ok().trim().to_owned()
}

#[test]
fn recursion_goes_100_000_deep() {
    let code = "(defn sum [n] (if (zero? n) 0 (+ n (sum (dec n))))) (sum 100000)";
    assert_eq!(within_40_mb(code), "5000050000");
    assert_eq!(within_40_mb(&format!("@(future {code})")), "5000050000");
}

#[test]
fn endless_recursion_by_any_path_can_be_caught() {
    let paths = [
        "(defn f [] (inc (f)))",
        "(defn f [] (doall (map (fn [_] (f)) [1])))",
        "(defn f [] (first (lazy-seq (list (f)))))",
        "(defn f [] (eval '(f)))",
        "(defmacro again [] '(again)) (defn f [] (eval '(again)))",
        "(defmulti m identity) (defmethod m 1 [x] (m x)) (defn f [] (m 1))",
        "(def f (comp #'f))",
        "(defmacro m [n] `(if (zero? ~n) 1 (* ~n (m (dec ~n))))) (defn f [] (eval '(m 5)))",
        r#"(defn grow [s] (grow (str s "x"))) (defn f [] (grow ""))"#,
        "(defn f [] @(future (f)))",
        "(defn f [] (let [a (atom nil)] (reset! a [a]) (pr-str a)))",
    ];
    let attempt =
        "(try (f) (catch Throwable e (class (last (take-while some? (iterate ex-cause e))))))";
    for path in paths {
        let run = falken(&["-e", &format!("(do {path} {attempt})")]);
        assert_eq!(run.ok(), "java.lang.StackOverflowError\n", "{path}");
    }
}

#[test]
fn a_million_deep_value_is_built_and_dropped() {
    for wrap in [
        "vector",
        "list",
        "#(hash-map :k %)",
        "atom",
        "constantly",
        "#(lazy-seq (cons 1 %))",
        "#(with-meta [] {:k %})",
    ] {
        let code = format!("(do (nth (iterate {wrap} nil) 1000000) :dropped)");
        assert_eq!(falken(&["-e", &code]).ok(), ":dropped\n", "{wrap}");
    }
}

#[test]
fn very_deep_code_runs_and_is_dropped_within_the_stack() {
    let overflow = "(try (f) (catch StackOverflowError _ :done))";
    let deep =
        |depth| format!("(eval `(defn ~'f [] (-> (~'f) ~@(repeat {depth} 'list)))) {overflow}");
    for code in [
        deep(20_000),
        "@(future (eval `(or ~@(repeat 300000 nil) :done)))".into(),
        "@(future (reduce (fn [f _] (eval (list 'fn* [] f))) nil (range 100000)) :done)".into(),
    ] {
        assert_eq!(falken(&["-e", &format!("(do {code})")]).ok(), ":done\n", "{code}");
    }
}

#[test]
fn a_huge_let_or_cond_compiles() {
    let code = "(defmacro locals [] (count &env))
        (def names (map #(symbol (str 'a %)) (range 10000)))
        (def numbered (interleave names (repeat `(if (rand) (locals) 0))))
        (println (eval `(let [~@numbered] ((fn [] (+ ~@names)))))
                 (eval `(let [~'n (+ 49999)] (cond ~@(mapcat #(list `(= ~'n ~%) %) (range 50000))))))";
    assert_eq!(falken(&["-e", &format!("(do {code})")]).ok(), "49995000 49999\n");
}

#[test]
fn a_column_counts_characters_on_a_huge_line() {
    let program = format!("\n\"{}\" (inc nil)", "é€a".repeat(5000));
    let error = Folder::with(&[("a.clj", &program)]).run(&["a.clj"]).failed();
    assert!(error.contains("a.clj:2:15004"), "{error}");
}

#[test]
fn an_error_does_not_write_out_a_huge_ratio() {
    let error = falken(&["-e", "(nth (/ 1 (.shiftLeft (biginteger 1) 30000000)) 0)"]).failed();
    assert!(error.contains("(a very long number)"), "{error}");
}

#[cfg(unix)]
#[test]
fn reading_an_endless_file_is_stopped_by_the_time_limit() {
    let code = "(while true (try (slurp \"/dev/zero\") (catch Throwable _)))";
    assert!(falken(&["--timeout", "0.05", "-e", code]).failed().contains("time limit"));
}

#[test]
fn walking_a_long_sequence_keeps_no_head() {
    let pages = "(def page (apply str (repeat 10000 \\x))) (defn pages [] (map #(str page %) (range 20000)))";
    for walk in [
        "(let [xs (pages)] (count xs))",
        "((fn [xs] (reduce (fn [n _] (inc n)) 0 xs)) (pages))",
        "(loop [[x & more] (pages), n 0] (if x (recur more (inc n)) n))",
        "(let [xs (pages), n (atom 0)] (doseq [_ xs] (swap! n inc)) @n)",
        "(count (for [x (pages) y [x]] y))",
        "(count ((fn copy [xs] (lazy-seq (when (seq xs) (cons (first xs) (copy (rest xs)))))) (pages)))",
    ] {
        assert_eq!(within_40_mb(&format!("{pages} {walk}")), "20000", "{walk}");
    }
}

#[test]
fn functions_made_in_a_loop_do_not_leak() {
    let code =
        "(dotimes [i 400000] (letfn [(a [] (b)) (b [] [a i])] (a)) ((fn self [] self))) :done";
    assert_eq!(within_40_mb(code), ":done");
}

#[test]
fn strings_in_evaluated_code_do_not_leak() {
    let code = "(dotimes [i 10000] (eval (list 'count (format \"%10000d\" i)))) :done";
    assert_eq!(within_40_mb(code), ":done");
}

#[test]
fn too_much_memory_is_an_error_that_can_be_caught() {
    for greedy in [
        "(vec (range))",
        "(apply str (repeat 1e12 \"x\"))",
        "(long-array 1e9)",
        "(sort (range 1e9))",
        "(read-string (str \"[\" (.repeat \"1 \" 2000000)))",
        "(format \"%999999999d\" 1)",
    ] {
        let code = format!("(try {greedy} (catch OutOfMemoryError _ (count (vec (range 1000)))))");
        assert_eq!(within_40_mb(&code), "1000", "{greedy}");
    }
}

#[test]
fn the_time_limit_passes_every_catch_and_exits_1() {
    let run = falken(&[
        "--timeout",
        "0.3",
        "-e",
        "(loop [] (try (dorun (range)) (catch Throwable _)) (recur))",
    ]);
    assert!(run.failed().contains("time limit"));
}

#[test]
fn the_time_limit_ends_a_script_whose_output_nobody_reads() {
    let mut script = std::process::Command::new(env!("CARGO_BIN_EXE_falken"))
        .args(["--timeout", "0.5", "-e", "(while true (print (.repeat \"x\" 100000)))"])
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(script.wait().unwrap().code(), Some(1));
}

#[test]
fn two_rest_markers_are_an_error() {
    for form in ["((fn [& &] 1))", "((fn* [a & &] 1) 2)"] {
        let error = falken(&["-e", form]).failed();
        assert!(error.contains("exactly one name must follow `&`"), "{error}");
    }
}

#[test]
fn a_missing_file_or_a_folder_is_named() {
    let folder = Folder::with(&[("inner.clj/x", "")]);
    assert!(folder.run(&["absent.clj"]).failed().contains("absent.clj"));
    assert!(folder.run(&["inner.clj"]).failed().contains("inner.clj"));
}

const DEEP: &str = "(defn deep [n] (if (zero? n) [] (conj (deep (dec n)) n)))";

#[test]
fn a_future_has_a_whole_stack_after_a_crowd_of_others() {
    let crowd = "(run! deref (doall (for [i (range 70)] (future (Thread/sleep (+ 50 i))))))";
    let script = format!("{DEEP} {crowd} (count @(future (deep 200000)))");
    assert!(falken(&["-e", &script]).ok().ends_with("\n200000\n"));
}

#[test]
fn a_future_that_overflows_leaves_the_test_its_depth() {
    let tests = format!(
        "(use 'clojure.test) {DEEP}
         (deftest both (is (thrown? Exception @(future (deep -1)))) (is (deep 5000)))"
    );
    Folder::with(&[("deep_test.clj", &tests)]).run(&["test"]).ok();
}
