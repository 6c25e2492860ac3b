//! What `falken trace` and `falken step` share: a file to load, and an expression to watch.

use std::path::PathBuf;
use std::rc::Rc;

use super::settings::Settings;
use crate::eval::Interpreter;
use crate::source::{SourceFile, Span};
use crate::value::{Exception, JavaClass, Result, Value};

#[derive(clap::Args)]
pub(super) struct Watched {
    /// The files to load first, unwatched
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The expression to evaluate, in the last file's namespace
    #[arg(short, long = "eval", value_name = "EXPR", allow_negative_numbers = true)]
    expression: String,
    #[command(flatten)]
    pub(super) settings: Settings,
}

impl Watched {
    /// Unlike `load-file`, it stays in the last file's namespace.
    pub(super) fn load(
        &self,
        lisp: &Interpreter,
        evaluate: impl Fn(&Value, &Span) -> Result<Value>,
    ) -> Result<()> {
        let (start, file_var) = (lisp.ns_var.get()?, lisp.var("clojure.core", "*file*")?);
        for path in &self.files {
            lisp.ns_var.set(start.clone())?;
            let file = lisp.read_source(path)?;
            let bindings = vec![(Rc::clone(&file_var), file.name().into())];
            lisp.with_bindings(bindings, || {
                let mut reader = Interpreter::code_reader(&file, true);
                while let Some(form) = reader.read(lisp)? {
                    evaluate(&form, &reader.span())?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    pub(super) fn for_each_form(
        &self,
        lisp: &Interpreter,
        watch: impl Fn(&Value) -> Result<()>,
    ) -> Result<()> {
        let mut reader = Interpreter::code_reader(&SourceFile::new("-e", &self.expression), true);
        let mut is_empty = true;
        while let Some(form) = reader.read(lisp)? {
            is_empty = false;
            watch(&form).map_err(|thrown| thrown.at(&Some(reader.span())))?;
        }
        if is_empty {
            let sentence = "there is no expression after -e";
            let exception = Exception::new(JavaClass::IllegalArgumentException, sentence);
            return Err(exception
                .explained(sentence)
                .with_hint("write -e \"(sol-count 4)\".")
                .throw());
        }
        Ok(())
    }
}
