//! What the tools are told of the N-queens assignment. They know of no assignment themselves.

use crate::queens::ASSIGNMENT;
use crate::queens::square::{Line, Square};
use crate::tools::spec::{Outline, Spec};
use crate::tools::why::finding::Finding;

/// What holds outside any handout.
pub(crate) fn usual_outline() -> Outline {
    Outline {
        solutions: vec!["project1.clj".into(), "*_project1.clj".into()],
        required: ASSIGNMENT.map(String::from).into(),
        scripts: vec!["plot.clj".into()],
    }
}

pub(crate) fn is_queens(spec: &Spec) -> bool {
    ASSIGNMENT.iter().all(|name| spec.required.iter().any(|it| it.name == *name))
}

/// The board of a wrong answer, with the attack that was missed or made up.
pub(crate) fn wrong_board(finding: &Finding) -> Option<(Vec<Square>, String)> {
    let ranks_in = |text: &str| {
        let inside = text.strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
        inside
            .split_whitespace()
            .map(|it| it.parse::<usize>().ok().filter(|it| (1..=26).contains(it)))
            .collect::<Option<Vec<_>>>()
    };
    let (ranks, is_safe) =
        match (finding.function.as_deref()?, &finding.arguments[..], &finding.item) {
            ("qextends?", [board, rank], _) => (
                [ranks_in(board)?, ranks_in(&format!("[{rank}]"))?].concat(),
                finding.expected.as_deref()? == "true",
            ),
            ("qextend", _, Some((board, is_missing))) => (ranks_in(board)?, *is_missing),
            _ => return None,
        };
    let queens: Vec<_> =
        ranks.iter().enumerate().map(|(index, &rank)| Square { file: index + 1, rank }).collect();
    let (&newest, earlier) = queens.split_last()?;
    let sentence = match earlier.iter().find(|it| it.attacks(newest)) {
        None if is_safe => format!("No queen attacks the one on {newest}."),
        Some(other) if !is_safe => {
            let line = match other.rank.cmp(&newest.rank) {
                std::cmp::Ordering::Equal => Line::Rank,
                std::cmp::Ordering::Less => Line::RisingDiagonal,
                std::cmp::Ordering::Greater => Line::FallingDiagonal,
            };
            format!("The queens on {other} and {newest} attack each other along a {}.", line.name())
        }
        _ => return None,
    };
    Some((queens, sentence))
}
