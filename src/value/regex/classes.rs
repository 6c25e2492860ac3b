//! Translates Java's character classes, and the escapes that stand for one character.

use std::cell::RefCell;

use fancy_regex::Regex;
use rustc_hash::FxHashMap;

use super::translate::{IGNORE_CASE, Translator, UNICODE_CLASSES};
use crate::value::{Char, Result};

/// A class that no character is in.
pub(super) const NOTHING: &str = "[a&&b]";
const MAX_NESTING: usize = 50;

/// Each of Java's names, with its members in ASCII and then under the flag `U`.
#[rustfmt::skip]
const NAMED: &[(&str, &str, &str)] = &[
    ("Lower", "a-z", r"\p{Lowercase}"),
    ("Upper", "A-Z", r"\p{Uppercase}"),
    ("Alpha", "a-zA-Z", r"\p{Alphabetic}"),
    ("Digit", "0-9", r"\p{Nd}"),
    ("Alnum", "a-zA-Z0-9", r"\p{Alphabetic}\p{Nd}"),
    ("Word", "a-zA-Z0-9_", r"\w"),
    ("Punct", r"\x21-\x2F\x3A-\x40\x5B-\x60\x7B-\x7E", r"\p{P}"),
    ("Graph", r"\x21-\x7E", r"[^\s\p{C}]"),
    ("Print", r"\x20-\x7E", r"\P{C}"),
    ("Blank", r"\x20\t", r"\p{Zs}\t"),
    ("Cntrl", r"\x00-\x1F\x7F", r"\p{Cc}"),
    ("XDigit", "0-9a-fA-F", r"\p{Hex_Digit}\p{Nd}"),
    ("Space", r"\x20\t-\r", r"\s"),
    ("ASCII", r"\x00-\x7F", r"\x00-\x7F"),
];

#[rustfmt::skip]
const SPECIAL: &[(&str, &str)] = &[
    ("javaLowerCase", r"\p{Lowercase}"),
    ("javaUpperCase", r"\p{Uppercase}"),
    ("javaLetter", r"\p{L}"),
    ("javaDigit", r"\p{Nd}"),
    ("javaLetterOrDigit", r"\p{L}\p{Nd}"),
    ("javaAlphabetic", r"\p{Alphabetic}"),
    ("javaSpaceChar", r"\p{Z}"),
    ("javaWhitespace", r"\t-\r\x1C-\x1F[\p{Z}&&[^\xA0\x{2007}\x{202F}]]"),
    ("InBasicLatin", r"\x00-\x7F"),
    ("InLatin-1Supplement", r"\x80-\xFF"),
    ("InCombiningDiacriticalMarks", r"\x{300}-\x{36F}"),
    ("InGreek", r"\x{370}-\x{3FF}"),
    ("InCyrillic", r"\x{400}-\x{4FF}"),
    ("InHiragana", r"\x{3040}-\x{309F}"),
    ("InKatakana", r"\x{30A0}-\x{30FF}"),
];

/// One thing inside brackets.
enum Member {
    Code(u32),
    Class(String),
}

impl Translator<'_> {
    /// What follows a `[`.
    pub(super) fn class(&mut self, nesting: usize) -> Result<String> {
        if nesting > MAX_NESTING {
            return Err(self.refuse("Character classes are nested too deeply", 1));
        }
        let open = if self.eat("^") { "[^" } else { "[" };
        let (mut operands, mut members) = (Vec::new(), String::new());
        loop {
            let next = self.next_significant();
            match next.ok_or_else(|| self.refuse("Unclosed character class", 1))? {
                ']' if !members.is_empty() || !operands.is_empty() => break,
                '[' => members += &self.class(nesting + 1)?,
                '&' if self.eat("&") => operands.push(std::mem::take(&mut members)),
                '\\' if self.eat("Q") => {
                    self.take_quoted()
                        .chars()
                        .for_each(|one| self.push_range(&mut members, one.into(), one.into()));
                }
                character => self.member_or_range(character, &mut members)?,
            }
        }
        operands.push(members);
        operands.retain(|operand| !operand.is_empty());
        Ok(if operands.is_empty() {
            NOTHING.into()
        } else {
            format!("{open}{}]", operands.join("&&"))
        })
    }

    fn member_or_range(&mut self, character: char, members: &mut String) -> Result<()> {
        let first = match self.member(character)? {
            Member::Code(code) => code,
            Member::Class(class) => {
                *members += &class;
                return Ok(());
            }
        };
        let mut last = first;
        if !self.rest.starts_with("-]") && !self.rest.starts_with("-[") && self.eat("-") {
            last = match self.next().map(|next| self.member(next)).transpose()? {
                Some(Member::Code(code)) if code >= first => code,
                _ => return Err(self.refuse("Illegal character range", 1)),
            };
        }
        self.push_range(members, first, last);
        Ok(())
    }

    fn member(&mut self, character: char) -> Result<Member> {
        if character != '\\' {
            return Ok(Member::Code(character.into()));
        }
        let letter = self.next().ok_or_else(|| self.refuse("Unclosed character class", 1))?;
        Ok(match self.named_class(letter)? {
            Some(class) => Member::Class(class),
            None => Member::Code(self.escaped_code(letter)?),
        })
    }

    fn push_range(&self, members: &mut String, first: u32, last: u32) {
        let mut push = |first: u32, last: u32| {
            if first <= last {
                push_literal(members, stored(first));
                members.push('-');
                push_literal(members, stored(last));
            }
        };
        // Halves of surrogate pairs are stored apart from their neighbours.
        for (low, high) in [(0, 0xD7FF), (0xD800, 0xDFFF), (0xE000, 0x10_FFFF)] {
            push(first.max(low), last.min(high));
        }
        if self.has(IGNORE_CASE) {
            for (low, high) in [(b'a', b'z'), (b'A', b'Z')] {
                let (first, last) = (first.max(low.into()), last.min(high.into()));
                if first <= last {
                    push(first ^ 0x20, last ^ 0x20);
                }
            }
        }
    }

    /// The class that `\letter` stands for, if it stands for one.
    pub(super) fn named_class(&mut self, letter: char) -> Result<Option<String>> {
        let members = match letter.to_ascii_lowercase() {
            'd' => self.property("Digit")?,
            's' => self.property("Space")?,
            'w' => self.property("Word")?,
            'h' => r"\t\p{Zs}\x{180E}".into(),
            'v' => r"\n-\r\x{85}\x{2028}\x{2029}".into(),
            'p' if self.eat("{") => {
                let name = self.take_while(|next| next != '}');
                if !self.eat("}") {
                    return Err(self.refuse("Unclosed character family", 0));
                }
                self.property(name)?
            }
            'p' => {
                let name = String::from_iter(self.next());
                self.property(&name)?
            }
            _ => return Ok(None),
        };
        Ok(Some(format!("[{}{members}]", if letter.is_uppercase() { "^" } else { "" })))
    }

    fn property(&self, name: &str) -> Result<String> {
        let name = match name {
            "Lower" | "Upper" if self.has(IGNORE_CASE) => "Alpha",
            "Ll" | "Lu" if self.has(IGNORE_CASE) => "LC",
            _ => name,
        };
        let bare = name.strip_prefix("Is");
        if let Some((_, ascii, unicode)) = NAMED.iter().find(|row| row.0 == bare.unwrap_or(name)) {
            return Ok(
                if bare.is_some() || self.has(UNICODE_CLASSES) { *unicode } else { *ascii }.into()
            );
        }
        if let Some((_, members)) = SPECIAL.iter().find(|row| row.0 == name) {
            return Ok((*members).into());
        }
        let members = format!(r"\p{{{}}}", bare.unwrap_or(name));
        let is_plausible = (bare.is_some() || name.len() <= 2 || name.contains('='))
            && name.chars().all(|part| part.is_ascii_alphabetic() || matches!(part, '_' | '='));
        if is_plausible
            && (["L", "Lu", "Ll", "N", "P"].contains(&name) || Regex::new(&members).is_ok())
        {
            return Ok(members);
        }
        Err(self.refuse(&format!("Unknown character property name {{{name}}}"), 1))
    }

    /// The code of the character that `\letter…` stands for.
    pub(super) fn escaped_code(&mut self, letter: char) -> Result<u32> {
        let (code, problem) = match letter {
            't' => return Ok(9),
            'n' => return Ok(10),
            'f' => return Ok(12),
            'r' => return Ok(13),
            'a' => return Ok(7),
            'e' => return Ok(27),
            'c' => {
                (self.next().map(|next| u32::from(next) ^ 64), "Illegal control escape sequence")
            }
            '0' => {
                let most = if self.rest.starts_with(['0', '1', '2', '3']) { 3 } else { 2 };
                (
                    (1..=most).rev().find_map(|count| self.digits(count, 8)),
                    "Illegal octal escape sequence",
                )
            }
            'x' if self.eat("{") => {
                let code =
                    u32::from_str_radix(self.take_while(|next| next.is_ascii_hexdigit()), 16);
                let code = code.ok().filter(|code| *code <= 0x10_FFFF && self.eat("}"));
                (code, "Illegal hexadecimal escape sequence")
            }
            'x' => (self.digits(2, 16), "Illegal hexadecimal escape sequence"),
            'u' => (self.unicode_escape(), "Illegal Unicode escape sequence"),
            _ if letter.is_ascii_alphanumeric() => {
                return Err(self.refuse("Illegal/unsupported escape sequence", 1));
            }
            _ => return Ok(letter.into()),
        };
        code.ok_or_else(|| self.refuse(problem, 0))
    }

    /// The four digits after `\u`, joined with the next escape if the two are a surrogate pair.
    fn unicode_escape(&mut self) -> Option<u32> {
        let (first, after) = (self.digits(4, 16)?, self.rest);
        if (0xD800..0xDC00).contains(&first)
            && self.eat(r"\u")
            && let Some(second @ 0xDC00..0xE000) = self.digits(4, 16)
        {
            return Some(0x1_0000 + ((first - 0xD800) << 10) + (second - 0xDC00));
        }
        self.rest = after;
        Some(first)
    }

    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(count)?;
        let code = digits
            .chars()
            .try_fold(0, |code, digit| Some(code * radix + digit.to_digit(radix)?))?;
        self.rest = rest;
        Some(code)
    }
}

/// The character with this code, as it stands in a string.
pub(super) fn stored(code: u32) -> char {
    char::from_u32(code).unwrap_or_else(|| Char::new(code as u16).to_char())
}

pub(super) fn push_literal(out: &mut String, character: char) {
    match character.is_ascii_alphanumeric() {
        true => out.push(character),
        false => out.push_str(&format!(r"\x{{{:X}}}", u32::from(character))),
    }
}

/// `\b` or `\B`, where only ASCII letters, digits and `_` make up words.
pub(super) fn word_boundary(is_wanted: bool) -> String {
    let word = "[a-zA-Z0-9_]";
    let (after_word, after_other) = if is_wanted { ('!', '=') } else { ('=', '!') };
    format!("(?:(?<={word})(?{after_word}{word})|(?<!{word})(?{after_other}{word}))")
}

/// Whether Unicode puts `character` in the general `category`, such as "Nd".
pub(crate) fn is_in_category(character: char, category: &'static str) -> bool {
    thread_local! {
        static CATEGORIES: RefCell<FxHashMap<&'static str, Option<Regex>>> = RefCell::default();
    }
    CATEGORIES.with_borrow_mut(|known| {
        let class =
            known.entry(category).or_insert_with(|| Regex::new(&format!(r"\p{{{category}}}")).ok());
        let text = character.to_string();
        class.as_ref().is_some_and(|class| class.is_match(&text).unwrap_or(false))
    })
}
