//! Draws which way `p` → (12, 12) → (24, 24) turns, for a grid of consecutive floats `p` from
//! (0.5, 0.5): in plain floats on the left, and exactly on the right.
//!
//! `cargo run --example wrong_signs > signs.svg`

use std::iter::successors;
use toleft::{Sign, orient2d, to_left};

const SIDE: usize = 128;
const GUTTER: usize = 8;
const Q: [f64; 2] = [12.0, 12.0];
const R: [f64; 2] = [24.0, 24.0];

/// Left, straight on, and right.
const COLOURS: [(Sign, &str); 3] =
    [(Sign::Positive, "#4477aa"), (Sign::Zero, "#eecc66"), (Sign::Negative, "#bb5566")];

fn plain_turn(p: [f64; 2]) -> Sign {
    let area = (Q[0] - p[0]) * (R[1] - p[1]) - (Q[1] - p[1]) * (R[0] - p[0]);
    area.partial_cmp(&0.0).expect("nothing overflows").into()
}

fn exact_turn(p: [f64; 2]) -> Sign {
    orient2d(p, Q, R).expect("the points are finite")
}

/// The rows of the grid, from the top.
fn grid() -> Vec<Vec<[f64; 2]>> {
    let floats: Vec<_> = successors(Some(0.5), |&x: &f64| Some(x.next_up())).take(SIDE).collect();
    floats.iter().rev().map(|&y| floats.iter().map(|&x| [x, y]).collect()).collect()
}

/// One path for each colour, with a stroke for each run of cells in a row.
fn draw_map(title: &str, left: usize, turn: fn([f64; 2]) -> Sign) {
    println!(r#"<text x="{left}" y="-4">{title}</text>"#);
    for (sign, colour) in COLOURS {
        let mut strokes = String::new();
        for (y, row) in grid().iter().enumerate() {
            let mut x = left;
            for run in row.chunk_by(|&a, &b| turn(a) == turn(b)) {
                if turn(run[0]) == sign {
                    strokes += &format!("M{x} {y}.5h{}", run.len());
                }
                x += run.len();
            }
        }
        println!(r#"<path stroke="{colour}" d="{strokes}"/>"#);
    }
}

fn main() {
    let (width, height) = (2 * SIDE + 3 * GUTTER, SIDE + 3 * GUTTER);
    let (left, top) = (-(GUTTER as isize), -2 * GUTTER as isize);
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{left} {top} {width} {height}" font-family="sans-serif" font-size="7" shape-rendering="crispEdges">"#,
        3 * width,
        3 * height
    );
    println!(r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" fill="white"/>"#);
    draw_map("plain f64", 0, plain_turn);
    draw_map("toleft", SIDE + GUTTER, exact_turn);
    println!("</svg>");

    let points = grid().concat();
    let wrong_signs = points.iter().filter(|&&p| plain_turn(p) != exact_turn(p));
    let wrong_lefts =
        points.iter().filter(|&&p| (plain_turn(p) == Sign::Positive) != to_left(p, Q, R));
    eprintln!(
        "of {} points, plain floats get the sign wrong at {}, and to_left at {}",
        points.len(),
        wrong_signs.count(),
        wrong_lefts.count()
    );
}
