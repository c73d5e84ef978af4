//! Spatial indexes. Floats only rule out items that surely cannot match, so each index answers
//! exactly as a test of every item would. Ties go to the lowest index.

mod box_tree;
mod bvh;
mod kd_tree;
mod leaf_pairs;
mod mesh;
mod octree;
mod pair_filter;
mod pixels;
mod prepared_polygon;
mod slivers;
mod tree;

pub(crate) use box_tree::{BoxTree, Boxed, Node, Summary};
pub use bvh::Bvh;
pub use kd_tree::KdTree;
pub use mesh::TriangleMesh;
pub use octree::{Octree, OctreeKey};
pub(crate) use pixels::Pixels;
pub use prepared_polygon::PreparedPolygon;

pub(crate) use crate::util::threads::answer_all;
