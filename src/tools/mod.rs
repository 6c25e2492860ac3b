//! The tools behind the commands. They know nothing of arguments or exit codes.

pub(crate) mod interactive;
pub(crate) mod nrepl;
pub(crate) mod testing;
