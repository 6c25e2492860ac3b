//! The namespace `clojure.string`.

use super::argument::{Chars, Stringified};
use super::converting::{lower_case, reverse, upper_case};
use super::matching::match_value;
use super::replacing::{self, Times};
use super::searching::{index_of, is_whitespace, last_index_of, needle};
use crate::value::error::BadText;
use crate::value::regex::Pattern;
use crate::value::{
    Char, Cursor, Expected, FromValue, JavaClass, Result, Text, Value, Vector, meter, print,
};

fn join(separator: &str, items: Value) -> Result<String> {
    let (mut cursor, mut text, mut gap) = (Cursor::new(items), String::new(), "");
    while let Some(item) = cursor.next()? {
        print::append(&mut text, std::mem::replace(&mut gap, separator))?;
        print::push_str(&mut text, &item)?;
    }
    Ok(text)
}

fn replace(text: &str, mut old: Value, mut new: Value, times: Times) -> Result<String> {
    if let Some(pattern) = old.downcast::<Pattern>() {
        if new.is_instance(JavaClass::CharSequence) {
            let template = Chars::from_value(&mut new)?;
            return replacing::replace_by_template(text, pattern, &template, times);
        }
        return replacing::replace_matches(text, pattern, times, |result, groups| {
            print::append(
                result,
                <&str>::from_value(&mut new.invoke([match_value(text, groups)])?)?,
            )
        });
    }
    let (old, new) = match &old {
        Value::Char(_) if times == Times::Once => (needle(&old)?, Text::new(print::to_str(&new)?)),
        Value::Char(_) => (needle(&old)?, Text::from_units(&[Char::from_value(&mut new)?.unit()])),
        _ if old.is_instance(JavaClass::CharSequence) => {
            let new = match times {
                Times::Once => Stringified::from_value(&mut new)?.0,
                Times::Always => Chars::from_value(&mut new)?.0,
            };
            (Chars::from_value(&mut old)?.0, new)
        }
        _ => {
            let message = format!("Invalid match arg: {}", print::to_str(&old)?);
            return Err(BadText::NotReplaceable((&old).into())
                .throw(JavaClass::IllegalArgumentException, message));
        }
    };
    replacing::replace_text(text, old.as_str(), new.as_str(), times)
}

fn escape(text: &Text, escapes: &Value) -> Result<String> {
    let mut result = String::new();
    for character in text.units().map(|unit| Value::Char(Char::new(unit))) {
        let escaped = escapes.invoke([character.clone()])?;
        print::push_str(&mut result, if escaped.is_truthy() { &escaped } else { &character })?;
    }
    Ok(result)
}

fn split_lines(text: &str) -> Result<Vector> {
    let (mut lines, mut kept) = (Vector::default(), usize::from(text.is_empty()));
    for line in text.lines().chain(text.is_empty().then_some("")) {
        meter::check()?;
        lines.push(line.into());
        kept = if line.is_empty() { kept } else { lines.len() };
    }
    lines.truncate(kept);
    Ok(lines)
}

/// What `index-of` looks for: a string or a character, but not a character's code.
fn sought(value: Value) -> Result<Text> {
    if value.is_number() { Err(value.is_not(Expected::String)) } else { needle(&value) }
}

natives! { "clojure.string";
    /// The `str` of each item of `coll`, joined into one string with `separator` between them.
    ///
    /// (clojure.string/join ", " [1 2 3]) => "1, 2, 3"
    /// (clojure.string/join [\a \b]) => "ab"
    "join" fn(coll: Value) -> String {
        join("", coll)?
    } fn(separator: &Value, coll: Value) -> String {
        join(&print::to_str(separator)?, coll)?
    }

    /// A vector of the parts of `s` between the matches of the regular expression `re`. Empty parts
    /// at the end are left out. A positive `limit` is the most parts to make; a negative one keeps
    /// the empty ones.
    ///
    /// (clojure.string/split "a b  c" #"\s+") => ["a" "b" "c"]
    /// (clojure.string/split "k=v=w" #"=" 2) => ["k" "v=w"]
    "split" fn(s: Chars, re: &Pattern) -> Value {
        Value::vector(replacing::split(&s, re, 0)?)
    } fn(s: Chars, re: &Pattern, limit: i64) -> Value {
        Value::vector(replacing::split(&s, re, limit)?)
    }

    /// A vector of the lines of `s`, without their line ends.
    ///
    /// (clojure.string/split-lines "a\nb\r\n") => ["a" "b"]
    "split-lines" fn(s: Chars) -> Vector {
        split_lines(&s)?
    }

    /// `s` with every `match` replaced. A string is replaced by a string, and a character by a
    /// character. A regular expression is replaced by a string, in which $1 stands for the first
    /// group, or by what a function returns for each match.
    ///
    /// (clojure.string/replace "a-b-c" "-" "+") => "a+b+c"
    /// (clojure.string/replace "e4" #"(\w)(\d)" "$2$1") => "4e"
    "replace" fn(s: Stringified, r#match: Value, replacement: Value) -> String {
        replace(&s, r#match, replacement, Times::Always)?
    }

    /// Like `replace`, for the first match only.
    ///
    /// (clojure.string/replace-first "a-b-c" "-" "+") => "a+b-c"
    "replace-first" fn(s: Stringified, r#match: Value, replacement: Value) -> String {
        replace(&s, r#match, replacement, Times::Once)?
    }

    /// `replacement` with each $ and backslash escaped, so that `replace` takes it as it is.
    "re-quote-replacement" fn(replacement: Stringified) -> String {
        replacing::quote_template(&replacement)
    }

    /// `s` with each character that is a key of `cmap` replaced by the `str` of its value.
    ///
    /// (clojure.string/escape "a<b" {\< "&lt;"}) => "a&lt;b"
    "escape" fn(s: Chars, cmap: &Value) -> String {
        escape(&s.0, cmap)?
    }

    /// `s` in capital letters.
    ///
    /// (clojure.string/upper-case "Queen") => "QUEEN"
    "upper-case" fn(s: Stringified) -> String {
        upper_case(&s)?
    }

    /// `s` in small letters.
    ///
    /// (clojure.string/lower-case "Queen") => "queen"
    "lower-case" fn(s: Stringified) -> String {
        lower_case(&s)?
    }

    /// `s` with a capital first letter, and all the others small.
    ///
    /// (clojure.string/capitalize "eIGHT Queens") => "Eight queens"
    "capitalize" fn(s: Stringified) -> String {
        let (first, rest) = s.split_at(s.chars().next().map_or(0, char::len_utf8));
        first.to_uppercase() + &lower_case(rest)?
    }

    /// The string `s` backwards. The `reverse` of `clojure.core` gives a sequence instead.
    ///
    /// (clojure.string/reverse "rank") => "knar"
    "reverse" fn(s: Chars) -> String {
        reverse(&s)?
    }

    /// `s` without the white space at either end.
    ///
    /// (clojure.string/trim " a b\n") => "a b"
    "trim" fn(s: Chars) -> &str {
        s.trim_matches(is_whitespace)
    }

    /// `s` without the white space at its start.
    "triml" fn(s: Chars) -> &str {
        s.trim_start_matches(is_whitespace)
    }

    /// `s` without the white space at its end.
    "trimr" fn(s: Chars) -> &str {
        s.trim_end_matches(is_whitespace)
    }

    /// `s` without the newlines and carriage returns at its end.
    "trim-newline" fn(s: Chars) -> &str {
        s.trim_end_matches(['\n', '\r'])
    }

    /// True when `s` is nil, empty, or nothing but white space.
    ///
    /// (clojure.string/blank? " ") => true
    "blank?" fn(s: Value) -> bool {
        !s.is_truthy() || Chars::from_value(&mut { s })?.chars().all(is_whitespace)
    }

    /// True when the string `substr` occurs in `s`.
    ///
    /// (clojure.string/includes? "queen" "ee") => true
    "includes?" fn(s: Stringified, substr: Chars) -> bool {
        s.contains(&*substr)
    }

    /// True when `s` begins with the string `substr`.
    ///
    /// (clojure.string/starts-with? "queen" "qu") => true
    "starts-with?" fn(s: Stringified, substr: &str) -> bool {
        s.starts_with(substr)
    }

    /// True when `s` ends with the string `substr`.
    ///
    /// (clojure.string/ends-with? "why?" "?") => true
    "ends-with?" fn(s: Stringified, substr: &str) -> bool {
        s.ends_with(substr)
    }

    /// The first index at which the string or character `value` occurs in `s`, or nil. The search
    /// starts at `from-index`.
    ///
    /// (clojure.string/index-of "queen" "e") => 2
    "index-of" fn(s: Stringified, value: Value) -> Option<usize> {
        index_of(&s.0, &sought(value)?, 0)
    } fn(s: Stringified, value: Value, from_index: i64) -> Option<usize> {
        index_of(&s.0, &sought(value)?, from_index)
    }

    /// Like `index-of`, searching backwards from the end or from `from-index`.
    ///
    /// (clojure.string/last-index-of "queen" "e") => 3
    "last-index-of" fn(s: Stringified, value: Value) -> Option<usize> {
        last_index_of(&s.0, &sought(value)?, i64::MAX)
    } fn(s: Stringified, value: Value, from_index: i64) -> Option<usize> {
        last_index_of(&s.0, &sought(value)?, from_index)
    }
}
