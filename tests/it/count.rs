//! `falken count` and `falken merge`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use expect_test::expect;
use serde_json::Value;

use crate::support::{Folder, falken};

/// OEIS A000170 and A002562, from n = 0.
const TOTAL: [u64; 18] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
];
const UNIQUE: [u64; 17] =
    [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955];

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn number(folder: &Folder, line: &str) -> u64 {
    folder.run(&words(line)).ok().trim_end().parse().unwrap()
}

fn refusal(folder: &Folder, line: &str) -> String {
    let run = folder.run(&words(line));
    assert_eq!(run.out, "");
    run.failed()
}

fn read(folder: &Folder, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Changes a field of a checkpoint, and gives it the checksum to match.
fn rewrite(text: &str, field: &str, value: Value) -> String {
    let mut fields: Value = serde_json::from_str(text).unwrap();
    (fields[field], fields["crc32"]) = (value, 0.into());
    let names = text.lines().filter_map(|line| Some(line.trim().split_once(':')?.0));
    let pairs: Vec<_> =
        names.map(|name| format!("{name}:{}", fields[name.trim_matches('"')])).collect();
    fields["crc32"] = crc32fast::hash(format!("{{{}}}", pairs.join(",")).as_bytes()).into();
    fields.to_string()
}

#[test]
fn every_kernel_gives_the_known_counts_or_is_refused() {
    let folder = Folder::with(&[]);
    for kernel in ["avx512", "avx2", "portable"] {
        let probe = falken(&["count", "0", "--kernel", kernel]);
        if kernel != "portable" && probe.code != Some(0) {
            assert!(probe.failed().contains(&format!("cannot run the {kernel} kernel")));
            continue;
        }
        for (n, &total) in TOTAL.iter().enumerate().take(17) {
            assert_eq!(number(&folder, &format!("count {n} --kernel {kernel}")), total, "{kernel}");
        }
    }
}

#[test]
fn unique_counts_are_the_known_ones() {
    let folder = Folder::with(&[]);
    for (n, &unique) in UNIQUE.iter().enumerate() {
        assert_eq!(number(&folder, &format!("count {n} --unique --threads 3")), unique);
    }
}

#[test]
fn bad_arguments_are_refused_with_what_they_should_be() {
    let lines = [
        "count 29",
        "count -1",
        "count 8.0",
        "count 8 --threads 0",
        "count 8 --shard 0/4",
        "count 8 --shard 1/0",
        "count 8 --shard 3",
        "count 8 --shard 1/2 --unique",
        "count 8 --checkpoint x --save-every -1",
        "count 13 --checkpoint nowhere/x",
    ];
    let first_line = |line| {
        let run = falken(&words(line));
        assert!(run.out.is_empty() && run.code != Some(0), "{line}");
        run.err.lines().next().unwrap().to_owned() + "\n"
    };
    expect![[r#"
        error: invalid value '29' for '<N>': the board size must be a whole number from 0 to 28
        error: invalid value '-1' for '<N>': the board size must be a whole number from 0 to 28
        error: invalid value '8.0' for '<N>': the board size must be a whole number from 0 to 28
        error: invalid value '0' for '--threads <T>': the number of threads must be a whole number, 1 or more
        error: invalid value '0/4' for '--shard <I/K>': the shards are numbered from 1 to 4
        error: invalid value '1/0' for '--shard <I/K>': there must be at least one shard
        error: invalid value '3' for '--shard <I/K>': a shard is two whole numbers, as in 3/16 for the third of 16
        error: a shard has no unique count of its own
        error: invalid value '-1' for '--save-every <SECONDS>': the time must be a number of seconds, such as 30 or 0.5
        error: cannot write nowhere/x: its folder does not exist
    "#]].assert_eq(&lines.map(first_line).concat());
}

/// A count with a checkpoint.
struct Running<'a> {
    folder: &'a Folder,
    child: Child,
}

impl<'a> Running<'a> {
    fn start(folder: &'a Folder, options: &str) -> Self {
        let child = Command::new(env!("CARGO_BIN_EXE_falken"))
            .current_dir(folder.path())
            .args(words(&format!("count {options} --checkpoint saved")))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        Self { folder, child: child.unwrap() }
    }

    fn saved_tasks(&self) -> Option<u64> {
        let bytes = fs::read(self.folder.path().join("saved")).ok()?;
        serde_json::from_slice::<Value>(&bytes).unwrap()["first_unfinished"].as_u64()
    }

    fn wait_for_tasks(&mut self, tasks: u64) {
        while self.saved_tasks() < Some(tasks) && self.child.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn a_count_that_is_killed_again_and_again_stays_exact() {
    let (mut random, mut kills) = (fastrand::Rng::with_seed(17), 0);
    while kills < 4 {
        let folder = Folder::with(&[]);
        for kernel in ["--kernel portable", ""].repeat(4) {
            let options = format!("17 --save-every 0 --threads {} {kernel}", random.u8(1..=3));
            let mut running = Running::start(&folder, &options);
            running.wait_for_tasks(running.saved_tasks().map_or(0, |tasks| tasks + 1));
            sleep(Duration::from_micros(random.u64(..25_000)));
            running.child.kill().unwrap();
            kills += u32::from(!running.child.wait().unwrap().success());
        }
        assert_eq!(number(&folder, "count 17 --checkpoint saved"), TOTAL[17]);
        assert_eq!(number(&folder, "merge saved"), TOTAL[17]);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_saves_the_work_and_sets_the_exit_code() {
    for (signal, code) in [("-INT", 130), ("-TERM", 143)] {
        let folder = Folder::with(&[]);
        // Each try allows twice as long for a first task, which only the signal can save.
        let is_saved = |pause| {
            let mut running = Running::start(&folder, "20 --save-every 9999 --threads 1");
            running.wait_for_tasks(0);
            sleep(Duration::from_millis(pause));
            let kill = format!("kill {signal} {}", running.child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            assert_eq!(running.child.wait().unwrap().code(), Some(code));
            running.saved_tasks() > Some(0)
        };
        assert!((4..14).map(|power| 1 << power).any(is_saved));
    }
}

#[cfg(unix)]
#[test]
fn a_long_count_shows_the_time_left_on_a_terminal_until_ctrl_c() {
    use crate::terminal::{CTRL_C, Terminal};

    let folder = Folder::with(&[]);
    let interrupt = |terminal: &mut Terminal| {
        terminal.until("counting [");
        terminal.until("%, about ");
        terminal.until(" left");
        terminal.press(CTRL_C);
    };
    let mut command = Terminal::start(&folder, &words("count 22 --checkpoint saved"), false);
    interrupt(&mut command);
    command.until("tasks saved in saved. The same command resumes.");
    assert_eq!(command.finish().code(), Some(130));

    let mut repl = Terminal::repl(&folder, &[]);
    repl.submit("(sol-count 22)");
    interrupt(&mut repl);
    repl.until_prompt();
    assert_eq!(repl.enter("(sol-count 12)").trim(), "14200");
}

#[test]
fn a_checkpoint_that_does_not_fit_is_refused_and_left_alone() {
    let folder = Folder::with(&[]);
    let solutions = number(&folder, "count 13 --shard 1/2 --checkpoint good").to_string();
    let good = read(&folder, "good");
    let cases = [
        (good.clone(), "14 --shard 1/2"),
        (good.clone(), "13 --shard 2/2"),
        (good.clone(), "13"),
        (good.replace(&solutions, "1"), "13 --shard 1/2"),
        (good[..good.len() / 2].into(), "13 --shard 1/2"),
        (String::new(), "13"),
        ("(defn qextends? [])".into(), "13"),
        (rewrite(&good, "version", 2.into()), "13 --shard 1/2"),
        (rewrite(&good, "split", 7.into()), "13 --shard 1/2"),
        (rewrite(&good, "tasks", 9999.into()), "13 --shard 1/2"),
        (rewrite(&good, "also_finished", [0].into()), "13 --shard 1/2"),
    ];
    let first_line = |(text, count): (String, &str)| {
        folder.write("saved", &text);
        let message = refusal(&folder, &format!("count {count} --checkpoint saved"));
        assert_eq!(read(&folder, "saved"), text);
        message.lines().next().unwrap().to_owned() + "\n"
    };
    expect![[r#"
        error: saved is the checkpoint of shard 1/2 of n = 13, not of shard 1/2 of n = 14
        error: saved is the checkpoint of shard 1/2 of n = 13, not of shard 2/2 of n = 13
        error: saved is the checkpoint of shard 1/2 of n = 13, not of n = 13
        error: saved is damaged: its checksum does not match its contents
        error: saved is damaged, or is not a checkpoint: EOF while parsing a value at line 7 column 11
        error: saved is empty, so it is damaged or is not a checkpoint
        error: saved is damaged, or is not a checkpoint: expected value at line 1 column 1
        error: saved has format version 2, and this falken reads version 1
        error: saved is from a falken that splits the work another way (split 7, not 1)
        error: saved is damaged: it has 9999 tasks, not 236
        error: saved is damaged: its numbers contradict each other
    "#]].assert_eq(&cases.map(first_line).concat());
}

/// Stored checkpoints rely on the plan. If this changes, so must `SPLIT`.
#[test]
fn the_format_and_the_split_stay_as_they_are() {
    let folder = Folder::with(&[]);
    number(&folder, "count 14 --shard 2/5 --checkpoint saved");
    expect![[r#"
        {
          "format": "falken count",
          "version": 1,
          "split": 1,
          "n": 14,
          "shard": "2/5",
          "tasks": 178,
          "first_unfinished": 178,
          "also_finished": [],
          "solutions": "71772",
          "crc32": 991195188
        }
    "#]]
    .assert_eq(&read(&folder, "saved"));

    // The tasks from the 100th on are counted twice, which shows their order.
    let start = rewrite(&read(&folder, "saved"), "first_unfinished", 100.into());
    folder.write("saved", start);
    let parts = [
        "count 14 --shard 2/5 --checkpoint saved",
        "count 15 --shard 3/7",
        "count 23 --shard 9/400000",
    ];
    expect!["[100180, 330308, 216013304]"]
        .assert_eq(&format!("{:?}", parts.map(|line| number(&folder, line))));
}

#[test]
fn a_checkpoint_may_come_back_from_a_windows_editor() {
    let folder = Folder::with(&[]);
    number(&folder, "count 12 --checkpoint saved");
    folder.write("saved", format!("\u{feff}{}\r\n", read(&folder, "saved").replace('\n', "\r\n")));
    assert_eq!(number(&folder, "merge saved"), TOTAL[12]);
}

#[test]
fn shards_add_up_to_the_whole() {
    for n in [0, 8, 14, 15] {
        let folder = Folder::with(&[]);
        let shard =
            |index| number(&folder, &format!("count {n} --shard {index}/3 --checkpoint {index}"));
        assert_eq!((1..=3).map(shard).sum::<u64>(), TOTAL[n]);
        assert_eq!(number(&folder, "merge 3 1 2"), TOTAL[n]);
        assert_eq!(number(&folder, "merge --unique 1 2 3"), UNIQUE[n]);
    }
}

#[test]
fn merge_names_every_shard_at_fault() {
    let folder = Folder::with(&[("notes", "")]);
    for (name, count) in
        [("a", "13 1/10"), ("b", "13 2/10"), ("c", "13 4/10"), ("n", "12 3/10"), ("k", "13 3/4")]
    {
        number(&folder, &format!("count {} --checkpoint {name}", count.replace(' ', " --shard ")));
    }
    folder.write("twin", read(&folder, "a"));
    folder.write("b", rewrite(&read(&folder, "b"), "first_unfinished", 5.into()));
    folder.write("old", rewrite(&read(&folder, "c"), "split", 0.into()));
    expect![[r#"
        error: the shards do not make a whole count:
          old is from a falken that splits the work another way (split 0, not 1)
          notes is empty, so it is damaged or is not a checkpoint
          absent does not exist
          n is from another count: shard 3/10 of n = 12, and not one of 10 of n = 13
          shard 2/10 is unfinished: b has 5 of 47 tasks. Run its command again to resume it
          shard 1/10 is doubled: in a and in twin
          k is from another count: shard 3/4 of n = 13, and not one of 10 of n = 13
          shard 3/10 is missing
          shards 5/10 to 10/10 are missing
    "#]]
    .assert_eq(&refusal(&folder, "merge n a b c twin k old notes absent"));
}
