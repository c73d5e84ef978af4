//! Boolean operations, offsets and triangulations, against i_overlay, cavalier_contours and spade.

use crate::areas::{self, Bulging, Polygon, features};
use crate::bench::Bench;
use crate::race::{Counts, Side};
use crate::report::Unit;
use crate::workloads::Dice;
use cavalier_contours::polyline::{PlineSourceMut, Polyline};
use cavalier_contours::shape_algorithms::{Shape, ShapeOffsetOptions};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::overlay::FloatOverlay;
use spade::Triangulation;
use static_aabb2d_index::StaticAABB2DIndexBuilder;
use std::slice::from_ref;
use toleft::delaunay::{Delaunay, Input};
use toleft::overlay::{Features, How, Rows};
use toleft::region::{OffsetStyle, RegionError};
use toleft::topology::Geometry;
use toleft::{Curve, Fill, Path};

/// i_overlay on a grid of 64-bit integers. It keeps its buffers from call to call.
struct Snapped(FloatOverlay<[f64; 2], i64>);

impl Snapped {
    fn rings(&mut self, a: &[Polygon], b: &[Polygon], rule: OverlayRule, fill: FillRule) -> usize {
        self.0.reinit_with_subj_and_clip(a, b);
        self.0.overlay(rule, fill).iter().map(Vec::len).sum()
    }

    fn intersect(&mut self, a: &[Polygon], b: &[Polygon]) -> usize {
        self.rings(a, b, OverlayRule::Intersect, FillRule::NonZero)
    }

    /// Intersects each pair whose boxes meet.
    fn overlay(&mut self, a: &[Polygon], b: &[Polygon]) -> usize {
        let bounds = |polygon: &Polygon| {
            polygon[0].iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], |to, &[x, y]| {
                [to[0].min(x), to[1].min(y), to[2].max(x), to[3].max(y)]
            })
        };
        let mut builder = StaticAABB2DIndexBuilder::new(b.len());
        b.iter().map(bounds).for_each(|[x0, y0, x1, y1]| _ = builder.add(x0, y0, x1, y1));
        let tree = builder.build().expect("each polygon has a box");
        let pairs = a.iter().flat_map(|ours| {
            let [x0, y0, x1, y1] = bounds(ours);
            tree.query(x0, y0, x1, y1).into_iter().map(move |index| (ours, &b[index]))
        });
        pairs.map(|(ours, theirs)| self.intersect(from_ref(ours), from_ref(theirs))).sum()
    }
}

fn rings(result: Result<Rows, RegionError>) -> usize {
    let count = |row: &toleft::overlay::Row| match row.geometry() {
        Geometry::Polygons(polygons) => polygons.iter().map(Vec::len).sum(),
        _ => 0,
    };
    result.expect("the input is finite").rows().iter().map(count).sum()
}

/// Races a job on one thread against i_overlay; and, if `on_two`, on two threads against one.
fn against_i_overlay(
    bench: &Bench,
    (work, counts, on_two): (&str, Counts, bool),
    [a, b]: &[Vec<Polygon>; 2],
    ours: impl Fn(&[Geometry], &[Geometry], usize) -> usize,
    theirs: impl Fn(&mut Snapped, &[Polygon], &[Polygon]) -> usize,
) {
    let (layers, ours) = (&[features(a), features(b)], &ours);
    let on = |threads| Side::timed(move || ours(&layers[0], &layers[1], threads));
    let peer = Side::timed(|| theirs(&mut Snapped(FloatOverlay::new(0)), a, b));
    bench.compare(work, Unit::Time, on(1), [peer.peer("i_overlay, 64 bits", counts)]);
    let one = on_two.then(|| on(1).baseline("one thread", Counts::Same));
    bench.compare(&format!("{work}, on two threads"), Unit::Time, on(2), one);
}

pub fn booleans(bench: &Bench) {
    let intersect = |a: &[Geometry], b: &[Geometry], threads| {
        rings(Features::new(a).threads(threads).overlay_merged(b, How::Intersection))
    };
    let parcels = areas::parcels(bench.scaled_side(316));
    for (work, layers) in [
        ("intersect `blobs`", areas::blobs(bench.scaled(500_000))),
        ("intersect `checker`", areas::checker(bench.scaled_side(256))),
    ] {
        against_i_overlay(
            bench,
            (work, Counts::Same, true),
            &layers,
            intersect,
            Snapped::intersect,
        );
    }
    against_i_overlay(
        bench,
        ("overlay `parcels`", Counts::Same, true),
        &parcels,
        |a, b, threads| rings(Features::new(a).threads(threads).overlay(b, How::Intersection)),
        Snapped::overlay,
    );
    let ([parcels, _], heap) = (parcels, areas::heap(bench.scaled(50_000)));
    for (work, layer, on_two) in
        [("dissolve `parcels`", parcels, false), ("dissolve `heap`", heap, true)]
    {
        against_i_overlay(
            bench,
            (work, Counts::Same, on_two),
            &[layer, Vec::new()],
            |a, _, threads| rings(Features::new(a).threads(threads).dissolve()),
            |peer, a, b| peer.rings(a, b, OverlayRule::Union, FillRule::NonZero),
        );
    }
    against_i_overlay(
        bench,
        ("intersect `small`, a pair a call", Counts::Same, false),
        &areas::small(bench.scaled(100_000)),
        |a, b, threads| a.chunks(1).zip(b.chunks(1)).map(|(a, b)| intersect(a, b, threads)).sum(),
        |peer, a, b| a.chunks(1).zip(b.chunks(1)).map(|(a, b)| peer.intersect(a, b)).sum(),
    );
    // The two join rings that touch at a point in different ways.
    against_i_overlay(
        bench,
        ("repair `knots`", Counts::Unrelated, false),
        &[areas::knots(bench.scaled(10_000)), Vec::new()],
        |a, _, threads| rings(Features::new(a).threads(threads).fill(Fill::EvenOdd).repair()),
        |peer, a, b| {
            a.chunks(1).map(|a| peer.rings(a, b, OverlayRule::Subject, FillRule::EvenOdd)).sum()
        },
    );
}

pub fn offsets(bench: &Bench) {
    // With its default tolerances, cavalier_contours loses the shore of `coast`.
    let options =
        ShapeOffsetOptions { pos_equal_eps: 1e-9, offset_dist_eps: 1e-8, slice_join_eps: 1e-8 };
    let path = |ring: &Bulging| {
        let mut legs = ring.iter().zip(ring.iter().cycle().skip(1));
        let path =
            legs.try_fold(Path::new(ring[0].0)?, |path, (from, to)| path.bulge_to(to.0, from.1));
        path.map(|path| Curve::from(path.close()).into())
    };
    let polyline = |ring: &Bulging| {
        let mut polyline = Polyline::new_closed();
        ring.iter().for_each(|&([x, y], bulge)| polyline.add(x, y, bulge));
        polyline
    };
    for (work, outline, distances) in [
        ("shrink `pocket` three times", areas::pocket(bench.scaled(5000)), &[-0.5, -2.0, -4.0][..]),
        ("grow and shrink `coast`", areas::coast(bench.scaled(200_000)), &[0.1, -0.1]),
    ] {
        let paths = outline.iter().map(path).collect::<Result<_, toleft::Error>>();
        let feature = [Geometry::Polygons(vec![paths.expect("the rings are finite")])];
        let ours =
            || rings(Features::new(&feature).threads(1).offset(distances, OffsetStyle::default()));
        let theirs = Side::timed(|| {
            let shape = Shape::from_plines(outline.iter().map(polyline));
            let offsets =
                distances.iter().map(|distance| shape.parallel_offset(-distance, &options));
            offsets.map(|offset| offset.ccw_plines.len() + offset.cw_plines.len()).sum()
        });
        let peer = theirs.peer("cavalier_contours", Counts::Same);
        bench.compare(work, Unit::Time, Side::timed(ours), [peer]);
    }
}

pub fn triangles(bench: &Bench) {
    let mut dice = Dice::new();
    let points: &Vec<_> = &(0..bench.scaled(1_000_000)).map(|_| dice.point()).collect();
    let on = |threads| {
        Side::timed(move || {
            let mut input = Input::new();
            let mesh =
                Delaunay::of(input.add_points(points.iter().copied())).threads(threads).run();
            mesh.expect("the points are finite").triangles().len()
        })
    };
    let spade = Side::timed(|| {
        let sites = points.iter().map(|&point| spade::Point2::from(point)).collect();
        let mesh = spade::DelaunayTriangulation::<spade::Point2<f64>>::bulk_load(sites);
        mesh.expect("the points are in range").num_inner_faces()
    });
    bench.compare("triangulate `points`", Unit::Time, on(1), [spade.peer("spade", Counts::Same)]);
    let one = on(1).baseline("one thread", Counts::Same);
    bench.compare("triangulate `points`, on two threads", Unit::Time, on(2), [one]);
}
