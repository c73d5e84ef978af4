//! Degenerate scenes of all kinds of curve: every strategy gives the answer of brute force, and so
//! does the scene's mirror image, whose curves are cut into other pieces and take other formulas.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::{
    Aabb, Affine, Angle, Arc, Circle, Curve, CurveId, Ellipse, Intersections, Kind, Line, Path,
    Point, Polyline, Ray, Search, Segment, Strategy,
};

const MOST_CURVES: usize = 8;

/// Places a small lattice. Its degeneracies stay exact if the unit is short, and else miss by a rounding.
struct Frame {
    unit: f64,
    offset: f64,
}

impl Frame {
    fn draw(bytes: &mut Unstructured<'_>) -> Result<Self> {
        let scale =
            *bytes.choose(&[0, 0, 0, 0, 0, 0, -1070, -900, -500, -230, 250, 500, 900, 1019])?;
        let scaled = |value: f64| value * 2f64.powi(scale / 2) * 2f64.powi(scale - scale / 2);
        let unit = scaled(*bytes.choose(&[1.0, 1.0, 1.0, 0.1, f64::EPSILON])?);
        Ok(Self { unit, offset: scaled(*bytes.choose(&[0.0, 0.0, 1.0, 5_400_000.25])?) })
    }

    fn length(&self, bytes: &mut Unstructured<'_>) -> Result<f64> {
        Ok(self.unit * f64::from(bytes.int_in_range(-5..=5_i8)?))
    }

    fn point(&self, bytes: &mut Unstructured<'_>) -> Result<[f64; 2]> {
        let [x, y] = [self.offset + self.length(bytes)?, self.offset + self.length(bytes)?];
        Ok(match bytes.int_in_range(0..=15_u8)? {
            14 => [x.next_up(), y],
            15 => [x, y.next_down()],
            _ => [x, y],
        })
    }

    /// `None` if the numbers make no curve.
    fn curve(&self, bytes: &mut Unstructured<'_>) -> Result<Option<Curve>> {
        let (kind, eighths) =
            (bytes.int_in_range(0..=13_u8)?, f64::from(bytes.int_in_range(1..=8_u8)?));
        let [a, b, c] = [self.point(bytes)?, self.point(bytes)?, self.point(bytes)?];
        let axis = [self.length(bytes)?, self.length(bytes)?];
        let make = || -> std::result::Result<Curve, toleft::Error> {
            let (turn, bulge) = (Angle::degrees(45.0 * eighths)?, eighths / 2.0 - 2.0);
            let ellipse = || Ellipse::from_axis(a, axis, eighths / 4.0);
            Ok(match kind {
                0 => Segment::new(a, b)?.into(),
                1 => Ray::through(a, b)?.into(),
                2 => Line::through(a, b)?.into(),
                3 => Polyline::new([a, b, c])?.into(),
                4 => Polyline::new([a, b, c, a])?.into(),
                5 => Circle::new(a, axis[0].abs())?.into(),
                6 => Circle::new(a, axis[0].abs())?.arc(turn, Angle::ZERO)?.into(),
                7 => Arc::through(a, b, c)?.into(),
                8 => Arc::from_bulge(a, b, bulge)?.into(),
                9 => ellipse()?.into(),
                10 => Ellipse::from_radii(a, axis.map(f64::abs), turn)?.into(),
                11 => Path::new(c)?.follow(ellipse()?.arc(Angle::ZERO, turn)?).into(),
                12 => Path::new(a)?.line_to(b)?.bulge_to(c, bulge)?.close().into(),
                _ => Curve::from(Segment::new(a, b)?).transformed(&Affine::rotation(turn)),
            })
        };
        Ok(make().ok())
    }
}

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

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Bytes that run out read as zeros, so this never fails.
    let _ = check(&mut Unstructured::new(bytes));
});
