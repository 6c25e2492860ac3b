//! The assignment's four functions, and counting.

use num_bigint::BigInt;

use super::argument::{Argument, argument};
use super::{board_value, exact, metered};
use crate::eval::Interpreter;
use crate::queens::count::{self, CountError, Options, Watch};
use crate::queens::{MAX_SIZE, board};
use crate::value::{Result, Value, meter};

natives! { "queens";
    /// True when a queen on the next file, at `rank`, is safe from every queen in
    /// `partial-sol`, which has one rank for each file so far. Ranks count from 1.
    ///
    /// (queens/qextends? [1] 2) => false
    /// (queens/qextends? [1 3] 5) => true
    "qextends?" fn(partial_sol: &Value, rank: &Value) -> bool {
        let board = argument("qextends?", "partial-sol", partial_sol).board()?;
        board::admits(&board, argument("qextends?", "rank", rank).rank()?)
    }

    /// Every way to add a safe queen on the next file to one of the boards in
    /// `partial-sol-list`, on an `n` by `n` board: in their order, and then by rank.
    ///
    /// (queens/qextend 2 [[]]) => ([1] [2])
    /// (queens/qextend 4 [[1] [2]]) => ([1 3] [1 4] [2 4])
    "qextend" fn(n: &Value, partial_sol_list: &Value) -> Value {
        let size = argument("qextend", "n", n).size(MAX_SIZE)?;
        let boards = argument("qextend", "partial-sol-list", partial_sol_list);
        let mut longer = Vec::new();
        boards.items("a list of boards, such as [[1] [2]]", usize::MAX, |board| {
            extend(&board.board()?, size, &mut longer)
        })?;
        Value::list(longer)
    }

    /// The number of solutions for `n` queens, counted on every core. `n` is at
    /// most 28, and each step up takes about seven times as long.
    ///
    /// (queens/sol-count 8) => 92
    "sol-count" fn(n: &Value) -> Value {
        let (_, solutions) = count_with(count::count, argument("sol-count", "n", n))?;
        exact(solutions, 1)?
    }

    /// The number of solutions for `n` queens over n^n, the number of ways to put
    /// one queen on each file, as an exact ratio.
    ///
    /// (queens/sol-density 4) => 1/128
    "sol-density" fn(n: &Value) -> Value {
        let (size, solutions) = count_with(count::count, argument("sol-density", "n", n))?;
        exact(solutions, BigInt::from(size).pow(size))?
    }

    /// The number of solutions for `n` queens, where turns and mirror images of a
    /// solution count as one.
    ///
    /// (queens/unique-count 8) => 12
    "unique-count" fn(n: &Value) -> Value {
        let (_, solutions) = count_with(count::unique_count, argument("unique-count", "n", n))?;
        exact(solutions, 1)?
    }
}

fn extend(board: &[usize], size: usize, longer: &mut Vec<Value>) -> Result<()> {
    for rank in 1..=size {
        meter::check()?;
        if board::admits(board, rank) {
            longer.push(board_value(board.iter().copied().chain([rank])));
        }
    }
    Ok(())
}

type Counter = fn(u32, &Options, Watch) -> std::result::Result<u128, CountError>;

/// Counts within the program's limits, and tells the host how far it has come.
fn count_with(counter: Counter, n: Argument) -> Result<(u32, u128)> {
    let size = n.size(count::MAX_SIZE as usize)? as u32;
    let interpreter = Interpreter::current();
    let outcome = metered(|poll| {
        counter(size, &Options::default(), &mut |progress| {
            interpreter.host.progress(Some(progress.share()));
            poll()
        })
    });
    interpreter.host.progress(None);
    Ok((size, outcome?.map_err(|cause| n.refuse(cause).throw())?))
}
