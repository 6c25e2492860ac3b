//! The file in which a count, or one shard of it, keeps its finished work.
//!
//! It is JSON, replaced in one step at each save. So however the process ends, the
//! file holds a true tally of some earlier moment.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::eval::host::unreadable;
use crate::platform;
use crate::queens::count::{MAX_SIZE, SPLIT, Shard, Tally};

const FORMAT: &str = "falken count";
const VERSION: u32 = 1;

/// Far above the size of any checkpoint. No more than this is read.
const MAX_BYTES: u64 = 16 << 20;

pub(super) struct Checkpoint {
    pub(super) n: u32,
    pub(super) shard: Shard,
    /// How many tasks the shard has.
    pub(super) tasks: u32,
    pub(super) tally: Tally,
}

/// What every version of the format starts with.
#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: String,
    version: u32,
    split: u32,
    n: u32,
    shard: String,
    tasks: u32,
    first_unfinished: u32,
    also_finished: BTreeSet<u32>,
    /// Text, since many readers of JSON round a large number.
    solutions: String,
    crc32: u32,
}

impl Stored {
    fn checksum(&self) -> serde_json::Result<u32> {
        Ok(crc32fast::hash(&serde_json::to_vec(&Self { crc32: 0, ..self.clone() })?))
    }

    /// The checkpoint, unless the fields contradict each other.
    fn into_checkpoint(self) -> Option<Checkpoint> {
        let Self { n, tasks, first_unfinished, also_finished, .. } = self;
        // No count reaches 2^80, and staying below it keeps every sum in range.
        let solutions = self.solutions.parse().ok().filter(|solutions| solutions >> 80 == 0u128)?;
        let is_sound = n <= MAX_SIZE
            && first_unfinished <= tasks
            && also_finished.iter().all(|&task| first_unfinished < task && task < tasks);
        let tally = Tally { first_unfinished, also_finished, solutions };
        is_sound.then_some(Checkpoint { n, shard: self.shard.parse().ok()?, tasks, tally })
    }
}

impl Checkpoint {
    /// Reads the file, if there is one. An error is a sentence that names it.
    pub(super) fn load(path: &Path) -> Result<Option<Self>, String> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes)) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(unreadable(path, &cause)),
            Ok(_) => Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)
                .map(Some)
                .map_err(|fault| format!("{} {fault}", path.display())),
        }
    }

    fn parse(text: &str) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Err("is empty, so it is damaged or is not a checkpoint".into());
        }
        let damaged = |cause| format!("is damaged, or is not a checkpoint: {cause}");
        let Header { format, version } = serde_json::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            return Err("is not a checkpoint of `falken count`".into());
        }
        if version != VERSION {
            return Err(format!(
                "has format version {version}, and this falken reads version {VERSION}"
            ));
        }
        let stored: Stored = serde_json::from_str(text).map_err(damaged)?;
        if stored.checksum().map_err(damaged)? != stored.crc32 {
            return Err("is damaged: its checksum does not match its contents".into());
        }
        if stored.split != SPLIT {
            return Err(format!(
                "is from a falken that splits the work another way (split {}, not {SPLIT})",
                stored.split
            ));
        }
        stored
            .into_checkpoint()
            .ok_or_else(|| "is damaged: its numbers contradict each other".into())
    }

    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let mut stored = Stored {
            format: FORMAT.into(),
            version: VERSION,
            split: SPLIT,
            n: self.n,
            shard: self.shard.to_string(),
            tasks: self.tasks,
            first_unfinished: self.tally.first_unfinished,
            also_finished: self.tally.also_finished.clone(),
            solutions: self.tally.solutions.to_string(),
            crc32: 0,
        };
        stored.crc32 = stored.checksum()?;
        let text = serde_json::to_string_pretty(&stored)? + "\n";
        platform::files::replace_file_durably(path, text.as_bytes())
    }

    pub(super) fn is_finished(&self) -> bool {
        self.tally.finished() == self.tasks
    }

    /// Such as "120 of 300 tasks".
    pub(super) fn share_done(&self) -> String {
        format!("{} of {} tasks", self.tally.finished(), self.tasks)
    }
}

/// Such as "n = 20" or "shard 3/16 of n = 20".
pub(super) fn describe(n: u32, shard: Shard) -> String {
    if shard == Shard::WHOLE { format!("n = {n}") } else { format!("shard {shard} of n = {n}") }
}
