//! The answer moves with the input: under permutation, mirroring and scaling by powers of two.

use crate::support::floats::{scaled, seeded};
use crate::support::scenes::{Sketch, any_scene, curves};
use proptest::prelude::*;
use toleft::{Kind, Point, Search};

type Row = (Option<Kind>, Vec<[u64; 2]>, Vec<usize>);

/// The rows, in no meaningful order, after `place` moves their points and `number` their curves.
fn rows(
    scene: &[Sketch],
    place: impl Fn([f64; 2]) -> [f64; 2],
    number: impl Fn(usize) -> usize,
) -> Vec<Row> {
    let found = Search::within(&curves(scene)).strategy(toleft::Strategy::Sweep).run().unwrap();
    let row = |kind, points: Vec<Point>, curves: Vec<toleft::CurveId>| {
        let bits = |point: Point| place(point.into()).map(|value| (value + 0.0).to_bits());
        (
            kind,
            sorted(points.into_iter().map(bits)),
            sorted(curves.iter().map(|id| number(id.index()))),
        )
    };
    let points = found.points().map(|p| row(Some(p.kind()), vec![p.point()], p.curves().collect()));
    let overlaps = found
        .overlaps()
        .map(|o| row(None, o.start().into_iter().chain(o.end()).collect(), o.curves().collect()));
    sorted(points.chain(overlaps))
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

/// The image under `turn`, which only swaps and negates coordinates, and then a scaling.
fn moved(sketch: &Sketch, turn: fn([f64; 2]) -> [f64; 2], exponent: i32) -> Sketch {
    let place = |point| turn(point).map(|value| scaled(value, exponent));
    match *sketch {
        Sketch::Chain(ref points) => {
            Sketch::Chain(points.iter().rev().copied().map(place).collect())
        }
        Sketch::RayThrough(a, b) => Sketch::RayThrough(place(a), place(b)),
        Sketch::RayAlong(a, direction) => Sketch::RayAlong(place(a), turn(direction)),
        Sketch::LineThrough(a, b) => Sketch::LineThrough(place(b), place(a)),
        Sketch::Implicit([a, b, c]) => {
            Sketch::Implicit([turn([a, b])[0], turn([a, b])[1], scaled(c, exponent)])
        }
        Sketch::Curved(ref curve) => {
            let ([a, b], [c, d]) = (place([1.0, 0.0]), place([0.0, 1.0]));
            Sketch::Curved(curve.transformed(&toleft::Affine::new([a, b, c, d, 0.0, 0.0]).unwrap()))
        }
        Sketch::Group(ref parts) => {
            Sketch::Group(parts.iter().map(|part| moved(part, turn, exponent)).collect())
        }
    }
}

const MIRRORS: [fn([f64; 2]) -> [f64; 2]; 3] =
    [|[x, y]| [-x, y], |[x, y]| [x, -y], |[x, y]| [y, x]];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn permuting_curves_only_renumbers_them(
        (scene, order) in any_scene(12).prop_flat_map(|scene| {
            let order = Just(Vec::from_iter(0..scene.len())).prop_shuffle();
            (Just(scene), order)
        }),
    ) {
        let permuted: Vec<_> = order.iter().map(|&i| scene[i].clone()).collect();
        prop_assert_eq!(rows(&permuted, |p| p, |i| order[i]), rows(&scene, |p| p, |i| i));
    }

    #[test]
    fn mirroring_curves_mirrors_the_answer(scene in any_scene(12), mirror in 0..MIRRORS.len()) {
        let image: Vec<_> = scene.iter().map(|sketch| moved(sketch, MIRRORS[mirror], 0)).collect();
        prop_assert_eq!(rows(&image, |p| p, |i| i), rows(&scene, MIRRORS[mirror], |i| i));
    }

    #[test]
    fn scaling_curves_scales_the_answer(
        ends in proptest::collection::vec(proptest::array::uniform4(-9..9), 0..16),
        exponent in -1000..1015,
    ) {
        let chain = |ends: &[i32; 4]| ends.chunks(2).map(|p| [0.1 * f64::from(p[0]), p[1].into()]).collect();
        let scene: Vec<_> = ends.iter().map(chain).map(Sketch::Chain).collect();
        let original = rows(&scene, |p| p, |i| i);
        // Rounding commutes with scaling only while no coordinate becomes subnormal.
        let coordinates = original.iter().flat_map(|row| row.1.as_flattened()).map(|&bits| f64::from_bits(bits));
        prop_assume!(coordinates.filter(|&value| value != 0.0).all(|value| scaled(value, exponent).is_normal()));
        let image: Vec<_> = scene.iter().map(|sketch| moved(sketch, |p| p, exponent)).collect();
        prop_assert_eq!(rows(&image, |p| p.map(|value| scaled(value, -exponent)), |i| i), original);
    }
}
