//! `falken fmt`.

use std::fs;

use expect_test::expect;
use fastrand::Rng;

use crate::support::{Folder, project, run_in};

fn formatted(code: &str) -> String {
    let folder = Folder::with(&[("a.clj", code)]);
    folder.run(&["fmt", "a.clj"]).ok();
    fs::read_to_string(folder.path().join("a.clj")).unwrap()
}

#[test]
fn the_lessons_and_the_starter_are_laid_out() {
    assert_eq!(run_in(&project(""), &["fmt", "--check", "lisp"], "").ok(), "");
}

#[test]
fn indentation_follows_the_style_guide() {
    let code = r#"(ns board
  (:require [a]
            [b]))

(defn ^:private
  f
  "Doc."
  ([x]
   (f x
      1))
  ([x y]
   ;; Why.
   (let [a {:k 1,
            :long   2} ; aligned
         b #(if %
              x
              y)]
     (cond
       a (list
          b)
       :else (-> x
                 inc)))))

(letfn [(g [x]
          x)]
  (do (g 1)
      (g 2)))

(defrecord Square [side]
  Shape
  (area [_]
    #?(:clj 1
       :falken 2)))
"#;
    let flattened: Vec<_> = code.lines().map(str::trim_start).collect();
    assert_eq!(formatted(&flattened.join("\n")), code);
    assert_eq!(formatted(&flattened.join("  \n\t\t")), code);
}

#[test]
fn stray_blanks_go_and_missing_ones_come() {
    let code = "\n\n( f(g)[ 1 ]\n )\n\n\n\n(h ; why  \n)  (i \"a\n   b\" \\  ~ @x)";
    expect![[r#"
        (f (g) [1])

        (h ; why
         )  (i "a
           b" \  ~ @x)
    "#]]
    .assert_eq(&formatted(code));
}

#[test]
fn line_ends_and_a_byte_order_mark_stay() {
    assert_eq!(formatted("\u{FEFF}(do\r\n1) ; é\r\n"), "\u{FEFF}(do\r\n  1) ; é\r\n");
    assert_eq!(formatted("(do\r1)"), "(do\r  1)\r");
    assert_eq!(formatted(""), "");
}

#[test]
fn a_file_that_cannot_be_read_is_left_alone_and_the_others_are_done() {
    let folder = Folder::with(&[("a.clj", "(defn f [x]\n(inc x)"), ("sub/c.clj", "( f )")]);
    folder.write("b.clj", b"( caf\xE9 )");
    let errors = folder.run(&["fmt", "."]).failed();
    assert!(errors.contains("no closing `)`") && errors.contains("not UTF-8"), "{errors}");
    let read = |name| fs::read(folder.path().join(name)).unwrap();
    assert_eq!(read("a.clj"), b"(defn f [x]\n(inc x)");
    assert_eq!(read("b.clj"), b"( caf\xE9 )");
    assert_eq!(read("sub/c.clj"), b"(f)\n");
}

#[test]
fn checking_names_the_line_and_changes_nothing() {
    let folder = Folder::with(&[("a.clj", "(do\n1)\n")]);
    let run = folder.run(&["fmt", "--check", "a.clj"]);
    assert!(run.code == Some(1) && run.out.starts_with("a.clj:2:"), "{run:?}");
    assert_eq!(fs::read_to_string(folder.path().join("a.clj")).unwrap(), "(do\n1)\n");
}

#[test]
fn the_deepest_code_is_laid_out() {
    let (open, close) = ("[".repeat(9_999), "]".repeat(9_999));
    assert_eq!(formatted(&format!("{open} 1 {close}")), format!("{open}1{close}\n"));
}

fn random_gap(random: &mut Rng) -> String {
    match random.usize(..12) {
        0 => format!(" {} note {} \n", ";".repeat(random.usize(1..3)), random.u32(..)),
        1 => " #_ (skipped\n) ".into(),
        _ => random
            .choice([" ", " ", "   ", "\n", "\n\t ", ", ", " ,\n,", "\n \n\n"])
            .unwrap()
            .into(),
    }
}

fn random_form(random: &mut Rng, depth: usize) -> String {
    const ATOMS: &[&str] = &[
        "let",
        "defn",
        "cond",
        "letfn",
        "reify",
        "f",
        "é",
        ":k",
        "1/2",
        "\\ ",
        "\\,",
        "\\;",
        "\\(",
        "\"a \n  b ;\"",
        "#\" +\"",
        "#( f\n% )",
        "##Inf",
        "#:a {:b\n1}",
        "^:m\n[]",
        "()",
    ];
    let gap = random_gap(random);
    match if depth == 0 { 0 } else { random.usize(..6) } {
        0 | 1 => random.choice(ATOMS).unwrap().to_string(),
        2 => {
            let prefix = random.choice(["'", "@", "~", "~@", "#'"]).unwrap();
            format!("{prefix}{gap}{}", random_form(random, depth - 1))
        }
        kind => {
            let items: String = (0..random.usize(..6))
                .map(|_| random_form(random, depth - 1) + &random_gap(random))
                .collect();
            if kind == 3 { format!("[{gap}{items}]") } else { format!("({items})") }
        }
    }
}

#[test]
fn random_code_reads_the_same_keeps_its_comments_and_settles_at_once() {
    let (folder, mut random, count) = (Folder::with(&[]), Rng::with_seed(8), 200);
    for index in 0..count {
        let code: String =
            (0..3).map(|_| random_form(&mut random, 4) + &random_gap(&mut random)).collect();
        folder.write(&format!("{index}.clj"), code.replace('\n', ["\n", "\r\n"][index % 2]));
    }
    let script = format!(
        r#"(dotimes [index {count}]
             (let [code (slurp (str index ".clj"))]
               (prn (read-string (str "[" code "]")) (re-seq #";+ note \d+|skipped" code))))"#
    );
    let before = folder.run(&["-e", &script]).ok();
    assert!(folder.run(&["fmt", "."]).ok().lines().count() > count / 2);
    assert_eq!(folder.run(&["-e", &script]).ok(), before);
    assert_eq!(folder.run(&["fmt", "--check", "."]).ok(), "");
}

#[test]
fn a_discarded_form_and_let_star_are_laid_out_as_by_cljfmt() {
    let code = "(let* [a 1]\n  a)\n\n(f #_a b\n   c)\n\n(f #_a\n b)\n";
    assert_eq!(formatted(&code.replace("\n  ", "\n")), code);
}

#[cfg(unix)]
#[test]
fn a_file_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, chown};
    let folder = Folder::with(&[("a.clj", "( f )")]);
    let path = folder.path().join("a.clj");
    // Only root can give a file away. For anyone else, it stays their own.
    let _ = chown(&path, Some(1234), Some(1234));
    let owner = || path.metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    folder.run(&["fmt", "a.clj"]).ok();
    assert_eq!(owner(), before);
}
