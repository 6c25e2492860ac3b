//! Words each [`Mistake`]. The tables are laid out by hand: the sentence, and under it the hint.

/// A sentence, or `_` where the JVM's message is plain enough, and then a hint, if there is one.
macro_rules! say {
    (_, $hint:literal) => {
        Words { sentence: None, hint: Some(format!($hint)) }
    };
    ($sentence:literal $(, $hint:literal)?) => {
        Words { sentence: Some(format!($sentence)), hint: None$(.or(Some(format!($hint))))? }
    };
}

mod data;
mod forms;
mod java;
pub(crate) mod lacks;
mod state;
mod text;
mod types;

use super::layout::phrase::cut_to;
use super::{Diagnostic, Scene};
use crate::value::error::Mistake;

/// A program chooses its own messages, and may put a huge value in one.
pub(super) const MAX_MESSAGE: usize = 600;

struct Words {
    sentence: Option<String>,
    hint: Option<String>,
}

impl Words {
    /// The same with this hint, if there is one.
    fn hint(self, hint: Option<impl Into<String>>) -> Words {
        Words { hint: hint.map(Into::into).or(self.hint), ..self }
    }
}

/// Puts the mistake's words in place of those that the fault alone gave.
pub(super) fn reword(scene: &Scene<'_>, mistake: &Mistake, diagnostic: &mut Diagnostic) {
    let Words { sentence, hint } = match mistake {
        Mistake::Form(mistake) => forms::word(scene, mistake),
        Mistake::Type(mistake) => types::word(mistake),
        Mistake::Data(mistake) => data::word(scene, mistake),
        Mistake::Text(mistake) => text::word(scene, mistake),
        Mistake::State(mistake) => state::word(mistake),
        Mistake::Load(mistake) => state::word_load(mistake),
        Mistake::Java(mistake) => java::word(mistake),
        Mistake::Lack(lack) => lacks::word(scene.interpreter, lack).0,
        Mistake::Worded { sentence, hint } => say!("{sentence}", "{hint}"),
    };
    if let Some(sentence) = sentence {
        diagnostic.sentence = cut_to(&sentence, MAX_MESSAGE);
    }
    if let Some(hint) = hint {
        diagnostic.hints = vec![hint];
    }
}
