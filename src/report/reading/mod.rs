//! Words the reader's errors.

pub(crate) mod brackets;
pub(crate) mod indentation;
pub(crate) mod quotes;
pub(crate) mod repairs;

use crate::index::shapes::is_function_maker;
use crate::reader::syntax::Kind;
use crate::report::Diagnostic;
use crate::report::context::code::{Code, Form, spaced};
use crate::report::context::vocabulary::is_usually_called;
use crate::report::layout::phrase::cut;
use crate::source::Span;
use crate::value::error::{Misread, ReadError};

pub(crate) fn explain(error: &ReadError) -> Diagnostic {
    let span = &error.span;
    if let Some(runaway) = quotes::runaway_before(span) {
        return runaway;
    }
    let text = cut(span.text());
    let (sentence, hint): (String, String) = match &error.problem {
        Misread::Syntax(error) => return brackets::explain(span.file(), error),
        Misread::Lookalike(character) => lookalike(*character),
        Misread::Number if error.divides_by_zero() => {
            (format!("the fraction {text} divides by zero"), "its lower part cannot be 0.".into())
        }
        Misread::Number => (format!("`{text}` is not a valid number"), number_hint(&text)),
        Misread::Name => (format!("`{text}` is not a valid name"), name_hint(&text)),
        Misread::Alias => (
            format!("`{text}` uses an alias that this namespace does not have"),
            "use one colon for a plain keyword, or make the alias with (require '[… :as …])."
                .into(),
        ),
        Misread::Character(..) => (
            format!("`{text}` is not a character"),
            format!(
                "a backslash starts one character, such as \\a, \\space or \\newline. \
                 Text goes in double quotes: \"{}\".",
                text.trim_start_matches('\\')
            ),
        ),
        Misread::Escape(..) => (
            format!("`{text}` is not an escape that a string can have"),
            "write \\\\ for a backslash itself, as in a Windows path. \
             A regular expression is written #\"\\d+\"."
                .into(),
        ),
        Misread::OddMap => return odd_map(span),
        Misread::NestedLambda => (
            "a #(…) cannot be inside another, since `%` could belong to either".into(),
            "write one of the two with fn, as in (fn [x] …).".into(),
        ),
        Misread::Placeholder => (
            format!("`{text}` is not an argument of a #(…)"),
            "the arguments are %, or %1, %2 and so on, with a space after each. %& holds the rest."
                .into(),
        ),
        Misread::Metadata | Misread::MetadataTarget => (
            "`^` attaches metadata, such as :private, to the name or collection after it".into(),
            "for a power, use (Math/pow base exponent), or (reduce *' (repeat exponent base))."
                .into(),
        ),
        Misread::SpliceOutsideList => (
            "`~@` spreads items into a list or a vector, but is not inside one".into(),
            "write `(do ~@forms), or use ~ for one value.".into(),
        ),
        Misread::Other(message) => {
            let code = Code::of(span.file());
            let stray_hash = code.form_at(span).and_then(unknown_tag);
            return stray_hash.unwrap_or_else(|| Diagnostic::new(message).mark(span.clone(), ""));
        }
    };
    Diagnostic::new(sentence).mark(span.clone(), "").hint(hint)
}

/// A `#tag` that has no reader function.
pub(crate) fn unknown_tag(form: Form<'_>) -> Option<Diagnostic> {
    let (span, start) = (form.span(), form.range().start);
    let tag = form.item(0).filter(|_| form.kind() == Kind::Tagged)?;
    if let Some(boolean) = brackets::scheme_boolean(span.file(), &(start..start + 1)) {
        return Some(boolean);
    }
    let written = Span::new(span.file(), start..tag.range().end);
    let hint: String = match tag.text() {
        _ if tag.range().start > form.range().start + 1 => {
            "a comment starts with `;`, not `#`. In #(…) and #{…}, no space follows the `#`.".into()
        }
        "lang" => "that line is Racket's. Remove it: a Clojure file needs none.".into(),
        name if is_usually_called(name) || form.text().contains('%') => {
            format!("a short function is written #({name} …). Is the `(` missing?")
        }
        _ if tag.kind() == Kind::Character => format!("a character has no `#`: write {tag}."),
        _ if tag.kind() == Kind::Vector => {
            format!("write {tag} for a vector, or #(vector …) for a function that makes one.")
        }
        _ => "a comment starts with `;`. After `#`, a word names a kind of literal, such as #inst."
            .into(),
    };
    Some(
        Diagnostic::new(format!("`{}` means nothing in Clojure", cut(written.text())))
            .mark(written, "")
            .hint(hint),
    )
}

fn lookalike(character: char) -> (String, String) {
    let (name, fix) = match character {
        '\u{201C}'..='\u{201F}' => ("a curly double quote", "Type a straight \" in its place"),
        '\u{2018}'..='\u{201B}' => ("a curly single quote", "Type a straight ' in its place"),
        '\u{B4}' => ("an acute accent", "Type a straight quote ' in its place"),
        '\u{2013}' => ("an en dash", "Type a plain hyphen - in its place"),
        '\u{2014}' => ("an em dash", "Type a plain hyphen - in its place"),
        '\u{2212}' => ("a typographic minus sign", "Type a plain hyphen - in its place"),
        '\u{2010}'..='\u{2015}' => ("a typographic dash", "Type a plain hyphen - in its place"),
        '\u{A0}' | '\u{2007}' | '\u{202F}' => {
            ("a no-break space", "Type an ordinary space in its place")
        }
        '\u{FF08}' | '\u{FF09}' => ("a full-width parenthesis", "Type a plain one in its place"),
        '\u{FEFF}' => ("an invisible byte order mark", "Delete it"),
        '\u{AD}' => ("an invisible soft hyphen", "Delete it"),
        _ => ("an invisible zero-width space", "Delete it"),
    };
    (
        format!(
            "here is {name} (U+{:04X}), which is not part of Clojure's syntax",
            u32::from(character)
        ),
        format!(
            "this often comes with code copied from a PDF, a web page or a word processor. \
             {fix}, and look for others."
        ),
    )
}

fn number_hint(text: &str) -> String {
    let digits = text.trim_start_matches(['+', '-']);
    let (number, rest) = digits.split_at(
        digits.find(|next: char| !next.is_ascii_digit() && next != '.').unwrap_or(digits.len()),
    );
    match rest.chars().next() {
        _ if text == "1+" => "use inc to add one.".into(),
        _ if text == "1-" => "use dec to take one away.".into(),
        None if number.contains('.') => {
            "a number has at most one decimal point. For a run of numbers, use (range start end)."
                .into()
        }
        None => format!(
            "a leading 0 means base 8, which has no 8 or 9. Write {}.",
            number.trim_start_matches('0')
        ),
        Some('_') => format!("write it without separators: {}.", text.replace('_', "")),
        Some(operator @ ('+' | '-' | '*' | '/' | '=' | '<' | '>')) if rest.len() > 1 => {
            format!(
                "an operator comes first, with spaces: ({operator} {number} {}). And a name \
                 cannot start with a digit.",
                &rest[1..]
            )
        }
        _ if matches!(rest, "L" | "l" | "f" | "F" | "d" | "D") => {
            format!("write {number}, with no suffix.")
        }
        _ => format!(
            "a name cannot start with a digit. If `{number}` and `{rest}` are two things, put a \
             space between them."
        ),
    }
}

fn name_hint(text: &str) -> String {
    match text {
        _ if text.starts_with("//") || text.starts_with("/*") || text == "*/" => {
            "a comment starts with `;`. For whole-number division, use quot.".into()
        }
        "/=" | "=/=" => "use not=, as in (not= a b).".into(),
        ":" => "a colon only starts a keyword, as in :rank. None follows a key in a map, or the \
                parameters of a function."
            .into(),
        _ if text.ends_with(':') => {
            format!("a keyword has its colon in front: :{}.", text.trim_matches(':'))
        }
        _ if text.starts_with('/') => format!("to divide, leave a space: (/ {} …).", &text[1..]),
        _ => match text.split_once('/') {
            Some((top, bottom)) if bottom.parse::<f64>().is_ok() => {
                format!("to divide, write (/ {top} {bottom}).")
            }
            _ => "a `/` separates a namespace from a name, and needs both.".into(),
        },
    }
}

fn odd_map(span: &Span) -> Diagnostic {
    let code = Code::of(span.file());
    let map = code.form_at(span);
    let items = map.map(Form::items).unwrap_or_default();
    let diagnostic =
        Diagnostic::new("this map has an odd number of forms, so one key has no value");
    let is_block = |map: Form<'_>| {
        items.first().is_some_and(|first| first.is_call()) && map.parent().is_some()
    };
    if map.is_some_and(is_block) {
        let hint =
            "braces make a map, not a block of code. Leave them out, or group forms with (do …).";
        return diagnostic.mark(span.clone(), "").hint(hint);
    }
    if let Some(slip) = map.and_then(braces_around_names) {
        return slip;
    }
    let is_keyword = |form: &Form<'_>| form.kind() == Kind::Keyword;
    let lonely = (items.chunks(2))
        .find(|pair| {
            is_keyword(&pair[0])
                && pair.get(1).is_none_or(|value| {
                    is_keyword(value) && value.sibling(1).is_some_and(|next| !is_keyword(&next))
                })
        })
        .map(|pair| pair[0]);
    match lonely {
        Some(key) => diagnostic.mark(key.span(), "no value follows this key"),
        None => diagnostic.mark(span.clone(), ""),
    }
    .hint(
        "a map is pairs of a key and a value, as in {:file 1 :rank 3}. A set is written #{1 2 3}.",
    )
}

/// `(defn f {n} …)` or `{:keys file rank}`
fn braces_around_names(map: Form<'_>) -> Option<Diagnostic> {
    let items = map.items();
    let is_first_bracket =
        |parent: Form<'_>| is_function_maker(parent.head()) && parent.vector().is_none();
    match items[..] {
        [keys, ref names @ ..]
            if keys.text() == ":keys" && names.first()?.kind() == Kind::Symbol =>
        {
            let hint = format!("write {{:keys [{}]}}.", spaced(names));
            Some(map.fault("the names after `:keys` go in a vector", hint))
        }
        _ if map.parent().is_some_and(is_first_bracket) => {
            let hint = format!("write [{}] instead of {map}.", spaced(&items));
            Some(map.fault("parameters go in a vector, in square brackets", hint))
        }
        _ => None,
    }
}
