//! The public API. It is a test binary of its own, since it installs an allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::time::Duration;

use falken::{
    BigRational, Builder, Error, ErrorKind, Interpreter, Keyword, Metered, Opaque, Power, Value,
};

thread_local!(static HELD: Cell<isize> = const { Cell::new(0) });

struct Counted;

// SAFETY: both methods pass their arguments on to the system's allocator.
unsafe impl GlobalAlloc for Counted {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Metered<Counted> = Metered(Counted);

/// The kind of error that `code` ends with. The interpreter must still work afterwards.
fn failure(builder: Builder, code: &str) -> ErrorKind {
    let lisp = builder.build().unwrap();
    let kind = lisp.eval::<()>(code).expect_err(code).kind();
    assert_eq!(lisp.eval::<i64>("(+ 1 2)").unwrap(), 3);
    kind
}

#[test]
fn values_convert_both_ways() {
    let lisp = Interpreter::new().unwrap();
    let density = BigRational::new(23.into(), 4194304.into());
    assert_eq!(lisp.eval::<BigRational>("(sol-density 8)").unwrap(), density);
    assert_eq!(
        lisp.call::<String>("pr-str", (density, u128::MAX, vec![Some(1.5), None], 'é')).unwrap(),
        format!("23/4194304 {}N [1.5 nil] \\é", u128::MAX)
    );
    let map = BTreeMap::from([(Keyword("a/b".into()), (1, true))]);
    assert_eq!(
        lisp.call::<BTreeMap<Keyword, (u8, bool)>>("identity", (map.clone(),)).unwrap(),
        map
    );
    assert_eq!(lisp.eval::<Vec<Vec<u8>>>("(qextend 4 [[1]])").unwrap(), [[1, 3], [1, 4]]);
    assert_eq!(
        lisp.eval::<u8>("300").unwrap_err().message(),
        "300 is not an integer from 0 to 255"
    );
}

#[test]
fn an_error_has_its_class_and_span() {
    let error = Interpreter::new().unwrap().eval_named::<()>("a.clj", "1\n  (/ 1 0)").unwrap_err();
    let location = error.location().unwrap();
    assert_eq!(
        (location.file.as_str(), location.line, location.column, location.bytes.clone()),
        ("a.clj", 2, 3, 4..11)
    );
    assert_eq!(
        (error.kind(), error.class()),
        (ErrorKind::Exception, "java.lang.ArithmeticException")
    );
    assert_eq!(failure(Builder::default(), "(let [x"), ErrorKind::Syntax);
}

#[test]
fn each_limit_holds_and_leaves_the_interpreter_usable() {
    let stubborn = "(loop [] (try (dorun (range)) (catch Throwable _)) (recur))";
    assert_eq!(failure(Builder::default().step_limit(50_000), stubborn), ErrorKind::StepLimit);
    assert_eq!(
        failure(Builder::default().time_limit(Duration::from_millis(500)), stubborn),
        ErrorKind::TimeLimit
    );
    assert_eq!(
        failure(Builder::default().memory_limit(4 << 20), "(vec (range))"),
        ErrorKind::MemoryLimit
    );
    assert_eq!(
        failure(
            Builder::default().depth_limit(200),
            "((fn f [n] (if (pos? n) (inc (f (dec n))) 0)) 300)"
        ),
        ErrorKind::DepthLimit
    );
    assert_eq!(
        failure(
            Builder::default().output_limit(100),
            "(while true (try (print :x) (catch Throwable _)))"
        ),
        ErrorKind::OutputLimit
    );
    assert_eq!(
        failure(
            Builder::default().output_limit(100),
            "(dotimes [_ 100] (try (.print System/out :x) (catch Throwable _)))"
        ),
        ErrorKind::OutputLimit
    );
}

#[test]
fn what_the_host_takes_away_is_not_held_against_the_memory_limit() {
    let lisp = Builder::default().memory_limit(4 << 20).build().unwrap();
    lisp.eval::<()>("(def page (apply str (repeat 1000 \"0123456789\")))").unwrap();
    for _ in 0..50 {
        let pages: Vec<String> =
            lisp.eval("(for [i (range 20)] (do (print page) (str page i)))").unwrap();
        assert_eq!((pages.len(), lisp.take_output().len()), (20, 200_000));
    }
}

#[test]
fn the_host_can_free_a_program_that_holds_all_its_memory() {
    let lisp = Builder::default().memory_limit(4 << 20).build().unwrap();
    let hoard = "(def kept (atom ())) (loop [] (swap! kept conj [1]) (recur))";
    assert_eq!(lisp.eval::<()>(hoard).unwrap_err().kind(), ErrorKind::MemoryLimit);
    lisp.define("kept", ()).unwrap();
    assert_eq!(lisp.eval::<usize>("(count (vec (range 50000)))").unwrap(), 50_000);
}

#[test]
fn each_power_is_denied_until_it_is_granted() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("note.txt");
    for (power, code) in [
        (Power::WriteFiles, "(spit path 1)"),
        (Power::ReadFiles, "(slurp path)"),
        (Power::ReadFiles, "(load-file path)"),
        (Power::Environment, "(System/getenv \"PATH\")"),
    ] {
        let run = |builder: Builder| {
            let lisp = builder.build()?;
            lisp.define("path", path.to_str())?;
            lisp.eval::<()>(code)
        };
        assert!(run(Builder::default()).unwrap_err().to_string().contains("not allowed"), "{code}");
        assert_eq!(path.exists(), power != Power::WriteFiles);
        run(Builder::default().allow(power)).unwrap();
    }
    assert_eq!(failure(Builder::default(), "(read-line)"), ErrorKind::Exception);
    assert_eq!(failure(Builder::default(), "(System/exit 3)"), ErrorKind::Exception);
    assert_eq!(
        failure(Builder::default().allow(Power::Exit), "(System/exit 3)"),
        ErrorKind::Exit(3)
    );
}

#[test]
fn another_thread_can_interrupt() {
    let lisp = Interpreter::new().unwrap();
    let handle = lisp.interrupt_handle();
    lisp.register("started", move || {
        let handle = handle.clone();
        std::thread::spawn(move || handle.interrupt());
        Ok(())
    })
    .unwrap();
    assert_eq!(
        lisp.eval::<()>("(started) (loop [] (recur))").unwrap_err().kind(),
        ErrorKind::Interrupted
    );
    assert_eq!(lisp.eval::<i64>("1").unwrap(), 1);
}

#[test]
fn a_rust_function_checks_its_arguments_and_may_fail_or_panic() {
    let lisp = Interpreter::new().unwrap();
    lisp.register("half", |n: i64| match n {
        13 => panic!("unlucky"),
        _ if n % 2 == 0 => Ok(n / 2),
        _ => Err(Error::new("odd")),
    })
    .unwrap();
    let messages: Vec<String> = lisp.eval("(for [args [[4] [3] [13] [:k] []]] (try (str (apply half args)) (catch Exception e (ex-message e))))").unwrap();
    assert_eq!(messages[..3], ["2", "odd", "`half` panicked: unlucky"]);
    assert!(messages[3].starts_with("argument 1 of `half` does not fit: :k is not an integer"));
    assert_eq!(messages[4], "Wrong number of args (0) passed to: half");
}

#[test]
fn an_exception_passes_through_rust_whole() {
    let lisp = Interpreter::new().unwrap();
    lisp.register("call", |f: Value| f.call::<Value>(())).unwrap();
    assert_eq!(
        lisp.eval::<i64>(
            "(try (call #(throw (ex-info \"\" {:n 7}))) (catch Exception e (:n (ex-data e))))"
        )
        .unwrap(),
        7
    );
    assert_eq!(
        lisp.eval::<()>("(defn again [] (call again)) (again)").unwrap_err().kind(),
        ErrorKind::DepthLimit
    );
}

#[test]
fn two_interpreters_share_nothing() {
    let (one, other) = (Interpreter::new().unwrap(), Interpreter::new().unwrap());
    let function: Value = one
        .eval("(def x 1) (alter-var-root #'clojure.core/map (constantly nil)) (fn [] x)")
        .unwrap();
    assert_eq!(
        other.eval::<(bool, Vec<i64>)>("[(resolve 'x) (map inc [1])]").unwrap(),
        (false, vec![2])
    );
    assert_eq!(
        other.define("f", function.clone()).unwrap_err().message(),
        "this value belongs to another interpreter"
    );
    drop(one);
    assert_eq!(
        function.call::<i64>(()).unwrap_err().message(),
        "this value's interpreter has been dropped"
    );
}

#[test]
fn dropping_an_interpreter_frees_its_memory_cycles_included() {
    let token = Rc::new(());
    let live_and_die = |extra: &str| {
        let lisp = Interpreter::new().unwrap();
        lisp.define("token", Opaque(Rc::clone(&token))).unwrap();
        let code = "(defn f [] (f token)) (let [a (atom nil)] (reset! a [a token]))
            (defprotocol P (m [x])) (defrecord R [x] P (m [_] (R. token))) (defmulti g identity) (defmethod g 1 [x] (g token))
            (def nats (lazy-seq (cons 0 (map inc nats)))) (nth nats 100)
            (require 'clojure.pprint) (with-out-str (clojure.pprint/pprint (range 99)))";
        lisp.eval::<()>(&format!("{code} {extra}")).unwrap();
    };
    // The first run sets up what the thread keeps.
    live_and_die("");
    let before = HELD.get();
    (0..3).for_each(|_| live_and_die(""));
    assert!(HELD.get() - before < 1024, "{} bytes were left", HELD.get() - before);
    // A future starts a clock thread, which frees some of what this thread has counted.
    live_and_die("(let [p (promise), held token] (deref (future @p held) 1 nil))");
    assert_eq!(Rc::strong_count(&token), 1);
}

/// Values of every kind, and at every edge.
const ODD_VALUES: &str = r#"[nil true 0 -1 2 33 Long/MAX_VALUE Long/MIN_VALUE (int -2147483648) 2147483647 0.5 ##NaN ##-Inf
    1e300 -1/3 5N 99999999999999999999N 1.50M 1e999999999M (float 1) \a (char 0xD800) "" "a😀é" "%2$s" :k 'a/b () '(1) [] [nil]
    [1 2] [[1 2] [3]] (vec (range 70)) {} {:a 1} #{1} (sorted-map 1 2) (sorted-set 1 2) (range) (map inc [1]) (subvec [1 2 3] 1)
    + vector (constantly 1) #"(a)|" (atom 1) (delay 1) (reduced 1) (transient [1]) (int-array 2) (Exception.) String
    clojure.lang.PersistentQueue/EMPTY]"#;

#[test]
fn no_function_panics_whatever_it_is_given() {
    let rounds = std::env::var("FALKEN_ROUNDS").map_or(24, |rounds| rounds.parse().unwrap());
    let limits = Builder::default()
        .step_limit(20_000)
        .memory_limit(20 << 20)
        .time_limit(Duration::from_secs(1));
    let names = include_str!("data/jvm_vars.txt").lines().map(String::from);
    let own: Vec<String> = Interpreter::new()
        .unwrap()
        .eval("(map (comp str symbol) (mapcat (comp vals ns-publics) '[queens falken.internal]))")
        .unwrap();
    let (mut random, mut calls, mut panics) = (fastrand::Rng::with_seed(8), 0, Vec::new());
    for name in names.chain(own) {
        let lisp = limits.clone().build().unwrap();
        let Ok(Some(function)) =
            lisp.eval::<Option<Value>>(&format!("(some-> (requiring-resolve '{name}) deref)"))
        else {
            continue;
        };
        let attempt: Value = lisp.eval("(fn [f & args] (try (let [x (apply f args)] (when (seq? x) (dorun (take 3 x)))) (catch Throwable _)))").unwrap();
        let values: Vec<Value> = lisp.eval(ODD_VALUES).unwrap();
        for round in 0..rounds {
            let arguments = (0..[1, 2, 2, 3, 3, 4][round % 6])
                .map(|_| values[random.usize(..values.len())].clone());
            let call: Vec<Value> = std::iter::once(function.clone()).chain(arguments).collect();
            let outcome = catch_unwind(AssertUnwindSafe(|| attempt.call::<()>(call.clone())));
            calls += 1;
            if outcome.is_err() {
                panics.push(format!("{name} on {:?}", &call[1..]));
                break;
            }
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
    assert!(calls > 800 * rounds, "only {calls} calls were made");
}

#[test]
fn an_interpreter_may_live_until_its_thread_ends() {
    thread_local!(static KEPT: Cell<Option<(Interpreter, Value)>> = const { Cell::new(None) });
    let thread = std::thread::spawn(|| {
        // First in, so that it is dropped after the library's own slots.
        KEPT.set(None);
        let lisp = Interpreter::builder().build().unwrap();
        let code = "(def stuck (future (try @(promise) (finally :done))))
                    (deref stuck 1 nil)
                    (nth (iterate vector :leaf) 1000)";
        let deep = lisp.eval::<Value>(code).unwrap();
        KEPT.set(Some((lisp, deep)));
    });
    assert!(thread.join().is_ok());
}

#[test]
fn an_interpreter_can_wait_inside_a_future_of_another() {
    let lisp = Interpreter::new().unwrap();
    lisp.register("inner", || Interpreter::new()?.eval::<i64>("(Thread/sleep 1) @(future 41)"))
        .unwrap();
    assert_eq!(
        lisp.eval::<i64>("@(future (let [n (inner)] (Thread/sleep 1) (inc n)))").unwrap(),
        42
    );
}
