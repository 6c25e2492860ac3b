//! `falken nrepl`, as editors talk to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Folder;

struct Server {
    child: Child,
    port: u16,
    folder: Folder,
}

impl Server {
    fn start() -> Server {
        Server::start_in(Path::new("."))
    }

    /// A relative `place` starts from the server's own folder.
    fn start_in(place: &Path) -> Server {
        let folder = Folder::with(&[]);
        let mut command = Command::new(env!("CARGO_BIN_EXE_falken"));
        command.arg("nrepl").current_dir(folder.path().join(place));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let rest = line.strip_prefix("nREPL server started on port ").unwrap();
        Server { child, port: rest.split_whitespace().next().unwrap().parse().unwrap(), folder }
    }

    fn connect(&self) -> Editor {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        // The time limit only keeps a hang from blocking the suite.
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        Editor { stream: BufReader::new(stream), session: None }
    }

    fn port_file(&self) -> Option<String> {
        std::fs::read_to_string(self.folder.path().join(".nrepl-port")).ok()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

struct Editor {
    stream: BufReader<TcpStream>,
    session: Option<Value>,
}

impl Editor {
    fn with_session(mut self) -> Editor {
        self.session = Some(self.ask(json!({"op": "clone"}))["new-session"].take());
        self
    }

    fn send(&mut self, mut message: Value) {
        if let Some(session) = &self.session {
            message["session"] = session.clone();
        }
        self.stream.get_mut().write_all(encode(&message).as_bytes()).unwrap();
    }

    fn receive(&mut self) -> Value {
        decode(&mut self.stream).unwrap()
    }

    /// The replies up to the last, as one: texts and statuses are joined, and values listed.
    fn replies(&mut self) -> Value {
        let mut all = json!({"out": "", "err": "", "value": [], "status": []});
        while !has_status(&all, "done") {
            let Value::Object(reply) = self.receive() else { panic!("not a dictionary") };
            for (key, item) in reply {
                match (key.as_str(), &mut all[&key], item) {
                    ("out" | "err", Value::String(text), Value::String(more)) => *text += &more,
                    ("status", Value::Array(items), Value::Array(more)) => items.extend(more),
                    ("value", Value::Array(items), item) => items.push(item),
                    (_, place, item) => *place = item,
                }
            }
        }
        all
    }

    fn ask(&mut self, message: Value) -> Value {
        self.send(message);
        self.replies()
    }

    /// The last value of code that must not fail.
    #[track_caller]
    fn eval(&mut self, code: &str) -> Value {
        let reply = self.ask(json!({"op": "eval", "code": code}));
        assert_eq!((&reply["err"], &reply["status"]), (&json!(""), &json!(["done"])), "{reply}");
        reply["value"].as_array().unwrap().last().unwrap().clone()
    }

    fn start_endless_loop(&mut self) {
        self.send(
            json!({"op": "eval", "id": "loop", "code": "(do (println 1) (loop [] (recur)))"}),
        );
        assert_eq!(self.receive()["out"], "1\n");
    }
}

fn has_status(reply: &Value, status: &str) -> bool {
    reply["status"].as_array().is_some_and(|all| all.contains(&json!(status)))
}

fn encode(item: &Value) -> String {
    match item {
        Value::String(text) => format!("{}:{text}", text.len()),
        Value::Array(items) => format!("l{}e", items.iter().map(encode).collect::<String>()),
        Value::Object(entries) => {
            let entries = entries.iter().map(|(key, item)| encode(&json!(key)) + &encode(item));
            format!("d{}e", entries.collect::<String>())
        }
        number => format!("i{number}e"),
    }
}

/// `None` at the end of a list or a dictionary.
fn decode(stream: &mut BufReader<TcpStream>) -> Option<Value> {
    let mut bytes = vec![0];
    stream.read_exact(&mut bytes).unwrap();
    let number = |bytes: &[u8]| String::from_utf8_lossy(bytes).parse::<usize>().unwrap();
    Some(match bytes[0] {
        b'e' => return None,
        b'l' => std::iter::from_fn(|| decode(stream)).collect(),
        b'd' => {
            let entry = || Some((decode(stream)?.as_str()?.to_owned(), decode(stream)?));
            Value::Object(std::iter::from_fn(entry).collect())
        }
        b'i' => {
            let length = stream.read_until(b'e', &mut bytes).unwrap();
            number(&bytes[1..length]).into()
        }
        _ => {
            let length = stream.read_until(b':', &mut bytes).unwrap();
            let mut text = vec![0; number(&bytes[..length])];
            stream.read_exact(&mut text).unwrap();
            String::from_utf8(text).unwrap().into()
        }
    })
}

const REQUIRE_REPL_UTILITIES: &str = "(when-let [specs (resolve 'clojure.main/repl-requires)]
    (clojure.core/apply clojure.core/require @specs))";

#[test]
fn calva_connects() {
    let server = Server::start();
    let mut editor = server.connect();
    let first = editor.ask(json!({"op": "eval", "code": "*ns*", "id": "1"}));
    assert_eq!((&first["ns"], &first["id"]), (&json!("user"), &json!("1")));
    let mut editor = editor.with_session();
    let description = editor.ask(json!({"op": "describe", "verbose": "true"}));
    for operation in ["eval", "load-file", "interrupt", "stdin", "complete", "info"] {
        assert!(description["ops"][operation].is_object(), "{operation}");
    }
    editor.eval("(in-ns 'user)");
    editor.eval(REQUIRE_REPL_UTILITIES);
    let reply = editor.ask(json!({
        "op": "eval", "ns": "user", "code": "(range 12)", "pprint": 1,
        "nrepl.middleware.print/print": "cider.nrepl.pprint/pprint",
        "nrepl.middleware.print/options": {"right-margin": 20},
    }));
    assert_eq!(reply["value"], json!(["(0 1 2 3 4 5 6 7 8 9\n 10 11)"]));
}

#[test]
fn cider_connects_and_shows_an_error() {
    let server = Server::start();
    let mut editor = server.connect().with_session();
    assert!(editor.ask(json!({"op": "describe"}))["versions"]["nrepl"].is_object());
    editor.eval(REQUIRE_REPL_UTILITIES);
    assert!(has_status(&editor.ask(json!({"op": "cider/init-debugger"})), "unknown-op"));
    let reply = editor.ask(json!({
        "op": "eval", "code": "(inc\n (/ 1 0))", "file": "board.clj", "line": 40, "column": 3,
    }));
    assert!(reply["err"].as_str().unwrap().contains("board.clj:41:2"), "{reply}");
    assert_eq!(reply["ex"], "class java.lang.ArithmeticException");
    assert!(has_status(&reply, "eval-error"));
    editor.eval("(require 'clojure.stacktrace)");
    let trace =
        editor.ask(json!({"op": "eval", "code": "(clojure.stacktrace/print-cause-trace *e)"}));
    assert!(trace["out"].as_str().unwrap().contains("Divide by zero"), "{trace}");
}

#[test]
fn conjure_connects() {
    let server = Server::start();
    assert_eq!(server.connect().ask(json!({"op": "ls-sessions"}))["sessions"], json!([]));
    let mut editor = server.connect().with_session();
    assert_eq!(editor.eval("#?(:clj 'clj :cljs 'cljs :default 'unknown)"), "clj");
    // The same steps as Conjure's preamble.
    editor.eval(
        "(create-ns 'editor.own)
         (intern 'editor.own 'start (symbol (str *ns*)))
         (ns editor.own (:require [clojure.pprint :as pp] [clojure.test] [clojure.data]))
         (intern (create-ns 'cider.nrepl.pprint) 'pprint (fn [x w _] (pp/write x :stream w)))
         (defonce tapped (atom (list)))
         (defonce keep! #(swap! tapped conj %))
         (when (resolve 'add-tap) (remove-tap keep!) (add-tap keep!))
         (defmethod clojure.test/report :fail [m]
           (clojure.test/with-test-out (clojure.test/inc-report-counter :fail)))
         (in-ns start)",
    );
    editor.eval("(tap> 5) (Thread/sleep 1)");
    assert_eq!(
        editor.eval("[(str *ns*) (first (reset-vals! editor.own/tapped ()))]"),
        "[\"user\" (5)]"
    );
    // It names a file's namespace before its first evaluation there, and bounds what is printed.
    editor.eval("(ns user)");
    let reply = editor.ask(json!({
        "op": "eval", "ns": "user", "code": "[(sol-count 4) (range) [[1]]]",
        "nrepl.middleware.print/print": "cider.nrepl.pprint/pprint",
        "nrepl.middleware.print/options": {"associative": 1, "length": 3, "level": 2},
    }));
    assert_eq!(reply["value"], json!(["[2 (0 1 2 ...) [#]]"]));
}

#[test]
fn sessions_share_definitions_and_keep_their_own_bindings() {
    let server = Server::start();
    let (mut one, mut other) = (server.connect().with_session(), server.connect().with_session());
    one.eval("(def shared \"é\") (ns mine) 7");
    assert_eq!(other.eval("[shared *1 (str *ns*)]"), "[\"é\" nil \"user\"]");
    assert_eq!(one.ask(json!({"op": "eval", "ns": "user", "code": "*1"}))["value"], json!(["7"]));
    assert_eq!(one.with_session().eval("(str *ns*)"), "\"mine\"");
    let missing = other.ask(json!({"op": "eval", "ns": "nowhere", "code": "1"}));
    assert!(has_status(&missing, "namespace-not-found"));
    assert!(has_status(&other.ask(json!({"op": "close"})), "session-closed"));
    assert!(has_status(&other.ask(json!({"op": "eval", "code": "1"})), "unknown-session"));
}

#[test]
fn a_loaded_file_can_be_completed_and_looked_up() {
    let server = Server::start();
    let mut editor = server.connect().with_session();
    let file = "(ns shapes)\r\n(defn area \"How big.\" ([side] 1) ([w & [h]] 2))";
    let loaded =
        editor.ask(json!({"op": "load-file", "file": file, "file-path": "/src/shapes.clj"}));
    assert_eq!(loaded["value"], json!(["#'shapes/area"]));
    let candidates = json!([{"candidate": "shapes/area", "ns": "shapes", "type": "function"}]);
    assert_eq!(
        editor.ask(json!({"op": "completions", "prefix": "shapes/a"}))["completions"],
        candidates
    );
    assert_eq!(
        editor.ask(json!({"op": "complete", "symbol": "shapes/"}))["completions"],
        candidates
    );
    let mut look = |op, name| editor.ask(json!({"op": op, "ns": "shapes", "sym": name}));
    let info = look("info", "area");
    assert_eq!((&info["doc"], &info["line"]), (&json!("How big."), &json!(2)));
    assert!(info["file"].as_str().unwrap().ends_with("/src/shapes.clj"));
    assert_eq!(look("lookup", "area")["info"]["arglists-str"], "([side] [w & [h]])");
    assert_eq!(look("cider/eldoc", "area")["eldoc"], json!([["side"], ["w", "&", "[h]"]]));
    assert_eq!(look("eldoc", "if")["eldoc"], json!([["test", "then", "else?"]]));
    assert!(has_status(&look("info", "nothing"), "no-info"));
}

#[test]
fn an_endless_loop_is_interrupted_and_an_endless_value_cut_short() {
    let server = Server::start();
    let mut editor = server.connect().with_session();
    editor.start_endless_loop();
    let wrong = editor.ask(json!({"op": "interrupt", "interrupt-id": "other"}));
    assert!(has_status(&wrong, "interrupt-id-mismatch"));
    editor.send(json!({"op": "interrupt", "interrupt-id": "loop"}));
    let replies = [editor.replies(), editor.replies()];
    assert!(replies.iter().any(|it| it["id"] == "loop" && has_status(it, "interrupted")));
    assert!(has_status(&editor.ask(json!({"op": "interrupt"})), "session-idle"));
    let endless =
        editor.ask(json!({"op": "eval", "code": "(range)", "nrepl.middleware.print/quota": 9}));
    assert_eq!(endless["value"], json!(["(0 1 2 3 ...)"]));
}

#[test]
fn the_loop_of_an_editor_that_has_gone_holds_nobody_up() {
    let server = Server::start();
    server.connect().start_endless_loop();
    assert_eq!(server.connect().eval("(+ 1 2)"), "3");
}

#[test]
fn a_program_asks_the_editor_for_input() {
    let server = Server::start();
    let mut editor = server.connect().with_session();
    editor.send(
        json!({"op": "eval", "id": "read", "code": "(print \"name?\") [(read-line) (read-line)]"}),
    );
    assert_eq!(editor.receive()["out"], "name?");
    while !has_status(&editor.receive(), "need-input") {}
    editor.send(json!({"op": "stdin", "stdin": "a\nb\n"}));
    let value = std::iter::repeat_with(|| editor.receive()["value"].take()).find(Value::is_string);
    assert_eq!(value.unwrap(), "[\"a\" \"b\"]");
}

#[test]
fn a_trace_starts_on_a_line_of_its_own() {
    let server = Server::start();
    let code = "(defn f [] (print 1)) (trace f) (f)";
    assert_eq!(
        server.connect().ask(json!({"op": "eval", "code": code}))["out"],
        "(f)\n1\n=> nil\n"
    );
}

#[test]
fn a_bad_message_ends_only_its_connection_and_http_evaluates_nothing() {
    let server = Server::start();
    let mut bystander = server.connect().with_session();
    let payload = encode(&json!({"op": "eval", "code": "(def broken-in true)"}));
    let (http, deep) = (format!("POST / HTTP/1.1\r\n\r\n{payload}"), "l".repeat(100));
    for bad in
        [&http, "d2:op99999999999:", "d2:op-1:e", "li1ee", "di1ei2ee", &format!("d1:a{deep}")]
    {
        let (mut stream, mut answer) = (server.connect().stream, Vec::new());
        stream.get_mut().write_all(bad.as_bytes()).unwrap();
        let end = stream.read_to_end(&mut answer).map_err(|error| error.kind());
        assert!(matches!(end, Ok(0) | Err(std::io::ErrorKind::ConnectionReset)), "{bad}: {end:?}");
    }
    assert_eq!(bystander.eval("(resolve 'broken-in)"), "nil");
}

#[test]
fn the_port_file_lasts_as_long_as_the_server() {
    let mut server = Server::start();
    assert_eq!(server.port_file(), Some(server.port.to_string()));
    let taken = server.folder.run(&["nrepl", "--port", &server.port.to_string()]).failed();
    assert!(taken.contains("cannot listen on port"), "{taken}");
    server.connect().ask(json!({"op": "eval", "code": "(System/exit 4)"}));
    assert_eq!((server.child.wait().unwrap().code(), server.port_file()), (Some(4), None));
}

#[cfg(unix)]
#[test]
fn a_signal_removes_the_port_file_even_during_an_evaluation() {
    use nix::sys::signal::{Signal, kill};
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
        let mut server = Server::start();
        server.connect().start_endless_loop();
        kill(nix::unistd::Pid::from_raw(server.child.id() as i32), signal).unwrap();
        assert!(!server.child.wait().unwrap().success());
        assert_eq!(server.port_file(), None);
    }
}

#[test]
fn an_editor_runs_tests_and_lists_namespaces() {
    let server = Server::start();
    server.folder.write(
        "a_test.clj",
        "(ns a-test (:use clojure.test))\n(deftest good (is true))\n(deftest bad (is (= 1 2)) (/ 1 0))",
    );
    let mut editor = server.connect().with_session();
    editor.eval("8");
    let reply =
        editor.ask(json!({"op": "cider/test", "ns": "a-test", "tests": [], "load?": "true"}));
    assert_eq!(
        reply["summary"],
        json!({"ns": 1, "var": 2, "test": 3, "pass": 1, "fail": 1, "error": 1})
    );
    let failure = &reply["results"]["a-test"]["bad"][0];
    assert_eq!((&failure["actual"], &failure["line"]), (&json!("2\n"), &json!(3)), "{failure}");
    assert_eq!(editor.ask(json!({"op": "retest"}))["summary"]["var"], 1);
    let error =
        editor.ask(json!({"op": "test-stacktrace", "ns": "a-test", "var": "bad", "index": 1}));
    assert_eq!(error["class"], "java.lang.ArithmeticException");
    let query = json!({"ns-query": {"exactly": ["a-test"]}, "search": "^good$"});
    assert_eq!(
        editor.ask(json!({"op": "test-var-query", "var-query": query}))["summary"]["test"],
        1
    );
    let names = editor.ask(json!({"op": "ns-list"}));
    assert!(names["ns-list"].as_array().unwrap().contains(&json!("a-test")));
    assert_eq!(editor.eval("*1"), "8");
}

#[test]
fn a_compile_error_has_the_line_that_cider_marks() {
    let server = Server::start();
    let reply =
        server.connect().ask(json!({"op": "eval", "code": "(oops)", "file": "a.clj", "line": 4}));
    assert!(
        reply["err"].as_str().unwrap().starts_with("Syntax error compiling at (a.clj:4:2).\n"),
        "{reply}"
    );
}

#[test]
fn the_sessions_of_a_closed_connection_are_freed() {
    let server = Server::start();
    drop(server.connect().with_session());
    let mut other = server.connect();
    let is_freed = |_| {
        std::thread::sleep(Duration::from_millis(20));
        other.ask(json!({"op": "ls-sessions"}))["sessions"] == json!([])
    };
    assert!((0..3000).any(is_freed));
}

#[test]
fn a_second_server_gives_the_port_file_back() {
    let first = Server::start();
    let mut second = Server::start_in(first.folder.path());
    second.connect().send(json!({"op": "eval", "code": "(System/exit 0)"}));
    second.child.wait().unwrap();
    assert_eq!(first.port_file(), Some(first.port.to_string()));
}
