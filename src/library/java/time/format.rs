//! `DateTimeFormatter` and `SimpleDateFormat`: dates and times as English text, and back.

use super::moment::{self, Moment};
use super::{Unit, unsupported};
use crate::library::java::constants::{capitalised, names};
use crate::library::java::text::locale::Locale;
use crate::library::text::instant;
use crate::value::JavaClass::{self, Instant, LocalDate, LocalDateTime, LocalTime};
use crate::value::error::Lack;
use crate::value::{Class, Expected, Object, Result, Thrown, Value};

members! {
    DateTimeFormatter {
        "ISO_LOCAL_DATE" | "ISO_DATE" Field fn() -> Value { Value::object(Formatter::usual(LocalDate)?) }
        "ISO_LOCAL_TIME" | "ISO_TIME" Field fn() -> Value { Value::object(Formatter::usual(LocalTime)?) }
        "ISO_LOCAL_DATE_TIME" | "ISO_DATE_TIME" Field fn() -> Value {
            Value::object(Formatter::usual(LocalDateTime)?)
        }
        "ISO_INSTANT" Field fn() -> Value { Value::object(Formatter::usual(Instant)?) }
        "BASIC_ISO_DATE" Field fn() -> Value { Formatter::of(JavaClass::DateTimeFormatter, "uuuuMMdd")? }
        "ofPattern" Static fn(pattern: &str) -> Value { Formatter::of(JavaClass::DateTimeFormatter, pattern)? }
            fn(pattern: &str, _locale: &Locale) -> Value { Formatter::of(JavaClass::DateTimeFormatter, pattern)? }
        "format" Method fn(this: &Formatter, moment: Moment) -> String { this.format(moment)? }
    }
    SimpleDateFormat {
        "new" Static fn(pattern: &str) -> Value { Formatter::of(JavaClass::SimpleDateFormat, pattern)? }
            fn(pattern: &str, _locale: &Locale) -> Value { Formatter::of(JavaClass::SimpleDateFormat, pattern)? }
        "format" Method fn(this: &Formatter, date: instant::Instant) -> String {
            this.format(Moment::of(LocalDateTime, super::members::local(date)?))?
        }
    }
}

/// The letters that falken knows, and the fields that they stand for.
const FIELDS: [(char, &str); 12] = [
    ('y', "YearOfEra"),
    ('u', "Year"),
    ('M', "MonthOfYear"),
    ('d', "DayOfMonth"),
    ('D', "DayOfYear"),
    ('E', "DayOfWeek"),
    ('H', "HourOfDay"),
    ('h', "ClockHourOfAmPm"),
    ('m', "MinuteOfHour"),
    ('s', "SecondOfMinute"),
    ('S', "NanoOfSecond"),
    ('a', "AmPmOfDay"),
];
/// So many of them come first and belong to the date.
const DATE_FIELDS: usize = 6;

enum Part {
    Text(char),
    /// A letter, and how many times it is written.
    Field(char, usize),
    /// The seconds and their fraction, as ISO 8601 has them: either may be left out.
    Seconds,
}

pub(super) struct Formatter {
    class: JavaClass,
    parts: Vec<Part>,
    /// The class whose ISO format this is.
    usual_for: Option<JavaClass>,
}

pub(super) fn parse_usual(class: JavaClass, text: &str) -> Result<Moment> {
    Formatter::usual(class)?.parse(class, text)
}

fn parts_of(class: JavaClass, pattern: &str) -> Result<Vec<Part>> {
    let (mut parts, mut is_quoted, mut letters) = (Vec::new(), false, pattern.chars().peekable());
    while let Some(letter) = letters.next() {
        let is_known = FIELDS.iter().any(|(own, _)| *own == letter)
            && (class, letter) != (JavaClass::SimpleDateFormat, 'u');
        match letter {
            '\'' if letters.next_if_eq(&'\'').is_some() => parts.push(Part::Text('\'')),
            '\'' => is_quoted = !is_quoted,
            _ if is_quoted || !(letter.is_ascii_alphabetic() || "[]".contains(letter)) => {
                parts.push(Part::Text(letter))
            }
            _ if is_known => {
                let more = std::iter::from_fn(|| letters.next_if_eq(&letter)).count();
                parts.push(Part::Field(letter, 1 + more));
            }
            _ => {
                let message = format!("Unknown pattern letter: {letter}");
                return Err(
                    Lack::DateLetter(letter).throw(JavaClass::IllegalArgumentException, message)
                );
            }
        }
    }
    Ok(parts)
}

/// The words that a field is written in, if it is not a number, from its first value on.
fn words(letter: char, width: usize) -> Option<Vec<String>> {
    let class = match letter {
        'a' => return Some(vec!["AM".into(), "PM".into()]),
        'E' => JavaClass::DayOfWeek,
        'M' if width >= 3 => JavaClass::Month,
        _ => return None,
    };
    let length = [3, 3, 3, 3, usize::MAX].get(width).unwrap_or(&1);
    Some(
        names(&class.into())
            .map(|name| capitalised(name).chars().take(*length).collect())
            .collect(),
    )
}

impl Formatter {
    fn of(class: JavaClass, pattern: &str) -> Result<Value> {
        Ok(Value::object(Formatter { class, parts: parts_of(class, pattern)?, usual_for: None }))
    }

    fn usual(of: JavaClass) -> Result<Formatter> {
        let class = JavaClass::DateTimeFormatter;
        let mut parts = parts_of(
            class,
            match of {
                LocalDate => "uuuu-MM-dd",
                LocalTime => "HH:mm",
                _ => "uuuu-MM-dd'T'HH:mm",
            },
        )?;
        parts.extend((of != LocalDate).then_some(Part::Seconds));
        parts.extend((of == Instant).then_some(Part::Text('Z')));
        Ok(Formatter { class, parts, usual_for: Some(of) })
    }

    pub(super) fn format(&self, moment: Moment) -> Result<String> {
        if self.usual_for == Some(Instant) {
            return match moment.class {
                Instant => Ok(moment.text()),
                _ => Err(unsupported("Unsupported field: InstantSeconds".into())),
            };
        }
        let mut text = String::new();
        for part in &self.parts {
            match *part {
                Part::Text(character) => text.push(character),
                Part::Field(letter, width) => text += &written(moment, letter, width)?,
                Part::Seconds => {
                    let all =
                        format!(":{:02}.{:09}", moment.at.second(), moment.at.subsec_nanosecond());
                    text += all.trim_end_matches('0').trim_end_matches('.');
                }
            }
        }
        Ok(text)
    }

    pub(super) fn parse(&self, class: JavaClass, text: &str) -> Result<Moment> {
        let (mut rest, mut found) = (text, Vec::new());
        for (index, part) in self.parts.iter().enumerate() {
            let is_packed = matches!(self.parts.get(index + 1), Some(Part::Field(..)));
            let at = text.len() - rest.len();
            rest = read(part, rest, is_packed, &mut found)
                .ok_or_else(|| unparsed(text, &format!(" at index {at}")))?;
        }
        if !rest.is_empty() {
            let at = text.len() - rest.len();
            return Err(unparsed(text, &format!(", unparsed text found at index {at}")));
        }
        self.assemble(class, &found).map_err(|thrown| {
            unparsed(text, &format!(": {}", thrown.catch().fault.message().unwrap_or_default()))
        })
    }

    fn assemble(&self, class: JavaClass, found: &[(char, i64)]) -> Result<Moment> {
        let get = |letter| found.iter().find(|(own, _)| *own == letter).map(|(_, value)| *value);
        let lacking = || {
            let name = Class::from(class).simple_name().to_owned();
            super::invalid(format!("Unable to obtain {name} from TemporalAccessor"))
        };
        let date = match (get('y').or(get('u')), get('M'), get('d')) {
            _ if class == LocalTime => moment::EPOCH.date(),
            (Some(year), Some(month), Some(day)) => {
                // A pattern takes the 31st of any month for its last day.
                let last = moment::date(year, month, 1)?.days_in_month().into();
                moment::date(
                    year,
                    month,
                    if self.usual_for.is_none() && day <= 31 { day.min(last) } else { day },
                )?
            }
            _ => return Err(lacking()),
        };
        let hour =
            get('H').or(get('h').zip(get('a')).map(|(hour, half)| hour % 12 + (half - 1) * 12));
        let hour = hour.or((class == LocalDate).then_some(0)).ok_or_else(lacking)?;
        let [minute, second, nano] = ['m', 's', 'S'].map(|letter| get(letter).unwrap_or(0));
        Ok(Moment::of(class, date.to_datetime(moment::time(&[hour, minute, second, nano])?)))
    }
}

fn written(moment: Moment, letter: char, width: usize) -> Result<String> {
    let index = FIELDS.iter().position(|(own, _)| *own == letter).unwrap_or(0);
    let unit = [Unit::YEARS, Unit::YEARS, Unit::MONTHS].get(index).copied();
    let unit = unit.unwrap_or(if index < DATE_FIELDS { Unit::DAYS } else { Unit::NANOS });
    if moment.class == Instant || moment.plus(0, unit).map_err(Thrown::catch).is_err() {
        return Err(unsupported(format!("Unsupported field: {}", FIELDS[index].1)));
    }
    let at = moment.at;
    let number: i64 = match letter {
        'y' | 'u' if width == 2 => (at.year() % 100).into(),
        'y' | 'u' => at.year().into(),
        'M' => at.month().into(),
        'd' => at.day().into(),
        'D' => at.day_of_year().into(),
        'E' => at.weekday().to_monday_one_offset().into(),
        'H' => at.hour().into(),
        'h' => ((at.hour() + 11) % 12 + 1).into(),
        'm' => at.minute().into(),
        's' => at.second().into(),
        'a' => (at.hour() / 12 + 1).into(),
        _ => return Ok(format!("{:09}", at.subsec_nanosecond()).chars().take(width).collect()),
    };
    let digits = || format!("{number:0width$}", width = width.min(19));
    Ok(words(letter, width).map_or_else(digits, |mut words| words.swap_remove(number as usize - 1)))
}

/// Takes one part off the front of `text`, and gives the rest. Another field follows one that
/// `is_packed` at once.
fn read<'a>(
    part: &Part,
    text: &'a str,
    is_packed: bool,
    found: &mut Vec<(char, i64)>,
) -> Option<&'a str> {
    let (letter, width) = match *part {
        Part::Text(character) => return text.strip_prefix(character),
        Part::Seconds => {
            let seconds =
                text.strip_prefix(':').and_then(|it| read(&Part::Field('s', 2), it, false, found));
            let Some(fraction) = seconds.and_then(|rest| rest.strip_prefix('.')) else {
                return seconds.or(Some(text));
            };
            let width = fraction.bytes().take(9).take_while(u8::is_ascii_digit).count();
            return read(&Part::Field('S', width), fraction, false, found);
        }
        Part::Field(letter, width) => (letter, width),
    };
    if let Some(words) = words(letter, width) {
        let index = words.iter().position(|word| text.starts_with(word))?;
        found.push((letter, index as i64 + 1));
        return text.get(words[index].len()..);
    }
    let most = if width == 1 && !is_packed { 9 } else { width.min(9) };
    let length = text.bytes().take(most).take_while(u8::is_ascii_digit).count();
    let number: i64 = text[..length].parse().ok().filter(|_| length >= width)?;
    found.push((
        letter,
        match letter {
            'y' | 'u' if width == 2 => 2000 + number,
            'S' => number * 10_i64.pow(9 - length as u32),
            _ => number,
        },
    ));
    text.get(length..)
}

fn unparsed(text: &str, why: &str) -> Thrown {
    JavaClass::DateTimeParseException.throw(format!("Text '{text}' could not be parsed{why}"))
}

impl Object for Formatter {
    fn class(&self) -> Class {
        self.class.into()
    }
}

object_parameter!(&Formatter, Expected::Instance("java.time.format.DateTimeFormatter"));
