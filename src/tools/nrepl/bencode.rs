//! Bencode, the format of nREPL's messages, read from a stream within limits.

use std::collections::BTreeMap;
use std::io::{self, BufRead, ErrorKind, Read};

pub(super) const MAX_MESSAGE: usize = 16 << 20;
const MAX_DEPTH: usize = 32;
const MAX_DIGITS: u64 = 20;

pub(super) type Dictionary = BTreeMap<String, Item>;

#[derive(Clone, PartialEq)]
pub(super) enum Item {
    Number(i64),
    Text(String),
    List(Vec<Item>),
    Dictionary(Dictionary),
}

impl Item {
    pub(super) fn list<T: Into<Item>>(items: impl IntoIterator<Item = T>) -> Item {
        Item::List(items.into_iter().map(Into::into).collect())
    }

    pub(super) fn dictionary<'a>(entries: impl IntoIterator<Item = (&'a str, Item)>) -> Item {
        Item::Dictionary(entries.into_iter().map(|(key, item)| (key.to_owned(), item)).collect())
    }

    pub(super) fn encode(&self) -> String {
        let text = |text: &str| format!("{}:{text}", text.len());
        match self {
            Item::Number(number) => format!("i{number}e"),
            Item::Text(own) => text(own),
            Item::List(items) => {
                format!("l{}e", items.iter().map(Item::encode).collect::<String>())
            }
            Item::Dictionary(entries) => {
                let entries = entries.iter().map(|(key, item)| text(key) + &item.encode());
                format!("d{}e", entries.collect::<String>())
            }
        }
    }
}

impl From<&str> for Item {
    fn from(text: &str) -> Item {
        Item::Text(text.to_owned())
    }
}

impl From<String> for Item {
    fn from(text: String) -> Item {
        Item::Text(text)
    }
}

impl From<usize> for Item {
    fn from(number: usize) -> Item {
        Item::Number(number.try_into().unwrap_or(i64::MAX))
    }
}

/// The next message, or `None` at the end of the stream. An HTTP request fails at its first byte,
/// or at the latest where its method would need a colon, which no method may have.
pub(super) fn read_message(stream: &mut impl BufRead) -> io::Result<Option<Dictionary>> {
    match stream.fill_buf()?.first() {
        None => Ok(None),
        Some(b'd') => Decoder { stream, bytes_left: MAX_MESSAGE }.dictionary(0).map(Some),
        Some(_) => Err(malformed()),
    }
}

fn malformed() -> io::Error {
    io::Error::new(ErrorKind::InvalidData, "what it sent is not an nREPL message")
}

struct Decoder<'a, R> {
    stream: &'a mut R,
    /// How much more memory the message may take.
    bytes_left: usize,
}

impl<R: BufRead> Decoder<'_, R> {
    fn item(&mut self, depth: usize) -> io::Result<Item> {
        self.spend(size_of::<Item>())?;
        match self.peek()? {
            _ if depth > MAX_DEPTH => Err(malformed()),
            b'i' => {
                self.stream.consume(1);
                self.number_until(b'e').map(Item::Number)
            }
            b'l' => {
                self.stream.consume(1);
                let mut items = Vec::new();
                while !self.take_end()? {
                    items.push(self.item(depth + 1)?);
                }
                Ok(Item::List(items))
            }
            b'd' => self.dictionary(depth).map(Item::Dictionary),
            _ => self.text().map(Item::Text),
        }
    }

    fn dictionary(&mut self, depth: usize) -> io::Result<Dictionary> {
        self.stream.consume(1);
        let mut entries = Dictionary::new();
        while !self.take_end()? {
            entries.insert(self.text()?, self.item(depth + 1)?);
        }
        Ok(entries)
    }

    fn text(&mut self) -> io::Result<String> {
        let length = usize::try_from(self.number_until(b':')?).map_err(|_| malformed())?;
        self.spend(length)?;
        let mut bytes = vec![0; length];
        Read::read_exact(self.stream, &mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn number_until(&mut self, end: u8) -> io::Result<i64> {
        let mut digits = String::new();
        for _ in 0..=MAX_DIGITS {
            let byte = self.peek()?;
            self.stream.consume(1);
            match byte {
                b'-' | b'0'..=b'9' => digits.push(byte.into()),
                _ if byte == end => return digits.parse().map_err(|_| malformed()),
                _ => break,
            }
        }
        Err(malformed())
    }

    fn take_end(&mut self) -> io::Result<bool> {
        let is_end = self.peek()? == b'e';
        self.stream.consume(is_end.into());
        Ok(is_end)
    }

    fn peek(&mut self) -> io::Result<u8> {
        self.stream.fill_buf()?.first().copied().ok_or(ErrorKind::UnexpectedEof.into())
    }

    fn spend(&mut self, bytes: usize) -> io::Result<()> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(|| {
            let reason = format!("its message is larger than {} MiB", MAX_MESSAGE >> 20);
            io::Error::new(ErrorKind::InvalidData, reason)
        })?;
        Ok(())
    }
}
