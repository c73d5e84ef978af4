//! Triangles turn left, their neighbours agree, and each edge that is no constraint is Delaunay.
#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use toleft::delaunay::{Delaunay, Input, Triangulation};
use toleft::topology::{Geometry, Tolerance};
use toleft::{Sign, incircle, to_left};
use toleft_fuzz::scene::{self, Frame};

const MOST_TRIANGLES: usize = 20_000;

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let (frame, mut input) = (Frame::draw(bytes)?, Input::new());
    let flatten = Tolerance::new(frame.length(bytes)?.abs() / 8.0).ok();
    let (min_angle, mut features) =
        (*bytes.choose(&[None, None, Some(20.0), Some(30.0)])?, Vec::new());
    while !bytes.is_empty() && features.len() < 8 {
        features.push(match bytes.int_in_range(0..=2_u8)? {
            0 => Geometry::Points(vec![frame.point(bytes)?.into()]),
            1 => Geometry::Collection(
                frame.bounded_curves(bytes, 1)?.into_iter().map(Geometry::from).collect(),
            ),
            _ => frame.polygon(bytes)?,
        });
    }
    if (0..).zip(&features).any(|(index, each)| input.add_geometry(index, each, flatten).is_err()) {
        return Ok(());
    }
    let job = Delaunay::of(&input).max_triangles(MOST_TRIANGLES);
    let Ok(mesh) = min_angle.into_iter().fold(job, Delaunay::min_angle).run() else {
        return Ok(());
    };

    let at = |vertex: u32| mesh.vertices()[vertex as usize];
    for (index, corners) in mesh.triangles().iter().enumerate() {
        let [a, b, c] = corners.map(at);
        assert!(to_left(a, b, c), "{min_angle:?} {features:?}");
        for (other, is_constrained) in
            mesh.neighbours()[index].into_iter().zip(mesh.constrained_sides(index))
        {
            if other != Triangulation::NO_NEIGHBOUR {
                assert!(
                    mesh.neighbours()[other as usize].contains(&(index as u32)),
                    "{features:?}"
                );
                let mut theirs = mesh.triangles()[other as usize].into_iter();
                let is_held =
                    theirs.any(|vertex| incircle(a, b, c, at(vertex)) == Some(Sign::Positive));
                assert!(is_constrained || !is_held, "{min_angle:?} {features:?}");
            }
        }
    }
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| scene::run(bytes, check));
