//! Words a program that ran out of memory or time.

use crate::report::{Diagnostic, Scene};
use crate::value::error::Stop;

pub(crate) fn out_of_memory(scene: &Scene<'_>) -> Diagnostic {
    let mut hint = "(range), repeat, cycle and iterate never end, so take only a part, as in \
                    (take 10 …)."
        .to_owned();
    if scene.interpreter.host.takes_options() {
        hint += " If the program does need more memory, raise --max-memory.";
    }
    scene.diagnostic("the program ran out of memory (OutOfMemoryError)").hint(hint)
}

pub(crate) fn stopped(scene: &Scene<'_>, stop: Stop, sentence: String) -> Diagnostic {
    let is_limit =
        matches!(stop, Stop::TimeLimit | Stop::TestTimeLimit | Stop::StepLimit | Stop::OutputLimit);
    let hint = "look for a loop whose test never ends it, or an endless sequence that is used \
                without take.";
    scene.diagnostic(sentence).maybe_hint(is_limit.then(|| hint.into()))
}
