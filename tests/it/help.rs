//! How the command line explains itself.

use crate::support::{Folder, falken};

#[test]
fn the_help_fits_on_a_screen_and_each_command_has_an_example() {
    let help = falken(&["--help"]).ok();
    assert!(help.lines().count() <= 24 && help.lines().all(|line| line.len() <= 80), "{help}");
    assert_eq!(falken(&["help"]).ok(), help);
    let reference = include_str!("../../docs/commands.md");
    for line in help.split_once("Commands:\n").unwrap().1.lines() {
        let command = line.split_whitespace().next().unwrap();
        let own = falken(&["help", command]).ok();
        let examples = own.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("falken {command}")), "{own}");
        assert!(reference.contains(&format!("falken {command}")), "{command} is not in the docs");
    }
}

#[test]
fn a_shell_gets_completions() {
    for shell in ["bash", "zsh", "fish", "PowerShell"] {
        let script = falken(&["completions", shell]).ok();
        assert!(script.contains("checkpoint") && script.contains("eval"), "{shell}");
    }
}

#[test]
fn a_mistyped_command_gets_the_nearest_unless_it_is_a_file() {
    let run = falken(&["cuont", "8"]);
    assert_eq!(run.code, Some(2));
    assert!(run.err.contains("did you mean `count`?"), "{}", run.err);
    let folder = Folder::with(&[("cuont", "(print 1)"), ("board.clj", "")]);
    assert_eq!(folder.run(&["cuont"]).ok(), "1");
    assert!(folder.run(&["board"]).err.contains("did you mean `board.clj`?"));
}

#[test]
fn asking_for_help_on_a_file_does_not_run_it() {
    let run = Folder::with(&[("a.clj", "(print 1)")]).run(&["help", "a.clj"]);
    assert_eq!((run.code, run.out.as_str()), (Some(2), ""));
}
