//! Rays against triangles, boxes and a mesh, beside parry.

use crate::bench::Bench;
use crate::race::{Counts, Side};
use crate::report::{Unit, grouped};
use crate::workloads::{Dice, rays_at_edges, torus};
use parry3d_f64::query::RayCast;
use std::hint::black_box;
use toleft::{Aabb3, Intersect, Ray3, Triangle3, TriangleMesh, vector};

const CASES: usize = 1 << 14;
const ROUNDS: usize = 32;

fn point(dice: &mut Dice) -> [f64; 3] {
    [(); 3].map(|()| dice.between(-1.0, 1.0))
}

/// From three units away, towards the cube of side two.
fn rays(dice: &mut Dice, count: usize) -> (Vec<Ray3>, Vec<parry3d_f64::query::Ray>) {
    let ray = |_| {
        let origin =
            vector::normalised(point(dice)).expect("it is not zero").map(|part| 3.0 * part);
        let target = point(dice);
        let direction = [0, 1, 2].map(|i| target[i] - origin[i]);
        (
            Ray3::along(origin, direction).expect("it is valid"),
            parry3d_f64::query::Ray::new(origin.into(), direction.into()),
        )
    };
    (0..count).map(ray).unzip()
}

fn compare(
    bench: &Bench,
    work: &str,
    calls: usize,
    ours: impl Fn() -> usize,
    theirs: impl Fn() -> usize,
) {
    let parry = Side::timed(theirs).peer("parry", Counts::Same);
    bench.compare(work, Unit::Calls(calls), Side::timed(ours), [parry]);
}

fn hits<S, R>(shapes: &[S], rays: &[R], test: impl Fn(&S, &R) -> bool) -> usize {
    let round =
        |_| black_box(shapes).iter().zip(rays).filter(|(shape, ray)| test(shape, ray)).count();
    (0..ROUNDS).map(round).sum()
}

pub fn run(bench: &Bench) {
    let mut dice = Dice::new();
    let cases = bench.scaled(CASES);
    let (ours, theirs) = rays(&mut dice, cases);
    let corners: Vec<_> = (0..cases).map(|_| [(); 3].map(|()| point(&mut dice))).collect();
    let triangles: Vec<_> = corners.iter().flat_map(|&[a, b, c]| Triangle3::new(a, b, c)).collect();
    let peers: Vec<_> = corners
        .iter()
        .map(|&[a, b, c]| parry3d_f64::shape::Triangle::new(a.into(), b.into(), c.into()))
        .collect();
    compare(
        bench,
        "ray and triangle, yes or no",
        ROUNDS * cases,
        || hits(&triangles, &ours, Intersect::intersects),
        || hits(&peers, &theirs, casts),
    );

    let ends = corners
        .iter()
        .map(|[a, b, _]| [f64::min, f64::max].map(|pick| [0, 1, 2].map(|i| pick(a[i], b[i]))));
    let boxes: Vec<_> = ends.clone().flat_map(|[min, max]| Aabb3::new(min, max)).collect();
    let peers: Vec<_> = ends
        .map(|[min, max]| parry3d_f64::bounding_volume::Aabb::new(min.into(), max.into()))
        .collect();
    compare(
        bench,
        "ray and box, yes or no",
        ROUNDS * cases,
        || hits(&boxes, &ours, Intersect::intersects),
        || hits(&peers, &theirs, casts),
    );

    let (vertices, faces) = torus(bench.scaled_side(1000), bench.scaled_side(500));
    let mesh = TriangleMesh::from_faces(&vertices, &faces).expect("it is valid");
    let peer_faces = faces.iter().map(|face| face.map(|corner| corner as u32)).collect();
    let peer = parry3d_f64::shape::TriMesh::new(
        vertices.iter().map(|&vertex| vertex.into()).collect(),
        peer_faces,
    );
    let (peer, (ours, theirs)) = (peer.expect("it is valid"), rays(&mut dice, 8 * cases));
    let first_hits = || ours.iter().filter_map(|ray| black_box(mesh.first_hit(ray))).count();
    let work = format!("first hit among {} triangles", grouped(faces.len()));
    compare(bench, &work, ours.len(), first_hits, || {
        theirs.iter().filter(|ray| casts(&peer, ray)).count()
    });
}

/// Casts a million rays from inside the mesh, at its edges and vertices.
pub fn check_for_leaks(bench: &Bench) {
    let (mut dice, (vertices, faces)) =
        (Dice::new(), torus(bench.scaled_side(1000), bench.scaled_side(500)));
    let mesh = TriangleMesh::from_faces(&vertices, &faces).expect("it is valid");
    let aimed = rays_at_edges(&mut dice, &vertices, &faces, bench.scaled(1_000_000));
    let escaped = mesh.first_hit_each(&aimed).into_iter().filter(Option::is_none).count();
    bench.report.note(format!(
        "{escaped} of {} rays at edges and vertices escaped the mesh.",
        grouped(aimed.len())
    ));
}

fn casts(shape: &impl RayCast, ray: &parry3d_f64::query::Ray) -> bool {
    shape.cast_local_ray(ray, f64::MAX, true).is_some()
}
