//! Lays code out by the community style guide.
//!
//! It keeps the writer's line breaks, and the spaces that align things within a line.
//!
//! Invariant: only the blank text between tokens changes. Each result is checked for that.

mod indent;
mod layout;

pub(crate) use indent::has_body;

use crate::platform::stack::Stack;
use crate::reader::syntax;
use crate::reader::token::Tokens;
use crate::report::{Diagnostic, brackets};
use crate::source::{self, SourceFile};

const BOM: &str = "\u{FEFF}";

/// The file's new contents, with its byte order mark and its kind of line end.
pub(crate) fn format(name: &str, bytes: &[u8]) -> Result<String, Diagnostic> {
    source::decode(name, bytes).map_err(Diagnostic::new)?;
    let text = str::from_utf8(bytes).map_err(|_| {
        Diagnostic::new(format!("{name} is not UTF-8 text")).hint("save it as UTF-8 first.")
    })?;
    let (bom, text) = text.strip_prefix(BOM).map_or(("", text), |rest| (BOM, rest));
    let file = SourceFile::new(name, text);
    let refusal = |reason: &str| Diagnostic::new(format!("{name} cannot be laid out: {reason}"));
    let mut stack = Stack::for_program().map_err(|error| refusal(&error.to_string()))?;
    let laid_out = stack.run(|| {
        let nodes = syntax::parse(file.text()).map_err(|error| brackets::explain(&file, &error))?;
        layout::lay_out(file.text(), &nodes).ok_or_else(|| refusal("it would grow too large"))
    })?;
    if !tokens(file.text()).eq(tokens(&laid_out)) {
        return Err(refusal("its meaning would change"));
    }
    Ok(format!("{bom}{}", laid_out.replace('\n', line_end(text))))
}

/// A comment may lose the spaces at its end.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    Tokens::new(text, 0).map(|(_, range)| text[range].trim_end())
}

/// The kind of line end that most of the lines have.
fn line_end(text: &str) -> &'static str {
    let both = text.matches("\r\n").count();
    let alone = |end| text.matches(end).count() - both;
    let counts = [(alone('\r'), "\r"), (both, "\r\n"), (alone('\n'), "\n")];
    counts.into_iter().max_by_key(|(count, _)| *count).map_or("\n", |(_, end)| end)
}
