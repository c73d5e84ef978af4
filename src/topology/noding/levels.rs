//! The lines of each level, which are noded apart, and the vertices that levels share.

use crate::point::Point;
use crate::snap::{Grid, Lines};
use crate::util::hash::WordMap;

/// The lines of one level.
#[derive(Clone, Default)]
pub(super) struct Level {
    pub lines: Lines,
    /// Its vertices that another level has too. Each is a node.
    pub junctions: Vec<Junction>,
}

/// A vertex that lines of several levels were given with.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    /// It is the same on each of those levels, and numbers count from 0.
    pub number: u32,
    pub point: Point,
}

impl Level {
    /// Moves the junctions to where snap rounding has put their vertices.
    pub fn snap_junctions(&mut self, grid: Grid) {
        for junction in &mut self.junctions {
            junction.point = grid.nearest_node(junction.point);
        }
    }
}

/// Finds the junctions. This comes before any rounding, so that rounding never joins two levels.
pub(super) fn joined(all: Vec<Lines>) -> Vec<Level> {
    let mut levels: Vec<_> =
        all.into_iter().map(|lines| Level { lines, junctions: Vec::new() }).collect();
    if levels.len() < 2 {
        return levels;
    }
    // For each vertex, the last level that has had it, and its number if it is a junction.
    let (mut seen, mut count) = (WordMap::default(), 0);
    for level in 0..levels.len() {
        for place in 0..levels[level].lines.vertices.len() {
            let point = levels[level].lines.vertices[place].point;
            let (last, number) = seen.entry(point.bits()).or_insert((level, None));
            let earlier = std::mem::replace(last, level);
            if earlier == level {
                continue;
            }
            let number = *number.get_or_insert_with(|| {
                levels[earlier].junctions.push(Junction { number: count, point });
                count += 1;
                count - 1
            });
            levels[level].junctions.push(Junction { number, point });
        }
    }
    levels
}
