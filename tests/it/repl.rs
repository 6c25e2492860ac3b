//! The REPL, fed by a pipe and typed into at a terminal.

use crate::support::{Folder, Run};

fn piped(args: &[&str], input: &str) -> Run {
    Folder::with(&[("a.clj", "(def a 1)"), ("bad.clj", "(def b 2) (oops)")])
        .run_with_input(args, input)
}

#[test]
fn a_pipe_gets_each_value_and_no_prompt() {
    let input = "\u{FEFF}(+ 1\r\n 2) nil\n\n; note\n\"two\n(lines\" '\nx\n[*1 *2 *3]";
    assert_eq!(piped(&[], input).ok(), "3\nnil\n\"two\\n(lines\"\nx\n[x \"two\\n(lines\" nil]\n");
}

#[test]
fn an_error_keeps_the_definitions_and_sets_star_e() {
    let run = piped(&[], "(def x 1)\n(/ x 0) x\n(ex-message *e)\n(x]\nx\n(inc");
    assert!(run.err.contains("REPL:2:1") && run.err.contains("REPL:6:1"), "{}", run.err);
    assert_eq!(run.ok(), "#'user/x\n1\n\"Divide by zero\"\n1\n");
}

#[test]
fn the_program_reads_the_same_input() {
    assert_eq!(piped(&[], "(read-line)\nhello (\n(read)\n7 8\n").ok(), "\"hello (\"\n7\n8\n");
}

#[test]
fn files_load_first_and_a_bad_one_still_leaves_a_repl() {
    for args in [&["repl", "a.clj", "bad.clj"][..], &["-i", "a.clj", "-i", "bad.clj", "-r"]] {
        let run = piped(args, "[a b]");
        assert!(run.err.contains("bad.clj:1:"), "{}", run.err);
        assert_eq!(run.ok(), "[1 2]\n");
    }
}

#[test]
fn exit_leaves_unless_the_learner_has_defined_it() {
    for word in ["exit", "(exit)", "quit", "(quit)"] {
        assert_eq!(piped(&[], &format!("1\n{word}\n2")).ok(), "1\n");
    }
    assert_eq!(piped(&[], "(exit 3)").code, Some(3));
    assert_eq!(piped(&[], "(defn exit [] :mine) (exit) 2").ok(), "#'user/exit\n:mine\n2\n");
}

#[test]
fn the_offered_names_work_and_give_way_without_a_word() {
    let run = piped(&[], "(doc map) (pprint [1]) (help) help (def doc 1) (def help 2) [doc help]");
    assert_eq!(run.err, "");
    assert_eq!(run.out.matches("Ctrl-D").count(), 2);
    assert!(run.out.contains("clojure.core/map") && run.out.ends_with("[1 2]\n"), "{}", run.out);
}

#[test]
fn the_time_limit_is_for_each_form() {
    let run = piped(&["--timeout", "1"], "(loop [] (recur)) (Thread/sleep 9000) :alive");
    assert_eq!(run.err.matches("time limit").count(), 2, "{}", run.err);
    assert_eq!(run.ok(), ":alive\n");
}

#[test]
fn the_repl_outlives_a_full_memory_and_a_full_stack() {
    let input = "(def kept (atom ()))
        (loop [] (swap! kept conj (vec (range 1000))) (recur))
        (reset! kept nil)
        (vec (range))
        ((fn f [] (inc (f))))
        (count (vec (range 100000)))";
    let run = piped(&["--max-memory", "30M"], input);
    assert_eq!(run.err.matches("error: ").count(), 3, "{}", run.err);
    assert_eq!(run.ok(), "#'user/kept\nnil\n100000\n");
}

#[test]
fn a_future_runs_between_two_forms() {
    assert_eq!(piped(&[], "(def f (future 1)) (realized? f)").ok(), "#'user/f\ntrue\n");
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_one_failure() {
    let folder = Folder::with(&[
        ("a.clj", "(dotimes [i 100000] (println i)) (println :more)"),
        ("a_test.clj", "(use 'clojure.test) (deftest one (is true))"),
    ]);
    let long = "(print (apply str (repeat 100000 1)))";
    for args in [&["-e", "(print 1)"][..], &["-e", long], &["a.clj"], &[], &["test"]] {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_falken"))
            .args(args)
            .current_dir(folder.path())
            .stdin(std::fs::File::open(folder.path().join("a.clj")).unwrap())
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stderr)),
            (Some(1), "error: cannot write the output: No space left on device\n"),
            "{args:?}"
        );
    }
}

#[cfg(unix)]
mod at_a_terminal {
    use std::os::unix::process::ExitStatusExt;

    use expect_test::expect;
    use nix::sys::signal::Signal;

    use crate::support::Folder;
    use crate::terminal::{CTRL_C, Terminal};

    const LONG_WORK: &[&str] = &[
        "(loop [] (recur))",
        "(count (range))",
        "(last (repeat 1))",
        "(while true (sort unsorted))",
        "(prn (range))",
        "(while true (try (loop [n 3N] (recur (* n n))) (catch ArithmeticException _)))",
        "(while true (.pow (biginteger 7) 9000000))",
        "(while true (prn (.shiftLeft (biginteger 1) 30000000)))",
        r#"(while true (try (re-matches #"(a+)+\1b" (.repeat "a" 50)) (catch Throwable _)))"#,
        r#"(while true (format "%,d" (.shiftLeft (biginteger 1) 30000000)))"#,
        "((requiring-resolve 'clojure.pprint/pprint) (range))",
        r#"(while true (read-string (str "[" (.repeat "1 " 1000000) "]")))"#,
        "(Thread/sleep 1000000)",
        "@(future (loop [] (recur)))",
        "(deref (promise) 1000000 nil)",
        "(read-line)",
        "(sol-count 24)",
        "(eval '(do (defmacro spin [] (loop [] (recur))) (spin)))",
        "(while true (try (loop [] (recur)) (catch Throwable _)))",
    ];
    const UNSORTED: &str = "(def unsorted (shuffle (range 100000)))";

    fn announced(work: &str) -> String {
        format!("(do (println (str \"at\" \"work\")) {work})")
    }

    #[test]
    fn ctrl_c_returns_to_the_prompt_from_every_kind_of_work() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::repl(&folder, &[]);
        terminal.enter(UNSORTED);
        for &work in LONG_WORK {
            terminal.submit(&format!("{} (def unsorted nil)", announced(work)));
            terminal.until("atwork");
            terminal.press(CTRL_C);
            assert!(terminal.until_prompt().contains("interrupted"), "{work}");
            assert_eq!(terminal.enter("(count unsorted)"), "100000\n", "{work}");
        }
    }

    #[test]
    fn ctrl_c_ends_a_script_in_every_kind_of_work() {
        let folder = Folder::with(&[]);
        for &work in LONG_WORK {
            let mut terminal =
                Terminal::start(&folder, &["-e", UNSORTED, "-e", &announced(work)], false);
            terminal.until("atwork");
            terminal.press(CTRL_C);
            assert_eq!(terminal.finish().code(), Some(130), "{work}");
        }
    }

    #[test]
    fn other_signals_end_the_process_as_usual() {
        let folder = Folder::with(&[]);
        for signal in [Signal::SIGTERM, Signal::SIGHUP] {
            let mut script = Terminal::start(&folder, &["-e", &announced(LONG_WORK[0])], false);
            script.until("atwork");
            for terminal in [script, Terminal::repl(&folder, &[])] {
                terminal.signal(signal);
                assert_eq!(terminal.finish().signal(), Some(signal as i32));
            }
        }
    }

    #[test]
    fn the_prompt_names_the_namespace_and_ctrl_c_drops_the_entry() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::repl(&folder, &[]);
        terminal.until("user=> ");
        terminal.enter("(ns board)");
        terminal.until("board=> ");
        terminal.press(&format!("(unfinished{CTRL_C}"));
        terminal.until_prompt();
        terminal.submit("(read-line)");
        terminal.press("typed\r");
        assert_eq!(terminal.until_prompt(), "typed\n\"typed\"\n");
        terminal.press("\x04");
        assert!(terminal.finish().success());
    }

    #[test]
    fn continued_lines_are_indented_and_history_is_kept() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::repl(&folder, &[]);
        terminal.enter("(defn f [x]\r(let [a \"1\r2\"\rb 2]\r(str a\rb)))");
        expect![[r#"
            (defn f [x]
              (let [a "1
            2"
                    b 2]
                (str a
                     b)))
            nil
        "#]]
        .assert_eq(&terminal.enter("(source f)"));
        terminal.enter("(* 6 7)");
        assert_eq!(Terminal::repl(&folder, &[]).enter("\x1b[A"), "42\n");
    }

    #[test]
    fn a_bad_byte_does_not_end_the_history() {
        let folder = Folder::with(&[]);
        folder.write(".falken_history", b"#V2\n(str \xFF)\n");
        Terminal::repl(&folder, &[]).enter("(* 6 7)");
        assert_eq!(Terminal::repl(&folder, &[]).enter("\x1b[A"), "42\n");
    }

    #[test]
    fn tab_completes_names_namespaces_members_and_paths() {
        let folder = Folder::with(&[("lessons/towers.clj", "(def my-own-name 5)")]);
        let mut terminal = Terminal::repl(&folder, &[]);
        assert_eq!(terminal.enter("(load-fi\t \"les\tto\t\")"), "#'user/my-own-name\n");
        assert_eq!(terminal.enter("(Math/sqr\t (dec my-o\t))"), "2.0\n");
        assert_eq!(terminal.enter("(clojure.stri\t/upper\t \"a\")"), "\"A\"\n");
    }

    #[test]
    fn the_arglists_show_while_typing() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::repl(&folder, &[]);
        terminal.enter("(defn area ([side] 1) ([width height] 2))");
        terminal.press("(inc (area ");
        terminal.until("; [side] [width height]");
        assert_eq!(terminal.enter("3))"), "2\n");
    }

    #[test]
    fn a_paste_of_many_forms_is_evaluated_as_written() {
        let folder = Folder::with(&[]);
        let pasted = "\x1b[200~(defn f []\r\t\"a\r  b\")\r\r(f) ; why\r(inc 1)\r\x1b[201~";
        assert_eq!(Terminal::repl(&folder, &[]).enter(pasted), "#'user/f\n\"a\\n  b\"\n2\n");
    }

    #[test]
    fn code_has_colours_and_a_marked_bracket_unless_no_color_is_set() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::start(&folder, &[], true);
        terminal.until_prompt();
        terminal.press("[:a 1]");
        terminal.until("\x1b[1;7m[\x1b[0m\x1b[35m:a\x1b[0m \x1b[36m1\x1b[0m]");
        let mut plain = Terminal::repl(&folder, &[]);
        plain.press("[:a (inc nil)]\r");
        assert!(!plain.until_prompt().contains("\x1b[0m"));
    }

    #[test]
    fn large_results_are_laid_out_and_endless_ones_cut_short() {
        let folder = Folder::with(&[]);
        let mut terminal = Terminal::repl(&folder, &[]);
        let entries = [
            "{:ranks (range 40) :boards (repeat 6 [1 5 8 6 3 7 2 4]) :n 8}",
            "(iterate inc 1000000)",
            "(nth *1 5000)",
        ];
        expect![[r#"
            {:ranks (0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26
                     27 28 29 30 31 32 33 34 35 36 37 38 39),
             :boards ([1 5 8 6 3 7 2 4] [1 5 8 6 3 7 2 4] [1 5 8 6 3 7 2 4]
                      [1 5 8 6 3 7 2 4] [1 5 8 6 3 7 2 4] [1 5 8 6 3 7 2 4]),
             :n 8}
            (1000000 1000001 1000002 1000003 1000004 1000005 1000006 1000007 1000008
             1000009 1000010 1000011 1000012 1000013 1000014 1000015 1000016 1000017
             1000018 1000019 1000020 1000021 1000022 1000023 1000024 1000025 1000026
             1000027 1000028 1000029 1000030 1000031 1000032 1000033 1000034 1000035
             1000036 1000037 1000038 1000039 1000040 1000041 1000042 1000043 1000044
             1000045 1000046 1000047 1000048 1000049 1000050 1000051 1000052 1000053
             1000054 1000055 1000056 1000057 1000058 1000059 1000060 1000061 1000062
             1000063 1000064 1000065 1000066 1000067 1000068 1000069 1000070 1000071
             1000072 1000073 ...)
            ; The rest is not shown, and may never end. (take 1000 *1) gives more of a
            ; sequence, and (prn *1) prints all of it, until Ctrl-C.
            1005000
        "#]]
        .assert_eq(&entries.map(|entry| terminal.enter(entry)).concat());
        for huge in ["(apply str (repeat 99999 \"é\\\"\"))", "((fn f [] (lazy-seq [(f)])))"] {
            let shown = terminal.enter(huge);
            assert!(shown.len() < 2000 && shown.contains("The rest is not shown"), "{shown}");
        }
    }
}

#[test]
fn a_changed_file_is_noticed_once_and_reloaded() {
    let run = piped(&["repl", "a.clj"], "(spit \"a.clj\" \"(def a 22)\")\na\na\n(reload)\na\n");
    assert_eq!(run.err, "note: a.clj has changed since it was loaded. (reload) loads it again.\n");
    assert_eq!(run.ok(), "nil\n1\n1\nLoaded a.clj\nnil\n22\n");
}

#[test]
fn a_shell_command_is_told_from_a_name() {
    let run = piped(&[], "falken a.clj\n(def ls 1)\nls\n");
    assert!(
        run.err.contains("for the shell") && run.err.contains("(load-file \"a.clj\")"),
        "{}",
        run.err
    );
    assert_eq!(run.ok(), "#'user/ls\n1\n");
}

#[test]
fn doc_and_source_know_natives_and_java() {
    let out =
        piped(&[], "(source inc) (doc Math/sqrt) (doc .trim) (doc java.util.ArrayDeque)").ok();
    for part in
        ["in Rust", "clojure.core/inc", "(Math/sqrt x)", "(.trim ^String this)", ".pollLast"]
    {
        assert!(out.contains(part), "{part} is not in {out}");
    }
}
