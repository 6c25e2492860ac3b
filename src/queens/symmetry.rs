//! The eight symmetries of the square, and solutions that differ by more.

use super::board;
use super::solutions::Solutions;
use super::square::Square;

/// The board turned clockwise by none to three quarters, and then each of
/// those mirrored left to right. `None` unless it has a queen on every rank,
/// as otherwise a quarter turn gives no board.
pub(crate) fn symmetries(board: &[usize]) -> Option<Vec<Vec<usize>>> {
    let mut images = vec![board.to_vec()];
    for turns in 0..3 {
        images.push(quarter_turn(&images[turns])?);
    }
    for turns in 0..4 {
        images.push(images[turns].iter().rev().copied().collect());
    }
    Some(images)
}

/// The least of the board's symmetries, which stands for all of them.
pub(crate) fn canonical(board: &[usize]) -> Option<Vec<usize>> {
    symmetries(board)?.into_iter().min()
}

fn quarter_turn(board: &[usize]) -> Option<Vec<usize>> {
    let mut turned = vec![0; board.len()];
    for Square { file, rank } in board::squares(board) {
        *turned.get_mut(rank.checked_sub(1)?)? = board.len() + 1 - file;
    }
    (!turned.contains(&0)).then_some(turned)
}

/// The next solution that is its own canonical form.
pub(crate) fn next_unique<E>(
    search: &mut Solutions,
    poll: &impl Fn() -> Result<(), E>,
) -> Result<Option<Vec<usize>>, E> {
    while let Some(solution) = search.next(poll)? {
        // From here on, turning a board upside down always makes it less.
        if solution.first().is_some_and(|&rank| rank > solution.len().div_ceil(2)) {
            break;
        }
        if canonical(&solution).as_ref() == Some(&solution) {
            return Ok(Some(solution));
        }
    }
    Ok(None)
}
