//! The members of `Pattern` and `Matcher`.

use std::ops::Range;

use super::builder::builder;
use super::string::pieces;
use super::{int, position};
use crate::library::text::argument::Chars;
use crate::library::text::matching::Matcher;
use crate::library::text::replacing::{Times, quote_template, replace_by_template};
use crate::value::number::as_position;
use crate::value::regex::{Extent, Pattern};
use crate::value::{FromValue, JavaClass, Result, Text, Value};

members! {
    Pattern {
        "UNIX_LINES" Field fn() -> Value { int(1) }
        "CASE_INSENSITIVE" Field fn() -> Value { int(2) }
        "COMMENTS" Field fn() -> Value { int(4) }
        "MULTILINE" Field fn() -> Value { int(8) }
        "LITERAL" Field fn() -> Value { int(16) }
        "DOTALL" Field fn() -> Value { int(32) }
        "UNICODE_CASE" Field fn() -> Value { int(64) }
        "UNICODE_CHARACTER_CLASS" Field fn() -> Value { int(256) }
        "compile" Static fn(regex: &str) -> Value { Value::object(Pattern::new(regex, 0)?) }
            fn(regex: &str, flags: i64) -> Value { Value::object(Pattern::new(regex, flags)?) }
        "quote" Static fn(text: &str) -> String {
            format!(r"\Q{}\E", text.replace(r"\E", r"\E\\E\Q"))
        }
        "matches" Static fn(regex: &str, text: Chars) -> bool {
            Pattern::new(regex, 0)?.search(&text, 0, Extent::Whole)?.is_some()
        }
        "pattern" Method fn(this: &Pattern) -> &str { this.source() }
        "flags" Method fn(this: &Pattern) -> Value { Value::Integer(this.flags()) }
        "matcher" Method fn(this: &Pattern, text: Chars) -> Value {
            Value::object(Matcher::new(this, text.0))
        }
        "split" Method fn(this: &Pattern, text: Chars) -> Value { pieces(&text, this, 0)? }
            fn(this: &Pattern, text: Chars, limit: i64) -> Value { pieces(&text, this, limit)? }
    }
    Matcher {
        "quoteReplacement" Static fn(text: &str) -> String { quote_template(text) }
        "find" Method fn(this: &Matcher) -> bool { this.find()? }
            fn(this: &Matcher, from: i64) -> bool {
                let beyond = || JavaClass::IndexOutOfBoundsException.throw("Illegal start index");
                this.restart_at(this.offset_of(as_position(from)).ok_or_else(beyond)?);
                this.find()?
            }
        "matches" Method fn(this: &Matcher) -> bool { this.matches(Extent::Whole)? }
        "lookingAt" Method fn(this: &Matcher) -> bool { this.matches(Extent::Start)? }
        "group" Method fn(this: &Matcher) -> Value { this.group_text(&int(0))? }
            fn(this: &Matcher, group: &Value) -> Value { this.group_text(group)? }
        "groupCount" Method fn(this: &Matcher) -> Value { int(this.pattern.group_count()) }
        "start" Method fn(this: &Matcher) -> Value { edge(this, &int(0), |range| range.start)? }
            fn(this: &Matcher, group: &Value) -> Value { edge(this, group, |range| range.start)? }
        "end" Method fn(this: &Matcher) -> Value { edge(this, &int(0), |range| range.end)? }
            fn(this: &Matcher, group: &Value) -> Value { edge(this, group, |range| range.end)? }
        "pattern" Method fn(this: &Matcher) -> Value { Value::object(this.pattern.clone()) }
        "reset" Method fn(this: Value) -> Value {
            this.downcast::<Matcher>().inspect(|matcher| matcher.restart_at(0));
            this
        }
        "appendReplacement" Method fn(this: Value, to: &Value, template: &str) -> Value {
            let text = <&Matcher>::from_value(&mut this.clone())?.replace_last(template)?;
            builder(to)?.append(&Text::new(text)).map(|()| this)?
        }
        "appendTail" Method fn(this: &Matcher, to: Value) -> Value {
            builder(&to)?.append(&Text::new(this.unreplaced())).map(|()| to)?
        }
        "replaceAll" Method fn(this: &Matcher, template: &str) -> String {
            replace_by_template(this.text.as_str(), &this.pattern, template, Times::Always)?
        }
        "replaceFirst" Method fn(this: &Matcher, template: &str) -> String {
            replace_by_template(this.text.as_str(), &this.pattern, template, Times::Once)?
        }
    }
}

fn edge(matcher: &Matcher, group: &Value, side: fn(Range<usize>) -> usize) -> Result<Value> {
    Ok(position(matcher.group(group)?.map(|range| matcher.index_at(side(range)))))
}
