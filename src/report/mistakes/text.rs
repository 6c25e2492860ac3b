//! Words a mistake with a string, a regular expression or a format.

use super::Words;
use crate::report::Scene;
use crate::report::values::nil;
use crate::value::error::BadText::{self, *};
use crate::value::error::{Culprit, Numeral};

#[rustfmt::skip]
pub(super) fn word(scene: &Scene<'_>, mistake: &BadText) -> Words {
    match mistake {
        Misspelt(text, numeral) => misspelt(text, *numeral),
        NilToParse => {
            let function = scene.function().unwrap_or("this");
            say!("`{function}` needs a string, but was given nil")
                .hint(scene.form.and_then(|form| nil::hint(scene, form, &form.arguments())))
        }
        NotAString(value) => say!("only a string can be parsed, and {value} is not one",
            "(str x) makes a string of a character or of anything else."),
        Substring { text, start, end, length } =>
            say!("there is no part from index {start} to {end} in {text}, whose length is {length}",
            "the start and the end must lie from 0 to {length}, and the start comes first."),
        Regex { index, problem } =>
            say!("this regular expression is malformed at index {index}: {problem}",
            r"to match one of ( ) [ {{ . * + ? ^ $ | \ itself, put a \ before it."),
        RegexTooLarge => say!("this regular expression is too large or too intricate for falken",
            "split it into simpler ones, or lower the counts in its {{braces}}."),
        RegexTooSlow => say!("this regular expression has too many ways to try on this text",
            "avoid a repeat inside a repeat, such as (a+)+, or search shorter text."),
        NoMatch => say!("this matcher has no match to look at",
            "call `re-find` on it first, and check that the result is not nil."),
        NotReplaceable(old) =>
            say!("what is replaced must be a string, a character or a regular expression, not {old}"),
        Replacement => say!(_,
            r"$ and \ are special in a replacement; `clojure.string/re-quote-replacement` makes them plain."),
        MissingArgument(specifier, given) =>
            say!("the format has no value for its {specifier}: it was given {given}",
            "give one value for each % in the format, and write %% for a percent sign."),
        UnknownConversion =>
            say!("a % in this format is not followed by a letter that says what to print",
            "use %s for any value, %d for a whole number, %f for a double, %% for a percent sign."),
        Conversion(specifier, letter, value) => {
            let (expected, remedy) = match letter {
                'c' => ("a character", "char"),
                'd' | 'o' | 'x' if value.0.is_integer() => ("a long or a Java BigInteger", "biginteger"),
                'd' | 'o' | 'x' => ("a whole number", "long"),
                _ => ("a number with a decimal point", "double"),
            };
            say!("{specifier} in a format needs {expected}, but got {value}",
                "convert it with `{remedy}` first, or use %s, which takes anything.")
                .hint((!value.0.is_number()).then_some("%s takes any value."))
        }
        Flags(specifier) => say!("the parts of {specifier} in this format do not go together",
            "some that work: %5d, %05d, %,d, %-8s, %8.2f."),
        Instant => say!(_,
            r#"write a date that exists, like #inst "2024-02-29" or #inst "2024-02-29T12:30:00Z"."#),
        NothingToRead => say!("there is no form to read: the text is empty, or has ended",
            "pass {{:eof nil}} as the first argument to get nil instead."),
        UnknownTag => Words { sentence: None, hint: None },
    }
}

fn misspelt(text: &Culprit, numeral: Numeral) -> Words {
    let expected = match numeral {
        Numeral::Whole => "a whole number",
        Numeral::Decimal => "a decimal number",
        Numeral::Floating => "a number",
        Numeral::Unsigned(name) => &format!("an unsigned {name}"),
        Numeral::Bits(bits) => &format!("a number that fits in {bits} bits"),
    };
    let written = text.0.as_str().unwrap_or_default();
    let hint = match (written.trim(), numeral) {
        ("", _) => None,
        (trimmed, _) if trimmed != written => {
            Some("it has white space at one end, which clojure.string/trim removes.")
        }
        (_, Numeral::Whole | Numeral::Floating) => Some(
            "check it for spaces and decimal points. parse-long and parse-double give nil for such \
             text.",
        ),
        _ => None,
    };
    say!("the string {text} does not spell {expected}").hint(hint)
}
