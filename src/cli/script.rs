//! Runs files and expressions.

use std::path::Path;
use std::process::ExitCode;

use super::session::Session;
use crate::eval::Interpreter;
use crate::source::SourceFile;

pub(super) fn run(args: &[String]) -> ExitCode {
    Session::run(|Session { lisp }| {
        let mut args = args.iter();
        while let Some(argument) = args.next() {
            match (argument.as_str(), args.as_slice().first()) {
                ("-cp", Some(folders)) => {
                    drop(lisp.classpath.replace(std::env::split_paths(folders).collect()))
                }
                ("-i", Some(file)) => drop(lisp.load(&lisp.read_source(Path::new(file))?)?),
                ("-e", Some(text)) => {
                    let mut reader = Interpreter::code_reader(&SourceFile::new("-e", text), true);
                    while let Some(form) = reader.read(&**lisp)? {
                        let value = lisp.eval_at(&form, Some(&reader.span()))?;
                        if !value.is_nil() {
                            lisp.call("clojure.core", "prn", &mut [value])?;
                        }
                    }
                }
                (file, _) => {
                    return lisp
                        .load(&lisp.read_source(Path::new(file))?)
                        .map(|_| ExitCode::SUCCESS);
                }
            }
            args.next();
        }
        Ok(ExitCode::SUCCESS)
    })
}
