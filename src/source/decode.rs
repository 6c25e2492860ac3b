//! Turns the bytes of a file, as people save them, into source text.

use std::rc::Rc;

use encoding_rs::UTF_8;

use super::SourceFile;

/// How the documents that get saved under a `.clj` name begin.
const DOCUMENTS: [(&[u8], &str); 4] = [
    (b"{\\rtf", "a Rich Text (RTF) document"),
    (b"%PDF-", "a PDF document"),
    (b"PK\x03\x04", "a Word document or another zip archive"),
    (b"\xD0\xCF\x11\xE0", "a Word document"),
];

/// A zero among this many first characters marks a file that is not UTF-8 text.
const SNIFFED: usize = 16;

/// Something wrong with how a file was saved, which does not keep it from being read.
pub(crate) struct Flaw {
    pub(crate) problem: String,
    /// Where in the text it first shows.
    pub(crate) offset: usize,
    pub(crate) fix: &'static str,
}

/// Gives the file and its flaws, or the reason why it holds no code. Each names the file.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<(Rc<SourceFile>, Vec<Flaw>), String> {
    if let Some((_, document)) = DOCUMENTS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!(
            "{name} is {document}, not plain text. \
             Copy the code into a code editor, and save it from there as plain text (UTF-8)."
        ));
    }
    let (text, encoding, malformed) = UTF_8.decode(bytes);
    if text.chars().take(SNIFFED).any(|character| character == '\0') {
        return Err(format!(
            "{name} is not UTF-8 text: it has zero bytes, as a binary or UTF-16 file does. \
             If it holds code, save it as UTF-8."
        ));
    }
    let file = SourceFile::new(name, &text);
    let mut flaws = Vec::new();
    if encoding != UTF_8 {
        let problem = format!("{name} is saved as UTF-16, which Clojure on the JVM cannot load");
        flaws.push(Flaw { problem, offset: 0, fix: "save it as UTF-8." });
    } else if bytes.starts_with("\u{FEFF}".as_bytes()) {
        let problem = format!(
            "{name} starts with a byte order mark (BOM), so Clojure on the JVM cannot load it"
        );
        flaws.push(Flaw { problem, offset: 0, fix: "save it as UTF-8 without a BOM." });
    }
    if malformed && let Some(offset) = file.text().find(char::REPLACEMENT_CHARACTER) {
        let problem = format!(
            "{name}:{} has bytes that are not {}, which are read as U+FFFD",
            file.line_at(offset),
            encoding.name()
        );
        flaws.push(Flaw { problem, offset, fix: "save the file as UTF-8." });
    }
    Ok((file, flaws))
}
