//! Checks a pattern in Java's syntax, and rewrites it in fancy-regex's.
//!
//! The two differ in what `.`, `$`, `\w` and the flags mean, so nothing is left to a default: every
//! flag is worked into the output, and every literal is escaped.

use super::classes::{self, push_literal};
use crate::value::error::BadText;
use crate::value::{JavaClass, Result, Thrown};

/// The letter of each flag, in the order of the bits that Java gives them.
const FLAG_LETTERS: &str = "dixm\0su\0U";
const UNIX_LINES: i64 = 1;
pub(super) const IGNORE_CASE: i64 = 2;
const COMMENTS: i64 = 4;
const MULTILINE: i64 = 8;
const LITERAL: i64 = 16;
const DOT_ALL: i64 = 32;
pub(super) const UNICODE_CASE: i64 = 64;
pub(super) const UNICODE_CLASSES: i64 = 256;

const LINE_BREAKS: &str = r"\n\r\x{85}\x{2028}\x{2029}";

pub(super) struct Translator<'a> {
    source: &'a str,
    pub(super) rest: &'a str,
    pub(super) flags: i64,
    /// Whether the text to be searched may end in a line break, before which `$` matches too.
    ends_line: bool,
    pub(super) text: String,
    pub(super) names: Vec<Option<String>>,
    /// For each open group, where it starts in `text` and the flags outside it.
    open: Vec<(usize, i64)>,
    /// Where in `text` the thing starts that a quantifier would repeat.
    last_atom: Option<usize>,
}

pub(super) fn translate(source: &str, flags: i64, ends_line: bool) -> Result<Translator<'_>> {
    let (text, names, open) = Default::default();
    let mut translator =
        Translator { source, rest: source, flags, ends_line, text, names, open, last_atom: None };
    if translator.has(LITERAL) {
        source.chars().for_each(|character| translator.literal(character));
        return Ok(translator);
    }
    while let Some(character) = translator.next_significant() {
        translator.element(character)?;
    }
    if translator.open.is_empty() {
        Ok(translator)
    } else {
        Err(translator.refuse("Unclosed group", 0))
    }
}

impl<'a> Translator<'a> {
    pub(super) fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    /// The next character that is not white space or a comment, where those are allowed.
    pub(super) fn next_significant(&mut self) -> Option<char> {
        loop {
            match self.next()? {
                ' ' | '\t'..='\r' if self.has(COMMENTS) => {}
                '#' if self.has(COMMENTS) => _ = self.take_while(|next| next != '\n'),
                other => return Some(other),
            }
        }
    }

    pub(super) fn eat(&mut self, expected: &str) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    /// The text between `\Q`, which has been passed, and `\E`.
    pub(super) fn take_quoted(&mut self) -> &'a str {
        let (quoted, rest) = self.rest.split_once(r"\E").unwrap_or((self.rest, ""));
        self.rest = rest;
        quoted
    }

    /// Throws Java's error for a `problem` that is `back` characters behind.
    pub(super) fn refuse(&self, problem: &str, back: usize) -> Thrown {
        let source = self.source;
        let index = source[..source.len() - self.rest.len()].chars().count().saturating_sub(back);
        let mut message = format!("{problem} near index {index}\n{source}");
        if index < source.chars().count() {
            message = format!("{message}\n{}^", " ".repeat(index));
        }
        BadText::Regex { index, problem: problem.into() }
            .throw(JavaClass::PatternSyntaxException, message)
    }

    fn element(&mut self, character: char) -> Result<()> {
        match character {
            '(' => self.open_group()?,
            ')' => {
                let outer = self.open.pop();
                let (start, flags) =
                    outer.ok_or_else(|| self.refuse("Unmatched closing ')'", 2))?;
                self.text.push(')');
                (self.last_atom, self.flags) = (Some(start), flags);
            }
            '|' => {
                self.text.push('|');
                self.last_atom = None;
            }
            '*' | '+' | '?' if self.last_atom.is_none() => {
                return Err(self.refuse(&format!("Dangling meta character '{character}'"), 1));
            }
            '*' | '+' | '?' => self.quantify(character.encode_utf8(&mut [0; 4])),
            '{' => self.counted()?,
            '[' => {
                let class = self.class(0)?;
                self.cased_atom(&class);
            }
            '.' if self.has(DOT_ALL) => self.atom("(?s:.)"),
            '.' if self.has(UNIX_LINES) => self.atom(r"[^\n]"),
            '.' => self.atom(&format!("[^{LINE_BREAKS}]")),
            '^' if self.has(MULTILINE) => self.atom(r"(?:(?m:^)(?!\z))"),
            '^' => self.atom(r"(?:\A)"),
            '$' if self.has(MULTILINE) => self.atom("(?m:$)"),
            '$' => self.end_of_text(),
            '\\' => self.escape()?,
            _ => self.literal(character),
        }
        Ok(())
    }

    fn atom(&mut self, text: &str) {
        self.last_atom = Some(self.text.len());
        self.text.push_str(text);
    }

    /// Java folds only the case of ASCII letters, unless it is told otherwise.
    fn cased_atom(&mut self, text: &str) {
        match self.has(IGNORE_CASE) && self.has(UNICODE_CASE | UNICODE_CLASSES) {
            true => self.atom(&format!("(?i:{text})")),
            false => self.atom(text),
        }
    }

    fn literal(&mut self, character: char) {
        let mut text = String::new();
        if self.has(IGNORE_CASE) && character.is_ascii_alphabetic() {
            text.extend(['[', character.to_ascii_lowercase(), character.to_ascii_uppercase(), ']']);
        } else {
            push_literal(&mut text, character);
        }
        self.cased_atom(&text);
    }

    fn end_of_text(&mut self) {
        match (self.ends_line, self.has(UNIX_LINES)) {
            (false, _) => self.atom(r"(?:\z)"),
            (true, true) => self.atom(r"(?=\n?\z)"),
            (true, false) => {
                self.atom(&format!(r"(?:(?=(?:\r\n|[{LINE_BREAKS}])?\z)(?!(?<=\r)\n))"));
            }
        }
    }

    fn quantify(&mut self, quantifier: &str) {
        self.last_atom = None;
        self.text.push_str(quantifier);
        let manner = ["?", "+"].into_iter().find(|manner| self.eat(manner));
        self.text.extend(manner);
    }

    fn counted(&mut self) -> Result<()> {
        let least = self.take_while(|next| next.is_ascii_digit());
        if least.is_empty() {
            return Err(self.refuse("Illegal repetition", 0));
        }
        let most =
            if self.eat(",") { self.take_while(|next| next.is_ascii_digit()) } else { least };
        if !self.eat("}") {
            return Err(self.refuse("Unclosed counted closure", 0));
        }
        let quantifier = match (least.parse::<i32>(), most.parse::<i32>()) {
            (Ok(least), _) if most.is_empty() => format!("{{{least},}}"),
            (Ok(least), Ok(most)) if least <= most => format!("{{{least},{most}}}"),
            _ => return Err(self.refuse("Illegal repetition range", 1)),
        };
        if let Some(start) = self.last_atom {
            self.text.insert_str(start, "(?:");
            self.text.push(')');
            self.quantify(&quantifier);
        }
        Ok(())
    }

    fn open_group(&mut self) -> Result<()> {
        let outer = (self.text.len(), self.flags);
        self.last_atom = None;
        let kinds = ["?:", "?=", "?!", "?>", "?<=", "?<!"];
        let kind = if let Some(kind) = kinds.into_iter().find(|kind| self.eat(kind)) {
            kind
        } else if self.eat("?<") {
            let name = self.group_name()?;
            if self.names.iter().flatten().any(|other| other == name) {
                return Err(
                    self.refuse(&format!("Named capturing group <{name}> is already defined"), 1)
                );
            }
            self.names.push(Some(name.to_owned()));
            ""
        } else if self.eat("?") {
            self.flags |= self.flag_letters();
            if self.eat("-") {
                self.flags &= !self.flag_letters();
            }
            match self.next() {
                Some(')') => return Ok(()),
                Some(':') => "?:",
                other => return Err(self.refuse("Unknown inline modifier", other.map_or(0, |_| 1))),
            }
        } else {
            self.names.push(None);
            ""
        };
        self.open.push(outer);
        self.text.extend(["(", kind]);
        Ok(())
    }

    fn flag_letters(&mut self) -> i64 {
        let letters = self.take_while(|next| next.is_alphabetic() && FLAG_LETTERS.contains(next));
        letters
            .chars()
            .filter_map(|letter| FLAG_LETTERS.find(letter))
            .fold(0, |all, bit| all | 1 << bit)
    }

    fn group_name(&mut self) -> Result<&'a str> {
        if !self.rest.starts_with(|next: char| next.is_ascii_alphabetic()) {
            return Err(self.refuse("capturing group name does not start with a Latin letter", 0));
        }
        let name = self.take_while(|next| next.is_ascii_alphanumeric());
        match self.eat(">") {
            true => Ok(name),
            false => Err(self.refuse("named capturing group is missing trailing '>'", 0)),
        }
    }

    fn escape(&mut self) -> Result<()> {
        let letter = self.next().ok_or_else(|| self.refuse("Unescaped trailing backslash", 0))?;
        match letter {
            'Q' => self.take_quoted().chars().for_each(|character| self.literal(character)),
            'A' | 'z' | 'G' | 'R' => self.atom(&format!(r"(?:\{letter})")),
            'Z' => self.end_of_text(),
            'X' => self.atom(r"(?>\r\n|\P{M}\p{M}*|\p{M}+)"),
            'b' | 'B' if self.has(UNICODE_CLASSES) => self.atom(&format!(r"(?:\{letter})")),
            'b' | 'B' => self.atom(&classes::word_boundary(letter == 'b')),
            'k' if self.eat("<") => {
                let name = self.group_name()?;
                let index = self.names.iter().position(|own| own.as_deref() == Some(name));
                let missing = format!("named capturing group <{name}> does not exist");
                self.back_reference(index.ok_or_else(|| self.refuse(&missing, 1))? + 1);
            }
            '1'..='9' => {
                let mut group = letter as usize - '0' as usize;
                while let Some(digit) = self.rest.chars().next().and_then(|next| next.to_digit(10))
                    && group * 10 + digit as usize <= self.names.len()
                {
                    group = group * 10 + digit as usize;
                    self.next();
                }
                self.back_reference(group);
            }
            _ => match self.named_class(letter)? {
                Some(class) => self.atom(&class),
                None => {
                    let code = self.escaped_code(letter)?;
                    self.literal(classes::stored(code));
                }
            },
        }
        Ok(())
    }

    fn back_reference(&mut self, group: usize) {
        let flag = if self.has(IGNORE_CASE) { "i" } else { "" };
        match group <= self.names.len() {
            true => self.atom(&format!(r"(?{flag}:\{group})")),
            false => self.atom(classes::NOTHING),
        }
    }
}
