//! The namespaces `queens` and `plot`: `crate::queens` and `crate::plot`, as Lisp sees them.

mod argument;
mod assignment;
mod boards;
#[cfg(feature = "plot")]
mod plot;
mod search;
pub(super) mod stand_in;

use std::ops::ControlFlow;

use num_bigint::BigInt;

use crate::eval::Part;
use crate::queens::square::Square;
use crate::value::{Result, Value, meter, number};

pub(super) const PARTS: &[Part] = &[
    assignment::NATIVES,
    search::NATIVES,
    boards::NATIVES,
    #[cfg(feature = "plot")]
    plot::NATIVES,
];

fn board_value(board: impl IntoIterator<Item = usize>) -> Value {
    Value::vector(board.into_iter().map(Value::from))
}

fn square_value(Square { file, rank }: Square) -> Value {
    Value::vector([file.into(), rank.into()])
}

/// The quotient as `/` gives it for longs: a long if it can be, or else a ratio.
fn exact(numerator: impl Into<BigInt>, denominator: impl Into<BigInt>) -> Result<Value> {
    let quotient = number::divide(&numerator.into().into(), &denominator.into().into())?;
    Ok(quotient.as_long().map_or(quotient, Value::Long))
}

/// Runs `work` with a function to poll, which breaks at Ctrl-C or at a limit of the program.
fn metered<T>(work: impl FnOnce(&mut dyn FnMut() -> ControlFlow<()>) -> T) -> Result<T> {
    let mut stopped = None;
    let outcome = work(&mut || {
        stopped = meter::check().err();
        if stopped.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    stopped.map_or(Ok(outcome), Err)
}
