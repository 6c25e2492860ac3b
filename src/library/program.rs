//! Answers what values ask of the running program. The library owns the vars and the scheduler.

use std::time::Duration;

use super::{numbers, printing, state};
use crate::eval::Interpreter;
use crate::value::meter::Program;
use crate::value::number::MathContext;
use crate::value::{Result, print};

impl Program for Interpreter {
    fn print_settings(&self) -> Result<print::Settings> {
        printing::settings_of(self)
    }

    fn math_context(&self) -> Option<MathContext> {
        numbers::precision::bound_context(self)
    }

    fn give_way(&self, time: Duration) -> Result<()> {
        state::tasks::sleep(time)
    }
}
