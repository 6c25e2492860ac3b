//! Memory comes back, and nothing takes a higher power of time than on the JVM. A run that does is
//! ended by its limit.

use crate::support::{Folder, falken};

/// Each makes a cycle that holds `data`.
const CYCLES: [&str; 25] = [
    "(let [a (atom nil)] (reset! a (sequence (comp (map identity) (partition-all 1)) [a data])))",
    "(let [a (atom nil)] (reset! a (eduction (map (fn [_] [a data])) [1])))",
    "(let [a (atom nil)] (reset! a (iteration (fn [_] [a data]))))",
    "(let [a (atom nil)] (reset! a (seq (conj clojure.lang.PersistentQueue/EMPTY 1 a data))))",
    "(let [a (atom nil)] (reset! a (iterator-seq (.iterator [1 a data]))))",
    "(let [a (atom nil)] (reset! a [(keys {a data}) (vals [(first {data a})]) (rseq (sorted-map 1 a))]))",
    "(let [a (atom nil)] (reset! a [(seq (object-array [1 a])) (partition 3 3 [a] [data])]))",
    "(let [l (java.util.ArrayList. [data])] (.add l (.listIterator l)))",
    "(let [m (java.util.HashMap. {1 data})] (.put m 2 (first m)))",
    "(let [e (java.util.AbstractMap$SimpleEntry. data 1)] (.setValue e e))",
    "(let [a (atom nil)] (reset! a (partition 2 (interleave [a] (map vector [a] [data])))))",
    "(let [a (atom nil)] (reset! a (interpose a (reductions conj [a] (take-nth 2 [data])))))",
    "(let [g (memoize (fn [g k] data))] (g g 1))",
    "(let [env (atom {:data data})] (swap! env assoc :f (fn [] @env)))",
    "(let [a (atom data)] (add-watch a :k (fn [& _] @a)))",
    "(let [up (atom {:data data}) down (atom {:up up})] (swap! up assoc :down [down]))",
    "(let [v (volatile! nil)] (vreset! v (sorted-map 1 #{(partial identity v)} 2 data)))",
    "(let [r (ref nil)] (dosync (ref-set r (list r data))))",
    "(let [p (promise)] (deliver p (delay [p data])))",
    "(let [a (atom nil)] (reset! a (map (fn [_] a) (lazy-seq [data]))))",
    "(let [a (object-array 2)] (aset a 0 a) (aset a 1 data))",
    "(let [l (java.util.ArrayList. [data])] (.add l l))",
    "(let [m (java.util.TreeMap.) h (java.util.HashMap. {1 data})] (.put m 1 h) (.put h 2 m))",
    "(let [node (->Node data nil)] (link node (reify Link (link [_ _] node))))",
    "(let [a (atom nil)] (reset! a (with-meta [] {:error (ex-info \"\" {a data})})))",
];

const NODE: &str = "(defprotocol Link (link [a b]))
    (deftype Node [data ^:unsynchronized-mutable other] Link (link [_ b] (set! other b)))";

#[test]
fn cycles_are_freed_and_those_in_use_are_kept() {
    for cycle in CYCLES {
        let code = format!(
            "(do {NODE} (def kept (let [a (atom nil)] (reset! a [a 8]) (fn [] a)))
                 (dotimes [_ 1000] (let [data (long-array 20000)] {cycle}))
                 (second @(first @(kept))))"
        );
        assert_eq!(falken(&["--max-memory", "16M", "-e", &code]).ok(), "8\n", "{cycle}");
    }
}

#[test]
fn a_cycle_is_freed_before_memory_runs_out() {
    let code = "(do (let [a (atom nil)] (reset! a [a (long-array 3000000)]) nil) (count (long-array 3000000)))";
    assert_eq!(falken(&["--max-memory", "40M", "-e", code]).ok(), "3000000\n");
}

#[test]
fn a_look_at_the_start_of_something_long_is_quick() {
    let code = r#"(let [m (java.util.HashMap.) l (java.util.LinkedList.) b (StringBuilder.)
                        long-list (apply list (range 30000))
                        words (re-matcher #"\w" (.repeat "é w" 30000))]
                    (dotimes [i 30000]
                      (.put m i i) (.add l i) (.append b "éééééééééé") (.find words)
                      [(.isEmpty m) (first m) (empty? l) (first b) (hash long-list) (.end words)])
                    (.start words))"#;
    assert_eq!(falken(&["--timeout", "60", "-e", code]).ok(), "89999\n");
}

#[test]
fn many_findings_on_one_long_line_keep_their_columns() {
    let line: String = (1000..4000).map(|n| format!("(defn f{n} [x] x) ")).collect();
    let run = Folder::with(&[("a.clj", &line)]).run(&["check", "a.clj"]);
    let all = run.out + &run.err;
    assert!(all.contains("a.clj:1:1907\n") && all.len() < 10_000_000, "{}", &all[..999]);
}

#[test]
fn a_class_that_falken_lacks_fails_only_when_it_is_used() {
    let start = "(import java.net.Socket) (defn f [] (Socket.)) (println 1)";
    let run = falken(&["-e", &format!("(do {start} (f))")]);
    assert_eq!(run.out, "1\n");
    assert!(run.failed().contains("no class `java.net.Socket`"));
    assert!(falken(&["-e", "(fn [] (java.util.ArayList.))"]).failed().contains("ArrayList"));
}

#[test]
fn a_static_member_that_falken_lacks_fails_only_when_it_is_used() {
    for (code, what) in [
        ("(Thread/ofVirtual)", "no `Thread/ofVirtual`"),
        ("java.util.Locale/FRANCE", "no `Locale/FRANCE`"),
        ("(mapv Character/getName [65])", "no `Character/getName`"),
        ("(java.util.Locale. \"fr\")", "no `Locale.`"),
        ("(Integer/parseInt \"12\" 0 1 10)", "no `Integer/parseInt` with 4 arguments"),
    ] {
        let run = falken(&["-e", &format!("(do (defn f [] {code}) (println 1) (f))")]);
        assert!(run.out == "1\n" && run.err.contains(what), "{run:?}");
    }
    for mistake in ["(Math/sqr 4)", "(Math/sqrt 1 2)", "Math/PIE", "(java.util.BitSet. 1 2)"] {
        falken(&["-e", &format!("(fn [] {mistake})")]).failed();
    }
}

#[test]
fn the_runtime_tells_how_much_memory_is_in_use() {
    let code = "(let [r (Runtime/getRuntime) before (.freeMemory r) data (long-array 1000000)]
                  [(.maxMemory r) (quot (- before (.freeMemory r)) 500000) (count data)])";
    assert_eq!(falken(&["--max-memory", "64M", "-e", code]).ok(), "[67108864 16 1000000]\n");
}

#[test]
fn a_false_boolean_object_gets_a_warning() {
    assert!(falken(&["-e", "(Boolean. \"no\")"]).err.contains("Boolean/valueOf"));
}

#[cfg(target_os = "linux")]
#[test]
fn the_systems_limits_end_a_program_as_they_end_other_tools() {
    let shell = |script: &str| {
        let mut command = std::process::Command::new("sh");
        let output = command.args(["-c", script, env!("CARGO_BIN_EXE_falken")]).output().unwrap();
        String::from_utf8_lossy(&output.stderr).into_owned()
    };
    assert_eq!(shell(r#"("$0" -e '(run! prn (range))'; echo $? >&2) | head -1"#), "141\n");
    let greedy = r#"ulimit -v 600000; "$0" -e '(count (mapv (fn [_] (long-array 9999)) (range)))'; echo $? >&2"#;
    let said = shell(greedy);
    assert!(said.contains("memory") && said.ends_with("\n1\n"), "{said}");
}

#[test]
fn an_extension_that_reduce_ignores_gets_a_warning() {
    let code = "(extend-type nil clojure.core.protocols/CollReduce (coll-reduce [s f] 1))";
    assert!(falken(&["-e", code]).err.contains("does not heed this extension of CollReduce"));
}
