//! Rays against triangles, boxes and a mesh, beside parry.

use crate::best_of_runs;
use crate::workloads::{Dice, rays_at_edges, torus};
use parry3d_f64::query::RayCast;
use std::hint::black_box;
use toleft::{Aabb3, Intersect, Ray3, Triangle3, TriangleMesh, vector};

const CASES: usize = 1 << 14;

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

fn compare(name: &str, calls: usize, ours: impl Fn() -> usize, theirs: impl Fn() -> usize) {
    let [(hits, ours), (peer_hits, theirs)] = [best_of_runs(ours), best_of_runs(theirs)];
    let [ours, theirs] = [ours, theirs].map(|seconds| seconds * 1e9 / calls as f64);
    println!(
        "{name:<10} {hits:>9} {ours:>8.1} {peer_hits:>11} {theirs:>9.1} {:>13.2}",
        theirs / ours
    );
}

fn hits<S, R>(shapes: &[S], rays: &[R], test: impl Fn(&S, &R) -> bool) -> usize {
    let round =
        |_| black_box(shapes).iter().zip(rays).filter(|(shape, ray)| test(shape, ray)).count();
    (0..32).map(round).sum()
}

pub fn run() {
    let mut dice = Dice::new();
    println!("ray against     hits       ns  parry hits  parry ns  parry/toleft");
    let (ours, theirs) = rays(&mut dice, CASES);
    let corners: Vec<_> = (0..CASES).map(|_| [(); 3].map(|()| point(&mut dice))).collect();
    let triangles: Vec<_> = corners.iter().flat_map(|&[a, b, c]| Triangle3::new(a, b, c)).collect();
    let peers: Vec<_> = corners
        .iter()
        .map(|&[a, b, c]| parry3d_f64::shape::Triangle::new(a.into(), b.into(), c.into()))
        .collect();
    compare(
        "triangle",
        32 * CASES,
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
        "box",
        32 * CASES,
        || hits(&boxes, &ours, Intersect::intersects),
        || hits(&peers, &theirs, casts),
    );

    let (vertices, faces) = torus(1000, 500);
    let mesh = TriangleMesh::from_faces(&vertices, &faces).expect("it is valid");
    let peer_faces = faces.iter().map(|face| face.map(|corner| corner as u32)).collect();
    let peer = parry3d_f64::shape::TriMesh::new(
        vertices.iter().map(|&vertex| vertex.into()).collect(),
        peer_faces,
    );
    let (peer, (ours, theirs)) = (peer.expect("it is valid"), rays(&mut dice, 8 * CASES));
    let first_hits = || ours.iter().filter_map(|ray| black_box(mesh.first_hit(ray))).count();
    compare("mesh", ours.len(), first_hits, || {
        theirs.iter().filter(|ray| casts(&peer, ray)).count()
    });
}

/// Casts a million rays from inside the mesh, at its edges and vertices.
pub fn check_for_leaks() {
    let (mut dice, (vertices, faces)) = (Dice::new(), torus(1000, 500));
    let mesh = TriangleMesh::from_faces(&vertices, &faces).expect("it is valid");
    let aimed = rays_at_edges(&mut dice, &vertices, &faces, 1_000_000);
    let escaped = mesh.first_hits(&aimed).into_iter().filter(Option::is_none).count();
    println!("{escaped} of {} rays at edges and vertices escaped the mesh", aimed.len());
}

fn casts(shape: &impl RayCast, ray: &parry3d_f64::query::Ray) -> bool {
    shape.cast_local_ray(ray, f64::MAX, true).is_some()
}
