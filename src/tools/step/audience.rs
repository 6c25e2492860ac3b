//! Who sees the steps: a stream that takes them all, or a person who moves through them by key.

use std::io;

use console::{Key, Term, measure_text_width};

use super::record::{MAX_BARS, Step};
use crate::eval::{Interpreter, Stream};
use crate::library::io_failure;
use crate::report::counted;
use crate::tools::watching::{end_line, show};
use crate::value::error::Stop;
use crate::value::{Fault, Result, Value, meter, print};

const PIPED_WIDTH: usize = 80;
const MIN_WIDTH: usize = 39;
const MAX_WIDTH: usize = 120;
const KEYS: &str = "Right or Space: next   Left: back   s: skip   q: finish";

pub(super) trait Audience {
    fn width(&self) -> usize;

    fn see(&mut self, lisp: &Interpreter, step: Step) -> Result<Interest>;

    /// The steps have ended, in this value or in an error.
    fn finish(&mut self, _lisp: &Interpreter, _value: Option<&Value>) -> Result<()> {
        Ok(())
    }
}

#[derive(PartialEq)]
pub(super) enum Interest {
    More,
    /// In what comes after the marked form.
    Skip,
    Enough,
}

/// Carets mark the first line of the part that is about to change.
fn as_text(step: &Step, width: usize) -> String {
    let (bars, mut text) = ("| ".repeat(step.depth.min(MAX_BARS)), step.expression.clone());
    if let Some((mark, note)) = &step.mark {
        let start = text[..mark.start].rfind('\n').map_or(0, |newline| newline + 1);
        let end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let margin = measure_text_width(&text[start..mark.start]);
        let marked = measure_text_width(&text[mark.start..mark.end.min(end)]);
        let (width, length) = (width - bars.len(), measure_text_width(note));
        let lead = match margin + marked + length < width {
            true => String::new(),
            false => format!("\n{:1$};", "", margin.min(width.saturating_sub(length + 2))),
        };
        text.insert_str(end, &format!("\n{:margin$}{}{lead} {note}", "", "^".repeat(marked)));
    }
    let heading: String = step.heading.iter().map(|line| format!("; {line}\n")).collect();
    (heading + &text).lines().map(|line| format!("{bars}{line}")).collect::<Vec<_>>().join("\n")
}

pub(super) struct Transcript {
    shown: usize,
    limit: usize,
}

impl Transcript {
    pub(super) fn up_to(limit: usize) -> Transcript {
        Transcript { shown: 0, limit }
    }
}

impl Audience for Transcript {
    fn width(&self) -> usize {
        PIPED_WIDTH
    }

    fn see(&mut self, lisp: &Interpreter, step: Step) -> Result<Interest> {
        if self.shown == self.limit {
            let limit = counted(self.limit, "step");
            show(lisp, &format!("... after {limit}, the rest is taken as one"))?;
            return Ok(Interest::Enough);
        }
        self.shown += 1;
        show(lisp, &as_text(&step, self.width())).map(|()| Interest::More)
    }
}

/// Shows one step at a time, under the one before it. Going back undoes no effect.
#[derive(Default)]
pub(super) struct Keyboard {
    pictures: Vec<String>,
}

impl Audience for Keyboard {
    fn width(&self) -> usize {
        usize::from(Term::stdout().size().1).saturating_sub(1).clamp(MIN_WIDTH, MAX_WIDTH)
    }

    fn see(&mut self, lisp: &Interpreter, step: Step) -> Result<Interest> {
        self.pictures.push(as_text(&step, self.width()));
        self.browse(lisp, "")
    }

    fn finish(&mut self, lisp: &Interpreter, value: Option<&Value>) -> Result<()> {
        match (value, self.pictures.last()) {
            (_, None) => Ok(()),
            (None, Some(failed)) => show(lisp, failed),
            (Some(value), _) => {
                self.pictures.push(print::brief(value));
                self.browse(lisp, ", the value").map(drop)
            }
        }
    }
}

impl Keyboard {
    /// Returns once the person moves past the newest step. It leaves the screen as it found it, so
    /// what the program prints stays together.
    fn browse(&self, lisp: &Interpreter, newest_title: &str) -> Result<Interest> {
        end_line(lisp)?;
        lisp.host.flush(Stream::Out).map_err(io_failure)?;
        let mut position = self.pictures.len();
        loop {
            let is_newest = position == self.pictures.len();
            let title = format!("Step {position}{}", if is_newest { newest_title } else { "" });
            let key = self.ask(position, &title).map_err(io_failure)?;
            meter::check()?;
            match key {
                Key::ArrowRight | Key::ArrowDown | Key::Enter | Key::Char(' ' | 'n') => {
                    if is_newest {
                        return Ok(Interest::More);
                    }
                    position += 1;
                }
                Key::ArrowLeft | Key::ArrowUp | Key::Backspace | Key::Char('b' | 'p') => {
                    position = (position - 1).max(1);
                }
                Key::Home => position = 1,
                Key::Char('s') if is_newest => return Ok(Interest::Skip),
                Key::Char('s') => position = self.pictures.len(),
                Key::Escape | Key::End | Key::Char('q' | '\u{4}') => return Ok(Interest::Enough),
                Key::CtrlC => return Err(Fault::Stop(Stop::Interrupt).throw()),
                _ => {}
            }
        }
    }

    /// Shows the step at `position`, counted from 1, until a key is pressed.
    fn ask(&self, position: usize, title: &str) -> io::Result<Key> {
        let terminal = Term::stdout();
        let (height, width) = terminal.size();
        let rows_of =
            |line: &&str| measure_text_width(line).div_ceil(usize::from(width).max(1)).max(1);
        let rows = |lines: &[&str]| lines.iter().map(rows_of).sum::<usize>();
        let room = usize::from(height).saturating_sub(4).max(2);

        let pictures = &self.pictures[position.saturating_sub(2)..position];
        let mut lines: Vec<&str> = pictures.iter().flat_map(|picture| picture.lines()).collect();
        // What has scrolled off the screen cannot be erased, so only the lines at the mark are kept.
        let mut mark = lines
            .iter()
            .rposition(|line| line.trim_start_matches([' ', '|']).starts_with('^'))
            .unwrap_or(0);
        while rows(&lines) > room {
            if mark > room / 2 || mark + 1 >= lines.len() {
                lines.remove(0);
                mark = mark.saturating_sub(1);
            } else {
                lines.pop();
            }
        }
        let footer = format!("-- {title}.   {KEYS}");
        lines.push(&footer);
        terminal.write_line(&lines.join("\n"))?;
        let key = terminal.read_key_raw();
        terminal.clear_last_lines(rows(&lines))?;
        key
    }
}
