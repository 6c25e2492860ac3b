//! The reader: text becomes tokens, tokens a syntax tree, and the tree forms.
//!
//! [`token`] and [`syntax`] keep all that was written and need no interpreter, so the formatter,
//! the REPL's editor and the error reporter use them too. [`lower`] gives the tree its meaning.
//!
//! Forms are read one at a time, since running one may change how the next is read: `::key` and
//! syntax-quote depend on the current namespace.

mod conditional;
mod literal;
mod lower;
pub(crate) mod syntax;
mod syntax_quote;
pub(crate) mod token;

use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use crate::source::{SourceFile, Span};
use crate::value::error::{Misread, ReadError};
use crate::value::{Fault, Result, Symbol, Thrown, Value, meter};
use lower::Lowering;

/// What the reader needs to ask of the running program.
pub(crate) trait Resolver {
    /// The name of the current namespace.
    fn namespace(&self) -> String;

    /// The name of the namespace that has this alias here.
    fn alias(&self, alias: &str) -> Option<String>;

    /// What syntax-quote makes of a name: a special form as it is, a class's full name, or else
    /// the name with its namespace.
    fn qualify(&self, symbol: &Symbol) -> Symbol;

    /// A number that has not been given before, to make a name unique.
    fn next_id(&self) -> u64;

    /// The value of `#tag form`. Outside EDN, a tag with a dot in its name is a record's class.
    fn tagged(&self, tag: &Symbol, form: Value) -> Result<Value>;

    /// Calls the function that gives the value of a regular expression, of `#=` or of a form kept whole.
    fn construct(&self, function: &str, arguments: &mut [Value]) -> Result<Value>;
}

#[derive(Clone, Default)]
pub(crate) struct Options {
    /// The text is a learner's code: symbols and collections record where they stand.
    pub(crate) spans: bool,
    /// Read only data, as `clojure.edn` does.
    pub(crate) edn: bool,
    pub(crate) conditionals: Conditionals,
    /// The keywords that `#?` accepts, besides `:falken`, `:clj` and `:default`.
    pub(crate) features: Vec<Value>,
}

/// What to do with `#?(…)`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Conditionals {
    #[default]
    Forbid,
    Allow,
    /// Keep it as a value, with all its branches.
    Preserve,
}

pub(crate) struct Reader {
    file: Rc<SourceFile>,
    options: Options,
    /// The bytes of the last thing read.
    last: Range<usize>,
}

impl Reader {
    pub(crate) fn new(file: &Rc<SourceFile>, options: Options) -> Self {
        Self { file: Rc::clone(file), options, last: 0..0 }
    }

    /// The same reader, about to read the form at `offset`.
    pub(crate) fn skip_to(self, offset: usize) -> Self {
        Self { last: offset..offset, ..self }
    }

    /// The next form, or `None` at the end of the text.
    pub(crate) fn read(&mut self, resolver: &dyn Resolver) -> Result<Option<Value>> {
        while let Some(node) = self.parse()? {
            let form = Lowering::new(&self.file, &self.options, resolver).top_level(&node)?;
            if form.is_some() {
                return Ok(form);
            }
        }
        Ok(None)
    }

    /// The next top-level node. A limit that is reached inside one gives up the rest of the text.
    fn parse(&mut self) -> Result<Option<syntax::Node>> {
        let text = self.file.text();
        let mut parser = syntax::Parser::new(text, self.last.end).edn(self.options.edn);
        self.last.end = text.len();
        let parsed = loop {
            match parser.step() {
                ControlFlow::Continue(()) => meter::check()?,
                ControlFlow::Break(parsed) => break parsed.transpose(),
            }
        };
        let start = match &parsed {
            Ok(node) => node.as_ref().map_or(parser.offset(), |node| node.range.start),
            Err(error) => error.form_start,
        };
        self.last = start..parser.offset();
        parsed.map_err(|error| {
            misread(Span::new(&self.file, error.range.clone()), Misread::Syntax(error))
        })
    }

    /// Where the last form stands.
    pub(crate) fn span(&self) -> Span {
        Span::new(&self.file, self.last.clone())
    }
}

#[cold]
fn misread(span: Span, problem: Misread) -> Thrown {
    Fault::Read(ReadError { problem, span }).throw()
}
