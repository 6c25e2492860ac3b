//! The patterns of dates and times, such as `yyyy-MM-dd`, and the text that they give.

use jiff::civil::Date;

use super::field::Field;
use super::moment::Moment;
use super::zone::{Zone, offset_text};
use super::{Unit, invalid};
use crate::library::java::constants::{capitalised, names};
use crate::library::java::left_out::lacking;
use crate::value::error::Lack;
use crate::value::{Exception, JavaClass, Result, Thrown, meter};

/// The letters that falken knows, and the field that each stands for or needs.
const FIELDS: &[(&str, &str)] = &[
    ("G", "ERA"),
    ("y", "YEAR_OF_ERA"),
    ("u", "YEAR"),
    ("MLQq", "MONTH_OF_YEAR"),
    ("d", "DAY_OF_MONTH"),
    ("D", "DAY_OF_YEAR"),
    ("EecYw", "DAY_OF_WEEK"),
    ("a", "AMPM_OF_DAY"),
    ("H", "HOUR_OF_DAY"),
    ("k", "CLOCK_HOUR_OF_DAY"),
    ("K", "HOUR_OF_AMPM"),
    ("h", "CLOCK_HOUR_OF_AMPM"),
    ("m", "MINUTE_OF_HOUR"),
    ("s", "SECOND_OF_MINUTE"),
    ("Sn", "NANO_OF_SECOND"),
    ("VzXxZ", "OFFSET_SECONDS"),
];

#[derive(Clone)]
pub(super) enum Part {
    Text(char),
    /// A letter, and how many times it is written.
    Field(char, usize),
    /// What stands in square brackets, and may be left out. These do not nest.
    Optional(Vec<Part>),
    /// The seconds and their fraction, as ISO 8601 has them: either may be left out.
    Seconds,
    /// The zone's name in square brackets, unless it is only an offset.
    Region,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Dialect {
    /// Whether it is `SimpleDateFormat`'s, in which a few letters mean something else.
    pub(super) is_old: bool,
    /// Whether weeks start on Monday, among smaller things. Otherwise they start on Sunday.
    pub(super) is_british: bool,
}

/// In falken's own patterns, `#` stands for [`Part::Seconds`] and `{` for [`Part::Region`]. Java
/// allows neither.
pub(super) fn parts_of(pattern: &str, dialect: Dialect) -> Result<Vec<Part>> {
    let (mut parts, mut is_quoted, mut letters) = (Vec::new(), false, pattern.chars().peekable());
    let mut opened = None;
    while let Some(letter) = letters.next() {
        let is_known = FIELDS.iter().any(|(own, _)| own.contains(letter))
            && !(dialect.is_old && "QqecnVx".contains(letter));
        match letter {
            '\'' if letters.next_if_eq(&'\'').is_some() => parts.push(Part::Text('\'')),
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted || dialect.is_old && !letter.is_ascii_alphabetic() => {
                parts.push(Part::Text(letter))
            }
            '#' => parts.push(Part::Seconds),
            '{' => parts.push(Part::Region),
            '[' if opened.is_none() => opened = Some(parts.len()),
            ']' if let Some(start) = opened.take() => {
                let inner = parts.split_off(start);
                parts.push(Part::Optional(inner));
            }
            _ if is_known => {
                let more = std::iter::from_fn(|| letters.next_if_eq(&letter)).count();
                parts.push(Part::Field(letter, 1 + more));
            }
            _ if !letter.is_ascii_alphabetic() && !"[]".contains(letter) => {
                parts.push(Part::Text(letter))
            }
            _ => {
                let message = format!("Unknown pattern letter: {letter}");
                return Err(
                    Lack::DateLetter(letter).throw(JavaClass::IllegalArgumentException, message)
                );
            }
        }
    }
    if is_quoted {
        let message = format!("Pattern ends with an incomplete string literal: {pattern}");
        return Err(JavaClass::IllegalArgumentException.throw(message));
    }
    Ok(parts)
}

impl Dialect {
    /// The words that a field is written in, if it is not a number, from its first value on.
    pub(super) fn words(self, letter: char, width: usize) -> Option<Vec<String>> {
        let all = |words: &str| Some(words.split(',').map(String::from).collect());
        let width = if self.is_old { width.min(4) } else { width };
        let class = match (letter, width) {
            ('a', _) => return all(if self.is_british { "am,pm" } else { "AM,PM" }),
            ('G', 4) => return all("Before Christ,Anno Domini"),
            ('G', _) => return all(if width > 4 { "B,A" } else { "BC,AD" }),
            ('Q' | 'q', 3) => return all("Q1,Q2,Q3,Q4"),
            ('Q' | 'q', 4) => return all("1st quarter,2nd quarter,3rd quarter,4th quarter"),
            ('Q' | 'q', 5) => return all("1,2,3,4"),
            ('E', _) | ('e' | 'c', 3..) => JavaClass::DayOfWeek,
            ('M' | 'L', 3..) => JavaClass::Month,
            _ => return None,
        };
        let word = |name| {
            let short = if self.is_british && name == "SEPTEMBER" { 4 } else { 3 };
            let length = [short, usize::MAX, 1][width.clamp(3, 5) - 3];
            capitalised(name).chars().take(length).collect()
        };
        Some(names(&class.into()).map(word).collect())
    }

    /// From 0.
    fn day_of_week(self, date: Date) -> i8 {
        (date.weekday().to_monday_zero_offset() + i8::from(!self.is_british)) % 7
    }

    /// A day of the same week, whose year is the week's: its Thursday, or in America its last day.
    fn deciding_day(self, moment: Moment) -> Result<Date> {
        let days = if self.is_british { 3 } else { 6 } - self.day_of_week(moment.at.date());
        Ok(moment.plus(days.into(), Unit::DAYS)?.at.date())
    }

    pub(super) fn write(self, parts: &[Part], moment: Moment) -> Result<String> {
        let mut text = String::new();
        for part in parts {
            meter::check()?;
            match part {
                Part::Text(character) => text.push(*character),
                Part::Field(letter, width) => text += &self.written(moment, *letter, *width)?,
                Part::Optional(parts) => match self.write(parts, moment).map_err(Thrown::catch) {
                    Err(error) if error.fault.class().is_a(JavaClass::DateTimeException) => {}
                    more => text += &more.map_err(Exception::rethrow)?,
                },
                Part::Seconds => {
                    let all =
                        format!(":{:02}.{:09}", moment.at.second(), moment.at.subsec_nanosecond());
                    text += all.trim_end_matches('0').trim_end_matches('.');
                }
                Part::Region if moment.zone.is_offset() => {}
                Part::Region => text += &format!("[{}]", moment.zone.id()),
            }
        }
        Ok(text)
    }

    fn written(self, moment: Moment, letter: char, width: usize) -> Result<String> {
        if "Vz".contains(letter) && moment.class != JavaClass::ZonedDateTime {
            return Err(invalid(format!(
                "Unable to extract ZoneId from temporal {}",
                moment.text()
            )));
        }
        let field = FIELDS.iter().find(|(own, _)| own.contains(letter)).map_or("", |it| it.1);
        let (value, words) = (Field(field).of(moment)?, self.words(letter, width));
        let number = match letter {
            'V' => return Ok(moment.zone.id()),
            'z' => {
                let name = moment.zone.short_name(moment.instant()).filter(|_| width < 4);
                return name.ok_or_else(|| lacking(&format!("such name for {}", moment.zone.id())));
            }
            'X' | 'x' | 'Z' => return Ok(self.offset(moment.offset, letter, width)),
            'S' if self.is_old => value / 1_000_000,
            'S' => return Ok(format!("{value:09}").chars().take(width).collect()),
            'u' if self.is_old => Field("DAY_OF_WEEK").of(moment)?,
            'Y' => self.deciding_day(moment)?.year().into(),
            'w' => ((self.deciding_day(moment)?.day_of_year() + 6) / 7).into(),
            'e' | 'c' if words.is_none() => (self.day_of_week(moment.at.date()) + 1).into(),
            'Q' | 'q' => (value + 2) / 3,
            'a' | 'G' => value + 1,
            _ => value,
        };
        let number = if "yuY".contains(letter) && width == 2 { number % 100 } else { number };
        let digits = || format!("{number:0width$}", width = width.min(19));
        Ok(words.map_or_else(digits, |mut words| words.swap_remove(number as usize - 1)))
    }

    fn offset(self, seconds: i32, letter: char, width: usize) -> String {
        let text = offset_text(seconds);
        match (letter, if self.is_old && letter == 'Z' { 1 } else { width }) {
            ('X', _) | ('Z', 5..) if seconds == 0 => "Z".into(),
            ('Z', 4) => Zone::Fixed("GMT", seconds).id(),
            ('X' | 'x', 1) if seconds % 3600 == 0 || self.is_old => text[..3].into(),
            ('X' | 'x', 3) => text[..6].into(),
            (_, 5..) => text,
            _ => text[..6].replace(':', ""),
        }
    }
}
