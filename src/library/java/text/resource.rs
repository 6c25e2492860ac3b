//! The URL of a file on the classpath, and the escapes in URLs. Nothing here reaches a network.

use super::file::absolute;
use crate::library::io::file::{File, find_resource};
use crate::library::printing::Charset;
use crate::value::{Class, Expected, JavaClass, Object, Operation, Result, Thrown, Value};

natives! { "falken.internal";
    /// The URL of the file at `path` in the first folder or jar of the classpath that has one, or nil.
    "find-resource" fn(path: &str) -> Option<Value> {
        resource(path)
    }

    /// The file that a URL from `find-resource` leads to.
    "resource-file" fn(url: &Url) -> File {
        url.0.clone()
    }
}

members! {
    RT { "baseLoader" Static fn() -> Value { Value::object(Loader) } }
    ClassLoader {
        "getResource" Method fn(_this: &Value, path: &str) -> Option<Value> { resource(path) }
    }
    Url {
        "getProtocol" Method fn(this: &Url) -> &str { this.parts().0 }
        "getPath" | "getFile" Method fn(this: &Url) -> String { this.parts().1 }
    }
    UrlEncoder {
        "encode" Static fn(text: &str) -> String { for_form(text.as_bytes()) }
            fn(text: &str, charset: Charset) -> String { for_form(&charset.encode(text)?) }
    }
    UrlDecoder {
        "decode" Static fn(text: &str) -> String { unescaped(text, Charset::Utf8)? }
            fn(text: &str, charset: Charset) -> String { unescaped(text, charset)? }
    }
}

fn resource(path: &str) -> Option<Value> {
    find_resource(path).map(|file| Value::object(Url(file)))
}

fn escaped(bytes: &[u8], kept: &str) -> String {
    let escape = |byte: &u8| match byte.is_ascii_alphanumeric() || kept.as_bytes().contains(byte) {
        true => char::from(*byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    bytes.iter().map(escape).collect()
}

fn for_form(bytes: &[u8]) -> String {
    escaped(bytes, " .-*_").replace(' ', "+")
}

fn unescaped(text: &str, charset: Charset) -> Result<String> {
    let text = text.replace('+', " ");
    let (mut pieces, mut bytes) = (text.split('%'), Vec::new());
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let byte = piece.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        let message = "URLDecoder: Illegal hex characters in escape (%) pattern";
        bytes.push(byte.ok_or_else(|| JavaClass::IllegalArgumentException.throw(message))?);
        if piece.len() > 2 {
            plain += &(charset.decode(&std::mem::take(&mut bytes)) + &piece[2..]);
        }
    }
    Ok(plain + &charset.decode(&bytes))
}

struct Url(File);

impl Url {
    /// The protocol, and what follows it. A host that hides its folders leaves the path relative.
    fn parts(&self) -> (&'static str, String) {
        let file =
            absolute(self.0.clone()).map_err(Thrown::catch).unwrap_or_else(|_| self.0.clone());
        let path = escaped(
            file.text().replace('\\', "/").replace("/./", "/").as_bytes(),
            "/:.-_~!$&'()*,@",
        );
        match path.split_once(".jar/") {
            Some((jar, entry)) => ("jar", format!("file:{jar}.jar!/{entry}")),
            None => ("file", path),
        }
    }
}

impl Object for Url {
    fn class(&self) -> Class {
        JavaClass::Url.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(match (operation, args) {
            (Operation::Equiv, [other]) => {
                Ok(other.downcast::<Url>().is_some_and(|it| it.0 == self.0).into())
            }
            (Operation::Hash, _) => Value::from(self.0.clone()).hash().map(Value::from),
            (Operation::ToString, _) => {
                let (protocol, rest) = self.parts();
                Ok(format!("{protocol}:{rest}").into())
            }
            _ => return None,
        })
    }
}

object_parameter!(&Url, Expected::Instance("java.net.URL"));

struct Loader;

impl Object for Loader {
    fn class(&self) -> Class {
        JavaClass::ClassLoader.into()
    }
}
