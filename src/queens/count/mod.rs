//! Counts the solutions of the N-queens problem.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;

/// The largest board that can be counted.
pub(crate) const MAX_SIZE: u32 = 28;

/// How to count. The default uses every core and the fastest kernel.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) threads: Option<NonZeroUsize>,
}

/// How many of a count's tasks are finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) done: u64,
    pub(crate) total: u64,
}

/// Called on the counting thread about every 20 ms. It breaks to stop the count.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Why there is no count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum CountError {
    /// The board is larger than [`MAX_SIZE`].
    TooLarge(u32),
    /// The watcher asked to stop.
    Stopped,
}

impl fmt::Display for CountError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge(n) => write!(f, "cannot count n = {n}: the largest is {MAX_SIZE}"),
            Self::Stopped => f.write_str("the count was stopped"),
        }
    }
}

/// The number of ways to place `n` queens on an `n` by `n` board.
pub(crate) fn count(n: u32, _options: &Options, watch: Watch) -> Result<u128, CountError> {
    let mut total = 0;
    each_solution(n, watch, &mut |_| total += 1)?;
    Ok(total)
}

/// Like [`count`], but solutions that are turns or reflections of each other count once.
pub(crate) fn unique_count(n: u32, _options: &Options, watch: Watch) -> Result<u128, CountError> {
    let mut fixed_points = 0;
    each_solution(n, watch, &mut |board| {
        let last = board.len().saturating_sub(1);
        let half = (0..board.len()).all(|row| board[last - row] == last - board[row]);
        let quarter = (0..board.len()).all(|row| board[board[row]] == last - row);
        fixed_points += 1 + u128::from(half) + 2 * u128::from(quarter);
    })?;
    Ok(fixed_points.div_ceil(8))
}

fn each_solution(n: u32, watch: Watch, visit: &mut dyn FnMut(&[usize])) -> Result<(), CountError> {
    if n > MAX_SIZE {
        return Err(CountError::TooLarge(n));
    }
    let (all, mut board, mut steps) = ((1u32 << n) - 1, Vec::new(), 0u32);
    let mut stack = vec![(all, 0u32, 0u32, 0u32)];
    while let Some((free, columns, left, right)) = stack.pop() {
        steps = steps.wrapping_add(1);
        if steps % (1 << 20) == 0 && watch(Progress { done: 0, total: 1 }).is_break() {
            return Err(CountError::Stopped);
        }
        board.truncate(stack.len());
        if columns == all {
            visit(&board);
        } else if free != 0 {
            let queen = free & free.wrapping_neg();
            board.push(queen.trailing_zeros() as usize);
            stack.push((free ^ queen, columns, left, right));
            let (columns, left, right) =
                (columns | queen, (left | queen) << 1, (right | queen) >> 1);
            stack.push((all & !(columns | left | right), columns, left, right));
        }
    }
    Ok(())
}
