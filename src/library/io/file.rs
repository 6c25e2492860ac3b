//! `java.io.File`, and the reading and writing of whole files.

use std::path::{MAIN_SEPARATOR_STR, Path, is_separator};
use std::rc::Rc;

use encoding_rs::{Encoding, UTF_8};

use crate::eval::file_failure;
use crate::eval::{FileInfo, Interpreter, Warning};
use crate::library::printing::{Charset, Writer};
use crate::value::{
    Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value, hash, meter,
};

/// A path, with no doubled separator and none at its end.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::library) struct File(String);

impl File {
    pub(in crate::library) fn new(path: &str) -> File {
        let root = if path.starts_with(is_separator) { MAIN_SEPARATOR_STR } else { "" };
        let names: Vec<&str> = path.split(is_separator).filter(|name| !name.is_empty()).collect();
        File(root.to_owned() + &names.join(MAIN_SEPARATOR_STR))
    }

    pub(in crate::library) fn child(&self, name: &str) -> File {
        File::new(&format!("{}/{name}", self.0))
    }

    pub(in crate::library) fn text(&self) -> &str {
        &self.0
    }

    pub(in crate::library) fn path(&self) -> &Path {
        Path::new(&self.0)
    }

    pub(in crate::library) fn name(&self) -> &str {
        self.0.rsplit(is_separator).next().unwrap_or_default()
    }

    pub(in crate::library) fn parent(&self) -> Option<File> {
        let above = self.0.strip_suffix(self.name()).filter(|_| !self.name().is_empty())?;
        (!above.is_empty()).then(|| File::new(above))
    }

    pub(in crate::library) fn metadata(&self) -> Option<FileInfo> {
        Interpreter::current().host.metadata(self.path()).ok()
    }

    pub(in crate::library) fn read(&self, charset: Charset) -> Result<String> {
        let host = &Interpreter::current().host;
        meter::reserve(self.metadata().map_or(0, |it| it.size.try_into().unwrap_or(usize::MAX)))?;
        let bytes = host.read_file(self.path());
        meter::check()?;
        let bytes = bytes.map_err(|error| file_failure(&self.0, true, &error))?;
        if charset != Charset::Utf8 || Encoding::for_bom(&bytes).is_none() {
            return Ok(charset.decode(&bytes));
        }
        let name = &self.0;
        host.warn(&Warning {
            message: format!(
                "{name} starts with a byte order mark, which the JVM would read as text"
            ),
            span: None,
            hint: Some("save it as UTF-8 without a BOM.".into()),
        });
        Ok(UTF_8.decode(&bytes).0.into_owned())
    }

    pub(in crate::library) fn write(&self, bytes: &[u8], append: bool) -> Result<()> {
        let written = Interpreter::current().host.write_file(self.path(), bytes, append);
        written.map_err(|error| file_failure(&self.0, false, &error))
    }

    pub(in crate::library) fn writer(&self, append: bool, charset: Charset) -> Result<Rc<Writer>> {
        self.write(&[], append)?;
        Ok(Rc::new(Writer::file(self.path().to_owned(), charset)))
    }
}

impl Object for File {
    fn class(&self) -> Class {
        JavaClass::File.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => (other.downcast() == Some(self)).into(),
            (Operation::Compare, [other]) => (self.cmp(other.downcast()?) as i32).into(),
            (Operation::Hash, _) => (hash::java_string(self.0.encode_utf16()) ^ 1_234_321).into(),
            (Operation::ToString, _) => self.text().into(),
            _ => return None,
        }))
    }
}

impl From<File> for Value {
    fn from(file: File) -> Value {
        Value::object(file)
    }
}

/// A file, or its path as a string.
impl FromValue<'_> for File {
    fn from_value(argument: &mut Value) -> Result<File> {
        let file = argument.as_str().map(File::new).or_else(|| argument.downcast().cloned());
        file.ok_or_else(|| argument.is_not(Expected::File))
    }
}

natives! { "falken.internal";
    /// The text of a file.
    "read-file" fn(file: File, encoding: Charset) -> String {
        file.read(encoding)?
    }

    /// Replaces the text of a file in one step, or adds to its end.
    "write-file" fn(file: File, text: &str, append: bool, encoding: Charset) -> () {
        file.write(&encoding.encode(text)?, append)?
    }

    /// A writer to a file, which is emptied first unless `append` is true.
    "file-writer" fn(file: File, append: bool, encoding: Charset) -> Rc<Writer> {
        file.writer(append, encoding)?
    }
}

/// The file at `path` in the first folder or jar of the classpath that has one.
pub(in crate::library) fn find_resource(path: &str) -> Option<File> {
    let folders = Interpreter::current().classpath.borrow().clone();
    let mut places = folders.iter().map(|folder| File::new(&folder.to_string_lossy()).child(path));
    places.find(|file| file.metadata().is_some())
}
