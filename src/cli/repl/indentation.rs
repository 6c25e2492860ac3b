//! Indents the next line of an entry. Only the first has the prompt, so the others get a margin.

use crate::reader::syntax::Kind;
use crate::reader::token::Tokens;
use crate::tools::fmt::has_body;
use crate::tools::interactive::nesting::Nesting;

/// The column for a line that follows `before`, which stands after a prompt `margin` wide.
pub(super) fn after(before: &str, margin: usize) -> usize {
    let nesting = Nesting::of(before);
    let column = |offset: usize| match before[..offset].rsplit_once('\n') {
        Some((_, line)) => line.chars().count(),
        None => margin + before[..offset].chars().count(),
    };
    let open = match nesting.open.last() {
        _ if nesting.string.is_some() => return 0,
        Some(open) => open,
        None => return margin,
    };
    let inside = column(open.range.end);
    match (open.kind, open.items.as_slice()) {
        (Kind::List | Kind::Lambda, [(Kind::Symbol | Kind::Keyword, head), others @ ..]) => {
            match others {
                _ if has_body(&before[head.clone()]) => inside + 1,
                [(_, first)] if !before[head.end..first.start].contains('\n') => {
                    column(first.start)
                }
                _ => inside,
            }
        }
        _ => inside,
    }
}

/// The entry as it would stand in a file. Lines that were pasted have no margin to lose.
pub(super) fn without_margin(entry: &str, margin: usize) -> String {
    let indented = format!("\n{:margin$}", "");
    let (mut text, mut done) = (String::new(), 0);
    for (_, range) in Tokens::new(entry, 0) {
        let gap = &entry[done..range.start];
        if gap.rfind('\n').is_some_and(|newline| !gap[newline..].starts_with(&indented)) {
            return entry.to_owned();
        }
        text.extend([&gap.replace(&indented, "\n"), &entry[range.clone()]]);
        done = range.end;
    }
    text
}
