//! Boards with one queen on each file: extending one, checking one, and
//! writing a solution down without a search.

use super::square::{Line, Square};

/// The squares of a board's queens, file by file.
pub(crate) fn squares(board: &[usize]) -> impl Iterator<Item = Square> {
    (1..).zip(board).map(|(file, &rank)| Square { file, rank })
}

/// True when a queen on the next file, at `rank`, is safe from all on `board`.
pub(crate) fn admits(board: &[usize], rank: usize) -> bool {
    let newcomer = Square { file: board.len() + 1, rank };
    !squares(board).any(|queen| queen.attacks(newcomer))
}

/// True when `board` solves the puzzle of its own size. Takes linear time.
pub(crate) fn is_solution(board: &[usize]) -> bool {
    is_partial_solution(board, board.len())
}

/// True when every queen is on a board of this size, and none attacks another.
pub(super) fn is_partial_solution(board: &[usize], size: usize) -> bool {
    let lines_are_distinct = |line: Line| {
        let mut taken = vec![false; 2 * size];
        squares(board).all(|queen| !std::mem::replace(&mut taken[line.through(queen, size)], true))
    };
    squares(board).all(|queen| queen.is_on_board(size))
        && Line::ALL.into_iter().all(lines_are_distinct)
}

/// One solution, in linear time. There is none for sizes 2 and 3.
///
/// The even ranks and then the odd ones make two staircases of knight's moves.
/// They share a diagonal only when the size is 2 or 3 more than a multiple of
/// 6, and then moving the lowest few ranks sets it right.
pub(crate) fn solve(size: usize) -> Option<Vec<usize>> {
    let stairs = |lowest: usize| (lowest..=size).step_by(2);
    match size % 6 {
        _ if size == 2 || size == 3 => None,
        2 => Some(stairs(2).chain([3, 1]).chain(stairs(7)).chain([5]).collect()),
        3 => Some(stairs(4).chain([2]).chain(stairs(5)).chain([1, 3]).collect()),
        _ => Some(stairs(2).chain(stairs(1)).collect()),
    }
}
