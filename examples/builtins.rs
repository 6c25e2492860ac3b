//! Defines builtins in Rust, like the assignment's four: `cargo run --example builtins`.

use falken::{BigInt, BigRational, Interpreter, Power};

fn main() -> falken::Result<()> {
    let lisp = Interpreter::builder().allow(Power::Stdout).build()?;
    lisp.register("rooks/extends?", |board: Vec<u32>, rank: u32| Ok(!board.contains(&rank)))?;
    lisp.register("rooks/queen-share", |n: u32| {
        let queens = BigInt::from(falken::count_queens(n)?);
        Ok(BigRational::new(queens, (1..=n).map(BigInt::from).product()))
    })?;
    lisp.eval(
        r#"(println (filter #(rooks/extends? [2 4] %) (range 1 5)))
           (println "Of the ways to place 8 rooks," (rooks/queen-share 8) "suit queens too.")"#,
    )
}
