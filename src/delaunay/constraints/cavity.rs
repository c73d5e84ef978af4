//! Replaces the triangles that a segment crosses, in expected time linear in their number.
//!
//! This follows Shewchuk and Brown, "Fast segment insertion and incremental construction of
//! constrained Delaunay triangulations". On each side of the segment lies a polygon. Its corners are
//! taken out in a random order, and put back in the reverse order, each with a few flips. On the way
//! the polygon may overlap itself, and a vertex may be a corner of it more than once.

use super::Interruption;
use super::shuffle::Shuffler;
use crate::delaunay::mesh::{FREE, HalfEdge, INFINITE, Mesh};
use crate::delaunay::predicates::{is_in_circle, turn};
use crate::number::{Sign, Vec2, sign_of};

/// Its buffers serve one segment after another.
#[derive(Default)]
pub(super) struct Cavity {
    triangles: Vec<u32>,
    /// The sides of the polygons to the right and to the left of the segment, counter-clockwise.
    rims: [Vec<HalfEdge>; 2],
    /// The corners of the right polygon, and then those of the left. Each ends with the corner from
    /// which the segment leads back to its first.
    corners: Vec<Corner>,
    order: Vec<usize>,
    suspects: Vec<HalfEdge>,
    spokes: Vec<HalfEdge>,
    shuffler: Shuffler,
}

#[derive(Clone, Copy)]
struct Corner {
    vertex: u32,
    /// Its neighbours among the corners that are still in the polygon, or were when it was taken out.
    before: usize,
    after: usize,
    /// A ghost that stands for the side that starts here. Flips move half-edges, and it keeps track.
    handle: u32,
}

impl Corner {
    /// Its twin is the half-edge outside the cavity.
    fn outer(self) -> HalfEdge {
        HalfEdge::new(self.handle, 0)
    }

    /// Its twin is the side of the polygon as it is now.
    fn inner(self) -> HalfEdge {
        HalfEdge::new(self.handle, 1)
    }
}

impl Cavity {
    /// Walks from the apex of `crossed` towards `target`, as far as the first vertex on the way.
    pub fn dig(
        &mut self,
        mesh: &Mesh,
        mut crossed: HalfEdge,
        target: u32,
    ) -> Result<(), Interruption> {
        let (from, to) = (mesh.point(mesh.apex(crossed)), mesh.point(target));
        let [right, left] = &mut self.rims;
        right.splice(.., [crossed.previous()]);
        left.splice(.., [crossed.next()]);
        self.triangles.splice(.., [crossed.triangle()]);
        loop {
            if mesh.mark(crossed) != FREE {
                return Err(Interruption::Crossing);
            }
            let entry = mesh.twin(crossed);
            self.triangles.push(entry.triangle());
            let apex = mesh.apex(entry);
            match if apex == target { Sign::Zero } else { turn(from, to, mesh.point(apex)) } {
                Sign::Positive => {
                    left.push(entry.previous());
                    crossed = entry.next();
                }
                Sign::Negative => {
                    right.push(entry.next());
                    crossed = entry.previous();
                }
                Sign::Zero => {
                    right.push(entry.next());
                    left.push(entry.previous());
                    left.reverse();
                    return Ok(());
                }
            }
        }
    }

    /// Triangulates what was dug, and gives the new edge, in the direction of the walk.
    pub fn fill(&mut self, mesh: &mut Mesh, outgoing: &mut [HalfEdge]) -> HalfEdge {
        let triangle_count = mesh.triangle_count();
        self.detach(mesh);
        let (right_end, left_end) = (self.rims[0].len(), self.corners.len() - 1);
        mesh.link(self.corners[right_end].outer(), self.corners[left_end].outer());
        let mut unused = 0;
        self.fill_polygon(mesh, [0, right_end], &mut unused);
        self.fill_polygon(mesh, [right_end + 1, left_end], &mut unused);
        let segment = mesh.twin(self.corners[left_end].inner());
        for corner in &self.corners {
            let side = mesh.twin(corner.inner());
            mesh.replace(corner.outer(), side);
            outgoing[corner.vertex as usize] = side;
        }
        mesh.truncate(triangle_count);
        segment
    }

    /// Hands each side of the cavity over to a handle, which frees the triangles inside.
    fn detach(&mut self, mesh: &mut Mesh) {
        self.corners.clear();
        for rim in &self.rims {
            let mut add = |mesh: &mut Mesh, vertex| {
                let (index, handle) = (self.corners.len(), mesh.push([INFINITE; 3]));
                let (before, after) = (index.wrapping_sub(1), index + 1);
                self.corners.push(Corner { vertex, before, after, handle });
                self.corners[index]
            };
            for &side in rim {
                let corner = add(mesh, mesh.origin(side));
                mesh.replace(side, corner.outer());
            }
            add(mesh, mesh.destination(rim[rim.len() - 1]));
        }
    }

    /// Triangulates the polygon of the corners `first..=last`, in the triangles from `unused` on.
    fn fill_polygon(&mut self, mesh: &mut Mesh, [first, last]: [usize; 2], unused: &mut usize) {
        self.take_corners_out(mesh, [first, last]);
        // What is left is the segment, there and back.
        mesh.link(self.corners[first].inner(), self.corners[last].inner());
        for turn in 0..self.order.len() {
            self.put_back(mesh, self.corners[self.order[turn]], self.triangles[*unused]);
            *unused += 1;
        }
    }

    /// Sets the order in which the corners come back. A corner that is nearer to the segment than both
    /// its neighbours is not taken out, since it could not be put back by flips.
    fn take_corners_out(&mut self, mesh: &Mesh, [first, last]: [usize; 2]) {
        let [from, to] = [last, first].map(|corner| mesh.point(self.corners[corner].vertex));
        self.order.splice(.., first + 1..last);
        let mut remaining = self.order.len();
        while remaining > 1 {
            let choice = self.shuffler.below(remaining);
            let Corner { vertex, before, after, .. } = self.corners[self.order[choice]];
            let is_nearer_than = |other: usize| {
                let [ours, theirs] = [vertex, self.corners[other].vertex].map(|v| mesh.point(v));
                sign_of!(|N| Vec2::<N>::between(from, to).cross(&Vec2::between(ours, theirs)))
                    == Sign::Positive
            };
            if before == first || after == last || !is_nearer_than(before) || !is_nearer_than(after)
            {
                (self.corners[before].after, self.corners[after].before) = (after, before);
                remaining -= 1;
                self.order.swap(choice, remaining);
            }
        }
    }

    /// Sets a triangle with this corner on the side between its neighbours, and flips what is in its way.
    fn put_back(&mut self, mesh: &mut Mesh, corner: Corner, triangle: u32) {
        let (before, after) = (self.corners[corner.before], self.corners[corner.after]);
        let [base, arriving, leaving] = HalfEdge::sides_of(triangle);
        mesh.corners[triangle as usize] = [after.vertex, before.vertex, corner.vertex];
        mesh.link(base, mesh.twin(before.inner()));
        mesh.link(arriving, before.inner());
        mesh.link(leaving, corner.inner());
        let mut was_inverted = false;
        self.spokes.clear();
        self.suspects.push(base);
        while let Some(edge) = self.suspects.pop() {
            let (twin, [a, b, c]) = (mesh.twin(edge), mesh.points_from(edge));
            let must_flip = !mesh.is_ghost(twin.triangle()) && {
                let is_inverted = turn(a, b, c) != Sign::Positive;
                was_inverted |= is_inverted;
                is_inverted || is_in_circle(a, b, c, mesh.point(mesh.apex(twin)))
            };
            if must_flip {
                self.suspects.extend(mesh.flip(edge));
            } else {
                debug_assert_eq!(turn(a, b, c), Sign::Positive);
                self.spokes.extend([edge, edge.next()]);
            }
        }
        // A flip that only turned a triangle the right way up may have made an edge that is not Delaunay.
        if was_inverted {
            mesh.legalise(&mut self.spokes, |_| {});
        }
    }
}
