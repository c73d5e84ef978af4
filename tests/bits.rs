//! One input has one answer. These digests of answers must be the same in every build and on every
//! processor, which `scripts/portability` tries. Whether the answers are right is tested elsewhere.

use std::fmt::Debug;
use toleft::delaunay::{Delaunay, Input};
use toleft::overlay::{Features, How, Row, Rows};
use toleft::region::{Join, OffsetStyle, RegionError};
use toleft::topology::{Chain, Check, Geometry, Grid, Heal, Noding, Proximity, Rule, Tolerance};
use toleft::{
    Aabb3, Angle, Arc, Ball, Circle, Collide, Convex, Cuboid, Curve, Ellipse, ExactPoint,
    Intersect, Leg, Line, Ray3, Relate, Search, Segment, Strategy, Triangle3, TriangleMesh, batch,
    vector,
};

/// Numbers that depend on no library: half of them on a lattice, where ties are common.
struct Numbers(u64);

impl Numbers {
    fn take<const N: usize>(&mut self, scale: f64) -> [f64; N] {
        let is_whole = self.0 >> 63 == 0;
        [(); N].map(|()| {
            self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            let number = (self.0 >> 11) as f64 / (1_u64 << 50) as f64 - 4.0;
            scale * if is_whole { number.round() } else { number }
        })
    }

    fn ellipse(&mut self, scale: f64) -> Option<Ellipse> {
        let ([x, y, a, b], [turn]) = (self.take(scale), self.take(1.0));
        Ellipse::from_radii([x, y], [a.abs(), b.abs()], Angle::radians(turn).ok()?).ok()
    }

    fn curves(&mut self, count: usize, scale: f64) -> Vec<Curve> {
        let curve = |i: usize| {
            let [a, b, c, d, e, f] = self.take(scale);
            Some(match i % 7 {
                0 => Circle::new([a, b], c.abs()).ok()?.into(),
                1 => Arc::through([a, b], [c, d], [e, f]).ok()?.into(),
                2 => self.ellipse(scale)?.into(),
                3 => Line::through([a, b], [c, d]).ok()?.into(),
                _ => Segment::new([a, b], [c, d]).ok()?.into(),
            })
        };
        (0..count).filter_map(curve).collect()
    }
}

const SCALES: [f64; 4] = [1.0, 0.1, 1e-310, 1e300];

/// FNV-1a of the printed value, in which every float has all its digits.
fn digest(answers: impl Debug) -> u64 {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    format!("{answers:?}").bytes().fold(0xCBF2_9CE4_8422_2325, step)
}

#[test]
fn of_searches() {
    let mut numbers = Numbers(1);
    let scenes =
        SCALES.map(|scale| numbers.curves(if scale.log10().abs() < 9.0 { 70 } else { 14 }, scale));
    for strategy in [Strategy::Auto, Strategy::Sweep, Strategy::Index, Strategy::Brute] {
        let found = scenes.each_ref().map(|scene| Search::within(scene).strategy(strategy).run());
        assert_eq!(digest(found), 0x55EE_9910_607A_3A2E, "{strategy:?}");
    }
}

#[test]
fn of_predicates_and_vectors() {
    let mut numbers = Numbers(2);
    let answers = SCALES.map(|scale| {
        let quadruples: Vec<[[f64; 2]; 4]> =
            (0..200).map(|_| [(); 4].map(|()| numbers.take(scale))).collect();
        let quintuples: Vec<[[f64; 3]; 5]> =
            (0..50).map(|_| [(); 5].map(|()| numbers.take(scale))).collect();
        let vectors = quintuples.iter().map(|&[a, b, ..]| {
            (vector::length(a), vector::normalised(a), vector::rejection(a, b), vector::frame(a, b))
        });
        (batch::incircle(&quadruples), batch::insphere(&quintuples), vectors.collect::<Vec<_>>())
    });
    assert_eq!(digest(answers), 0xCF5B_F4CF_5AE0_C152);
}

#[test]
fn of_ellipses() {
    let mut numbers = Numbers(3);
    let pair = |_| {
        let (a, b, point) = (numbers.ellipse(1.0)?, numbers.ellipse(1.0)?, numbers.take::<2>(1.0));
        Some((a.relate(&b), a.collision(&b), a.closest_point(point), a.signed_distance(point)))
    };
    assert_eq!(digest((0..60).map(pair).collect::<Vec<_>>()), 0xD6B4_5DC3_FBEB_769A);
}

#[test]
fn of_solids() {
    let mut numbers = Numbers(4);
    let answers = SCALES.map(|scale| {
        let mut point = || numbers.take::<3>(scale);
        let triangles: Vec<_> =
            (0..12).flat_map(|_| Triangle3::new(point(), point(), point())).collect();
        let rays: Vec<_> = (0..30).flat_map(|_| Ray3::through(point(), point())).collect();
        let cuboid = Cuboid::new(point(), point().map(f64::abs), [1.0, 2.0, 0.3, -1.0]).unwrap();
        let (ball, cube) =
            (Ball::new(point(), scale).unwrap(), Aabb3::new([0.0; 3], [scale; 3]).unwrap());
        let pairs = triangles
            .iter()
            .map(|t| (t.closest_points(&ball), t.penetration(&cuboid), t.intersection(&cube)));
        let (pairs, mesh) = (pairs.collect::<Vec<_>>(), TriangleMesh::new(triangles));
        (pairs, mesh.first_hit_each(&rays), mesh.self_intersections())
    });
    assert_eq!(digest(answers), 0x592F_7A15_8306_3CA9);
}

#[test]
fn of_topology() {
    let mut curves = Numbers(5).curves(28, 0.1);
    curves.retain(|curve| toleft::Shape::bounding_box(curve).is_some());
    let tolerance = Tolerance::new(0.01).unwrap();
    let features: Vec<_> = curves.iter().cloned().map(Geometry::from).collect();
    let noding = || Noding::of(&curves).flatten(tolerance);
    let check = Check::features(&features).rules(&[Rule::Noded, Rule::Dangles]);
    let findings = check.tolerance(tolerance).run().unwrap();
    let findings =
        findings.iter().map(|each| (each.problem(), each.point(), each.features(), each.gap()));
    let contacts = Proximity::within(&curves, tolerance).run().unwrap();
    let contacts = contacts.iter().map(|each| {
        (each.kind(), each.point(), each.far_point(), each.gap(), Vec::from_iter(each.curves()))
    });
    let networks =
        [noding(), noding().grid(Grid::decimal(2).unwrap())].map(|each| each.run().unwrap());
    let edges = networks
        .iter()
        .flat_map(|network| network.edges())
        .map(|edge| (edge.points(), edge.sources()));
    let drifts = networks.each_ref().map(|network| (network.drift(), network.collapsed().len()));
    let answers =
        (Vec::from_iter(findings), Vec::from_iter(contacts), Vec::from_iter(edges), drifts);
    assert_eq!(digest(answers), 0x3999_89F2_CBB1_5AFE);
}

/// The ends and the bulge of each leg.
fn legs(curve: &Curve) -> Vec<impl Debug + use<>> {
    let ends = |leg: &Leg| [leg.start(), leg.end()].map(|end| end.map(ExactPoint::point));
    curve.legs().map(|leg| (ends(&leg), leg.bulge(), leg.centre().map(|at| at.point()))).collect()
}

fn rows(result: Result<Rows, RegionError>) -> impl Debug {
    let ring = |ring: &Chain| (ring.points().map(<[_]>::to_vec), ring.curve().map(legs));
    let row = |row: &Row| {
        let Geometry::Polygons(polygons) = row.geometry() else { panic!("it is an area") };
        let rings: Vec<_> = polygons.iter().flatten().map(ring).collect();
        (row.sources().to_vec(), row.other(), row.area(), rings)
    };
    result.map(|rows| Vec::from_iter(rows.rows().iter().map(row)))
}

impl Numbers {
    /// Quadrilaterals, most of which cross themselves.
    fn polygons(&mut self, count: usize, scale: f64) -> Vec<Geometry> {
        let polygon = |_| {
            let corners = [(); 4].map(|()| self.take::<2>(scale));
            Geometry::Polygons(vec![vec![corners.iter().chain(&corners[..1]).copied().collect()]])
        };
        (0..count).map(polygon).collect()
    }

    fn conics(&mut self, scale: f64) -> Vec<Geometry> {
        let closed = self.curves(14, scale).into_iter().filter(Curve::is_closed);
        closed.map(|curve| Geometry::Polygons(vec![vec![curve.into()]])).collect()
    }
}

#[test]
fn of_overlays() {
    let answers = SCALES.map(|scale| {
        let mut numbers = Numbers(6);
        let (straight, curved) = (numbers.polygons(6, scale), numbers.conics(scale));
        let overlay = |second| Features::new(&straight[..3]).overlay(second, How::Union);
        [overlay(&straight[3..]), overlay(&curved), Features::new(&straight).polygonize()].map(rows)
    });
    assert_eq!(digest(answers), 0xFFAD_13F4_C909_EFEB);
}

#[test]
fn of_offsets_and_healing() {
    let mut numbers = Numbers(7);
    let areas = [numbers.polygons(3, 0.1), numbers.conics(0.1)].concat();
    let tolerance = Tolerance::new(0.02).unwrap();
    let offsets = [Join::Round, Join::Miter].map(|join| {
        rows(
            Features::new(&areas)
                .offset(&[0.05, -0.01], OffsetStyle::default().join(join).fit(tolerance)),
        )
    });
    let healed = Heal::of(&numbers.curves(21, 0.1), tolerance).run().unwrap();
    let healed: Vec<_> = healed.curves().iter().map(|each| legs(each.curve())).collect();
    assert_eq!(digest((offsets, healed)), 0xDF30_D303_20DE_8E6D);
}

#[test]
fn of_triangulations() {
    let answers = SCALES.map(|scale| {
        let (mut numbers, mut input) = (Numbers(8), Input::new());
        input.add_points((0..40).map(|_| numbers.take::<2>(scale)));
        input.add_line((0..6).map(|_| numbers.take::<2>(scale)));
        [Delaunay::of(&input), Delaunay::of(&input).min_angle(20.0)]
            .map(|job| job.run().map(|mesh| (mesh.vertices().to_vec(), mesh.triangles().to_vec())))
    });
    assert_eq!(digest(answers), 0xE447_7C83_0DFC_BB41);
}
