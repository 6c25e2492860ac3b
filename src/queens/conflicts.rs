//! Which queens attack each other.
//!
//! Any two queens on one line are a conflict, even with a third between them.
//! Their number can be quadratic, so it is found without listing them, and the
//! list is made on demand.

use std::collections::HashMap;
use std::iter::successors;

use super::placement::Placement;
use super::square::{Line, Square};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Conflict {
    pub(crate) queens: [Square; 2],
    pub(crate) line: Line,
}

/// The number of conflicts, in linear time.
pub(crate) fn count(placement: &Placement) -> u64 {
    let size = placement.size();
    let mut pairs = 0;
    for line in Line::ALL {
        let mut queens_on = vec![0_u32; 2 * size];
        for &queen in placement.queens() {
            let earlier = &mut queens_on[line.through(queen, size)];
            pairs += u64::from(*earlier);
            *earlier += 1;
        }
    }
    pairs
}

/// Every conflict, ordered by its first queen and then by its second.
pub(crate) fn list(placement: &Placement) -> impl Iterator<Item = Conflict> {
    let next: HashMap<(Square, Line), Square> = between_neighbours(placement)
        .into_iter()
        .map(|Conflict { queens: [queen, neighbour], line }| ((queen, line), neighbour))
        .collect();
    placement.queens().iter().flat_map(move |&queen| {
        let mut conflicts = Vec::new();
        for line in Line::ALL {
            let others = successors(Some(queen), |&at| next.get(&(at, line)).copied()).skip(1);
            conflicts.extend(others.map(|other| Conflict { queens: [queen, other], line }));
        }
        conflicts.sort_unstable_by_key(|conflict| conflict.queens);
        conflicts
    })
}

/// The conflicts with no third queen in between: at most four for each queen.
pub(crate) fn between_neighbours(placement: &Placement) -> Vec<Conflict> {
    let (size, queens) = (placement.size(), placement.queens());
    let mut conflicts = Vec::new();
    for line in Line::ALL {
        let mut in_order = queens.to_vec();
        in_order.sort_by_key(|&queen| line.through(queen, size));
        let attacking = in_order
            .windows(2)
            .filter(|pair| line.through(pair[0], size) == line.through(pair[1], size));
        conflicts.extend(attacking.map(|pair| Conflict { queens: [pair[0], pair[1]], line }));
    }
    conflicts
}
