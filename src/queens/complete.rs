//! Finds a solution that keeps given queens, or shows that there is none.
//!
//! The problem is NP-complete, so two searches take turns, each time with twice
//! the effort. Random swaps soon fill a board that has room, however wide, but
//! can never say no. Backtracking settles a small or crowded board either way.
//! The swaps are seeded: the same question always gets the same answer.

use fastrand::Rng;

use super::placement::Placement;
use super::square::{Line, Square};
use super::{board, conflicts};

const FIRST_EFFORT: u64 = 1 << 12;
const STEPS_BETWEEN_POLLS: u64 = 1 << 14;
/// How often a new queen looks for a safe rank before she settles for any.
const TRIES_FOR_A_SAFE_RANK: usize = 64;

pub(crate) fn complete<E>(
    given: &Placement,
    poll: &impl Fn() -> Result<(), E>,
) -> Result<Option<Vec<usize>>, E> {
    if given.queens().is_empty() {
        return Ok(board::solve(given.size()));
    }
    if conflicts::count(given) > 0 {
        return Ok(None);
    }
    let mut random = Rng::with_seed(0);
    let mut steps = FIRST_EFFORT + 32 * given.size() as u64;
    loop {
        let outcome = match Search::new(given).by_swapping(&mut random, &mut Effort { steps, poll })
        {
            Err(Stop::Spent) => Search::new(given).by_backtracking(&mut Effort { steps, poll }),
            settled => settled,
        };
        match outcome {
            Ok(answer) => return Ok(answer),
            Err(Stop::Interrupted(error)) => return Err(error),
            Err(Stop::Spent) => steps = steps.saturating_mul(2),
        }
    }
}

/// Why a search ended without an answer.
enum Stop<E> {
    Spent,
    Interrupted(E),
}

type Outcome<E> = Result<Option<Vec<usize>>, Stop<E>>;

/// The steps that a search may still take.
struct Effort<'a, E> {
    steps: u64,
    poll: &'a dyn Fn() -> Result<(), E>,
}

impl<E> Effort<'_, E> {
    fn step(&mut self) -> Result<(), Stop<E>> {
        self.steps = self.steps.checked_sub(1).ok_or(Stop::Spent)?;
        if self.steps.is_multiple_of(STEPS_BETWEEN_POLLS) {
            (self.poll)().map_err(Stop::Interrupted)?;
        }
        Ok(())
    }
}

struct Search {
    board: Vec<usize>,
    /// The files and the ranks that are still to be matched with each other.
    files: Vec<usize>,
    ranks: Vec<usize>,
    /// The number of queens on each rising and each falling diagonal.
    diagonals: [Vec<u32>; 2],
}

const DIAGONALS: [Line; 2] = [Line::RisingDiagonal, Line::FallingDiagonal];

impl Search {
    fn new(given: &Placement) -> Search {
        let size = given.size();
        let mut search = Search {
            board: vec![0; size],
            files: (1..=size).collect(),
            ranks: (1..=size).collect(),
            diagonals: [vec![0; 2 * size], vec![0; 2 * size]],
        };
        for &queen in given.queens() {
            search.place(queen);
            search.files[queen.file - 1] = 0;
            search.ranks[queen.rank - 1] = 0;
        }
        search.files.retain(|&file| file > 0);
        search.ranks.retain(|&rank| rank > 0);
        search
    }

    /// Pairs each open file with an open rank, then swaps the ranks of queens
    /// in conflict until none is.
    fn by_swapping<E>(&mut self, random: &mut Rng, effort: &mut Effort<E>) -> Outcome<E> {
        let open = self.files.len();
        for index in 0..open {
            for _ in 0..TRIES_FOR_A_SAFE_RANK {
                effort.step()?;
                self.ranks.swap(index, random.usize(index..open));
                if self.queens_facing(self.pairing(index)) == 0 {
                    break;
                }
            }
            self.place(self.pairing(index));
        }
        loop {
            let mut troubled = Vec::new();
            for index in 0..open {
                effort.step()?;
                troubled.extend(self.is_attacked(index).then_some(index));
            }
            if troubled.is_empty() {
                return Ok(Some(std::mem::take(&mut self.board)));
            }
            for index in troubled {
                for _ in 0..open {
                    if !self.is_attacked(index) {
                        break;
                    }
                    effort.step()?;
                    self.try_swap(index, random.usize(..open), random);
                }
            }
        }
    }

    fn try_swap(&mut self, one: usize, other: usize, random: &mut Rng) {
        if one == other {
            return;
        }
        let added = self.swap_ranks(one, other);
        // A rare setback gets the search out of a rut.
        let tolerated = i64::from(random.usize(..4 * self.files.len()) == 0);
        if added > tolerated {
            self.swap_ranks(one, other);
        }
    }

    /// Returns the change in the number of conflicts.
    fn swap_ranks(&mut self, one: usize, other: usize) -> i64 {
        let mut added = 0;
        for index in [one, other] {
            self.lift(self.pairing(index));
            added -= i64::from(self.queens_facing(self.pairing(index)));
        }
        self.ranks.swap(one, other);
        for index in [one, other] {
            added += i64::from(self.queens_facing(self.pairing(index)));
            self.place(self.pairing(index));
        }
        added
    }

    /// Tries each safe square of the tightest file or rank. A level costs more
    /// steps than there are levels below it, so the recursion stays shallow.
    fn by_backtracking<E>(&mut self, effort: &mut Effort<E>) -> Outcome<E> {
        if self.files.is_empty() {
            return Ok(Some(std::mem::take(&mut self.board)));
        }
        for (file_index, rank_index) in self.tightest_line(effort)? {
            let queen =
                Square { file: self.files.remove(file_index), rank: self.ranks.remove(rank_index) };
            self.place(queen);
            if let Some(solution) = self.by_backtracking(effort)? {
                return Ok(Some(solution));
            }
            self.lift(queen);
            self.files.insert(file_index, queen.file);
            self.ranks.insert(rank_index, queen.rank);
        }
        Ok(None)
    }

    /// The safe squares of the open file or rank that has the fewest, as indexes.
    fn tightest_line<E>(&self, effort: &mut Effort<E>) -> Result<Vec<(usize, usize)>, Stop<E>> {
        let open = self.files.len();
        let mut tightest: Option<Vec<_>> = None;
        for (line, is_file) in (0..open).flat_map(|line| [(line, true), (line, false)]) {
            let mut safe = Vec::new();
            for along in 0..open {
                effort.step()?;
                let (file, rank) = if is_file { (line, along) } else { (along, line) };
                let square = Square { file: self.files[file], rank: self.ranks[rank] };
                safe.extend((self.queens_facing(square) == 0).then_some((file, rank)));
            }
            if safe.len() <= 1 {
                return Ok(safe);
            }
            if tightest.as_ref().is_none_or(|best| safe.len() < best.len()) {
                tightest = Some(safe);
            }
        }
        Ok(tightest.unwrap_or_default())
    }

    fn pairing(&self, index: usize) -> Square {
        Square { file: self.files[index], rank: self.ranks[index] }
    }

    fn is_attacked(&self, index: usize) -> bool {
        // She stands on both of her own diagonals.
        self.queens_facing(self.pairing(index)) > 2
    }

    fn queens_facing(&self, square: Square) -> u32 {
        let lines = DIAGONALS.iter().zip(&self.diagonals);
        lines.map(|(line, queens)| queens[line.through(square, self.board.len())]).sum()
    }

    fn place(&mut self, queen: Square) {
        self.board[queen.file - 1] = queen.rank;
        for (line, queens) in DIAGONALS.iter().zip(&mut self.diagonals) {
            queens[line.through(queen, self.board.len())] += 1;
        }
    }

    fn lift(&mut self, queen: Square) {
        for (line, queens) in DIAGONALS.iter().zip(&mut self.diagonals) {
            queens[line.through(queen, self.board.len())] -= 1;
        }
    }
}
