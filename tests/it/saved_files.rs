//! Source files as editors, Windows and word processors save them.

use expect_test::expect;

use crate::support::{Folder, Run};

/// Prints a string of two lines, and then fails on line 5.
const PROGRAM: &str = "; café\n(prn \"é\n\")\n\n\t(inc nil)\n";

fn run(bytes: impl AsRef<[u8]>) -> Run {
    let folder = Folder::with(&[]);
    folder.write("a.clj", bytes);
    folder.run(&["a.clj"])
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn line_ends_and_a_shebang_change_nothing() {
    let clean = run(PROGRAM);
    assert_eq!(clean.out, "\"é\\n\"\n");
    assert!(clean.err.contains("a.clj:5:"), "{}", clean.err);
    for saved in [
        PROGRAM.replace('\n', "\r\n"),
        PROGRAM.replace('\n', "\r"),
        PROGRAM.replace("; café", "#!/usr/bin/env falken"),
        PROGRAM.trim_end().into(),
    ] {
        let saved = run(saved);
        assert_eq!((&saved.out, &saved.err), (&clean.out, &clean.err));
    }
}

#[test]
fn a_byte_order_mark_adds_only_a_warning_about_the_jvm() {
    let clean = run(PROGRAM);
    let marked = format!("\u{FEFF}{PROGRAM}");
    for saved in [utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes), marked.into()]
    {
        let saved = run(saved);
        let (warning, error) = saved.err.split_at(saved.err.find("error").unwrap());
        assert!(warning.starts_with("warning") && warning.contains("JVM"), "{warning}");
        assert_eq!((&saved.out, error), (&clean.out, clean.err.as_str()));
    }
}

#[test]
fn piped_code_is_decoded_as_a_file_is() {
    let marked = "\u{FEFF}(print \"é\")\r\n";
    for saved in [utf16(marked, u16::to_le_bytes), utf16(marked, u16::to_be_bytes), marked.into()] {
        let folder = Folder::with(&[]);
        assert_eq!(folder.run_with_input(&[], &saved).ok(), "énil\n");
        let script = folder.run_with_input(&["-"], &saved);
        assert!(script.err.contains("JVM cannot load"), "{script:?}");
        assert_eq!(script.ok(), "é");
    }
}

#[test]
fn a_programs_input_keeps_its_byte_order_mark_as_on_the_jvm() {
    let code = "[(count (read-line)) (read-line) (read-line)]";
    assert_eq!(Folder::with(&[]).run_with_input(&["-e", code], "\u{FEFF}a").ok(), "[2 nil nil]\n");
}

#[test]
fn bytes_that_are_not_utf8_are_replaced_with_a_warning() {
    let saved = run(b"\n(print \"caf\xE9\")");
    expect![[r#"
        warning: a.clj:2 has bytes that are not UTF-8, which are read as U+FFFD
        hint: save the file as UTF-8.
    "#]]
    .assert_eq(&saved.err);
    assert_eq!(saved.ok(), "caf\u{FFFD}");
}

#[test]
fn a_document_is_refused_by_its_kind() {
    let documents: [(&[u8], &str); 4] = [
        (b"{\\rtf1\\ansi (inc 1)}", "RTF"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04", "Word"),
        (&utf16(PROGRAM, u16::to_le_bytes), "UTF-16"),
    ];
    for (bytes, kind) in documents {
        let message = run(bytes).failed();
        assert!(message.contains(kind) && message.contains("UTF-8"), "{message}");
    }
}

#[test]
fn a_typographic_character_in_code_is_named() {
    for (program, name) in [
        ("(println “hi”)", "curly double quote"),
        ("(count ’(1))", "curly single quote"),
        ("(def x\u{A0}1)", "no-break space"),
        ("(– 2 1)", "en dash"),
        ("(inc 1\u{200B})", "zero-width space"),
    ] {
        let message = run(program).failed();
        assert!(message.contains(name) && message.contains("a.clj:1:"), "{message}");
    }
}

#[test]
fn a_typographic_character_in_prose_is_fine() {
    assert_eq!(run("; “a”\n(comment it’s – so)\n#_(it’s)\n(print \"“a”\")").ok(), "“a”");
}

#[test]
fn a_file_can_be_renamed_and_deleted_on_exit() {
    let folder = Folder::with(&[("a", "")]);
    let code =
        r#"(let [b (java.io.File. "b")] (.deleteOnExit b) (.renameTo (java.io.File. "a") b))"#;
    assert_eq!(folder.run(&["-e", code]).ok(), "true\n");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
