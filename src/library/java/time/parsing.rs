//! Takes the numbers and the zone out of a text that follows the pattern of a date or a time.

use super::pattern::{Dialect, Part};
use super::zone::{Zone, offset_in};
use crate::value::Thrown;

pub(super) struct Parser<'a> {
    dialect: Dialect,
    pub(super) rest: &'a str,
    /// By their letters. A word is its place among its kind, from 1, and an offset is under `X`.
    numbers: Vec<(char, i64)>,
    pub(super) zone: Option<Zone>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(dialect: Dialect, text: &'a str) -> Parser<'a> {
        Parser { dialect, rest: text, numbers: Vec::new(), zone: None }
    }

    /// The number for any of these letters.
    pub(super) fn get(&self, letters: &str) -> Option<i64> {
        self.numbers.iter().find(|(own, _)| letters.contains(*own)).map(|(_, value)| *value)
    }

    /// From 0 to 23, if the text is right. `half` is 0 or 1 where the text has no AM or PM.
    pub(super) fn hour(&self, half: Option<i64>) -> Option<i64> {
        let wrapped = |letter, end| self.get(letter).map(|hour| if hour == end { 0 } else { hour });
        let of_half =
            wrapped("h", 12).or(self.get("K")).filter(|it| *it < 12 || self.dialect.is_old);
        let of_half = of_half.zip(self.get("a").map(|it| it - 1).or(half));
        self.get("H").or(wrapped("k", 24)).or(of_half.map(|(hour, half)| hour + 12 * half))
    }

    /// After a failure, `rest` starts where the text stopped fitting.
    pub(super) fn read(&mut self, parts: &[Part]) -> Option<()> {
        parts.iter().enumerate().try_for_each(|(index, part)| {
            match part {
                Part::Text(character) => self.rest = self.rest.strip_prefix(*character)?,
                Part::Field(letter, width) => {
                    let is_packed = matches!(parts.get(index + 1), Some(Part::Field(..)));
                    self.field(*letter, *width, is_packed)?
                }
                Part::Optional(parts) => _ = self.attempt(parts),
                Part::Seconds if self.attempt(&[Part::Text(':'), Part::Field('s', 2)]) => {
                    let digits = self.rest.bytes().skip(1).take(9).take_while(u8::is_ascii_digit);
                    self.attempt(&[Part::Text('.'), Part::Field('S', digits.count())]);
                }
                Part::Seconds => {}
                Part::Region => {
                    _ = self.attempt(&[Part::Text('['), Part::Field('V', 2), Part::Text(']')])
                }
            }
            Some(())
        })
    }

    /// Takes all of the parts, or nothing.
    fn attempt(&mut self, parts: &[Part]) -> bool {
        let (rest, count, zone) = (self.rest, self.numbers.len(), self.zone);
        let fits = self.read(parts).is_some();
        if !fits {
            (self.rest, self.zone) = (rest, zone);
            self.numbers.truncate(count);
        }
        fits
    }

    /// The start of the rest, as far as `fits` holds of its bytes, and at most `most` of them.
    fn run(&self, most: usize, fits: impl Fn(&u8) -> bool) -> &'a str {
        &self.rest[..self.rest.bytes().take(most).take_while(fits).count()]
    }

    /// Another field follows one that `is_packed` at once.
    fn field(&mut self, letter: char, width: usize, is_packed: bool) -> Option<()> {
        let (length, letter, number) = match letter {
            'V' | 'z' => {
                let name = self.run(64, |it| it.is_ascii_alphanumeric() || b"/_+-:".contains(it));
                self.zone = Some(Zone::named(name).map_err(Thrown::catch).ok()?);
                (name.len(), letter, 0)
            }
            'X' | 'x' | 'Z' => {
                let text = self.run(9, |it| it.is_ascii_digit() || b"+-:".contains(it));
                let text = if self.rest.starts_with('Z') { "Z" } else { text };
                (text.len(), 'X', offset_in(text)?.into())
            }
            _ if self.dialect.words(letter, width).is_some() => {
                let (length, index) = self.word(letter, width)?;
                (length, if "ec".contains(letter) { 'E' } else { letter }, index as i64 + 1)
            }
            _ => return self.number(letter, width, is_packed),
        };
        self.numbers.push((letter, number));
        self.rest = &self.rest[length..];
        Some(())
    }

    /// The length of the word that comes next, and its place. The old dialect takes any spelling.
    fn word(&self, letter: char, width: usize) -> Option<(usize, usize)> {
        let is_old = self.dialect.is_old;
        let comes_next = |word: &String| {
            let next = self.rest.get(..word.len());
            next.is_some_and(|next| next == word || is_old && next.eq_ignore_ascii_case(word))
        };
        (if is_old { [4, 3] } else { [width; 2] }).into_iter().find_map(|width| {
            let words = self.dialect.words(letter, width)?;
            words.iter().position(comes_next).map(|index| (words[index].len(), index))
        })
    }

    fn number(&mut self, letter: char, width: usize, is_packed: bool) -> Option<()> {
        let is_old = self.dialect.is_old;
        if is_old {
            self.rest = self.rest.trim_start_matches([' ', '\t']);
        }
        let is_free = (width == 1 || is_old) && !is_packed && (is_old || letter != 'S');
        let digits = self.run(if is_free { 9 } else { width.min(9) }, u8::is_ascii_digit);
        let number: i64 = digits.parse().ok().filter(|_| is_old || digits.len() >= width)?;
        self.rest = &self.rest[digits.len()..];
        self.numbers.push(match letter {
            // Which century that is in is for the caller to say.
            'y' if is_old && width <= 2 && digits.len() == 2 => ('2', number),
            _ if is_old => (letter, number),
            'y' | 'u' if width == 2 => (letter, 2000 + number),
            'S' => ('n', number * 10_i64.pow(9 - digits.len() as u32)),
            _ => (letter, number),
        });
        Some(())
    }
}
