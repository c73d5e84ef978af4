//! Finds the features that cover each triangle.
//!
//! A *face* is a set of triangles that are connected across free edges. The outer face is within no
//! ring, and crossing a constraint changes the winding number of just the rings that run along it.

use super::DelaunayError;
use super::constraints::Constraints;
use super::input::InputRing;
use super::mesh::{FREE, HalfEdge, Mesh};
use crate::arrangement::Direction;
use crate::region::{self, Role, Source, StrayHoles};
use crate::util::lists::Lists;

/// The most entries that the faces' lists of features may have in all. They take 1 GB.
pub(super) const MOST_ENTRIES: usize = 1 << 27;

/// Stands for the face of a triangle that is not in the result.
pub(super) const OUTSIDE: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Cover {
    /// By triangle, its face, or [`OUTSIDE`].
    pub faces: Vec<u32>,
    /// By face, the features that cover it. It is empty if there are no polygons.
    pub features: Lists<usize>,
}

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
        let (mut faces, tour) = Tour::through(mesh, constraints);
        let features = tour.features(rings)?;
        for (triangle, face) in triangles.zip(&mut faces) {
            if mesh.is_ghost(triangle) || !fills_hull && features[*face as usize].is_empty() {
                *face = OUTSIDE;
            }
        }
        Ok(Self { faces, features })
    }
}

/// A walk from the outer face to every other, depth first. Faces are numbered as it reaches them.
struct Tour {
    /// By move, the face that it leads to.
    faces: Vec<u32>,
    /// By move, the rings that it crosses from their right to their left, or backwards.
    crossings: Lists<(u32, Direction)>,
}

impl Tour {
    /// The face of each triangle, and the tour.
    fn through(mesh: &Mesh, constraints: &Constraints) -> (Vec<u32>, Self) {
        let passes = constraints.passes.iter().map(|it| (it.constraint, (it.ring, it.origin)));
        let passes = Lists::grouped(constraints.given, passes);
        let mut tour = Self { faces: Vec::new(), crossings: Lists::default() };
        let mut enter = |face: u32, side: HalfEdge| {
            tour.faces.push(face);
            tour.crossings.push(passes[mesh.mark(side) as usize].iter().map(|&(ring, origin)| {
                (ring, Direction::reversed_if(origin != mesh.origin(side)))
            }));
        };
        let mut flood =
            Flood { mesh, faces: vec![UNSEEN; mesh.corners.len()], borders: Vec::new(), count: 0 };
        let ghost = (0..mesh.triangle_count()).find(|&triangle| mesh.is_ghost(triangle));
        let mut face = flood.fill(ghost.expect("a mesh has an outside"));
        // The sides by which the tour has left each face on its way to the present one.
        let mut exits = Vec::<HalfEdge>::new();
        while let Some(border) = flood.borders.pop() {
            let beyond = mesh.twin(border);
            if flood.face_of(beyond) == UNSEEN {
                while face != flood.face_of(border) {
                    let exit = exits.pop().expect("a border that waits is of a face on the way");
                    face = flood.face_of(exit);
                    enter(face, exit);
                }
                exits.push(border);
                face = flood.fill(beyond.triangle());
                enter(face, beyond);
            }
        }
        (flood.faces, tour)
    }

    /// Calls `visit` after each move, with its index and what covers the face that it leads to.
    fn follow(&self, sources: &[Source], mut visit: impl FnMut(usize, &region::Cover)) {
        let mut cover = region::Cover::new(sources, |source| source.operand);
        for (index, rings) in self.crossings.iter().enumerate() {
            rings.iter().for_each(|&(ring, direction)| cover.cross_curve(ring, direction));
            visit(index, &cover);
        }
    }

    /// Visits the operands that cover each face but the outer one, in the order of the faces.
    fn visit_faces(&self, sources: &[Source], mut visit: impl FnMut(&[u32])) {
        let mut next = 1;
        self.follow(sources, |index, cover| {
            if self.faces[index] == next {
                visit(cover.operands());
                next += 1;
            }
        });
    }

    /// For each face, the features that cover it, ascending.
    fn features(&self, rings: &[InputRing]) -> Result<Lists<usize>, DelaunayError> {
        // The caller's numbers may be sparse, so the operand of a feature is its rank.
        let mut numbers: Vec<_> = rings.iter().map(|ring| ring.feature).collect();
        numbers.sort_unstable();
        numbers.dedup();
        let source = |(index, ring): (usize, &InputRing)| {
            let operand = numbers.partition_point(|&number| number < ring.feature) as u32;
            let hole = Role::Hole { shell: ring.shell as u32 };
            let role = if index == ring.shell { Role::Shell } else { hole };
            Source { feature: operand, operand, role }
        };
        let mut sources: Vec<_> = rings.iter().enumerate().map(source).collect();
        let mut strays = StrayHoles::new(rings.len());
        self.follow(&sources, |index, cover| {
            for &(ring, _) in &self.crossings[index] {
                strays.crossed(ring, rings[ring as usize].shell as u32, cover);
            }
        });
        strays.promote(&mut sources);

        // Counting first lets a refusal come before the memory is taken.
        let mut entries = 0_usize;
        self.visit_faces(&sources, |operands| entries = entries.saturating_add(operands.len()));
        if entries > MOST_ENTRIES {
            return Err(DelaunayError::TooDeeplyNested);
        }
        let mut features = Lists::with_capacity(self.faces.len(), entries);
        features.push([]);
        self.visit_faces(&sources, |operands| {
            features.push(operands.iter().map(|&operand| numbers[operand as usize]));
        });
        (0..features.len()).for_each(|face| features[face].sort_unstable());
        Ok(features)
    }
}

/// Stands for the face of a triangle that has none yet.
const UNSEEN: u32 = u32::MAX;

/// Gives the triangles their faces, one face at a time.
struct Flood<'a> {
    mesh: &'a Mesh,
    faces: Vec<u32>,
    /// The constrained sides of the faces so far, beyond which there may be a new face.
    borders: Vec<HalfEdge>,
    count: u32,
}

impl Flood<'_> {
    fn face_of(&self, side: HalfEdge) -> u32 {
        self.faces[side.triangle() as usize]
    }

    /// Makes a new face of all that is connected to a triangle, and gives its number.
    fn fill(&mut self, first: u32) -> u32 {
        let (face, mut pending) = (self.count, vec![first]);
        self.count += 1;
        self.faces[first as usize] = face;
        while let Some(triangle) = pending.pop() {
            for side in HalfEdge::sides_of(triangle) {
                let beyond = self.mesh.twin(side).triangle();
                if self.faces[beyond as usize] != UNSEEN {
                    continue;
                }
                if self.mesh.mark(side) == FREE {
                    self.faces[beyond as usize] = face;
                    pending.push(beyond);
                } else {
                    self.borders.push(side);
                }
            }
        }
        face
    }
}
