//! Tests through the front door. They form one binary, since each would otherwise be linked apart.
#![cfg(feature = "cli")]

mod architecture;
mod assignments;
mod check;
mod costs;
mod count;
mod errors;
mod exports;
mod fmt;
mod grading;
mod grading_engine;
mod graph;
mod help;
mod hints;
mod lessons;
mod libraries;
mod library;
mod limits;
mod lisp;
mod loading;
mod nrepl;
mod plots;
mod projects;
mod queens;
mod repl;
mod replay;
mod saved_files;
mod scripts;
mod site;
mod step;
mod support;
#[cfg(unix)]
mod terminal;
mod test_command;
mod trace;
mod tutorial;
mod why;
