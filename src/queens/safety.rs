//! The safety score, `(possible - threats) / possible * 100`, of n queens on
//! an n by n board. `docs/queens.md` says why it has two readings.

use num_rational::Ratio;

use super::conflicts;
use super::placement::Placement;
use super::square::Square;

/// The score is defined from this many queens on.
pub(crate) const MIN_QUEENS: usize = 4;

/// What counts as a threat.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    /// Each pair of queens on one line.
    Pairs,
    /// Each square that each queen covers.
    Squares,
}

#[derive(Debug)]
pub(crate) struct Safety {
    pub(crate) score: Ratio<u64>,
    pub(crate) threats: u64,
    pub(crate) possible: u64,
    pub(crate) is_solution: bool,
}

impl Safety {
    /// Rates a placement with as many queens as files. `None` when there are
    /// fewer than `MIN_QUEENS`.
    pub(crate) fn of(placement: &Placement, reading: Reading) -> Option<Safety> {
        let (size, queens) = (placement.size(), placement.queens());
        if size < MIN_QUEENS {
            return None;
        }
        let n = size as u64;
        let attacking_pairs = conflicts::count(placement);
        let (possible, threats) = match reading {
            Reading::Pairs => (n * (n - 1) / 2, attacking_pairs),
            Reading::Squares => {
                (3 * n * (n - 1), queens.iter().map(|&queen| squares_covered(queen, size)).sum())
            }
        };
        let score = Ratio::new(possible.saturating_sub(threats) * 100, possible);
        Some(Safety { score, threats, possible, is_solution: attacking_pairs == 0 })
    }

    pub(crate) fn rating(&self) -> &'static str {
        match self.score.to_integer() {
            90.. => "Excellent",
            80.. => "Very Good",
            70.. => "Good",
            60.. => "Fair",
            _ => "Unsafe",
        }
    }

    pub(crate) fn is_optimal(&self) -> bool {
        self.score > Ratio::from(85)
    }
}

/// A queen on the edge covers 3(n - 1) squares, and two more for each step inwards.
fn squares_covered(Square { file, rank }: Square, size: usize) -> u64 {
    let from_edge = (file.min(rank) - 1).min(size - file.max(rank));
    (3 * (size - 1) + 2 * from_edge) as u64
}
