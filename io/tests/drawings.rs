//! What reading a drawing costs, in memory and in segments.
#![cfg(feature = "all-formats")]

use toleft::{Convex, Point, Segment};
use toleft_io::{Format, Reader};

const COUNT: usize = 8000;

/// The text of many entities, each made of four numbers that have all their digits.
fn many(entity: impl Fn([f64; 4]) -> String) -> String {
    (1..=COUNT).map(|i| entity([2.0, 3.0, 5.0, 7.0].map(|k| (i as f64 * k).sqrt()))).collect()
}

#[test]
fn reading_takes_at_most_twice_the_text_beside_the_text() {
    let lines = many(|[a, b, c, d]| format!("0\nLINE\n8\n0\n10\n{a}\n20\n{b}\n11\n{c}\n21\n{d}\n"));
    let section = |name: &str, body: &str| format!("0\nSECTION\n2\n{name}\n{body}0\nENDSEC\n");
    let block = section("BLOCKS", &format!("0\nBLOCK\n2\nB\n{lines}0\nENDBLK\n"));
    let svg = |body: String| format!("<svg><g>{body}</g></svg>");
    for (text, format) in [
        (section("ENTITIES", &lines), Format::Dxf),
        (block + &section("ENTITIES", "0\nINSERT\n2\nB\n10\n0\n20\n0\n"), Format::Dxf),
        (
            svg(many(|[a, b, c, d]| format!("<line x1='{a}' y1='{b}' x2='{c}' y2='{d}'/>\n"))),
            Format::Svg,
        ),
        (svg(many(|[a, b, c, d]| format!("<path d='M{a} {b}L{c} {d} {a} {d}Z'/>\n"))), Format::Svg),
    ] {
        let size = text.len();
        let used = allocation_counter::measure(|| {
            assert_eq!(Reader::new().bytes(text, format).unwrap().curves().len(), COUNT);
        });
        assert!(used.bytes_max as usize <= 2 * size, "{format:?}: {} for {size}", used.bytes_max);
    }
}

fn dxf(blocks: &str, entities: &str) -> String {
    format!(
        "0\nSECTION\n2\nBLOCKS\n{blocks}0\nENDSEC\n0\nSECTION\n2\nENTITIES\n{entities}0\nENDSEC\n"
    )
}

#[test]
fn one_huge_polyline_takes_no_more() {
    for (kind, start) in [("LWPOLYLINE", ""), ("POLYLINE", "0\nVERTEX\n")] {
        let vertices = many(|[x, y, ..]| format!("{start}10\n{x:.6}\n20\n{y:.6}\n"));
        let text = dxf("", &format!("0\n{kind}\n{vertices}"));
        let size = text.len();
        let used = allocation_counter::measure(|| {
            let data = Reader::new().bytes(text, Format::Dxf).unwrap();
            assert_eq!(data.curves()[0].legs().count(), COUNT - 1);
        });
        assert!(used.bytes_max as usize <= 2 * size, "{kind}: {} for {size}", used.bytes_max);
    }
}

#[test]
fn a_block_is_not_parsed_again_for_each_copy() {
    let allocations = |vertices: usize, copies: usize| {
        let body: String = (0..vertices).map(|x| format!("0\nVERTEX\n10\n{x}\n20\n0\n")).collect();
        let block = format!("0\nBLOCK\n2\nB\n0\nPOLYLINE\n{body}0\nENDBLK\n");
        let text = dxf(&block, &"0\nINSERT\n2\nB\n10\n0\n20\n0\n".repeat(copies));
        allocation_counter::measure(|| drop(Reader::new().bytes(text, Format::Dxf).unwrap()))
            .count_total
    };
    // Parsing allocates for each record.
    assert!(allocations(200, 12) - allocations(200, 2) < 10 * 50);
}

fn chords(controls: &[[f64; 2]]) -> Vec<Point> {
    let numbers: Vec<_> = controls.iter().map(|[x, y]| format!("{x} {y}")).collect();
    let command = if controls.len() == 3 { 'Q' } else { 'C' };
    let text = format!("<svg><path d='M{}{command}{}'/></svg>", numbers[0], numbers[1..].join(" "));
    let data = Reader::new().spline_tolerance(1e-3).bytes(text, Format::Svg).unwrap();
    data.curves()[0].flatten(1.0).unwrap()[0].points().to_vec()
}

/// By the Bernstein polynomials, which the reader does not use.
fn point_at(controls: &[[f64; 2]], t: f64) -> Point {
    let binomials: &[f64] =
        if controls.len() == 3 { &[1.0, 2.0, 1.0] } else { &[1.0, 3.0, 3.0, 1.0] };
    let weight = |i: usize| {
        binomials[i] * t.powi(i as i32) * (1.0 - t).powi((controls.len() - 1 - i) as i32)
    };
    [0, 1]
        .map(|axis| (0..controls.len()).map(|i| weight(i) * controls[i][axis]).sum::<f64>())
        .into()
}

#[test]
fn chords_use_most_of_the_tolerance_and_are_the_same_both_ways() {
    for seed in 1..40 {
        let coordinate = |k: usize| ((seed * 37 + k * k * 11 * seed) % 101) as f64 / 7.0;
        let mut controls: Vec<_> =
            (0..3 + seed % 2).map(|i| [coordinate(2 * i), coordinate(2 * i + 1)]).collect();
        let points = chords(&controls);
        let legs: Vec<_> =
            points.windows(2).map(|ends| Segment::new(ends[0], ends[1]).unwrap()).collect();
        let stray = |i: i32| {
            let point = point_at(&controls, f64::from(i) / 307.0);
            let near = legs.iter().filter(|leg| {
                let [a, b] = [leg.start().x, leg.end().x];
                a.min(b) - 1e-3 <= point.x && point.x <= a.max(b) + 1e-3
            });
            near.map(|leg| leg.distance(&point)).fold(f64::MAX, f64::min)
        };
        let worst = (0..=307).map(stray).fold(0.0, f64::max);
        assert!((0.7e-3..=1e-3).contains(&worst), "{controls:?} strays by {worst}");
        controls.reverse();
        assert!(chords(&controls).iter().eq(points.iter().rev()), "{controls:?}");
    }
}
