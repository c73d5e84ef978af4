//! The sharp corners of the input, at which refinement must stop.
//!
//! Mending a triangle between two constraints that meet at a small angle makes a smaller one like it,
//! nearer to the corner. Miller, Pav and Walkington showed that a mesh can have no angle below
//! arctan(sin φ / (2 - cos φ)) at a corner of φ. Asking for φ/2 asks for less than that.

use super::frame::{Figure, Frame, angle};
use crate::delaunay::mesh::{FREE, Mesh};
use crate::util::lists::Lists;
use arrayvec::ArrayVec;

/// One way along a constraint: from a vertex on it to one of its ends.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Arm {
    vertex: u32,
    end: u32,
    constraint: u32,
}

pub(super) struct Corners {
    /// By constraint, its ends.
    ends: Vec<[u32; 2]>,
    /// By original vertex, its arms, sorted.
    arms: Lists<Arm>,
    /// How many vertices there were before refinement.
    originals: u32,
    /// For each vertex since, the constraint that it lies on, or [`FREE`].
    marks: Vec<u32>,
}

impl Corners {
    pub fn new(ends: &[[u32; 2]], vertices: usize) -> Self {
        let both_ways = |(&[a, b], constraint): (&[u32; 2], u32)| {
            [Arm { vertex: a, end: b, constraint }, Arm { vertex: b, end: a, constraint }]
        };
        let arms = ends.iter().zip(0..).flat_map(both_ways).map(|arm| (arm.vertex, arm));
        let mut arms = Lists::grouped(vertices, arms);
        (0..vertices).for_each(|vertex| arms[vertex].sort_unstable());
        Self { ends: ends.to_vec(), arms, originals: vertices as u32, marks: Vec::new() }
    }

    pub fn add_vertex(&mut self, mark: u32) {
        self.marks.push(mark);
    }

    pub fn is_original(&self, vertex: u32) -> bool {
        vertex < self.originals
    }

    /// Whether a triangle's shortest side joins two constraints that meet at no more than twice its
    /// least angle.
    pub fn excuse(&self, mesh: &Mesh, figure: &Figure) -> bool {
        let (ends, mut buffers) = (mesh.ends(figure.shortest), [ArrayVec::new(), ArrayVec::new()]);
        let [first, second] = &mut buffers;
        let mut arms = [self.arms_of(ends[0], first), self.arms_of(ends[1], second)];
        arms.sort_by_key(|arms| arms.len());
        arms[0].iter().any(|ours| {
            let meeting = arms[1].binary_search_by_key(&ours.end, |theirs| theirs.end);
            meeting.is_ok_and(|index| arms[1][index].constraint != ours.constraint) && {
                let (_, [corner, a, b]) =
                    Frame::around([ours.end, ends[0], ends[1]].map(|vertex| mesh.point(vertex)));
                angle(corner, a, b) <= 2.0 * figure.least_angle()
            }
        })
    }

    /// The arms of a vertex, sorted by their ends.
    fn arms_of<'a>(&'a self, vertex: u32, buffer: &'a mut ArrayVec<Arm, 2>) -> &'a [Arm] {
        if self.is_original(vertex) {
            return &self.arms[vertex as usize];
        }
        let constraint = self.marks[(vertex - self.originals) as usize];
        if constraint != FREE {
            buffer.extend(self.ends[constraint as usize].map(|end| Arm {
                vertex,
                end,
                constraint,
            }));
            buffer.sort_unstable();
        }
        buffer
    }
}
