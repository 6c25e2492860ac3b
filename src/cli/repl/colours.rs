//! Colours code by its tokens, and marks the partner of the bracket at the cursor.

use crate::reader::syntax::Kind;
use crate::reader::token::{Token, Tokens};
use crate::source::SyntaxErrorKind;

// These are from the terminal's own palette, so they suit a light background and a dark one.
pub(super) const FAINT: &str = "2";
const OPERATOR: &str = "1";
const TEXT: &str = "32";
const KEYWORD: &str = "35";
const CONSTANT: &str = "36";
const PARTNER: &str = "1;7";
const MISMATCH: &str = "1;31";

pub(super) fn styled(text: &str, style: &str) -> String {
    format!("\x1b[{style}m{text}\x1b[0m")
}

pub(super) fn paint(code: &str, cursor: Option<usize>) -> String {
    let tokens: Vec<_> = Tokens::new(code, 0).collect();
    let (mut styles, mut open, mut partner) = (Vec::new(), Vec::new(), None);
    for (index, (token, range)) in tokens.iter().enumerate() {
        let starts_list =
            || index > 0 && matches!(tokens[index - 1].0, Token::Open(Kind::List | Kind::Lambda));
        styles.push(match token {
            Token::Leaf(Kind::Comment) => Some(FAINT),
            Token::Leaf(Kind::Keyword) => Some(KEYWORD),
            Token::Leaf(Kind::Number) => Some(CONSTANT),
            Token::Leaf(Kind::Symbol) => match &code[range.clone()] {
                "nil" | "true" | "false" => Some(CONSTANT),
                _ => starts_list().then_some(OPERATOR),
            },
            Token::Leaf(_)
            | Token::Broken(SyntaxErrorKind::UnclosedString | SyntaxErrorKind::UnclosedRegex) => {
                Some(TEXT)
            }
            Token::Open(kind) => {
                open.extend(kind.closer().map(|closer| (index, closer)));
                None
            }
            Token::Close(bracket) => match open.pop_if(|(_, closer)| closer == bracket) {
                Some((opener, _)) => {
                    if cursor == Some(range.end) || cursor == Some(range.start) && partner.is_none()
                    {
                        partner = Some(opener);
                    } else if cursor == Some(tokens[opener].1.start) {
                        partner = Some(index);
                    }
                    None
                }
                None => Some(MISMATCH),
            },
            Token::Broken(_) => None,
        });
    }
    let (mut painted, mut done) = (String::new(), 0);
    for (index, ((_, range), style)) in tokens.iter().zip(styles).enumerate() {
        if let Some(style) = if partner == Some(index) { Some(PARTNER) } else { style } {
            painted.extend([&code[done..range.start], &styled(&code[range.clone()], style)]);
            done = range.end;
        }
    }
    painted + &code[done..]
}
