//! Replacing in a string, and splitting it, as Java does both.

use crate::value::error::BadText;
use crate::value::print::append;
use crate::value::regex::{Groups, Pattern, whole};
use crate::value::{JavaClass, Result, Thrown, Value, meter};

#[derive(Clone, Copy, PartialEq)]
pub(in crate::library) enum Times {
    Once,
    Always,
}

pub(in crate::library) fn replace_text(
    text: &str,
    old: &str,
    new: &str,
    times: Times,
) -> Result<String> {
    let (mut result, mut copied) = (String::with_capacity(text.len()), 0);
    let most = if times == Times::Once { 1 } else { usize::MAX };
    for (start, _) in text.match_indices(old).take(most) {
        meter::check()?;
        result.push_str(&text[copied..start]);
        append(&mut result, new)?;
        copied = start + old.len();
    }
    Ok(result + &text[copied..])
}

/// Replaces matches by what `write_new` adds to the result.
pub(super) fn replace_matches(
    text: &str,
    pattern: &Pattern,
    times: Times,
    write_new: impl Fn(&mut String, &Groups) -> Result<()>,
) -> Result<String> {
    let (mut result, mut copied, mut position) = (String::with_capacity(text.len()), 0, 0);
    while let Some(groups) = pattern.scan(text, &mut position)? {
        result.push_str(text.get(copied..whole(&groups).start).unwrap_or_default());
        write_new(&mut result, &groups)?;
        copied = whole(&groups).end;
        if times == Times::Once {
            break;
        }
    }
    Ok(result + &text[copied..])
}

/// Replaces matches by `template`, in which `$1` and `${name}` stand for groups.
pub(in crate::library) fn replace_by_template(
    text: &str,
    pattern: &Pattern,
    template: &str,
    times: Times,
) -> Result<String> {
    replace_matches(text, pattern, times, |result, groups| {
        fill_template(result, text, pattern, groups, template)
    })
}

/// Adds to `result` what `template` stands for in one match.
pub(super) fn fill_template(
    result: &mut String,
    text: &str,
    pattern: &Pattern,
    groups: &Groups,
    template: &str,
) -> Result<()> {
    let mut rest = template;
    while let Some(special) = rest.find(['$', '\\']) {
        append(result, &rest[..special])?;
        let after = &rest[special + 1..];
        rest = if rest[special..].starts_with('$') {
            let (group, after) = group_reference(pattern, after)?;
            let range = groups.get(group).cloned().flatten().unwrap_or_default();
            append(result, text.get(range).unwrap_or_default())?;
            after
        } else {
            let mut characters = after.chars();
            let escaped = characters.next();
            result.push(escaped.ok_or_else(|| malformed("character to be escaped is missing"))?);
            characters.as_str()
        };
    }
    append(result, rest)
}

/// The number of the group that is named after a `$`, and what follows.
fn group_reference<'a>(pattern: &Pattern, text: &'a str) -> Result<(usize, &'a str)> {
    if let Some(named) = text.strip_prefix('{') {
        let parts = named.split_once('}');
        let (name, rest) =
            parts.ok_or_else(|| malformed("named capturing group is missing trailing '}'"))?;
        let group = pattern.group_named(name);
        return Ok((
            group.ok_or_else(|| malformed(&format!("No group with name {{{name}}}")))?,
            rest,
        ));
    }
    let mut digits = text.chars().map_while(|digit| digit.to_digit(10)).map(|digit| digit as usize);
    let Some(mut group) = digits.next() else {
        let detail = if text.is_empty() { ": group index is missing" } else { "" };
        return Err(malformed(&format!("Illegal group reference{detail}")));
    };
    if group > pattern.group_count() {
        return Err(JavaClass::IndexOutOfBoundsException.throw(format!("No group {group}")));
    }
    let mut length = 1;
    while let Some(longer) = digits.next().map(|digit| group * 10 + digit)
        && longer <= pattern.group_count()
    {
        (group, length) = (longer, length + 1);
    }
    Ok((group, &text[length..]))
}

fn malformed(problem: &str) -> Thrown {
    BadText::Replacement.throw(JavaClass::IllegalArgumentException, problem)
}

/// `text` as a template that stands for itself.
pub(in crate::library) fn quote_template(text: &str) -> String {
    text.replace('\\', r"\\").replace('$', r"\$")
}

/// At most `limit` parts, if that is positive. If it is 0, empty parts at the end are left out.
pub(in crate::library) fn split(text: &str, pattern: &Pattern, limit: i64) -> Result<Vec<Value>> {
    let (mut parts, mut start, mut position) = (Vec::new(), 0, 0);
    while (limit <= 0 || (parts.len() as i64) < limit - 1)
        && let Some(groups) = pattern.scan(text, &mut position)?
    {
        let gap = whole(&groups);
        if gap.end > 0 {
            parts.push(Value::from(text.get(start..gap.start).unwrap_or_default()));
            start = gap.end;
        }
    }
    parts.push(text[start..].into());
    while limit == 0 && start > 0 && parts.pop_if(|part| part.as_str() == Some("")).is_some() {}
    Ok(parts)
}
