//! The tools behind the commands. They know nothing of arguments or exit codes.

pub(crate) mod testing;
