//! Queens anywhere on a board.
//!
//! Invariant: in a `Placement` every queen is on the board, no two share a
//! square, and they are sorted by file and then by rank.

use std::fmt;

use super::MAX_SIZE;
use super::square::Square;

#[derive(Debug)]
pub(crate) struct Placement {
    size: usize,
    queens: Vec<Square>,
}

impl Placement {
    pub(crate) fn new(size: usize, mut queens: Vec<Square>) -> Result<Placement, Misplaced> {
        if size > MAX_SIZE {
            return Err(Misplaced::TooLarge { size });
        }
        if let Some(&queen) = queens.iter().find(|queen| !queen.is_on_board(size)) {
            return Err(Misplaced::OffBoard { queen, size });
        }
        queens.sort_unstable();
        match queens.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Misplaced::SharedSquare(pair[0])),
            None => Ok(Placement { size, queens }),
        }
    }

    /// Puts the queens on the smallest board that holds them.
    pub(crate) fn fitted(queens: Vec<Square>) -> Result<Placement, Misplaced> {
        let size = queens.iter().map(|queen| queen.file.max(queen.rank)).max();
        Placement::new(size.unwrap_or(0), queens)
    }

    pub(crate) fn size(&self) -> usize {
        self.size
    }

    pub(crate) fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The ranks in file order, if the first files hold one queen each.
    pub(crate) fn to_board(&self) -> Result<Vec<usize>, Misplaced> {
        let rank_on = |(file, queen): (usize, &Square)| match queen.file {
            actual if actual < file => Err(Misplaced::SharedFile(actual)),
            actual if actual > file => Err(Misplaced::EmptyFile(file)),
            _ => Ok(queen.rank),
        };
        (1..).zip(&self.queens).map(rank_on).collect()
    }
}

/// Why some queens make no placement, or no board.
#[derive(Debug)]
pub(crate) enum Misplaced {
    TooLarge { size: usize },
    OffBoard { queen: Square, size: usize },
    SharedSquare(Square),
    SharedFile(usize),
    EmptyFile(usize),
}

impl fmt::Display for Misplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = |queen: &Square| match queen.file {
            0 => format!("(0,{})", queen.rank),
            file => format!("{queen} ({file},{})", queen.rank),
        };
        match self {
            Misplaced::TooLarge { size } => {
                write!(f, "a board has at most {MAX_SIZE} files, and this one needs {size}")
            }
            Misplaced::OffBoard { queen, size } => {
                write!(f, "the queen on {} is off the {size} by {size} board", named(queen))
            }
            Misplaced::SharedSquare(square) => write!(f, "two queens stand on {}", named(square)),
            Misplaced::SharedFile(file) => write!(f, "file {file} has more than one queen"),
            Misplaced::EmptyFile(file) => write!(f, "file {file} has no queen"),
        }
    }
}
