//! Every solution in lexicographic order, by a search that can be resumed.
//!
//! A set of ranks is a word in which bit 0 stands for rank 1.

use super::board;

/// The widest board whose solutions can be listed.
pub(crate) const MAX_LISTED_SIZE: usize = u64::BITS as usize;

const STEPS_BETWEEN_POLLS: u32 = 1 << 12;

/// A search in progress. A clone goes on from the same place.
#[derive(Clone, Debug)]
pub(crate) struct Solutions {
    size: usize,
    board: Vec<usize>,
    /// One entry for each file being tried, and one past a full board.
    trail: Vec<Choice>,
}

#[derive(Clone, Copy, Debug)]
struct Choice {
    guarded: Guarded,
    untried: u64,
}

impl Solutions {
    /// The solutions that begin with `start`. `None` above `MAX_LISTED_SIZE`.
    pub(crate) fn new(size: usize, start: &[usize]) -> Option<Solutions> {
        if size > MAX_LISTED_SIZE {
            return None;
        }
        let mut search = Solutions { size, board: start.to_vec(), trail: Vec::new() };
        if board::is_partial_solution(start, size) {
            let place = |guarded: Guarded, rank: &usize| guarded.after(1 << (rank - 1));
            search.open_next_file(start.iter().fold(Guarded::default(), place));
        }
        Some(search)
    }

    /// The next solution, or `None` after the last. It can be called again
    /// after `poll` has failed.
    pub(crate) fn next<E>(
        &mut self,
        poll: &impl Fn() -> Result<(), E>,
    ) -> Result<Option<Vec<usize>>, E> {
        let mut steps = 0_u32;
        while let Some(choice) = self.trail.last_mut() {
            if steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
                poll()?;
            }
            steps = steps.wrapping_add(1);
            if self.board.len() == self.size {
                let solution = self.board.clone();
                self.back_up();
                return Ok(Some(solution));
            } else if choice.untried == 0 {
                self.back_up();
            } else {
                let lowest = choice.untried.trailing_zeros();
                choice.untried ^= 1 << lowest;
                let guarded = choice.guarded.after(1 << lowest);
                self.board.push(lowest as usize + 1);
                self.open_next_file(guarded);
            }
        }
        Ok(None)
    }

    fn open_next_file(&mut self, guarded: Guarded) {
        let all_ranks = u64::MAX.unbounded_shr(u64::BITS - self.size as u32);
        let hopeful = guarded.leaves_room(self.size - self.board.len(), all_ranks);
        let untried = if hopeful { guarded.free(all_ranks) } else { 0 };
        self.trail.push(Choice { guarded, untried });
    }

    fn back_up(&mut self) {
        self.trail.pop();
        self.board.pop();
    }
}

/// The ranks of the next file that the queens so far attack, by direction.
#[derive(Clone, Copy, Debug, Default)]
struct Guarded {
    level: u64,
    rising: u64,
    falling: u64,
}

impl Guarded {
    /// Moves on by one file, leaving a queen on the ranks in `queen`.
    fn after(self, queen: u64) -> Guarded {
        Guarded {
            level: self.level | queen,
            rising: (self.rising | queen) << 1,
            falling: (self.falling | queen) >> 1,
        }
    }

    fn free(self, all_ranks: u64) -> u64 {
        all_ranks & !(self.level | self.rising | self.falling)
    }

    /// False when some file or rank to come has no safe square left. Looking
    /// ahead like this spares most of the dead ends on a wide board.
    fn leaves_room(mut self, files: usize, all_ranks: u64) -> bool {
        let mut ranks_with_room = self.level;
        for _ in 0..files {
            let free = self.free(all_ranks);
            if free == 0 {
                return false;
            }
            ranks_with_room |= free;
            self = self.after(0);
        }
        ranks_with_room == all_ranks
    }
}
