//! Finds the features that cover each triangle.
//!
//! A *face* is a set of triangles that are connected across free edges. The outer face is within no
//! ring, and crossing a constraint changes the winding number of just the rings that run along it.

use super::DelaunayError;
use super::constraints::{Constraints, Pass};
use super::input::InputRing;
use super::mesh::{FREE, HalfEdge, Mesh};
use crate::util::lists::Lists;

/// The most entries that the faces' lists of rings may have in all. They take 1 GB.
pub(super) const MOST_WINDINGS: usize = 1 << 27;

/// Stands for the face of a triangle that is not in the result.
pub(super) const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Cover {
    /// By triangle, its face, or [`OUTSIDE`].
    pub faces: Vec<u32>,
    /// By face, the features that cover it. It is empty if there are no polygons.
    pub features: Lists<usize>,
}

/// A ring, and how often it winds around a face.
type Winding = (u32, i32);

impl Cover {
    pub fn of(
        mesh: &Mesh,
        constraints: &Constraints,
        rings: &[InputRing],
        fills_hull: bool,
    ) -> Result<Self, DelaunayError> {
        let triangles = 0..mesh.triangle_count();
        if constraints.passes.is_empty() {
            let face = |triangle| if fills_hull && !mesh.is_ghost(triangle) { 0 } else { OUTSIDE };
            return Ok(Self { faces: triangles.map(face).collect(), features: Lists::default() });
        }
        let (mut faces, windings) = wind(mesh, constraints)?;
        let features = features(&windings, rings);
        for (triangle, face) in triangles.zip(&mut faces) {
            if mesh.is_ghost(triangle) || !fills_hull && features[*face as usize].is_empty() {
                *face = OUTSIDE;
            }
        }
        Ok(Self { faces, features })
    }
}

/// The face of each triangle; and for each face the rings that wind around it, in their order.
fn wind(
    mesh: &Mesh,
    constraints: &Constraints,
) -> Result<(Vec<u32>, Lists<Winding>), DelaunayError> {
    const UNSEEN: u32 = u32::MAX;
    let (mut faces, mut windings) = (vec![UNSEEN; mesh.corners.len()], Lists::default());
    let (mut pending, mut borders, mut sums) = (Vec::new(), Vec::new(), Vec::<Winding>::new());
    let mut seed = (0..mesh.triangle_count()).find(|&triangle| mesh.is_ghost(triangle));
    while let Some(first) = seed {
        let face = windings.len() as u32;
        sums.sort_by_key(|&(ring, _)| ring);
        let totals = sums.chunk_by(|a, b| a.0 == b.0);
        let totals = totals.map(|terms| (terms[0].0, terms.iter().map(|term| term.1).sum()));
        windings.push(totals.filter(|&(_, winding)| winding != 0));
        if windings.items().len() > MOST_WINDINGS {
            return Err(DelaunayError::TooDeeplyNested);
        }
        faces[first as usize] = face;
        pending.push(first);
        while let Some(triangle) = pending.pop() {
            for edge in HalfEdge::sides_of(triangle) {
                let beyond = mesh.twin(edge).triangle();
                if faces[beyond as usize] != UNSEEN {
                    continue;
                }
                if mesh.mark(edge) == FREE {
                    faces[beyond as usize] = face;
                    pending.push(beyond);
                } else {
                    borders.push(edge);
                }
            }
        }
        let is_new = |edge: &HalfEdge| faces[mesh.twin(*edge).triangle() as usize] == UNSEEN;
        seed = std::iter::from_fn(|| borders.pop()).find(is_new).map(|border| {
            sums.clear();
            sums.extend(&windings[faces[border.triangle() as usize] as usize]);
            sums.extend(changes_across(mesh, border, &constraints.passes));
            mesh.twin(border).triangle()
        });
    }
    Ok((faces, windings))
}

/// What crossing a constraint from its left to its right adds to the winding numbers.
fn changes_across(mesh: &Mesh, edge: HalfEdge, passes: &[Pass]) -> impl Iterator<Item = Winding> {
    let (constraint, origin) = (mesh.mark(edge), mesh.origin(edge));
    let from_first = &passes[passes.partition_point(|pass| pass.constraint < constraint)..];
    let along = from_first.iter().take_while(move |pass| pass.constraint == constraint);
    along.map(move |pass| (pass.ring, if pass.origin == origin { -1 } else { 1 }))
}

/// For each face, the features that cover it, ascending.
fn features(windings: &Lists<Winding>, rings: &[InputRing]) -> Lists<usize> {
    let shell_of = |winding: &Winding| rings[winding.0 as usize].shell;
    let polygons = |face| <[Winding]>::chunk_by(face, |a, b| shell_of(a) == shell_of(b));
    let has_shell = |polygon: &[Winding]| polygon[0].0 as usize == shell_of(&polygon[0]);
    // A shell counts as meeting itself. A hole that never meets its shell is an area of its own.
    let mut meets_shell = vec![false; rings.len()];
    for polygon in windings.iter().flat_map(polygons).filter(|polygon| has_shell(polygon)) {
        polygon.iter().for_each(|&(ring, _)| meets_shell[ring as usize] = true);
    }
    let covers = |polygon: &&[Winding]| {
        has_shell(polygon) && polygon.len() == 1
            || polygon.iter().any(|&(ring, _)| !meets_shell[ring as usize])
    };
    let (mut features, mut found) = (Lists::default(), Vec::new());
    for face in windings.iter() {
        found.extend(polygons(face).filter(covers).map(|rest| rings[rest[0].0 as usize].feature));
        found.sort_unstable();
        found.dedup();
        features.push(found.drain(..));
    }
    features
}
