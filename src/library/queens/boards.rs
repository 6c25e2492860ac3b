//! Looking at a board: attacks, safety, notations and text.

use super::argument::{Argument, argument};
use super::{board_value, exact, square_value};
use crate::library::printing::Output;
use crate::queens::conflicts::{self, Conflict};
use crate::queens::placement::Placement;
use crate::queens::safety::{MIN_QUEENS, Reading, Safety};
use crate::queens::text::{self, MAX_SHOWN_SIZE, Style};
use crate::queens::{MAX_SIZE, board};
use crate::value::error::BadData;
use crate::value::print::Sink;
use crate::value::{Map, Result, Value, meter};

/// Pairs grow with the square of the queens, so a modest board can have too many.
const MAX_CONFLICTS: u64 = 1_000_000;

natives! { "queens";
    /// True when queens on two different squares share a file, a rank or a
    /// diagonal. A square is a `[file rank]` pair or a name.
    ///
    /// (queens/attacks? [1 1] [3 3]) => true
    /// (queens/attacks? "a1" "b3") => false
    "attacks?" fn(square: &Value, other: &Value) -> bool {
        let square = argument("attacks?", "square", square).square()?;
        square.attacks(argument("attacks?", "other", other).square()?)
    }

    /// Each pair of `queens` that share a line, and which: `:file`, `:rank`,
    /// `:rising-diagonal` or `:falling-diagonal`. `queens` is a board, or squares.
    ///
    /// (queens/conflicts [1 3 1]) => ({:queens [[1 1] [3 1]], :line :rank})
    /// (queens/conflicts ["a2" "b4"]) => ()
    "conflicts" fn(queens: &Value) -> Value {
        let queens = argument("conflicts", "queens", queens);
        let placement = queens.placement(None)?;
        let pairs = conflicts::count(&placement);
        if pairs > MAX_CONFLICTS {
            let refusal = queens.refuse(format!("{pairs} pairs attack, and at most {MAX_CONFLICTS} are listed"));
            return Err(refusal.because(BadData::TooManyConflicts).throw());
        }
        Value::list(conflicts::list(&placement).map(conflict_value).collect::<Result<Vec<_>>>()?)
    }

    /// A report on n `queens` on an n by n board, for n above 3. Its `:score` is
    /// (possible - threats) / possible * 100, exactly. A threat is a pair of queens
    /// on one line or, with `{:threats :squares}`, a square that a queen covers.
    ///
    /// (:score (queens/safety [[1 1] [2 3] [3 1] [4 2]])) => 200/3
    /// (:rating (queens/safety [2 4 1 3])) => "Excellent"
    /// (:score (queens/safety [2 4 1 3] {:threats :squares})) => 0
    "safety" fn(queens: &Value) -> Value {
        safety(queens, &Value::Nil)?
    } fn(queens: &Value, opts: &Value) -> Value {
        safety(queens, opts)?
    }

    /// The names of the squares of `board`'s queens. After z, files go on aa, ab.
    ///
    /// (queens/board->algebraic [2 5]) => ["a2" "b5"]
    "board->algebraic" fn(board: &Value) -> Value {
        let board = argument("board->algebraic", "board", board).board()?;
        Value::vector(board::squares(&board).map(|queen| queen.to_string().into()))
    }

    /// The board with queens on the named squares, in any order and letter case.
    ///
    /// (queens/algebraic->board ["b5" "A2"]) => [2 5]
    "algebraic->board" fn(names: &Value) -> Value {
        to_board(argument("algebraic->board", "names", names), r#"a list of squares, such as ["a2" "b5"]"#)?
    }

    /// The `[file rank]` pairs of `board`'s queens, counted from 1.
    ///
    /// (queens/board->pairs [2 5]) => [[1 2] [2 5]]
    "board->pairs" fn(board: &Value) -> Value {
        Value::vector(board::squares(&argument("board->pairs", "board", board).board()?).map(square_value))
    }

    /// The board with queens on these `[file rank]` pairs, in any order.
    ///
    /// (queens/pairs->board [[2 5] [1 2]]) => [2 5]
    "pairs->board" fn(pairs: &Value) -> Value {
        to_board(argument("pairs->board", "pairs", pairs), "a list of pairs, such as [[1 2] [2 5]]")?
    }

    /// Prints `queens`, a board or squares, as a grid of x and dots with rank 1 at
    /// the bottom. `{:style :fancy}` gives a border, coordinates and queen glyphs,
    /// and `{:size n}` a larger board than the queens need.
    ///
    /// (with-out-str (queens/show [1 2])) => ". x\nx .\n"
    "show" fn(queens: &Value) -> () {
        Output::current()?.write(&to_text("show", queens, &Value::Nil)?)?
    } fn(queens: &Value, opts: &Value) -> () {
        Output::current()?.write(&to_text("show", queens, opts)?)?
    }

    /// What `show` prints, as a string.
    ///
    /// (queens/board->text [1] {:size 2}) => ". .\nx .\n"
    "board->text" fn(queens: &Value) -> String {
        to_text("board->text", queens, &Value::Nil)?
    } fn(queens: &Value, opts: &Value) -> String {
        to_text("board->text", queens, opts)?
    }
}

fn conflict_value(Conflict { queens, line }: Conflict) -> Result<Value> {
    meter::check()?;
    let queens = Value::vector(queens.map(square_value));
    let line = Value::keyword(&line.name().replace(' ', "-"));
    Ok(Map::with_keywords([("queens", queens), ("line", line)]).into())
}

fn safety(queens: &Value, opts: &Value) -> Result<Value> {
    let queens = argument("safety", "queens", queens);
    let squares = queens.queens()?;
    let placement =
        Placement::new(squares.len(), squares).map_err(|cause| queens.misplaced(cause))?;
    let [threats] = argument("safety", "opts", opts).options([":threats"])?;
    let readings = [(":pairs", Reading::Pairs), (":squares", Reading::Squares)];
    let reading = threats.map_or(Ok(Reading::Pairs), |threats| threats.choice(readings))?;
    let safety = Safety::of(&placement, reading)
        .ok_or_else(|| queens.must_be(format!("at least {MIN_QUEENS} queens")))?;
    let report = Map::with_keywords([
        ("score", exact(*safety.score.numer(), *safety.score.denom())?),
        ("rating", safety.rating().into()),
        ("optimal?", safety.is_optimal().into()),
        ("threats", exact(safety.threats, 1)?),
        ("possible", exact(safety.possible, 1)?),
        ("solution?", safety.is_solution.into()),
    ]);
    Ok(report.into())
}

fn to_board(squares: Argument, expected: &str) -> Result<Value> {
    let board =
        Placement::fitted(squares.squares(expected)?).and_then(|placement| placement.to_board());
    board.map(board_value).map_err(|cause| squares.misplaced(cause))
}

fn to_text(function: &'static str, queens: &Value, opts: &Value) -> Result<String> {
    let queens = argument(function, "queens", queens);
    let [style, size] = argument(function, "opts", opts).options([":style", ":size"])?;
    let styles = [(":plain", Style::Plain), (":fancy", Style::Fancy)];
    let style = style.map_or(Ok(Style::Plain), |style| style.choice(styles))?;
    let placement = queens.placement(size.map(|size| size.size(MAX_SIZE)).transpose()?)?;
    text::show(&placement, style).ok_or_else(|| {
        let size = placement.size();
        queens
            .refuse(format!(
                "a board is shown with up to {MAX_SHOWN_SIZE} files, and this one has {size}"
            ))
            .throw()
    })
}
