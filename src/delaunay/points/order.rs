//! Sorts points along a Z-order curve, which lays a tree of cuts over them.
//!
//! A key interleaves the bits of a point's cell on a square grid. Where two neighbouring keys first
//! differ, a line parallel to an axis parts them, and all that come before from all that come after
//! in the same square. Points that share a cell get a finer grid of their own.

use crate::point::Point;
use crate::util::threads::Threads;

const KEY_BITS: u8 = 32;

/// After this many grids, the points are spread too unevenly for another to help.
const MOST_GRIDS: u8 = 6;

/// Up to this many points are not worth a grid.
const FEW: usize = 8;

/// The line that parts a vertex from the one before it. A lesser cut is made first.
///
/// It counts the bits that the two keys share, through all their grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cut(u8);

impl Cut {
    /// Stands where a point equals the one before it.
    const REPEAT: Self = Self(u8::MAX);

    /// Whether `a` comes before `b` across the cut. A tie goes by the coordinate along it.
    #[inline(always)]
    pub fn has_before(self, a: Point, b: Point) -> bool {
        let across = |p: Point| if self.0.is_multiple_of(2) { p } else { Point::new(p.y, p.x) };
        across(a).precedes(across(b))
    }
}

pub(super) struct Order {
    /// The vertices: each distinct point once.
    pub points: Vec<Point>,
    /// By vertex, its first site.
    pub sources: Vec<u32>,
    /// By vertex, the cut before it. The first means nothing.
    pub cuts: Vec<Cut>,
    /// Each other site, and its vertex.
    pub repeats: Vec<(u32, u32)>,
}

/// A key in the upper half, and the index of a site in the lower.
type Entry = u64;

impl Order {
    pub fn of(sites: &[Point], threads: &Threads) -> Self {
        let mut entries: Vec<Entry> = (0..sites.len() as u64).collect();
        let mut cuts = vec![Cut(0); sites.len()];
        sort(&mut entries, &mut cuts, sites, 0, threads);
        let (mut sources, mut repeats) = (Vec::with_capacity(sites.len()), Vec::new());
        for (entry, &cut) in entries.into_iter().zip(&cuts) {
            match cut {
                Cut::REPEAT => repeats.push((entry as u32, sources.len() as u32 - 1)),
                _ => sources.push(entry as u32),
            }
        }
        cuts.retain(|&cut| cut != Cut::REPEAT);
        let points = threads.map(sources.len(), |vertex| sites[sources[vertex] as usize]);
        Self { points, sources, cuts, repeats }
    }
}

/// Sorts entries that share a cell of each of `grids` grids, and sets all their cuts but the first.
fn sort(entries: &mut [Entry], cuts: &mut [Cut], sites: &[Point], grids: u8, threads: &Threads) {
    let point = |entry: Entry| sites[entry as u32 as usize];
    let shared_bits = grids * KEY_BITS;
    if entries.len() <= FEW || grids == MOST_GRIDS {
        entries.sort_unstable_by(|&a, &b| point(a).order(point(b)).then(a.cmp(&b)));
        // Vertical cuts halve the points evenly, like the marks on a ruler.
        let mut distinct = 0u32;
        for (pair, cut) in entries.windows(2).zip(cuts.iter_mut().skip(1)) {
            *cut = if point(pair[0]) == point(pair[1]) {
                Cut::REPEAT
            } else {
                distinct += 1;
                Cut(shared_bits + 2 * (31 - distinct.trailing_zeros() as u8))
            };
        }
        return;
    }
    let grid = Grid::over(entries.iter().map(|&entry| point(entry)));
    for entry in &mut *entries {
        *entry = u64::from(grid.key(point(*entry))) << KEY_BITS | u64::from(*entry as u32);
    }
    threads.sort(entries);
    for (pair, cut) in entries.windows(2).zip(&mut cuts[1..]) {
        *cut = Cut(shared_bits + (pair[0] ^ pair[1]).leading_zeros() as u8 % KEY_BITS);
    }
    let mut start = 0;
    for cell in entries.chunk_by_mut(|a, b| a >> KEY_BITS == b >> KEY_BITS) {
        if cell.len() > 1 {
            sort(cell, &mut cuts[start..start + cell.len()], sites, grids + 1, threads);
        }
        start += cell.len();
    }
}

/// 2^16 by 2^16 square cells. It works on halves of coordinates, whose differences cannot overflow.
struct Grid {
    corner: Point,
    scale: f64,
}

impl Grid {
    fn over(points: impl Iterator<Item = Point>) -> Self {
        let (mut low, mut high) = ([f64::MAX; 2], [f64::MIN; 2]);
        for point in points {
            for (axis, value) in [point.x, point.y].into_iter().enumerate() {
                low[axis] = if value < low[axis] { value } else { low[axis] };
                high[axis] = if value > high[axis] { value } else { high[axis] };
            }
        }
        let [width, height] = [0, 1].map(|axis| high[axis] / 2.0 - low[axis] / 2.0);
        let scale = (65_536.0 / width.max(height)).min(f64::MAX);
        Self { corner: Point::new(low[0] / 2.0, low[1] / 2.0), scale }
    }

    /// Each step of the arithmetic is monotone, so rounding moves the cuts but never bends them.
    #[inline(always)]
    fn key(&self, point: Point) -> u32 {
        let cell = |value: f64, low: f64| u64::from(((value / 2.0 - low) * self.scale) as u16);
        let mut bits = cell(point.x, self.corner.x) << 32 | cell(point.y, self.corner.y);
        bits = (bits | bits << 8) & 0x00FF_00FF_00FF_00FF;
        bits = (bits | bits << 4) & 0x0F0F_0F0F_0F0F_0F0F;
        bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
        bits = (bits | bits << 1) & 0x5555_5555_5555_5555;
        (bits >> 31 | bits) as u32
    }
}
