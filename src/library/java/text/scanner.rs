//! `Scanner`: takes words, numbers and lines from a reader.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use crate::library::io::file::File;
use crate::library::io::input::Input;
use crate::library::java::core;
use crate::library::printing::Charset;
use crate::value::error::BadJava;
use crate::value::number::parse;
use crate::value::regex::{Extent, Pattern, whole};
use crate::value::{Class, Expected, FromValue, JavaClass, Object, Result, Value};

members! {
    Scanner {
        "new" Static fn(source: &Value) -> Value { Scanner::over(source, Charset::Utf8)? }
            fn(source: &Value, charset: Charset) -> Value { Scanner::over(source, charset)? }
        "useDelimiter" Method fn(this: Rc<Scanner>, pattern: Value) -> Rc<Scanner> {
            this.delimiter.replace(pattern_of(pattern)?);
            this
        }
        "hasNextLine" Method fn(this: Rc<Scanner>) -> bool { this.input()?.has_more()? }
        "nextLine" Method fn(this: Rc<Scanner>) -> String {
            this.input()?.read_line()?.ok_or_else(|| {
                BadJava::NoLine.throw(JavaClass::NoSuchElementException, "No line found")
            })?
        }
        "hasNext" Method fn(this: Rc<Scanner>) -> bool { this.has(word)? }
            fn(this: Rc<Scanner>, pattern: Value) -> bool { this.has_match(&pattern_of(pattern)?)? }
        "next" Method fn(this: Rc<Scanner>) -> Value { this.take(word, "a word")? }
            fn(this: Rc<Scanner>, pattern: Value) -> Value {
                let fits = this.has_match(&pattern_of(pattern)?)?;
                this.take(|token| word(token).filter(|_| fits), "a match of the pattern")?
            }
        "findInLine" Method fn(this: Rc<Scanner>, pattern: Value) -> Option<String> {
            this.find_in_line(&pattern_of(pattern)?)?
        }
        "hasNextInt" Method fn(this: Rc<Scanner>) -> bool { this.has(int)? }
        "nextInt" Method fn(this: Rc<Scanner>) -> Value { this.take(int, "an int")? }
            fn(this: Rc<Scanner>, radix: i64) -> Value {
                let radix = u32::try_from(radix).ok().filter(|it| (2..=36).contains(it)).ok_or_else(|| {
                    JavaClass::IllegalArgumentException.throw(format!("radix:{radix}"))
                })?;
                this.take(|token| i32::from_str_radix(token, radix).ok().map(Value::integer), "an int")?
            }
        "skip" Method fn(this: Rc<Scanner>, pattern: Value) -> Rc<Scanner> {
            let (input, pattern) = (this.input()?, pattern_of(pattern)?);
            input.has_more()?;
            let found = input.peek(|text| pattern.search(text, 0, Extent::Start))??;
            let missing = || BadJava::NothingToSkip.throw_bare(JavaClass::NoSuchElementException);
            input.take(whole(&found.ok_or_else(missing)?).end);
            this
        }
        "hasNextLong" Method fn(this: Rc<Scanner>) -> bool { this.has(long)? }
        "nextLong" Method fn(this: Rc<Scanner>) -> Value { this.take(long, "a long")? }
        "hasNextBigInteger" Method fn(this: Rc<Scanner>) -> bool { this.has(big_integer)? }
        "nextBigInteger" Method fn(this: Rc<Scanner>) -> Value { this.take(big_integer, "an integer")? }
        "hasNextDouble" | "hasNextFloat" Method fn(this: Rc<Scanner>) -> bool { this.has(double)? }
        "nextDouble" Method fn(this: Rc<Scanner>) -> Value { this.take(double, "a number")? }
        "nextFloat" Method fn(this: Rc<Scanner>) -> Option<Value> {
            this.take(double, "a number")?.as_floating().map(|x| Value::float(x as f32))
        }
        "hasNextBoolean" Method fn(this: Rc<Scanner>) -> bool { this.has(boolean)? }
        "nextBoolean" Method fn(this: Rc<Scanner>) -> Value { this.take(boolean, "true or false")? }
        "close" Method fn(this: Rc<Scanner>) -> () { this.input.take().inspect(|input| input.close()); }
    }
}

fn pattern_of(source: Value) -> Result<Pattern> {
    <&Pattern>::from_value(&mut core("re-pattern", [source])?).cloned()
}

fn word(token: &str) -> Option<Value> {
    Some(token.into())
}

/// The number without the commas between its groups of three digits, or as it is if it has others.
fn ungrouped(token: &str) -> String {
    let mut groups =
        token.trim_start_matches(['+', '-']).split('.').next().unwrap_or("").split(',');
    let is_grouped = groups.next().is_some_and(|first| (1..=3).contains(&first.len()))
        && groups.all(|group| group.len() == 3);
    if is_grouped { token.replace(',', "") } else { token.to_owned() }
}

fn int(token: &str) -> Option<Value> {
    ungrouped(token).parse().ok().map(Value::integer)
}

fn long(token: &str) -> Option<Value> {
    ungrouped(token).parse().ok().map(Value::Long)
}

fn big_integer(token: &str) -> Option<Value> {
    ungrouped(token).parse().ok().filter(|_| !token.contains('_')).map(Value::big_integer)
}

fn double(token: &str) -> Option<Value> {
    let number = parse::floating::<f64>(&ungrouped(token));
    number.filter(|_| !token.ends_with(['d', 'D', 'f', 'F'])).map(Value::from)
}

fn boolean(token: &str) -> Option<Value> {
    token.to_lowercase().parse::<bool>().ok().map(Value::from)
}

struct Scanner {
    /// None once it is closed.
    input: RefCell<Option<Rc<Input>>>,
    delimiter: RefCell<Pattern>,
}

impl Scanner {
    fn over(source: &Value, charset: Charset) -> Result<Value> {
        let of_text = |text| Rc::new(Input::of_text(JavaClass::StringReader, text));
        let input = match (source.as_str(), source.downcast::<File>()) {
            (Some(text), _) => of_text(text.to_owned()),
            (_, Some(file)) => of_text(file.read(charset)?),
            _ => source.downcast_rc().ok_or_else(|| source.is_not(Expected::Readable))?,
        };
        let delimiter = RefCell::new(Pattern::new(r"[\s\x1C-\x1F]+", 0)?);
        Ok(Value::object(Scanner { input: RefCell::new(Some(input)), delimiter }))
    }

    fn input(&self) -> Result<Rc<Input>> {
        let closed = || JavaClass::IllegalStateException.throw("Scanner closed");
        self.input.borrow().clone().ok_or_else(closed)
    }

    /// The next token, and where it is in the input. It waits for a line that has one.
    fn look(&self) -> Result<Option<(String, Range<usize>)>> {
        let (input, delimiter) = (self.input()?, self.delimiter.borrow().clone());
        loop {
            let (token, is_ended) = input.peek(|text| {
                let start =
                    delimiter.search(text, 0, Extent::Start)?.map_or(0, |it| whole(&it).end);
                let mut position = start;
                let mut end = delimiter.scan(text, &mut position)?.map(|it| whole(&it));
                if end == Some(start..start) {
                    end = delimiter.scan(text, &mut position)?.map(|it| whole(&it));
                }
                let range = start..end.as_ref().map_or(text.len(), |it| it.start);
                Ok((
                    (start < text.len()).then(|| (text[range.clone()].to_owned(), range)),
                    end.is_some(),
                ))
            })??;
            if is_ended && token.is_some() || !input.fill()? {
                return Ok(token);
            }
        }
    }

    fn has(&self, convert: impl Fn(&str) -> Option<Value>) -> Result<bool> {
        Ok(self.look()?.is_some_and(|(token, _)| convert(&token).is_some()))
    }

    fn take(&self, convert: impl Fn(&str) -> Option<Value>, wanted: &'static str) -> Result<Value> {
        let Some((token, range)) = self.look()? else {
            return Err(BadJava::Token(None, wanted).throw_bare(JavaClass::NoSuchElementException));
        };
        let value = convert(&token);
        self.input()?.take(if value.is_some() { range.end } else { range.start });
        value.ok_or_else(|| {
            BadJava::Token(Some(token), wanted).throw_bare(JavaClass::InputMismatchException)
        })
    }

    fn has_match(&self, pattern: &Pattern) -> Result<bool> {
        let Some((token, _)) = self.look()? else { return Ok(false) };
        Ok(pattern.search(&token, 0, Extent::Whole)?.is_some())
    }

    fn find_in_line(&self, pattern: &Pattern) -> Result<Option<String>> {
        let input = self.input()?;
        input.has_more()?;
        let found = input.peek(|text| {
            let line = text.split(['\n', '\r']).next().filter(|line| !line.is_empty());
            line.map_or(Ok(None), |line| pattern.search(line, 0, Extent::Anywhere))
        })??;
        Ok(found.map(|it| whole(&it)).map(|range| input.take(range.end).split_off(range.start)))
    }
}

impl Object for Scanner {
    fn class(&self) -> Class {
        JavaClass::Scanner.into()
    }
}

object_parameter!(Rc<Scanner>, Expected::Instance("java.util.Scanner"));
