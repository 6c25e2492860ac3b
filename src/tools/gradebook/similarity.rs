//! Finds the submissions that are most alike once names, layout and the starter are set aside.
//!
//! Code is a row of tokens in which every name that is not Clojure's is the same. Two submissions
//! are as alike as the share of their runs of tokens that they have in common.

use std::collections::BTreeSet;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::eval::{Host, Interpreter};
use crate::index::shapes::SPECIAL_FORMS;
use crate::library;
use crate::reader::syntax::{Kind, Node, Parser};
use crate::source::SourceFile;
use crate::tools::grade::marks::Report;

/// How many tokens make a run.
const RUN: usize = 10;
/// Code with fewer runs of its own says too little.
const MIN_RUNS: usize = 15;
const MIN_SHARE: f64 = 0.3;
const MAX_PAIRS: usize = 15;
/// In a class of this size, what over half of it has written is the obvious way.
const CROWD: usize = 8;

pub(super) struct Pair {
    /// Indexes of reports.
    pub(super) reports: [usize; 2],
    pub(super) share: f64,
    /// For each, the file and the number of each line that the other matches.
    pub(super) lines: [BTreeSet<(usize, usize)>; 2],
}

/// The lines of each run, by its hash.
type Runs = FxHashMap<u64, Vec<(usize, usize)>>;

pub(super) fn most_alike(reports: &[Report], starter: &[(String, String)]) -> Vec<Pair> {
    let core = core_names();
    let mut all: Vec<Runs> = reports.iter().map(|report| runs_of(&report.sources, &core)).collect();
    let mut writers: FxHashMap<u64, usize> = FxHashMap::default();
    all.iter().flat_map(Runs::keys).for_each(|run| *writers.entry(*run).or_default() += 1);
    let given = runs_of(starter, &core);
    let is_common = |run: &u64| reports.len() >= CROWD && writers[run] * 2 > reports.len();
    all.iter_mut()
        .for_each(|runs| runs.retain(|run, _| !given.contains_key(run) && !is_common(run)));

    let mut shares = Vec::new();
    for (first, a) in all.iter().enumerate().filter(|(_, runs)| runs.len() >= MIN_RUNS) {
        for (second, b) in
            all.iter().enumerate().skip(first + 1).filter(|(_, runs)| runs.len() >= MIN_RUNS)
        {
            let shared = a.keys().filter(|run| b.contains_key(run)).count();
            let share = 2.0 * shared as f64 / (a.len() + b.len()) as f64;
            shares.extend((share >= MIN_SHARE).then_some((share, [first, second])));
        }
    }
    shares.sort_by(|a, b| b.0.total_cmp(&a.0));
    let matched = |own: usize, other: usize| {
        let shared = all[own].iter().filter(|(run, _)| all[other].contains_key(run));
        shared.flat_map(|(_, lines)| lines.iter().copied()).collect()
    };
    let pair = |(share, [a, b]): (f64, [usize; 2])| Pair {
        reports: [a, b],
        share,
        lines: [matched(a, b), matched(b, a)],
    };
    shares.into_iter().take(MAX_PAIRS).map(pair).collect()
}

fn core_names() -> FxHashSet<String> {
    struct Powerless;
    impl Host for Powerless {}
    let lisp =
        Interpreter::new(library::parts(), std::rc::Rc::new(Powerless)).map_err(|it| it.catch());
    let vars = lisp.iter().flat_map(|lisp| lisp.core.own_vars());
    let names = vars.map(|var| var.name.name().to_owned());
    names
        .chain(SPECIAL_FORMS.iter().chain(&["nil", "true", "false"]).map(|it| (*it).to_owned()))
        .collect()
}

fn runs_of(sources: &[(String, String)], core: &FxHashSet<String>) -> Runs {
    let mut runs = Runs::default();
    for (index, (name, text)) in sources.iter().enumerate() {
        let file = SourceFile::new(name, text);
        // A run stays within one form, so the order of the definitions does not matter.
        for form in Parser::new(file.text(), 0).map_while(Result::ok) {
            for run in tokens(&form, file.text(), core).windows(RUN) {
                let hash =
                    FxBuildHasher.hash_one(run.iter().map(|(word, _)| word).collect::<Vec<_>>());
                runs.entry(hash)
                    .or_default()
                    .extend(run.iter().map(|(_, at)| (index, file.line_at(*at))));
            }
        }
    }
    runs
}

/// Each with its offset. Comments and strings are left out.
fn tokens<'a>(form: &'a Node, text: &'a str, core: &FxHashSet<String>) -> Vec<(&'a str, usize)> {
    let (mut tokens, mut waiting) = (Vec::new(), vec![(form, false, false)]);
    while let Some((node, is_head, is_end)) = waiting.pop() {
        let (word, start) = (node.text(text), node.range.start);
        match node.kind {
            _ if is_end => tokens.push((")", node.range.end - 1)),
            Kind::Comment | Kind::Discard | Kind::String => {}
            _ if matches!(node.head(text), Some("comment" | "ns")) => {}
            // A local may well be called `name` or `count`.
            Kind::Symbol if is_head && core.contains(word) => {
                tokens.push((word.trim_end_matches('-'), start))
            }
            Kind::Symbol => tokens.push(("name", start)),
            _ if node.children.is_empty() && node.kind.closer().is_none() => {
                tokens.push((word, start))
            }
            _ => {
                tokens.push((node.opener(text), start));
                waiting.push((node, false, true));
                let parts: Vec<_> = node.forms().collect();
                waiting.extend(
                    parts
                        .into_iter()
                        .enumerate()
                        .rev()
                        .map(|(at, it)| (it, at == 0 && node.kind.is_call(), false)),
                );
            }
        }
    }
    tokens
}
