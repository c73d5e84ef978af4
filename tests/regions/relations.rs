//! DE-9IM matrices, prepared geometries and joins.

use crate::figures::{Xy, features, figures, lattice, polygon, square};
use crate::matrix_oracle::{self, Mixture};
use crate::support::floats::seeded;
use proptest::collection::vec;
use proptest::prelude::*;
use toleft::Location::{Boundary, Inside, Outside};
use toleft::overlay::Features;
use toleft::region::RegionError;
use toleft::relate::{Matrix, Predicate, Prepared};
use toleft::topology::Geometry;
use toleft::{Cancel, Circle, Curve, CurveId, Error, Fill, Layer, Point, Ray, Region};

fn mixtures(count: usize) -> impl Strategy<Value = Vec<Mixture>> {
    lattice().prop_flat_map(move |point| {
        let triangle = proptest::option::of(proptest::array::uniform3(point.clone()));
        let parts = (triangle, vec(vec(point.clone(), 2..4), 0..3), vec(point, 0..2));
        vec(parts.prop_map(|(triangle, lines, points)| Mixture { triangle, lines, points }), count)
    })
}

fn geometry(mixture: &Mixture) -> Geometry {
    let lines = mixture.lines.iter().map(|line| line.iter().copied().collect()).collect();
    let points = Geometry::Points(mixture.points.iter().map(|&point| point.into()).collect());
    match mixture.triangle {
        None if mixture.lines.is_empty() => points,
        None => Geometry::Collection(vec![Geometry::Lines(lines), points]),
        Some(ring) => Geometry::Collection(vec![points, Geometry::Lines(lines), polygon(&[&ring])]),
    }
}

fn point(at: Xy) -> Geometry {
    Geometry::Points(vec![at.into()])
}

fn line(points: &[Xy]) -> Geometry {
    Geometry::Lines(vec![points.iter().copied().collect()])
}

fn block(corner: Xy, side: f64) -> Geometry {
    polygon(&[&square(corner, side)])
}

fn disc(centre: Xy, radius: f64) -> Geometry {
    Geometry::Polygons(vec![vec![Curve::from(Circle::new(centre, radius).unwrap()).into()]])
}

fn joined(first: &[Geometry], second: &[Geometry], threads: usize) -> Vec<(usize, usize, Matrix)> {
    let found = Features::new(first).threads(threads).join(second, Predicate::Intersects).unwrap();
    found.pairs().iter().map(|pair| (pair.first(), pair.second(), pair.matrix())).collect()
}

fn each_pair(first: &[Geometry], second: &[Geometry]) -> Vec<(usize, usize, Matrix)> {
    let pairs = (0..first.len()).flat_map(|a| (0..second.len()).map(move |b| (a, b)));
    let rows = pairs.map(|(a, b)| (a, b, Matrix::of(&first[a], &second[b]).unwrap()));
    rows.filter(|row| Predicate::Intersects.holds(row.2)).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_matrix_is_that_of_brute_force_in_rationals(pair in mixtures(2)) {
        let (a, b) = (geometry(&pair[0]), geometry(&pair[1]));
        let matrix = Matrix::of(&a, &b).unwrap();
        prop_assert_eq!(matrix.to_string(), matrix_oracle::matrix(&pair[0], &pair[1]));
        prop_assert_eq!(Matrix::of(&b, &a).unwrap(), matrix.transposed());
        prop_assert_eq!(Prepared::new(a).unwrap().relate(&b).unwrap(), matrix);
    }

    #[test]
    fn invalid_polygons_relate_as_their_regions_do(pair in features(2)) {
        let [a, b] = [0, 1].map(|index| Region::try_from(&pair[index]).unwrap());
        let matrix = Matrix::of(&pair[0], &pair[1]).unwrap();
        for (first, second, region) in [(Inside, Inside, &a & &b), (Inside, Outside, &a - &b), (Outside, Inside, &b - &a)] {
            prop_assert_eq!(matrix.dimension(first, second), (!region.is_empty()).then_some(2));
        }
    }

    #[test]
    fn a_prepared_curved_area_holds_the_points_that_rationals_say((figures, probes) in figures()) {
        for figure in figures.map(|figure| figure.with_fill(Fill::NonZero)) {
            let Some(ring) = figure.curve() else { continue };
            let Ok(prepared) = Prepared::new(Geometry::Polygons(vec![vec![ring.into()]])) else { continue };
            for (&probe, holds) in probes.iter().filter_map(|probe| Some((probe, figure.holds(*probe)?))) {
                prop_assert_eq!(prepared.locate(probe), if holds { Inside } else { Outside });
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn a_join_has_the_matrix_of_each_pair_that_meets(all in mixtures(24), split in 1..12_usize) {
        let all: Vec<_> = all.iter().map(geometry).collect();
        let (first, second) = all.split_at(split);
        prop_assert_eq!(joined(first, second, 1), each_pair(first, second));
        prop_assert_eq!(joined(second, first, 3), each_pair(second, first));
    }
}

/// A hub with many partners is prepared, and most of these are plainly inside it or outside it.
#[test]
fn small_features_relate_to_a_large_one_as_each_does_alone() {
    let stairs = (0..24).flat_map(|i| [[i, 24 - i], [i, 23 - i]]).chain([[24, 0], [24, 24]]);
    let stairs: Vec<_> = stairs.map(|corner| corner.map(f64::from)).collect();
    let large =
        [polygon(&[&stairs, &square([16.0, 16.0], 4.0)]), disc([12.0, 12.0], 5.0), line(&stairs)];
    let places = (0..14 * 14).map(|i| [i % 14, i / 14].map(|step| f64::from(2 * step - 1)));
    let shapes =
        |[x, y]: Xy| [point([x, y]), block([x, y], 1.0), line(&[[x, y], [x + 1.0, y + 1.0]])];
    let small: Vec<_> = places.flat_map(shapes).collect();
    assert_eq!(joined(&small, &large, 2), each_pair(&small, &large));
    // A polygon that encloses nothing is empty even inside another, and is reported as invalid.
    let flat = [small.clone(), vec![polygon(&[&[[9.5, 9.5], [9.6, 9.5], [9.7, 9.5]]])]].concat();
    let result = Features::new(&flat).join(&large[1..2], Predicate::Intersects).unwrap();
    assert!(result.pairs().iter().all(|pair| pair.first() < small.len()));
    assert_eq!(Vec::from_iter(result.invalid().iter().map(|id| id.index())), [small.len()]);
    for large in large {
        let prepared = Prepared::new(large.clone()).unwrap();
        for small in &small {
            assert_eq!(prepared.relate(small), Matrix::of(&large, small), "{small:?}");
        }
    }
}

#[test]
fn arcs_relate_exactly() {
    let matrix = |a: &Geometry, b: &Geometry| Matrix::of(a, b).unwrap().to_string();
    let unit = disc([0.0, 0.0], 5.0);
    assert_eq!(matrix(&unit, &disc([6.0, 8.0], 5.0)), "FF2F01212");
    assert_eq!(matrix(&unit, &disc([6.0, 8.0_f64.next_up()], 5.0)), "FF2FF1212");
    assert_eq!(matrix(&unit, &disc([6.0, 8.0_f64.next_down()], 5.0)), "212101212");
    assert_eq!(matrix(&disc([3.0, 4.0], 10.0), &unit), "212F01FF2");
    assert_eq!(matrix(&unit, &unit), "2FFF1FFF2");
    assert_eq!(
        matrix(&unit, &Curve::from(Circle::new([0.0, 0.0], 5.0).unwrap()).into()),
        "FF21FFFF2"
    );
    let points =
        [[3.0, 4.0], [3.0, 4.0_f64.next_up()], [0.0, 0.0], [f64::NAN, 0.0]].map(Point::from);
    assert_eq!(
        Prepared::new(unit).unwrap().locate_each(&points),
        [Boundary, Outside, Inside, Outside]
    );
}

#[test]
fn each_predicate_holds_of_what_it_names() {
    let names = "intersects disjoint touches crosses overlaps equals contains contains_properly within covers covered_by";
    let holding = |a: &Geometry, b: &Geometry| {
        let holds =
            |name: &&str| name.parse::<Predicate>().unwrap().holds(Matrix::of(a, b).unwrap());
        names.split(' ').filter(holds).collect::<Vec<_>>().join(" ")
    };
    let (field, path) = (block([0.0, 0.0], 4.0), line(&[[0.0, 0.0], [4.0, 0.0]]));
    assert_eq!(holding(&field, &field), "intersects equals contains within covers covered_by");
    assert_eq!(
        holding(&field, &block([1.0, 1.0], 1.0)),
        "intersects contains contains_properly covers"
    );
    assert_eq!(holding(&block([0.0, 0.0], 1.0), &field), "intersects within covered_by");
    assert_eq!(holding(&field, &block([3.0, 3.0], 4.0)), "intersects overlaps");
    assert_eq!(holding(&field, &path), "intersects touches covers");
    assert_eq!(holding(&field, &line(&[[2.0, 2.0], [9.0, 2.0]])), "intersects crosses");
    assert_eq!(holding(&line(&[[2.0, 2.0], [9.0, 2.0]]), &field), "intersects crosses");
    assert_eq!(holding(&path, &line(&[[1.0, -1.0], [1.0, 1.0]])), "intersects crosses");
    assert_eq!(holding(&path, &line(&[[1.0, 0.0], [9.0, 0.0]])), "intersects overlaps");
    assert_eq!(holding(&field, &Geometry::Points(Vec::new())), "disjoint");

    names
        .split(' ')
        .for_each(|name| assert_eq!(name.parse::<Predicate>().unwrap().to_string(), name));
    assert_eq!("t*f**f***".parse::<Predicate>().unwrap().to_string(), "T*F**F***");
    for text in ["", "near", "T*F**F**", "T*F**F**3", "T*F**F*é"] {
        assert_eq!(text.parse::<Predicate>(), Err(Error::NoSuchPredicate));
    }
}

#[test]
fn a_join_names_the_feature_that_it_cannot_take_and_can_be_cancelled() {
    let fine = [block([0.0, 0.0], 1.0)];
    let join =
        |second| Features::new(&fine).join(&[fine[0].clone(), second], Predicate::Touches).err();
    let culprit = CurveId::new(Layer::Second, 1);
    assert_eq!(join(point([f64::NAN, 0.0])), Some(RegionError::NotFinite(culprit)));
    let ray = Curve::from(Ray::through([9.0, 9.0], [10.0, 9.0]).unwrap());
    assert_eq!(join(ray.into()), Some(RegionError::Unbounded(culprit)));

    let cancel = Cancel::new();
    cancel.cancel();
    let cancelled = Features::new(&fine).cancel_with(&cancel).join(&fine, Predicate::Equals);
    assert_eq!(cancelled.err(), Some(RegionError::Cancelled));
}
