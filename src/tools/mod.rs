//! The tools behind the commands. They know nothing of arguments or exit codes.

pub(crate) mod audit;
pub(crate) mod autograder;
pub(crate) mod check;
pub(crate) mod errors;
pub(crate) mod files;
pub(crate) mod fmt;
pub(crate) mod forms;
pub(crate) mod grade;
pub(crate) mod gradebook;
pub(crate) mod graph;
pub(crate) mod handout;
pub(crate) mod intake;
pub(crate) mod interactive;
pub(crate) mod libraries;
pub(crate) mod nrepl;
pub(crate) mod preview;
pub(crate) mod project;
pub(crate) mod spec;
pub(crate) mod step;
pub(crate) mod survey;
pub(crate) mod testing;
pub(crate) mod trace;
pub(crate) mod watching;
pub(crate) mod why;
