//! Prints what has no literal: the `#object[…]` and `#error {…}` forms.

use super::{Printer, to_str};
use crate::value::{Exception, JavaClass, Map, Operation, Result, Value, meter};

impl Printer<'_> {
    pub(super) fn print_object(&mut self, value: Value) -> Result<()> {
        self.hand_on()?;
        if let Some(exception) = value.downcast::<Exception>() {
            return meter::nested(|| self.print_exception(exception));
        }
        // Only `pr` shows Java's collections as Clojure's.
        let java = [JavaClass::AbstractCollection, JavaClass::AbstractMap];
        if (self.settings.readably || !java.into_iter().any(|class| value.is_instance(class)))
            && let Some(text) = value.perform(Operation::Print, &mut [])
        {
            return self.write(&to_str(&text?)?);
        }
        let class = class_name(&value);
        if value.is_instance(JavaClass::ISeq) || value.is_instance(JavaClass::Eduction) {
            return self.print_sequence(value);
        }
        let contents = match (&value, value.perform(Operation::Status, &mut [])) {
            (Value::Reduced(inner), _) => status("ready", inner.get()),
            (_, Some(status)) => status?,
            (_, None) => to_str(&value)?.into(),
        };
        let quote = if class.starts_with('[') { "\"" } else { "" };
        self.write(&format!("#object[{quote}{class}{quote} 0x{:x} ", value.identity_hash()))?;
        self.print(contents)?;
        self.write("]")
    }

    fn print_exception(&mut self, outermost: &Exception) -> Result<()> {
        let chain: Vec<_> = outermost.chain().collect();
        self.write("#error {\n :cause ")?;
        self.print_message_and_data(chain.last().unwrap_or(&outermost), "\n :data ")?;
        self.write("\n :via\n [")?;
        for (index, link) in chain.iter().enumerate() {
            let separator = if index > 0 { "\n  " } else { "" };
            self.write(&format!("{separator}{{:type {}\n   :message ", link.fault.class().name()))?;
            self.print_message_and_data(link, "\n   :data ")?;
            self.write("}")?;
        }
        self.write("]\n :trace\n []}")
    }

    fn print_message_and_data(&mut self, exception: &Exception, label: &str) -> Result<()> {
        self.print(exception.fault.message().into())?;
        if !exception.data().is_nil() {
            self.write(label)?;
            self.print(exception.data())?;
        }
        Ok(())
    }
}

/// What an object answers to `Operation::Status`. `state` is "ready", "pending" or "failed".
pub(crate) fn status(state: &str, value: Value) -> Value {
    Map::with_keywords([("status", Value::keyword(state)), ("val", value)]).into()
}

/// What Java's `Object.toString` gives.
pub(super) fn default_text(value: &Value) -> Result<String> {
    Ok(format!("{}@{:x}", class_name(value), value.hash_code()?))
}

/// On the JVM each function has a class of its own, named after it.
pub(crate) fn class_name(value: &Value) -> String {
    let (namespace, name) = match value {
        Value::Native(native) => (native.namespace, native.name),
        Value::Closure(closure) => {
            (closure.lambda.name.namespace().unwrap_or_default(), closure.lambda.name.name())
        }
        _ => return value.class_name(),
    };
    format!("{}${}", munge(namespace), munge(name))
}

/// The name with each character that Java does not allow spelt out.
pub(crate) fn munge(name: &str) -> String {
    let mut munged = String::new();
    for character in name.chars() {
        match MUNGED.iter().find(|(special, _)| *special == character) {
            Some((_, word)) => munged.extend(["_", word, "_"]),
            None => munged.push(if character == '-' { '_' } else { character }),
        }
    }
    munged
}

#[rustfmt::skip]
const MUNGED: &[(char, &str)] = &[
    (':', "COLON"), ('+', "PLUS"), ('>', "GT"), ('<', "LT"), ('=', "EQ"), ('~', "TILDE"),
    ('!', "BANG"), ('@', "CIRCA"), ('#', "SHARP"), ('\'', "SINGLEQUOTE"), ('"', "DOUBLEQUOTE"),
    ('%', "PERCENT"), ('^', "CARET"), ('&', "AMPERSAND"), ('*', "STAR"), ('|', "BAR"),
    ('{', "LBRACE"), ('}', "RBRACE"), ('[', "LBRACK"), (']', "RBRACK"), ('/', "SLASH"),
    ('\\', "BSLASH"), ('?', "QMARK"),
];
