//! Degenerate scenes of all kinds of curve: every strategy gives the answer of brute force, and so
//! does the scene's mirror image, whose curves are cut into other pieces and take other formulas.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::{Aabb, Affine, Curve, CurveId, Intersections, Kind, Point, Search, Strategy};
use toleft_fuzz::scene::{self, Frame};

const MOST_CURVES: usize = 8;

type Rows = (Vec<(Point, Kind, Vec<CurveId>)>, Vec<([Option<Point>; 2], Vec<CurveId>)>);

fn rows(found: &Intersections) -> Rows {
    (
        found.points().map(|row| (row.point(), row.kind(), row.curves().collect())).collect(),
        found.overlaps().map(|row| ([row.start(), row.end()], row.curves().collect())).collect(),
    )
}

fn search(curves: &[Curve], split: Option<usize>) -> Search<'_> {
    match split.map(|split| curves.split_at(split % (curves.len() + 1))) {
        Some((first, second)) => Search::between(first, second),
        None => Search::within(curves),
    }
    .threads(1)
}

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (frame, mut curves) = (Frame::draw(bytes)?, Vec::new());
    let (split, corners): (Option<u8>, Option<[u8; 2]>) = bytes.arbitrary()?;
    let split = split.map(usize::from);
    while !bytes.is_empty() && curves.len() < MOST_CURVES {
        curves.extend(frame.curve(bytes)?);
    }
    let whole = rows(&search(&curves, split).strategy(Strategy::Brute).run().unwrap());

    // A window's sides are found as a slab's are. These pass through degeneracies.
    let window = corners.and_then(|corners| {
        let [a, b] = corners.map(|i| whole.0.get(usize::from(i) % whole.0.len().max(1)));
        let (a, b) = (a?.0, b?.0);
        Aabb::new([a.x.min(b.x), a.y.min(b.y)], [a.x.max(b.x), a.y.max(b.y)]).ok()
    });
    let run = |strategy| {
        let search = window.into_iter().fold(search(&curves, split), Search::window);
        rows(&search.strategy(strategy).run().unwrap())
    };
    let expected = if window.is_some() { run(Strategy::Brute) } else { whole.clone() };
    for strategy in [Strategy::Sweep, Strategy::Index, Strategy::Auto] {
        assert_eq!(run(strategy), expected, "{strategy:?} {split:?} {window:?} {curves:?}");
    }

    let swap = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]).unwrap();
    let mirrored: Vec<_> = curves.iter().map(|curve| curve.transformed(&swap)).collect();
    let image = rows(&search(&mirrored, split).strategy(Strategy::Sweep).run().unwrap());
    assert_eq!(image.1.len(), whole.1.len(), "{split:?} {curves:?}");
    let sorted = |rows: Rows, key: fn(Point) -> [f64; 2]| {
        let points =
            rows.0.into_iter().map(|(point, kind, ids)| (key(point).map(f64::to_bits), kind, ids));
        let mut points: Vec<_> = points.collect();
        points.sort();
        points
    };
    assert_eq!(
        sorted(image, |p| [p.y, p.x]),
        sorted(whole, |p| [p.x, p.y]),
        "{split:?} {curves:?}"
    );
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scene::run(bytes, check));
