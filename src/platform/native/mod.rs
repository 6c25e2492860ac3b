//! Linux, macOS and Windows.

pub(crate) mod clock;
pub(crate) mod files;
pub(crate) mod stack;
mod timer;

pub(crate) use timer::Timer;

/// Whether the running program must call [`attend`]. Here other threads ring its alarm instead.
#[inline(always)]
pub(crate) fn needs_attention() -> bool {
    false
}

pub(crate) fn attend() {}

/// Only a browser falls short of what the command can do.
pub(crate) fn take_shortfall() -> Option<&'static str> {
    None
}
