//! Values as text.

use super::{Operation, Result, Value, number};

/// What `pr-str` gives.
pub(crate) fn pr_str(value: &Value) -> Result<String> {
    let join = |open: &str, close: &str| -> Result<String> {
        let items: Result<Vec<String>> = value.to_vec()?.iter().map(pr_str).collect();
        Ok(format!("{open}{}{close}", items?.join(" ")))
    };
    Ok(match value {
        Value::Nil => "nil".into(),
        Value::False | Value::True => value.is_truthy().to_string(),
        Value::Str(text) => format!("{:?}", text.as_str()),
        Value::Char(character) => format!("\\{}", character.to_char()),
        Value::Symbol(symbol) => symbol.to_string(),
        Value::Keyword(keyword) => keyword.to_string(),
        Value::Vector(_) => join("[", "]")?,
        Value::Map(_) => join("{", "}")?,
        Value::Set(_) => join("#{", "}")?,
        _ if value.is_seq() => join("(", ")")?,
        _ if value.is_number() => {
            let mut text = String::new();
            number::write(value, &mut text, true);
            text
        }
        _ => match value.perform(Operation::Print, &mut []) {
            Some(text) => to_str(&text?)?,
            None => format!("#object[{}]", value.class_name()),
        },
    })
}

/// What `str` gives.
pub(crate) fn to_str(value: &Value) -> Result<String> {
    value.as_str().map_or_else(|| pr_str(value), |text| Ok(text.to_owned()))
}

/// The value for an error message: short, and made without running any Lisp.
pub(crate) fn brief(value: &Value) -> String {
    pr_str(value).unwrap_or_default()
}
