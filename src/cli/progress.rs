//! The progress bar of a long count, on standard error if that is a terminal.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

/// A count that is over sooner shows no bar.
const QUIET: Duration = Duration::from_secs(1);

const STEPS: u64 = 1000;

#[derive(Default)]
pub(super) struct Progress {
    /// When the count was first seen, and the share that was done by then.
    start: Option<(Instant, f64)>,
    bar: Option<ProgressBar>,
}

impl Progress {
    /// Shows that the share `done`, from 0 to 1, is finished.
    pub(super) fn show(&mut self, done: f64) {
        let (start, done_before) = *self.start.get_or_insert_with(|| (Instant::now(), done));
        let elapsed = start.elapsed();
        if elapsed < QUIET {
            return;
        }
        // Tasks come in a scrambled order, so the mean rate so far is the best guess.
        let seconds_left = elapsed.as_secs_f64() * (1.0 - done) / (done - done_before);
        let left = match Duration::try_from_secs_f64(seconds_left) {
            _ if done >= 1.0 => "finishing".into(),
            Ok(left) => format!("about {} left", HumanDuration(left)),
            Err(_) => "estimating the time left".into(),
        };
        let bar = self.bar.get_or_insert_with(new_bar);
        bar.update(|state| state.set_pos((done * STEPS as f64) as u64));
        bar.set_message(format!("{:.1}%, {left}", 100.0 * done));
    }

    /// Takes the bar off the screen. The next count starts afresh.
    pub(super) fn clear(&mut self) {
        if let Some(bar) = std::mem::take(self).bar {
            bar.finish_and_clear();
        }
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("counting [{bar:30}] {wide_msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(STEPS).with_style(style.progress_chars("=> "))
}
