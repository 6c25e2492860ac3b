//! Regular expressions in Java's syntax, run by fancy-regex.
//!
//! A pattern is checked when it is made and compiled when it is first used, so that one which is
//! never used costs almost nothing. Positions here are in bytes.

mod classes;
mod translate;

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use fancy_regex::{Regex, RegexBuilder, RegexInput};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Class, FromValue, JavaClass, Object, Operation, Result, Thrown, Value, meter};
use crate::value::Expected;
use crate::value::error::BadText;
pub(crate) use classes::is_in_category;

/// A search cannot be interrupted, so it gives up after this many steps back.
const BACKTRACK_LIMIT: usize = 5_000_000;
const STEPS_PER_BYTE: usize = 16;
const MAX_CACHED: usize = 64;
const MAX_CACHED_LENGTH: usize = 256;

thread_local! {
    /// Spares the compiling where a loop makes the same pattern again and again.
    static RECENT: RefCell<FxHashMap<(String, i64), Rc<Program>>> = RefCell::default();
}

/// Where the whole match is, and then each group.
pub(crate) type Groups = SmallVec<[Option<Range<usize>>; 3]>;

#[derive(Clone)]
pub(crate) struct Pattern(Rc<Program>);

struct Program {
    source: String,
    flags: i64,
    /// The name of each group that captures, if it has one.
    names: Vec<Option<String>>,
    /// For each `Extent`: one for text that does not end in a line break, and one for any text.
    engines: [[OnceCell<Regex>; 2]; 3],
}

/// How much of the text a match must cover.
#[derive(Clone, Copy)]
pub(crate) enum Extent {
    Anywhere,
    Start,
    Whole,
}

impl Pattern {
    /// `flags` are those of `java.util.regex.Pattern`.
    pub(crate) fn new(source: &str, flags: i64) -> Result<Pattern> {
        let key = (source.to_owned(), flags);
        if let Some(program) = RECENT.with_borrow(|recent| recent.get(&key).cloned()) {
            return Ok(Pattern(program));
        }
        let names = translate::translate(source, flags, false)?.names;
        let program =
            Rc::new(Program { source: source.into(), flags, names, engines: Default::default() });
        if source.len() <= MAX_CACHED_LENGTH {
            RECENT.with_borrow_mut(|recent| {
                if recent.len() >= MAX_CACHED {
                    recent.clear();
                }
                recent.insert(key, Rc::clone(&program));
            });
        }
        Ok(Pattern(program))
    }

    pub(crate) fn source(&self) -> &str {
        &self.0.source
    }

    pub(crate) fn flags(&self) -> i64 {
        self.0.flags
    }

    pub(crate) fn group_count(&self) -> usize {
        self.0.names.len()
    }

    /// The number of the group called `name`.
    pub(crate) fn group_named(&self, name: &str) -> Option<usize> {
        self.0.names.iter().position(|own| own.as_deref() == Some(name)).map(|index| index + 1)
    }

    /// The first match that starts at or after `from`.
    pub(crate) fn search(&self, text: &str, from: usize, extent: Extent) -> Result<Option<Groups>> {
        meter::check()?;
        if from > text.len() {
            return Ok(None);
        }
        match self.find(self.engine(text, extent)?, RegexInput::new(text).from_pos(from)) {
            Ok(found) => Ok(found),
            Err(_) => self.search_long(text, from, extent),
        }
    }

    fn find(&self, engine: &Regex, input: RegexInput<str>) -> fancy_regex::Result<Option<Groups>> {
        if self.group_count() == 0 {
            return Ok(engine.find_input(input)?.map(|all| smallvec::smallvec![Some(all.range())]));
        }
        let group = |group: Option<fancy_regex::Match>| group.map(|group| group.range());
        Ok(engine.captures_input(input)?.map(|groups| groups.iter().map(group).collect()))
    }

    /// A search that ran out of steps gets more for a longer text, and gets them anew at each place
    /// where a match could start. Between two places it can be interrupted.
    #[cold]
    fn search_long(&self, text: &str, from: usize, extent: Extent) -> Result<Option<Groups>> {
        let mut body = self.translated(ends_line(text), extent)?;
        let steps = BACKTRACK_LIMIT + STEPS_PER_BYTE * text.len();
        if text.is_ascii() {
            // Here the engine's own boundaries are the same, and need no backtracking.
            let plain = body.replace(&classes::word_boundary(true), r"(?:\b)");
            body = plain.replace(&classes::word_boundary(false), r"(?:\B)");
        }
        let input = || RegexInput::new(text).from_pos(from);
        if let Ok(found) = self.find(&build(&body, BACKTRACK_LIMIT)?, input()) {
            return Ok(found);
        }
        let engine = build(&body, steps)?;
        let is_fixed = !matches!(extent, Extent::Anywhere) || body.contains(r"\G");
        let starts = (from..=text.len()).filter(|start| text.is_char_boundary(*start));
        for start in starts.take(if is_fixed { 1 } else { usize::MAX }) {
            meter::check()?;
            let found = self.find(&engine, input().from_pos(start).anchored(!is_fixed));
            if let Some(groups) = found.map_err(|_| gave_up())? {
                return Ok(Some(groups));
            }
        }
        Ok(None)
    }

    /// The next match of a scan through `text`. `position` starts at 0, and is moved on.
    pub(crate) fn scan(&self, text: &str, position: &mut usize) -> Result<Option<Groups>> {
        let found = self.search(text, *position, Extent::Anywhere)?;
        *position = match found.as_ref().map(whole) {
            Some(range) if !range.is_empty() => range.end,
            Some(range) => range.end + text[range.end..].chars().next().map_or(1, char::len_utf8),
            None => usize::MAX,
        };
        Ok(found)
    }

    fn engine(&self, text: &str, extent: Extent) -> Result<&Regex> {
        let ends_line = ends_line(text);
        let slot = &self.0.engines[extent as usize][usize::from(ends_line)];
        if let Some(engine) = slot.get() {
            return Ok(engine);
        }
        let engine = build(&self.translated(ends_line, extent)?, BACKTRACK_LIMIT)?;
        Ok(slot.get_or_init(|| engine))
    }

    fn translated(&self, ends_line: bool, extent: Extent) -> Result<String> {
        let body = translate::translate(self.source(), self.0.flags, ends_line)?.text;
        Ok(match extent {
            Extent::Anywhere => body,
            Extent::Start => format!(r"\A(?:{body})"),
            Extent::Whole => format!(r"\A(?:{body})\z"),
        })
    }
}

fn ends_line(text: &str) -> bool {
    text.ends_with(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'])
}

fn build(translated: &str, steps: usize) -> Result<Regex> {
    RegexBuilder::new(translated).crlf(true).backtrack_limit(steps).build().map_err(|error| {
        BadText::RegexTooLarge.throw(JavaClass::PatternSyntaxException, error.to_string())
    })
}

fn gave_up() -> Thrown {
    BadText::RegexTooSlow
        .throw(JavaClass::RuntimeException, "the regular expression backtracks too much")
}

/// Where the whole match is.
pub(crate) fn whole(groups: &Groups) -> Range<usize> {
    groups.first().cloned().flatten().unwrap_or_default()
}

impl Object for Pattern {
    fn class(&self) -> Class {
        JavaClass::Pattern.into()
    }

    fn perform(&self, _: &Value, operation: Operation, _: &mut [Value]) -> Option<Result<Value>> {
        match operation {
            Operation::ToString => Some(Ok(self.source().into())),
            Operation::Print => Some(Ok(literal(self.source()).into())),
            _ => None,
        }
    }
}

/// The `#"…"` that reads as `source`.
fn literal(source: &str) -> String {
    let (mut text, mut is_quoted) = (String::from("#\""), false);
    let mut characters = source.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => {
                let escaped = characters.next();
                is_quoted = if is_quoted { escaped != Some('E') } else { escaped == Some('Q') };
                text.extend(['\\'].into_iter().chain(escaped));
            }
            '"' => text.push_str(if is_quoted { "\\E\\\"\\Q" } else { "\\\"" }),
            _ => text.push(character),
        }
    }
    text + "\""
}

impl<'a> FromValue<'a> for &'a Pattern {
    fn from_value(argument: &'a mut Value) -> Result<&'a Pattern> {
        argument.downcast().ok_or_else(|| argument.is_not(Expected::Regex))
    }
}
