//! Checks that reach inside the counter, for what no whole count could show in time.

use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::AtomicBool;

use super::bits::{combinations, members};
use super::half::{Half, Rule};
use super::kernel::Job;
use super::simd::Simd;
use super::task::{Counter, MAX_WORDS, Task};
use super::*;

/// The score of pairs of halves, each times its weight.
struct Score<'a> {
    parts: &'a [(Half, Half, u64)],
    max_words: usize,
}

impl Job for Score<'_> {
    type Output = u64;

    fn run<S: Simd>(self, simd: S) -> u64 {
        let stop = AtomicBool::new(false);
        let mut counter = Counter::new(simd, self.parts[0].0.n, self.max_words, &stop);
        self.parts.iter().map(|&(a, b, weight)| weight * counter.score(a, b).unwrap()).sum()
    }
}

fn check_score(parts: &[(Half, Half, u64)], max_words: usize, expected: u64) {
    for kernel in Kernel::supported() {
        assert_eq!(kernel.run(Score { parts, max_words }), Some(expected), "{kernel}");
    }
}

#[test]
fn cutting_every_list_into_sub_tasks_changes_no_count() {
    for (n, solutions) in [(13, 73_712), (14, 365_596), (15, 2_279_184)] {
        let tops = combinations(n / 2, n).filter(|top| n % 2 == 0 || top >> (n / 2) & 1 == 0);
        let parts: Vec<_> =
            tops.filter_map(|top| Task::new(n, top)).flat_map(Task::parts).collect();
        check_score(&parts, 0, solutions);
    }
}

/// A board with the column of each row's queen, or `None`, to be finished by plain
/// backtracking and scored by the definitions in `task`.
struct Oracle {
    n: u32,
    top: u32,
    by_arms: bool,
    queens: Vec<Option<u32>>,
}

impl Oracle {
    fn score(&mut self) -> u64 {
        let n = self.n;
        let free_rows = (0..n).filter(|&row| self.queens[row as usize].is_none());
        let choices = free_rows.map(|row| (row, self.safe_columns(row)));
        let Some((row, columns)) = choices.min_by_key(|(_, columns)| columns.count_ones()) else {
            return self.score_solution();
        };
        let mut score = 0;
        for column in members(columns) {
            self.queens[row as usize] = Some(column);
            score += self.score();
        }
        self.queens[row as usize] = None;
        score
    }

    fn safe_columns(&self, row: u32) -> u32 {
        let mut safe = if row < self.n / 2 { self.top } else { self.top ^ ((1 << self.n) - 1) };
        for (other, queen) in (0..).zip(&self.queens) {
            let (queen, gap) = (queen.map_or(0, |column| 1 << column), row.abs_diff(other));
            safe &= !(queen | queen << gap | queen >> gap);
        }
        safe
    }

    fn score_solution(&self) -> u64 {
        let half = self.n as usize / 2;
        let columns: Vec<usize> = self.queens.iter().map(|queen| queen.unwrap() as usize).collect();
        let mut rows = columns.clone();
        columns.iter().enumerate().for_each(|(row, &column)| rows[column] = row);
        if !self.by_arms {
            return 2 * u64::from(rows[half] - half > columns[half].abs_diff(half));
        }
        let least_key = |lines: &[usize]| {
            let changes = |arm: &[usize]| -> Vec<bool> {
                arm.windows(2).map(|pair| (pair[0] < half) != (pair[1] < half)).collect()
            };
            let first: Vec<usize> = lines[..half].iter().rev().copied().collect();
            changes(&first).min(changes(&lines[lines.len() - half..]))
        };
        (1 + least_key(&columns).cmp(&least_key(&rows)) as i64) as u64
    }
}

/// A random part of a random task, filled in at random down to `rows` free rows.
fn sample(n: u32, rows: [u32; 2], random: &mut fastrand::Rng) -> Option<(Half, Half, Oracle)> {
    let top = random.u32(..1 << n);
    let is_top = top.count_ones() == n / 2 && (n.is_multiple_of(2) || top >> (n / 2) & 1 == 0);
    let parts: Vec<_> = Task::new(n, top).filter(|_| is_top)?.parts().collect();
    let (mut upper, mut lower, _) = random.choice(parts)?;
    let by_arms = upper.rule != Rule::Any;
    let mut queens = vec![None; n as usize];
    if lower.row == 1 {
        queens[n as usize / 2] = Some(n / 2);
    }
    while upper.rows_to_fill() > rows[0] {
        let column = random.choice(members(upper.columns).collect::<Vec<_>>())?;
        queens[(n / 2 - 1 - upper.row) as usize] = Some(column);
        (upper, lower) = upper.place(column, lower)?;
    }
    while lower.rows_to_fill() > rows[1] {
        let column = random.choice(members(lower.columns).collect::<Vec<_>>())?;
        queens[(n / 2 + lower.row) as usize] = Some(column);
        (lower, upper) = lower.place(column, upper)?;
    }
    Some((upper, lower, Oracle { n, top, by_arms, queens }))
}

#[test]
fn sampled_sub_tasks_of_every_size_agree_with_a_backtracker() {
    let mut random = fastrand::Rng::with_seed(28);
    for n in 16..=MAX_SIZE {
        for rows in [[8, 9], [6, 11]] {
            let mut with_solutions = 0;
            while with_solutions < 3 {
                let Some((upper, lower, mut oracle)) = sample(n, rows, &mut random) else {
                    continue;
                };
                let expected = oracle.score();
                check_score(&[(upper, lower, 1)], MAX_WORDS, expected);
                with_solutions += u32::from(expected > 0);
            }
        }
    }
}

fn plan(n: u32, shard: &str) -> Plan {
    Plan::new(n, shard.parse().unwrap(), &mut || Continue(())).unwrap()
}

#[test]
fn shards_share_out_every_task_once() {
    for n in [8, 13, 16] {
        let whole = plan(n, "1/1").tasks;
        let dealt: Vec<u32> =
            (1..=7).flat_map(|index| plan(n, &format!("{index}/7")).tasks).collect();
        assert_eq!(dealt.len(), whole.len());
        assert_eq!(HashSet::<u32>::from_iter(dealt), HashSet::from_iter(whole));
    }
}

#[test]
fn a_tally_with_gaps_resumes_exactly() {
    let solutions_of = |tasks: &[u32]| {
        let mut tally = Tally::default();
        let part = Plan { n: 13, tasks: tasks.to_vec() };
        part.run(&Options::default(), &mut tally, &mut |_| Continue(())).unwrap();
        tally.solutions
    };
    let plan = plan(13, "1/1");
    let solutions = solutions_of(&[0, 1, 3, 7].map(|index| plan.tasks[index]));
    let mut tally = Tally { first_unfinished: 2, also_finished: [3, 7].into(), solutions };
    plan.run(&Options::default(), &mut tally, &mut |_| Continue(())).unwrap();
    assert_eq!((tally.solutions, tally.finished()), (73_712, plan.len()));
}

#[test]
fn the_watcher_can_stop_each_stage_of_the_largest_count() {
    let stopped = |outcome| matches!(outcome, Err(CountError::Stopped));
    assert!(stopped(count(MAX_SIZE, &Options::default(), &mut |_| Break(())).map(drop)));
    assert!(stopped(unique_among(MAX_SIZE, 0, &mut || Break(())).map(drop)));
    let (plan, mut tally) = (Plan { n: MAX_SIZE, tasks: vec![0x555_5555] }, Tally::default());
    assert!(stopped(plan.run(&Options::default(), &mut tally, &mut |_| Break(()))));
    assert_eq!(tally, Tally::default());
}
