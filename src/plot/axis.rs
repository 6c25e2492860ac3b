//! An axis: where a value lies along it, and which round values get a tick.

/// Values closer together than this share of their size look the same.
const RESOLUTION: f64 = 1e-9;
/// On a log axis, zero lies this share of the whole below the lowest tick.
const ZERO_GAP: f64 = 0.12;
/// The share of the whole that is left free at an end, for marks and labels.
const MARGIN: f64 = 0.06;

pub(super) struct Axis {
    /// The ends, as powers of ten on a log axis.
    low: f64,
    high: f64,
    is_log: bool,
    pub(super) ticks: Vec<f64>,
}

impl Axis {
    /// An axis over finite `values`, with at most about `most_ticks` ticks.
    pub(super) fn linear(values: &[f64], most_ticks: f64) -> Axis {
        let (mut low, mut high) = extent(values.iter().copied());
        let magnitude = low.abs().max(high.abs());
        if high - low <= (magnitude * RESOLUTION).max(1e-290) {
            let spread = (magnitude / 10.0).max(1.0);
            (low, high) = (low - spread, high + spread);
        }
        let mut step = round_step((high - low) / most_ticks);
        if values.iter().all(|value| value.fract() == 0.0) {
            step = step.max(1.0);
        }
        let margin = (high - low) * MARGIN;
        let (low, high) = (low - margin, high + margin);
        let multiples = (low / step).ceil() as i64..=(high / step).floor() as i64;
        let ticks = multiples.map(|multiple| multiple as f64 * step).collect();
        Axis { low, high, is_log: false, ticks }
    }

    /// A log axis over `values`, none negative. Zero has no logarithm, so it
    /// gets a tick of its own, apart from the others.
    pub(super) fn log(values: &[f64], most_ticks: f64) -> Axis {
        let (low, high) = extent(values.iter().filter(|&&value| value > 0.0).map(|v| v.log10()));
        let (low, high) = (low.floor(), high.ceil().max(low.floor() + 1.0));
        let step = round_step((high - low) / most_ticks).max(1.0) as usize;
        let powers = (low as i32..=high as i32).rev().step_by(step);
        let mut ticks: Vec<f64> = powers.map(|power| 10_f64.powf(power.into())).collect();
        let mut gap = 0.0;
        if values.contains(&0.0) {
            ticks.push(0.0);
            gap = ZERO_GAP;
        }
        let span = high - low;
        Axis { low: low - span * (gap + MARGIN), high: high + span * MARGIN, is_log: true, ticks }
    }

    /// How far along `value` lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        match self.is_log {
            true if value == 0.0 => MARGIN / (1.0 + ZERO_GAP + 2.0 * MARGIN),
            true => (value.log10() - self.low) / (self.high - self.low),
            false => (value - self.low) / (self.high - self.low),
        }
    }
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ranges = values.map(|value| (value, value));
    ranges.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0.0, 0.0))
}

/// The least of 1, 2 or 5 times a power of ten that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    let round = [1.0, 2.0, 5.0].into_iter().find(|round| round * power >= least);
    round.unwrap_or(10.0) * power
}

/// A value for a label: a whole number in full, any other to three digits.
pub(super) fn number(value: f64) -> String {
    let whole_digits = value.abs().log10().clamp(0.0, 15.0) as usize + 1;
    to_digits(value, if whole_digits > 15 { 3 } else { whole_digits.max(3) })
}

/// A round value for a tick, without the noise in its last bits.
pub(super) fn tick_number(value: f64) -> String {
    to_digits(value, 12)
}

fn to_digits(value: f64, digits: usize) -> String {
    let rounded: f64 = format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    if rounded == 0.0 {
        "0".into()
    } else if (1e-3..1e15).contains(&rounded.abs()) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}
