//! Finds the names that are nearest to a misspelt one.

use crate::report::layout::phrase::listed;

/// Suggests the candidates that are nearest in spelling, if any is near.
pub(crate) fn did_you_mean(name: &str, candidates: Vec<String>) -> Option<String> {
    let length = name.chars().count();
    let allowed = if length < 3 { 0 } else { (length / 4).clamp(1, 3) };
    let distance = |other: &str| strsim::osa_distance(&name.to_lowercase(), &other.to_lowercase());
    // Many names of three letters differ in just one, so there only a slip of order counts.
    let is_chance = |other: &str| {
        length == 3 && other.len() == 3 && !other.chars().all(|letter| name.contains(letter))
    };
    let mut near: Vec<_> = (candidates.into_iter())
        .filter(|other| {
            other != name && !is_chance(other) && other.len().abs_diff(name.len()) <= allowed
        })
        .map(|other| (distance(&other), other))
        .filter(|(distance, _)| *distance <= allowed)
        .collect();
    near.sort();
    near.dedup();
    let best = near.first()?.0;
    let nearest = near.iter().take(3).filter(|(distance, _)| *distance == best);
    let names: Vec<_> = nearest.map(|(_, other)| format!("`{other}`")).collect();
    Some(format!("did you mean {}?", listed(&names, "or")))
}

/// Suggests a candidate that differs only in case, in `_` for `-`, or in a last `?` or `!`.
pub(crate) fn respelt(name: &str, candidates: &[String]) -> Option<String> {
    let plain =
        |name: &str| name.trim_end_matches(['?', '!']).replace(['-', '_'], "").to_lowercase();
    let wanted = Some(plain(name)).filter(|wanted| !wanted.is_empty() && !name.ends_with('-'))?;
    let other = candidates.iter().find(|other| *other != name && plain(other) == wanted)?;
    Some(format!("did you mean `{other}`?"))
}

/// Suggests a candidate that has a word more or less, as `board-size` has for `size`.
pub(crate) fn with_other_words(name: &str, candidates: &[String]) -> Option<String> {
    let is_part = |part: &str, whole: &str| {
        part.len() > 2
            && (whole.starts_with(&format!("{part}-")) || whole.ends_with(&format!("-{part}")))
    };
    let other = candidates.iter().rfind(|other| is_part(name, other) || is_part(other, name))?;
    Some(format!("did you mean `{other}`?"))
}
