//! Finding solutions, and their symmetries.

use super::argument::{Argument, argument, reserve_board};
use super::board_value;
use crate::queens::solutions::{MAX_LISTED_SIZE, Solutions};
use crate::queens::{MAX_SIZE, board, complete, symmetry};
use crate::value::error::BadData;
use crate::value::seq::Step;
use crate::value::{LazySeq, Result, Thrown, Value, meter};

/// Completing a board takes about as much memory as this many vectors of its size.
const BOARDS_IN_A_SEARCH: usize = 4;

natives! { "queens";
    /// A lazy sequence of the solutions for `n` queens, in lexicographic order;
    /// with `partial-sol`, of those that begin with it. `n` is at most 64.
    ///
    /// (queens/solutions 4) => ([2 4 1 3] [3 1 4 2])
    /// (queens/solutions 5 [2 4]) => ([2 4 1 3 5])
    "solutions" fn(n: &Value) -> Value {
        let mut search = start(argument("solutions", "n", n), &[])?;
        lazy_boards(move || search.next(&meter::check))
    } fn(n: &Value, partial_sol: &Value) -> Value {
        let (n, partial_sol) = (argument("solutions", "n", n), argument("solutions", "partial-sol", partial_sol));
        let mut search = start(n, &partial_sol.board()?)?;
        // A queen off the board is a slip, where one under attack just leaves no solutions.
        partial_sol.placement(Some(n.size(MAX_LISTED_SIZE)?))?;
        lazy_boards(move || search.next(&meter::check))
    }

    /// A lazy sequence of the solutions for `n` queens that are their own
    /// `canonical` form: one for each family of turns and mirror images.
    ///
    /// (queens/unique-solutions 5) => ([1 3 5 2 4] [2 5 3 1 4])
    "unique-solutions" fn(n: &Value) -> Value {
        let mut search = start(argument("unique-solutions", "n", n), &[])?;
        lazy_boards(move || symmetry::next_unique(&mut search, &meter::check))
    }

    /// One solution for `n` queens, or nil for 2 and 3. It follows a pattern
    /// instead of searching, so `n` may be as large as ten million.
    ///
    /// (queens/solve 6) => [2 4 6 1 3 5]
    /// (queens/solve 3) => nil
    "solve" fn(n: &Value) -> Option<Value> {
        let size = argument("solve", "n", n).size(MAX_SIZE)?;
        reserve_board(size)?;
        board::solve(size).map(board_value)
    }

    /// A solution for `n` queens that keeps the given `queens`, or nil if there is
    /// none. They are squares, or a board with nil for each open file.
    ///
    /// (queens/complete 4 ["c4"]) => [3 1 4 2]
    /// (queens/complete 4 [nil 4]) => [2 4 1 3]
    /// (queens/complete 4 [[1 1]]) => nil
    "complete" fn(n: &Value, queens: &Value) -> Option<Value> {
        let size = argument("complete", "n", n).size(MAX_SIZE)?;
        reserve_board(BOARDS_IN_A_SEARCH * size)?;
        let given = argument("complete", "queens", queens).placement(Some(size))?;
        complete::complete(&given, &meter::check)?.map(board_value)
    }

    /// True when no queen of `board` attacks another, and it is as high as it is
    /// long; with `n`, when it also has `n` queens. It takes linear time.
    ///
    /// (queens/solution? [2 4 1 3]) => true
    /// (queens/solution? 5 [2 4 1 3]) => false
    "solution?" fn(board: &Value) -> bool {
        board::is_solution(&argument("solution?", "board", board).board()?)
    } fn(n: &Value, board: &Value) -> bool {
        let size = argument("solution?", "n", n).size(MAX_SIZE)?;
        let board = argument("solution?", "board", board).board()?;
        board.len() == size && board::is_solution(&board)
    }

    /// The eight images of `board`: turned clockwise by none to three quarters,
    /// and then those mirrored left to right. A symmetric board has repeats.
    ///
    /// (distinct (queens/symmetries [2 4 1 3])) => ([2 4 1 3] [3 1 4 2])
    "symmetries" fn(board: &Value) -> Value {
        let board = argument("symmetries", "board", board);
        let images = symmetry::symmetries(&board.board()?).ok_or_else(|| cannot_turn(board))?;
        Value::list(images.into_iter().map(board_value))
    }

    /// The least of the `symmetries` of `board`. Two boards have the same one
    /// exactly when one is a turn or mirror image of the other.
    ///
    /// (queens/canonical [3 1 4 2]) => [2 4 1 3]
    "canonical" fn(board: &Value) -> Value {
        let board = argument("canonical", "board", board);
        board_value(symmetry::canonical(&board.board()?).ok_or_else(|| cannot_turn(board))?)
    }
}

fn start(n: Argument, board: &[usize]) -> Result<Solutions> {
    Solutions::new(n.size(MAX_SIZE)?, board).ok_or_else(|| {
        let refusal = n.refuse(format!("solutions are listed up to n = {MAX_LISTED_SIZE}"));
        refusal.because(BadData::TooManySolutions).throw()
    })
}

fn lazy_boards(mut next: impl FnMut() -> Result<Option<Vec<usize>>> + 'static) -> Value {
    LazySeq::of(move |_: &mut Vec<Value>| Ok(Step::from(next()?.map(board_value))))
}

fn cannot_turn(board: Argument) -> Thrown {
    board.must_be("a board with one queen on each rank, so that it can be turned")
}
