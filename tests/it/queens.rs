//! `falken solve`, `falken safety`, and what the `queens` namespace says of bad arguments.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use expect_test::expect;

use crate::support::{Folder, falken, project};

/// Each call, with the message of the exception that it throws.
pub fn refusals(calls: &[&str]) -> String {
    let attempt = |call| format!("(try {call} (catch Exception e (println (ex-message e))))\n");
    Folder::with(&[("calls.clj", &String::from_iter(calls.iter().map(attempt)))])
        .run(&["calls.clj"])
        .ok()
}

#[test]
fn the_manuals_examples_are_true() {
    let manual =
        std::fs::read_to_string(project("docs/queens.md")).unwrap().replace("\n;=>", " ;=>");
    let examples: Vec<_> = manual.lines().filter_map(|line| line.split_once(";=> ")).collect();
    let script: String = examples.iter().map(|(call, _)| format!("(prn {call})\n")).collect();
    let printed = Folder::with(&[("manual.clj", &script)]).run(&["manual.clj"]).ok();
    assert!(examples.len() > 20);
    assert_eq!(
        Vec::from_iter(printed.lines()),
        Vec::from_iter(examples.iter().map(|(_, value)| *value))
    );
}

#[test]
fn an_error_names_the_function_the_argument_and_what_it_should_be() {
    expect![[r#"
        `sol-count` needs `n` to be a whole number from 0 to 28, but got -1
        `sol-count` needs `n` to be a whole number from 0 to 28, but got 29
        `sol-count` needs `n` to be a whole number from 0 to 28, but got 8.0
        `sol-density` needs `n` to be a whole number from 0 to 28, but got nil
        `sol-density` needs `n` to be a whole number from 0 to 28, but got "8"
        `qextends?` needs `rank` to be a whole number from 1 up, but got 0
        `qextends?` needs `rank` to be a whole number from 1 to 9223372036854775807, but got 100000000000000000000N
        `qextends?` needs `partial-sol` to be a vector of ranks, such as [2 4 1], but got nil
        `qextends?` needs each rank in `partial-sol` to be a whole number from 1 up, but got :a
        `qextend` needs each item of `partial-sol-list` to be a vector of ranks, such as [2 4 1], but got 1
        `qextend` needs each rank in `partial-sol-list` to be a whole number from 1 up, but got 0
        `solutions` cannot use `n`: solutions are listed up to n = 64
        `solutions` cannot use `partial-sol`: the queen on a5 (1,5) is off the 4 by 4 board
        `solve` needs `n` to be a whole number from 0 to 10000000, but got 10000001
        `complete` cannot use `queens`: the queen on e1 (5,1) is off the 4 by 4 board
        `canonical` needs `board` to be a board with one queen on each rank, so that it can be turned, but got [1 1 2]
        `attacks?` needs `square` to be a square, such as [2 5] or "b5", counted from 1, but got [0 1]
        `conflicts` cannot use `queens`: two queens stand on a2 (1,2)
        `conflicts` cannot use `queens`: 1999000 pairs attack, and at most 1000000 are listed
        `safety` needs `queens` to be at least 4 queens, but got [1 2 3]
        `safety` needs `:threats` to be :pairs or :squares, but got :square
        `pairs->board` cannot use `pairs`: file 2 has no queen
        `algebraic->board` cannot use `names`: file 1 has more than one queen
        `show` needs `opts` to be a map with no keys but :style, :size, but got {:border true}
        `show` cannot use `queens`: a board is shown with up to 1000 files, and this one has 1001
    "#]].assert_eq(&refusals(&[
        "(sol-count -1)",
        "(sol-count 29)",
        "(sol-count 8.0)",
        "(sol-density nil)",
        "(sol-density \"8\")",
        "(qextends? [1] 0)",
        "(qextends? [1] 100000000000000000000N)",
        "(qextends? nil 1)",
        "(qextends? [1 :a] 1)",
        "(qextend 4 [1 2])",
        "(qextend 4 [[1] [0]])",
        "(queens/solutions 65)",
        "(queens/solutions 4 [5])",
        "(queens/solve 10000001)",
        "(queens/complete 4 [\"e1\"])",
        "(queens/canonical [1 1 2])",
        "(queens/attacks? [0 1] [1 1])",
        "(queens/conflicts [[1 2] [1 2]])",
        "(queens/conflicts (repeat 2000 1))",
        "(queens/safety [1 2 3])",
        "(queens/safety [2 4 1 3] {:threats :square})",
        "(queens/pairs->board [[1 1] [3 1]])",
        "(queens/algebraic->board [\"a1\" \"a2\"])",
        "(queens/show [1] {:border true})",
        "(queens/show [1001])",
    ]));
}

#[test]
fn density_stays_exact_past_64_bits() {
    assert_eq!(falken(&["-e", "(sol-density 16)"]).ok(), "461641/576460752303423488\n");
}

#[test]
fn solve_prints_in_four_formats() {
    let formats = ["board", "vector", "algebraic", "json"];
    let printed = formats.map(|format| falken(&["solve", "4", "--all", "--format", format]).ok());
    expect![[r#"
        . x . .
        . . . x
        x . . .
        . . x .

        . . x .
        x . . .
        . . . x
        . x . .
        ---
        [2 4 1 3]
        [3 1 4 2]
        ---
        a2 b4 c1 d3
        a3 b1 c4 d2
        ---
        [[2,4,1,3],
         [3,1,4,2]]
    "#]]
    .assert_eq(&printed.join("---\n"));
    assert_eq!(falken(&["solve", "4", "--format", "json"]).ok(), "[2,4,1,3]\n");
    assert_eq!(falken(&["solve", "3", "--all", "--format", "json"]).ok(), "[]\n");
}

#[test]
fn solve_lists_all_solutions_or_the_unique_ones() {
    let count = |flag| falken(&["solve", "8", flag, "--format", "vector"]).ok().lines().count();
    assert_eq!((count("--all"), count("--unique")), (92, 12));
}

#[test]
fn solve_says_what_it_cannot_do() {
    let errors =
        [&["solve", "3"][..], &["solve", "65", "--all"], &["solve", "1001", "--format", "board"]];
    expect![[r#"
        error: 3 queens have no solution
        error: solutions are listed up to n = 64; `falken solve 65` gives one
        error: a board is drawn up to n = 1000; try --format vector
    "#]]
    .assert_eq(&errors.map(|args| falken(args).failed()).concat());
}

#[test]
fn solve_ends_quietly_when_its_reader_does() {
    let mut child = Command::new(env!("CARGO_BIN_EXE_falken"))
        .args(["solve", "20", "--all", "--format", "vector"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(first.starts_with("[1 3 5 2 4 13 "));
    assert!(
        matches!(ended.status.code(), None | Some(141)) && ended.stderr.is_empty(),
        "{ended:?}"
    );
}

#[test]
fn safety_prints_both_readings_and_the_conflicts() {
    expect![[r#"
          ┌─────────┐
        4 │ · · · · │
        3 │ · ♛ · · │
        2 │ · · · ♛ │
        1 │ ♛ · ♛ · │
          └─────────┘
            a b c d

        By pairs:   200/3 (about 66.67), Fair; threats 2, possible 6
        By squares: 0, Unsafe; threats 38, possible 36
        This is not a solution:
          a1 and c1 share a rank
          c1 and d2 share a rising diagonal
    "#]]
    .assert_eq(&falken(&["safety", "(1,1) (2,3) (3,1) (4,2)"]).ok());
}

#[test]
fn safety_reads_a_board_however_it_is_written() {
    let expected = falken(&["safety", "2", "4", "1", "3"]).ok();
    for board in [
        "[2 4 1 3]",
        "2,4,1,3",
        "(2, 4, 1, 3)",
        "\u{feff}2;4;1;3\r\n",
        "a2 b4 c1 d3",
        "D3,A2,B4,C1,",
        "[\"a2\" \"b4\" \"c1\" \"d3\"]",
        "(1,2) (2,4) (3,1) (4,3)",
        "[(1, 2), (2, 4), (3, 1), (4, 3)]",
        "[[1 2] [2 4] [3 1] [4 3]]",
        "1,2 2,4 3,1 4,3",
        "2413",
        "2|4|1|3",
        ":a2 :b4 :c1 :d3",
        "#{[1 2] [2 4] [3 1] [4 3]}",
        "{1 2, 2 4, 3 1, 4 3}",
        "1,2\r2,4\r3,1\r4,3",
        "1;2\n2;4\n3;1\n4;3",
        "1 2; 2 4; 3 1; 4 3",
        "1 2\r\n2 4\r\n\r\n3 1\r\n4 3",
    ] {
        assert_eq!(falken(&["safety", board]).ok(), expected, "{board}");
    }
}

#[test]
fn safety_names_what_is_wrong_with_a_board() {
    let boards = [
        "2 4 1 9",
        "a2 b4 c1 e3",
        "1 3 0 2",
        "2 -4 1 3",
        "a2 a2 c1 d3",
        "a2 4 c1 d3",
        "(1,2) (2,4,1)",
        "2.5 4 1 3",
        "1 3 2",
        "[]",
        "1,2 2,4 3 4,3",
        "24681013579",
    ];
    let first_line =
        |board| falken(&["safety", board]).failed().lines().next().unwrap().to_owned() + "\n";
    expect![[r#"
        error: the queen on d9 (4,9) is off the 4 by 4 board
        error: the queen on e3 (5,3) is off the 4 by 4 board
        error: the queen on c0 (3,0) is off the 4 by 4 board
        error: a queen at -4 is off the board
        error: two queens stand on a2 (1,2)
        error: `4` is not a square such as b4
        error: `(2,4,1)` is not a pair such as (2,4)
        error: `2.5` is not a whole number
        error: the safety score needs at least 4 queens, and this board has 3
        error: the board has no queens
        error: `(3)` is not a pair such as (2,4)
        error: past 9 queens, the ranks need commas or spaces between them
    "#]]
    .assert_eq(&boards.map(first_line).concat());
}
