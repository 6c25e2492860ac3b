//! A chessboard with its queens, and a line for each attack.

use std::collections::HashSet;

use plotters::style::RGBColor;

use super::canvas::{Canvas, FAINT_INK, INK, Mark, Point, Text};
use super::{Format, PlotError, Poll};
use crate::queens::conflicts;
use crate::queens::placement::Placement;
use crate::queens::square::{Square, file_name};

/// The widest board to draw. Its squares have five pixels a side.
pub(super) const MAX_DRAWN_SIZE: usize = 200;

// In pixels.
const MAX_BOARD_SIDE: usize = 1000;
const MAX_SQUARE_SIDE: usize = 56;
const MARGIN: f64 = 40.0;
const NAME_SIZE: f64 = 20.0;

const LIGHT: RGBColor = RGBColor(240, 222, 190);
const DARK: RGBColor = RGBColor(190, 150, 110);
const ATTACK: RGBColor = RGBColor(224, 49, 49);
const ATTACKED_QUEEN: RGBColor = RGBColor(130, 16, 16);

/// A crown, on a square of side 1 around the origin: its five tips, and the
/// notches between them.
const TIPS: [Point; 5] =
    [(-0.34, -0.17), (-0.18, -0.27), (0.0, -0.31), (0.18, -0.27), (0.34, -0.17)];
const NOTCHES: [Point; 4] = [(-0.18, 0.03), (-0.065, 0.0), (0.065, 0.0), (0.18, 0.03)];

pub(crate) fn render(
    placement: &Placement,
    format: Format,
    poll: Poll,
) -> Result<Vec<u8>, PlotError> {
    let size = placement.size();
    if !(1..=MAX_DRAWN_SIZE).contains(&size) {
        return Err(PlotError::BoardSize(size));
    }
    let grid = Grid { size, side: (MAX_BOARD_SIDE / size).min(MAX_SQUARE_SIDE) as f64 };
    let extent = 2.0 * MARGIN + grid.side * size as f64;
    let mut canvas = Canvas::new(extent, extent);
    grid.draw_squares(&mut canvas);
    grid.draw_names(&mut canvas);

    let attacks = conflicts::between_neighbours(placement);
    for attack in &attacks {
        let ends = attack.queens.map(|queen| grid.centre(queen));
        canvas.add(Mark::Line { ends, width: (grid.side / 14.0).max(1.0) }, ATTACK);
    }
    let attacked: HashSet<Square> = attacks.iter().flat_map(|attack| attack.queens).collect();
    for &queen in placement.queens() {
        let colour = if attacked.contains(&queen) { ATTACKED_QUEEN } else { INK };
        grid.draw_queen(queen, colour, &mut canvas);
    }
    canvas.render(format, poll)
}

struct Grid {
    size: usize,
    /// The side of a square, in pixels.
    side: f64,
}

impl Grid {
    fn centre(&self, Square { file, rank }: Square) -> Point {
        let offset = |squares: usize| MARGIN + (squares as f64 + 0.5) * self.side;
        (offset(file - 1), offset(self.size - rank))
    }

    /// A point given in sides from the centre of `square`.
    fn near(&self, square: Square, (across, down): Point) -> Point {
        let (x, y) = self.centre(square);
        (x + across * self.side, y + down * self.side)
    }

    fn draw_squares(&self, canvas: &mut Canvas) {
        let far = MARGIN + self.side * self.size as f64;
        canvas.add(
            Mark::Block { corners: [(MARGIN - 1.0, MARGIN - 1.0), (far + 1.0, far + 1.0)] },
            FAINT_INK,
        );
        canvas.add(Mark::Block { corners: [(MARGIN, MARGIN), (far, far)] }, LIGHT);
        for file in 1..=self.size {
            for rank in (1..=self.size).filter(|rank| (file + rank).is_multiple_of(2)) {
                let corners =
                    [(-0.5, -0.5), (0.5, 0.5)].map(|at| self.near(Square { file, rank }, at));
                canvas.add(Mark::Block { corners }, DARK);
            }
        }
    }

    /// Names every file and rank, or on a wide board as many as have room.
    fn draw_names(&self, canvas: &mut Canvas) {
        let below = MARGIN * 1.45 + self.side * self.size as f64;
        for line in (1..=self.size).step_by((28.0 / self.side).ceil() as usize) {
            let (x, y) = self.centre(Square { file: line, rank: line });
            let file = Text::new(&file_name(line), (x, below), NAME_SIZE);
            let rank = Text::new(&line.to_string(), (MARGIN / 2.0, y), NAME_SIZE);
            canvas.add(Mark::Text(file), FAINT_INK);
            canvas.add(Mark::Text(rank), FAINT_INK);
        }
    }

    fn draw_queen(&self, queen: Square, colour: RGBColor, canvas: &mut Canvas) {
        let at = |offset| self.near(queen, offset);
        let mut crown = vec![at((0.23, 0.22)), at((-0.23, 0.22))];
        for (index, tip) in TIPS.into_iter().enumerate() {
            canvas.add(Mark::Disc { centre: at(tip), radius: self.side * 0.055 }, colour);
            crown.push(at(tip));
            crown.extend(NOTCHES.get(index).copied().map(at));
        }
        canvas.add(Mark::Polygon(crown), colour);
        canvas.add(Mark::Block { corners: [at((-0.26, 0.26)), at((0.26, 0.34))] }, colour);
    }
}
