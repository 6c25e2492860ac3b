//! Parses a format into text and `%` specifiers, and refuses those that Java refuses.

use crate::value::error::BadText;
use crate::value::{JavaClass, Result, Text, Thrown, Value, meter};

const FLAGS: &str = "-#+ 0,(<";

pub(super) enum Piece<'a> {
    Text(&'a str),
    Specifier(Specifier<'a>),
}

/// `%[index$][flags][width][.precision]conversion`.
pub(super) struct Specifier<'a> {
    pub(super) source: &'a str,
    pub(super) argument: Argument,
    flags: &'a str,
    width: Option<usize>,
    pub(super) precision: Option<usize>,
    pub(super) conversion: char,
}

#[derive(Clone, Copy)]
pub(super) enum Argument {
    Next,
    Previous,
    At(usize),
}

pub(super) fn parse(mut template: &str) -> Result<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    while let Some(start) = template.find('%') {
        pieces.push(Piece::Text(&template[..start]));
        let specifier = Specifier::parse(&template[start..])?;
        specifier.check()?;
        template = &template[start + specifier.source.len()..];
        pieces.push(Piece::Specifier(specifier));
    }
    pieces.push(Piece::Text(template));
    Ok(pieces)
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn number(digits: &str, fault: JavaClass) -> Result<Option<usize>> {
    match digits.parse::<i32>() {
        Ok(number) => Ok(Some(number as usize)),
        Err(_) if digits.is_empty() => Ok(None),
        Err(_) => Err(fault.throw(i32::MIN.to_string())),
    }
}

fn unknown_conversion(conversion: char) -> Thrown {
    BadText::UnknownConversion
        .throw(JavaClass::UnknownFormatConversionException, format!("Conversion = '{conversion}'"))
}

impl<'a> Specifier<'a> {
    /// The specifier at the start of `text`, which is a `%`.
    fn parse(text: &'a str) -> Result<Specifier<'a>> {
        let (index, rest) = match split_digits(&text[1..]) {
            (index, rest) if !index.is_empty() && rest.starts_with('$') => (index, &rest[1..]),
            _ => ("", &text[1..]),
        };
        let (flags, rest) =
            rest.split_at(rest.chars().take_while(|flag| FLAGS.contains(*flag)).count());
        let (width, rest) = split_digits(rest);
        let dotted = rest.strip_prefix('.').map(split_digits);
        let (precision, rest) =
            dotted.filter(|(digits, _)| !digits.is_empty()).unwrap_or(("", rest));
        let conversion =
            rest.chars().next().filter(|next| next.is_ascii_alphabetic() || *next == '%');
        let conversion = conversion
            .ok_or_else(|| unknown_conversion(text[1..].chars().next().unwrap_or('%')))?;
        let argument = match number(index, JavaClass::IllegalFormatException)? {
            _ if flags.contains('<') => Argument::Previous,
            Some(0) => {
                return Err(
                    JavaClass::IllegalFormatException.throw("Illegal format argument index = 0")
                );
            }
            Some(index) => Argument::At(index - 1),
            None => Argument::Next,
        };
        Ok(Specifier {
            source: &text[..text.len() - rest.len() + 1],
            argument,
            flags,
            width: number(width, JavaClass::IllegalFormatWidthException)?,
            precision: number(precision, JavaClass::IllegalFormatPrecisionException)?,
            conversion,
        })
    }

    pub(super) fn has(&self, flag: char) -> bool {
        self.flags.contains(flag)
    }

    /// How many characters `text` is short of the width.
    pub(super) fn shortfall(&self, text: &str) -> Result<usize> {
        let Some(width) = self.width else { return Ok(0) };
        meter::reserve(width)?;
        Ok(width.saturating_sub(if text.is_ascii() { text.len() } else { Text::new(text).len() }))
    }

    fn check(&self) -> Result<()> {
        use JavaClass::*;
        if let Some(flag) = FLAGS.chars().find(|flag| self.flags.matches(*flag).count() > 1) {
            return Err(self.refuse(DuplicateFormatFlagsException, format!("Flags = '{flag}'")));
        }
        let (forbidden, has_precision) = match self.conversion {
            's' | 'S' | 'b' | 'B' | 'h' | 'H' => ("#+ 0,(", true),
            'c' | 'C' => ("#+ 0,(", false),
            'd' => ("#", false),
            'o' | 'x' | 'X' => (",", false),
            'e' | 'E' => (",", true),
            'f' => ("", true),
            'g' | 'G' => ("#", true),
            'a' | 'A' => (",(", true),
            '%' | 'n' => ("", false),
            't' | 'T' => {
                return Err(
                    UnsupportedOperationException.throw("falken does not format dates or times")
                );
            }
            other => return Err(unknown_conversion(other)),
        };
        let is_numeric = !forbidden.contains('0') && !matches!(self.conversion, '%' | 'n');
        let clashes = match self.conversion {
            'n' => !self.flags.is_empty(),
            '%' => !matches!(self.flags, "" | "-"),
            _ => is_numeric && (self.has('+') && self.has(' ') || self.has('-') && self.has('0')),
        };
        let needs_width = self.conversion != 'n' && self.has('-') || is_numeric && self.has('0');
        match (self.width, self.precision) {
            (None, _) if needs_width => {
                Err(self.refuse(MissingFormatWidthException, self.source.into()))
            }
            (_, Some(precision)) if !has_precision => {
                Err(self.refuse(IllegalFormatPrecisionException, precision.to_string()))
            }
            (Some(width), _) if self.conversion == 'n' => {
                Err(self.refuse(IllegalFormatWidthException, width.to_string()))
            }
            _ if clashes => {
                let flags =
                    FLAGS.chars().filter(|flag| self.has(*flag)).collect::<std::string::String>();
                Err(self.refuse(IllegalFormatFlagsException, format!("Flags = '{flags}'")))
            }
            _ => self.forbid(forbidden),
        }
    }

    pub(super) fn forbid(&self, flags: &str) -> Result<()> {
        let Some(flag) = flags.chars().find(|flag| self.has(*flag)) else { return Ok(()) };
        let message =
            format!("Conversion = {}, Flags = {flag}", self.conversion.to_ascii_lowercase());
        Err(self.refuse(JavaClass::FormatFlagsConversionMismatchException, message))
    }

    /// Throws the error for a value of a kind that the conversion does not take.
    pub(super) fn mismatch(&self, value: &Value) -> Thrown {
        let conversion = self.conversion.to_ascii_lowercase();
        let message = format!("{conversion} != {}", value.class_name());
        BadText::Conversion(self.source.into(), conversion, value.into())
            .throw(JavaClass::IllegalFormatConversionException, message)
    }

    fn refuse(&self, class: JavaClass, message: String) -> Thrown {
        BadText::Flags(self.source.into()).throw(class, message)
    }
}
