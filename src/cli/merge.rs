//! `falken merge`: adds up the shards of a count, if they are all there and finished.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::checkpoint::{Checkpoint, describe};
use super::failure::{Failure, finish};
use crate::queens::count;

#[derive(clap::Args)]
#[command(after_help = "Example:
  falken count 18 --shard 1/2 --checkpoint 18-1.json
  falken count 18 --shard 2/2 --checkpoint 18-2.json
  falken merge 18-1.json 18-2.json")]
pub(super) struct Args {
    /// The checkpoint of each shard
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Count solutions that are turns or reflections of each other once
    #[arg(long)]
    unique: bool,
}

pub(super) fn run(args: Args) -> ExitCode {
    finish(merge(&args))
}

fn merge(args: &Args) -> Result<(), Failure> {
    let (mut shards, mut faults) = (Vec::new(), Vec::new());
    for path in &args.files {
        match Checkpoint::load(path) {
            Ok(Some(checkpoint)) => shards.push((path.as_path(), checkpoint)),
            Ok(None) => faults.push(format!("{} does not exist", path.display())),
            Err(fault) => faults.push(fault),
        }
    }
    let whole = commonest_count(&shards);
    faults.extend(whole.into_iter().flat_map(|(n, parts)| find_faults(&shards, n, parts)));
    let Some((n, _)) = whole.filter(|_| faults.is_empty()) else {
        return Err(
            format!("the shards do not make a whole count:\n  {}", faults.join("\n  ")).into()
        );
    };
    let mut total = shards.iter().map(|(_, shard)| shard.tally.solutions).sum();
    if args.unique {
        total = count::unique_among(n, total, &mut || ControlFlow::Continue(()))
            .map_err(|cause| cause.to_string())?;
    }
    Ok(writeln!(io::stdout(), "{total}")?)
}

/// The n and the number of shards that most files agree on, so that a stray one gets the blame.
fn commonest_count(shards: &[(&Path, Checkpoint)]) -> Option<(u32, u32)> {
    let counts = shards.iter().map(|(_, checkpoint)| (checkpoint.n, checkpoint.shard.count()));
    let mut votes = BTreeMap::new();
    counts.clone().for_each(|count| *votes.entry(count).or_insert(0usize) += 1);
    counts.rev().max_by_key(|count| votes.get(count))
}

/// What keeps `shards` from being all the `parts` of size `n`.
fn find_faults(shards: &[(&Path, Checkpoint)], n: u32, parts: u32) -> Vec<String> {
    let (mut faults, mut found) = (Vec::new(), BTreeMap::new());
    for (path, checkpoint) in shards {
        let (file, shard) = (path.display(), checkpoint.shard);
        if (checkpoint.n, shard.count()) != (n, parts) {
            let other = describe(checkpoint.n, shard);
            faults.push(format!(
                "{file} is from another count: {other}, and not one of {parts} of n = {n}"
            ));
        } else if let Some(twin) = found.insert(shard.index(), path) {
            faults.push(format!("shard {shard} is doubled: in {} and in {file}", twin.display()));
        } else if !checkpoint.is_finished() {
            faults.push(format!(
                "shard {shard} is unfinished: {file} has {}. Run its command again to resume it",
                checkpoint.share_done()
            ));
        }
    }
    let mut first = 1;
    for present in found.into_keys().map(u64::from).chain([u64::from(parts) + 1]) {
        match present - first {
            0 => {}
            1..=3 => faults
                .extend((first..present).map(|index| format!("shard {index}/{parts} is missing"))),
            _ => faults
                .push(format!("shards {first}/{parts} to {}/{parts} are missing", present - 1)),
        }
        first = present + 1;
    }
    faults
}
