//! What `why` has found, as data, and its wording.

use serde::{Deserialize, Serialize};

use crate::tools::testing::UNWRITTEN;

/// How many of the calls under the faulty one are listed.
const MAX_LISTED: usize = 10;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The required function that is at fault.
    pub(crate) function: Option<String>,
    pub(crate) call: Option<String>,
    /// The learner's file that defines it.
    pub(crate) file: Option<String>,
    /// What is wrong, in a sentence.
    pub(crate) headline: String,
    /// The call with its two answers, and how they differ.
    pub(crate) evidence: String,
    /// What else is wrong, and why.
    pub(crate) remarks: Vec<String>,
    /// The learner's calls, from the faulty one down, in order.
    pub(crate) calls: Vec<Traced>,
    /// Whether a reference has said which function it is.
    pub(crate) is_certain: bool,
    pub(crate) is_right: bool,
    /// The call's arguments and its expected answer, as they print.
    pub(crate) arguments: Vec<String>,
    pub(crate) expected: Option<String>,
    /// An item in which the answers differ, and whether it is missing.
    pub(crate) item: Option<(String, bool)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Traced {
    pub(crate) function: String,
    pub(crate) call: String,
    pub(crate) answer: String,
    /// The index of the call that made it.
    pub(crate) parent: Option<usize>,
}

impl Finding {
    pub(crate) fn saying(headline: impl Into<String>) -> Finding {
        Finding { headline: headline.into(), ..Finding::default() }
    }

    /// Whether it says more than a test's failure does.
    pub(crate) fn is_news(&self) -> bool {
        self.is_certain && self.call.is_some() && !self.headline.contains(UNWRITTEN)
    }

    pub(crate) fn short(&self) -> String {
        paragraphs([self.headline.clone(), self.evidence.clone()])
    }

    /// With a `picture` of the fault, and the command that steps through the call.
    pub(crate) fn long(
        &self,
        picture: Option<String>,
        stepping: impl Fn(&str) -> String,
    ) -> String {
        let step = self
            .call
            .iter()
            .filter(|_| !self.headline.contains(UNWRITTEN))
            .map(|call| format!("To walk through it:\n\n  {}", stepping(call)));
        let parts = [
            self.short(),
            picture.unwrap_or_default(),
            self.listed_calls(),
            self.remarks.join("\n"),
        ];
        paragraphs(parts.into_iter().chain(step))
    }

    fn listed_calls(&self) -> String {
        let depth = |it: &Traced| {
            std::iter::successors(it.parent, |&parent| self.calls[parent].parent).count()
        };
        let lines =
            self.calls.iter().skip(1).take(MAX_LISTED).map(|it| {
                format!("{}{} => {}\n", "  ".repeat(depth(it).max(1)), it.call, it.answer)
            });
        let more = if self.calls.len() > MAX_LISTED + 1 { "  ...\n" } else { "" };
        let lines: String = lines.collect();
        if lines.is_empty() {
            lines
        } else {
            format!(
                "The mistake is in its own code, or in a function of yours that it calls:\n\n{lines}{more}"
            )
        }
    }
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> =
        parts.into_iter().filter(|it| !it.is_empty()).map(|it| it.trim_end().to_owned()).collect();
    parts.join("\n\n") + "\n"
}

/// Finds the call that is wrong though all that it calls is right, by halving. The first is known
/// to be wrong. `is_right` asks a person, who may give up.
pub(crate) fn by_asking(
    calls: &[Traced],
    mut is_right: impl FnMut(&Traced) -> Option<bool>,
) -> Option<&Traced> {
    let is_under = |index: usize, top: usize| {
        std::iter::successors(Some(index), |&it| calls[it].parent).any(|it| it == top)
    };
    let (mut wrong, mut suspects): (usize, Vec<usize>) = (0, (1..calls.len()).collect());
    loop {
        let weight = |&it: &usize| suspects.iter().filter(|&&other| is_under(other, it)).count();
        let Some(asked) =
            suspects.iter().copied().min_by_key(|it| (2 * weight(it)).abs_diff(suspects.len()))
        else {
            return calls.get(wrong);
        };
        if is_right(&calls[asked])? {
            let alike: Vec<_> = (0..calls.len())
                .filter(|&it| calls[it].call == calls[asked].call && it != wrong)
                .collect();
            suspects.retain(|&it| !alike.iter().any(|&right| is_under(it, right)));
        } else {
            wrong = asked;
            suspects.retain(|&it| it != asked && is_under(it, asked));
        }
    }
}
