//! The namespaces `queens` and `plot`: `crate::queens` and `crate::plot`, as Lisp sees them.

mod argument;
mod assignment;
mod boards;
#[cfg(feature = "plot")]
mod plot;
mod search;
pub(super) mod stand_in;

use crate::eval::Part;
use crate::queens::square::Square;
use crate::value::Value;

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
