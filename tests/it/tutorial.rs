//! Replays the transcripts in the tutorial, and in the page on watching, against the binary.
//!
//! A `clojure` block with a file name in its info string is saved as that file. In a `console`
//! block, `$ ` starts a command, `user=> ` a line of its input, and `[…]` stands for any lines.

use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Folder, project};

#[test]
fn the_tutorial_ends_in_passing_tests_and_a_plot() {
    let folder = Folder::with(&[]);
    replay("docs/tutorial.md", folder.path().into());
    assert!(
        fs::read(folder.path().join("queens/smith_project1.png")).unwrap().starts_with(b"\x89PNG")
    );
}

#[test]
fn the_examples_of_watching_are_true() {
    let folder = Folder::with(&[
        ("streams.clj", include_str!("../../lisp/streams/streams.clj")),
        ("project1.clj", include_str!("../../lisp/project1.clj")),
    ]);
    replay("docs/watching.md", folder.path().into());
}

#[test]
fn an_assignment_can_be_written_by_its_page() {
    replay("docs/assignments.md", Folder::with(&[]).path().into());
}

fn replay(page: &str, mut folder: PathBuf) {
    let text = fs::read_to_string(project(page)).unwrap().replace("\r\n", "\n");
    let mut commands = 0;
    for block in text.split("\n```").skip(1).step_by(2) {
        let (info, body) = block.split_once('\n').unwrap();
        if let Some(file) = info.strip_prefix("clojure ") {
            fs::write(folder.join(file), format!("{body}\n")).unwrap();
        } else if info == "console" {
            for transcript in format!("\n{body}").split("\n$ ").skip(1) {
                check(transcript, &mut folder);
                commands += 1;
            }
        }
    }
    assert!(commands > 3, "{page} has lost its transcripts");
}

fn check(transcript: &str, folder: &mut PathBuf) {
    let mut lines = transcript.lines();
    let command = lines.next().unwrap();
    if let Some(name) = command.strip_prefix("cd ") {
        return folder.push(name);
    }
    let (input, expected): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("user=> "));
    let input: String = input.iter().map(|line| line.replacen("user=> ", "", 1) + "\n").collect();
    let shown = run(command.strip_prefix("falken").unwrap(), &input, folder);
    assert!(
        agree(&expected, &Vec::from_iter(shown.lines())),
        "$ {transcript}\n\nbut it shows:\n{shown}"
    );
}

/// Both streams, in the order in which a terminal would show them.
fn run(arguments: &str, input: &str, folder: &Path) -> String {
    let words = arguments.split('"').enumerate().flat_map(|(index, part)| {
        if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
    });
    let (mut keyboard, mut screen) = (tempfile::tempfile().unwrap(), tempfile::tempfile().unwrap());
    keyboard.write_all(input.as_bytes()).and_then(|()| keyboard.rewind()).unwrap();
    let stream = || File::try_clone(&screen).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_falken"));
    command.args(words).current_dir(folder).env("NO_COLOR", "1");
    command.stdin(keyboard).stdout(stream()).stderr(stream()).status().unwrap();
    let mut shown = String::new();
    screen.rewind().and_then(|()| screen.read_to_string(&mut shown)).unwrap();
    shown.replace("queens\\", "queens/")
}

fn agree(expected: &[&str], shown: &[&str]) -> bool {
    match (expected, shown) {
        (["[…]", rest @ ..], _) => {
            (0..=shown.len()).any(|skipped| agree(rest, &shown[skipped..]))
        }
        ([line, rest @ ..], [actual, more @ ..]) => {
            untimed(line) == untimed(actual) && agree(rest, more)
        }
        _ => expected.is_empty() && shown.is_empty(),
    }
}

/// The line without the times at its end, which differ from run to run.
fn untimed(line: &str) -> &str {
    match line.trim_end().rsplit_once(' ') {
        Some((start, last)) if last.contains('.') && last.parse::<f64>().is_ok() => untimed(start),
        _ => line.trim_end(),
    }
}
