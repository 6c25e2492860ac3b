//! The natives that the core macros call.

use crate::value::{Exception, JavaClass, Value};

natives! { "falken.internal";
    /// Stops the expansion of a macro with a sentence and a hint at the fix. `message` is what
    /// `catch` sees, where the JVM's differs from the sentence.
    "misuse" fn(sentence: &str, hint: &str) -> Value {
        Err(refusal(sentence).with_hint(hint).throw())?
    } fn(message: &str, sentence: &str, hint: &str) -> Value {
        Err(refusal(message).explained(sentence).with_hint(hint).throw())?
    }
}

fn refusal(message: &str) -> Exception {
    Exception::new(JavaClass::IllegalArgumentException, message)
}
