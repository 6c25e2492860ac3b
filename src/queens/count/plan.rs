//! Which tasks a shard has, and in what order.
//!
//! Tasks differ in work by a factor of ten and more. So they are ranked by an
//! estimate, and dealt to the shards back and forth, like cards. A shard keeps them
//! in a scrambled order, so that the share that is finished is the share of the work.
//!
//! Invariant: a plan depends on n and the shard alone, and uses no floating point.
//! Checkpoints rely on that; see [`SPLIT`].

use std::fmt;
use std::str::FromStr;

use super::half::key;
use super::task::{MIN_SIZE, Task};
use super::{CountError, MAX_SIZE, Poll, go_on};

/// Names the way in which the work is split. Change it with anything that changes
/// a plan, or the solutions that one task stands for.
#[cfg(feature = "cli")]
pub(crate) const SPLIT: u32 = 1;

/// Column sets looked at between two polls.
const POLL_EVERY: u32 = 1 << 18;

/// Estimates of work are below this.
const CLASSES: usize = 1024;

/// The `index`-th of `count` parts of a count, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { index: 1, count: 1 };

    pub(crate) fn index(self) -> u32 {
        self.index
    }

    pub(crate) fn count(self) -> u32 {
        self.count
    }

    fn is_dealt(self, rank: u32) -> bool {
        let (round, seat) = (rank / self.count, rank % self.count);
        self.index() == if round % 2 == 0 { seat + 1 } else { self.count - seat }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok();
        match text.split_once('/').and_then(|(index, count)| number(index).zip(number(count))) {
            Some((_, 0)) => Err("there must be at least one shard".into()),
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self { index, count }),
            Some((_, count)) => Err(format!("the shards are numbered from 1 to {count}")),
            None => Err("a shard is two whole numbers, as in 3/16 for the third of 16".into()),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index(), self.count())
    }
}

pub(crate) struct Plan {
    pub(super) n: u32,
    /// The top half's columns in each task. A board that is too small to join is one task.
    pub(super) tasks: Vec<u32>,
}

impl Plan {
    pub(crate) fn new(n: u32, shard: Shard, poll: Poll) -> Result<Self, CountError> {
        if n > MAX_SIZE {
            return Err(CountError::TooLarge(n));
        }
        if n < MIN_SIZE {
            return Ok(Self { n, tasks: if shard.is_dealt(0) { vec![0] } else { Vec::new() } });
        }
        // A counting sort gives each task its rank, with no list of them all.
        let estimator = (shard != Shard::WHOLE).then(|| Estimator::new(n));
        let class = |task| estimator.as_ref().map_or(0, |estimator| estimator.class(task));
        let mut ranks = vec![0; CLASSES];
        each_task(n, poll, |task| ranks[class(task)] += 1)?;
        let mut total = 0;
        for rank in &mut ranks {
            total += std::mem::replace(rank, total);
        }
        let mut tasks = Vec::with_capacity(u32::div_ceil(total, shard.count) as usize);
        each_task(n, poll, |task| {
            let rank = &mut ranks[class(task)];
            if shard.is_dealt(*rank) {
                tasks.push(task.top);
            }
            *rank += 1;
        })?;
        Ok(Self { n, tasks })
    }

    /// The number of tasks.
    pub(crate) fn len(&self) -> u32 {
        self.tasks.len() as u32
    }
}

/// Visits every task once. Stepping by the golden ratio spreads any run of them evenly.
fn each_task(n: u32, poll: Poll, mut visit: impl FnMut(Task)) -> Result<(), CountError> {
    let (half, sets) = (n / 2, 1u32 << (n / 2 * 2));
    let step = 0x9e37_79b9 >> (32 - 2 * half) | 1;
    for index in 0..sets {
        if (index + 1).is_multiple_of(POLL_EVERY) {
            go_on(poll())?;
        }
        let set = index.wrapping_mul(step) % sets;
        let (left, right) = (set % (1 << half), set >> half);
        let top = left | right << (n - half);
        if top.count_ones() == half
            && let Some(task) = Task::new(n, top)
        {
            visit(task);
        }
    }
    Ok(())
}

/// Estimates a task's work to about 20%, by a formula fitted to n = 18 to 21.
struct Estimator {
    /// `[queens on the left]`: the keys of all arms with so many, in order.
    keys: Vec<Vec<u32>>,
}

impl Estimator {
    fn new(n: u32) -> Self {
        let mut keys = vec![Vec::new(); n as usize / 2 + 1];
        for sides in 0..1u32 << (n / 2) {
            keys[sides.count_ones() as usize].push(key(sides, n / 2));
        }
        keys.iter_mut().for_each(|keys| keys.sort_unstable());
        Self { keys }
    }

    /// How light the task is: 16 more for half the work.
    fn class(&self, task: Task) -> usize {
        let half = task.n / 2;
        // Queens on near columns attack each other often, which makes the lists short.
        let crowding = |columns: u32| -> u32 {
            (1..half).map(|gap| (half - gap) * (columns & columns >> gap).count_ones()).sum()
        };
        let crowding = 42 * (crowding(task.top) + crowding(task.bottom())) / (half * half);

        let keys = &self.keys[(task.top % (1 << half)).count_ones() as usize];
        let floor = task.floor();
        let allowed_percent = 100 - 100 * keys.partition_point(|&key| key < floor) / keys.len();
        let size = match (task.n % 2, task.is_least_of_four()) {
            (0, _) => 10 + allowed_percent,
            (_, true) => 50 + allowed_percent / 12,
            (_, false) => 50,
        };
        (crowding + 128 - (size as u128).pow(18).ilog2()) as usize
    }
}
