//! The reader: text to forms.

pub(crate) mod syntax;
pub(crate) mod token;
