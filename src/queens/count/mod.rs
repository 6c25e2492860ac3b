//! Counts the solutions of the N-queens problem, by joining half-boards.
//!
//! A cut between two rows divides the board. For each set of columns that the top
//! half may use, the counter lists the top halves, lists the bottom halves on the
//! other columns, and counts the pairs that share no diagonal.
//!
//! | Module | Job |
//! |---|---|
//! | `plan` | Which tasks a shard has, and in what order |
//! | `pool` | The threads, and the tally of finished tasks |
//! | `task` | One set of columns; symmetry; the bound on memory |
//! | `half`, `word` | A half-board, and its diagonals as bits |
//! | `list`, `strips`, `orders` | Listing the ways to fill a half |
//! | `join`, `block` | Counting the pairs from two lists |
//! | `simd` | The vector instructions |
//! | `backtrack` | Small boards, and solutions that a turn leaves alone |

mod backtrack;
mod bits;
mod block;
mod half;
mod join;
mod kernel;
mod list;
mod orders;
mod plan;
mod pool;
mod simd;
mod strips;
mod task;
#[cfg(test)]
mod tests;
mod word;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use backtrack::Symmetry;
pub(crate) use kernel::Kernel;
#[cfg(feature = "cli")]
pub(crate) use plan::SPLIT;
pub(crate) use plan::{Plan, Shard};
pub(crate) use pool::Tally;

/// The largest board that can be counted.
pub(crate) const MAX_SIZE: u32 = 28;

/// How to count. The default uses every core and the fastest kernel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) threads: Option<NonZeroUsize>,
    pub(crate) kernel: Option<Kernel>,
}

/// How many of a count's tasks are finished. Both are 0 while it is being planned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    done: u64,
    total: u64,
}

impl Progress {
    /// The share of the work that is done, from 0 to 1.
    pub(crate) fn share(self) -> f64 {
        self.done as f64 / self.total.max(1) as f64
    }
}

/// Called on the caller's thread at least every 20 ms or so. It breaks to stop the count.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// The number of ways to place `n` queens on an `n` by `n` board.
pub(crate) fn count(n: u32, options: &Options, watch: Watch) -> Result<u128, CountError> {
    let plan = Plan::new(n, Shard::WHOLE, &mut || watch(Progress::default()))?;
    let mut tally = Tally::default();
    plan.run(options, &mut tally, &mut |tally| {
        watch(Progress { done: tally.finished().into(), total: plan.len().into() })
    })?;
    Ok(tally.solutions)
}

/// Like [`count`], but solutions that are turns or reflections of each other count once.
pub(crate) fn unique_count(n: u32, options: &Options, watch: Watch) -> Result<u128, CountError> {
    let total = count(n, options, watch)?;
    unique_among(n, total, &mut || watch(Progress { done: 1, total: 1 }))
}

/// Called now and then during work that has no progress to tell. It breaks to stop the work.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// How many of the `total` solutions of size `n` differ by more than a turn or a reflection.
///
/// By Burnside's lemma that is the mean, over the eight symmetries, of the solutions that
/// each leaves alone. From n = 2, a reflection leaves none alone.
pub(crate) fn unique_among(n: u32, total: u128, poll: Poll) -> Result<u128, CountError> {
    if n < 2 {
        return Ok(total);
    }
    let half = backtrack::count(n, Symmetry::HalfTurn, poll)?;
    let quarter = backtrack::count(n, Symmetry::QuarterTurn, poll)?;
    Ok((total + u128::from(half) + 2 * u128::from(quarter)) / 8)
}

/// Why there is no count.
#[derive(Debug)]
pub(crate) enum CountError {
    /// The board is larger than [`MAX_SIZE`].
    TooLarge(u32),
    /// The processor lacks the kernel's instructions.
    Unsupported(Kernel),
    /// The watcher asked to stop.
    Stopped,
}

impl fmt::Display for CountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(n) => write!(f, "cannot count n = {n}: the largest n is {MAX_SIZE}"),
            Self::Unsupported(kernel) => write!(
                f,
                "this processor cannot run the {kernel} kernel; the fastest that it can run is {}",
                Kernel::fastest()
            ),
            Self::Stopped => f.write_str("the count was stopped"),
        }
    }
}

fn go_on(answer: ControlFlow<()>) -> Result<(), CountError> {
    answer.continue_value().ok_or(CountError::Stopped)
}
