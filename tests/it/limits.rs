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
fn too_much_memory_is_an_error_that_can_be_caught() {
    for greedy in [
        "(vec (range))",
        "(apply str (repeat 1e12 \"x\"))",
        "(long-array 1e9)",
        "(sort (range 1e9))",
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
fn a_missing_file_or_a_folder_is_named() {
    let folder = Folder::with(&[("inner.clj/x", "")]);
    assert!(folder.run(&["absent.clj"]).failed().contains("absent.clj"));
    assert!(folder.run(&["inner.clj"]).failed().contains("inner.clj"));
}
