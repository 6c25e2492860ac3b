//! Finds a place for the value at each point, clear of the line and of others.

use super::canvas::{Point, Text};

const SIZE: f64 = 20.0;
const HALF_HEIGHT: f64 = 8.0;
const GAP: f64 = 7.0;

/// Where a label may go, best first: above, to the sides, then below.
const DIRECTIONS: [Point; 8] = [
    (0.0, -1.0),
    (-1.0, -1.0),
    (1.0, -1.0),
    (0.0, 1.0),
    (1.0, 1.0),
    (-1.0, 1.0),
    (-1.0, 0.0),
    (1.0, 0.0),
];

/// Labels the `points`, inside `bounds`. A label with no room is left out.
pub(super) fn place(
    points: &[Point],
    values: &[String],
    lines: &[[Point; 2]],
    bounds: [Point; 2],
) -> Vec<Text> {
    let mut taken: Vec<Area> = Vec::new();
    let mut labels = Vec::new();
    for (&(x, y), value) in points.iter().zip(values) {
        let label = Text::new(value, (x, y), SIZE);
        let half_width = label.width() / 2.0 + 2.0;
        let candidates = DIRECTIONS.map(|(across, down)| {
            let sideways = if down == 0.0 { half_width + GAP } else { half_width };
            Area { centre: (x + across * sideways, y + down * (HALF_HEIGHT + GAP)), half_width }
        });
        let has_room = |area: &&Area| {
            area.is_within(bounds) && !taken.iter().any(|other| area.overlaps(other))
        };
        let roomy = candidates.iter().filter(has_room);
        if let Some(&area) = roomy.min_by_key(|area| area.is_crossed_by(lines)) {
            taken.push(area);
            labels.push(Text { centre: area.centre, ..label });
        }
    }
    labels
}

#[derive(Clone, Copy)]
struct Area {
    centre: Point,
    half_width: f64,
}

impl Area {
    fn is_within(&self, [(left, top), (right, bottom)]: [Point; 2]) -> bool {
        let (x, y) = self.centre;
        (left + self.half_width..right - self.half_width).contains(&x)
            && (top + HALF_HEIGHT..bottom - HALF_HEIGHT).contains(&y)
    }

    fn overlaps(&self, other: &Area) -> bool {
        (self.centre.0 - other.centre.0).abs() < self.half_width + other.half_width
            && (self.centre.1 - other.centre.1).abs() < 2.0 * HALF_HEIGHT
    }

    fn is_crossed_by(&self, lines: &[[Point; 2]]) -> bool {
        const SAMPLES: u32 = 100;
        lines.iter().any(|[(x0, y0), (x1, y1)]| {
            (0..=SAMPLES).map(|step| f64::from(step) / f64::from(SAMPLES)).any(|along| {
                (x0 + (x1 - x0) * along - self.centre.0).abs() < self.half_width + 2.0
                    && (y0 + (y1 - y0) * along - self.centre.1).abs() < HALF_HEIGHT + 2.0
            })
        })
    }
}
