//! Joins overlaps that continue one another, with the same curves, into lines.

use crate::write::point_key;
use std::collections::HashMap;
use toleft::Point;

/// Points from one end of a stretch to the other, and the curves that cover it.
pub struct LabelledLine {
    pub points: Vec<Point>,
    pub curves: String,
}

/// One end of a stretch: twice the stretch's place, and one more for its last point.
type Tip = usize;

/// Stretches are joined where exactly two with the same curves end. At a fork, lines stop.
/// Each line comes after the place of its first stretch.
pub fn join(stretches: &[LabelledLine]) -> Vec<(usize, Vec<Point>)> {
    let mut tips_at: HashMap<_, Vec<Tip>> = HashMap::new();
    for (place, LabelledLine { points, curves }) in stretches.iter().enumerate() {
        for (side, point) in [points[0], points[points.len() - 1]].into_iter().enumerate() {
            tips_at.entry((point_key(point), curves)).or_default().push(2 * place + side);
        }
    }
    let mut partner = vec![None; 2 * stretches.len()];
    for tips in tips_at.values() {
        if let [a, b] = tips[..] {
            (partner[a], partner[b]) = (Some(b), Some(a));
        }
    }

    let mut used = vec![false; stretches.len()];
    let mut lines = Vec::new();
    // Open lines start from a loose tip. What is left after those is rings.
    let loose = (0..partner.len()).filter(|&tip| partner[tip].is_none());
    for first in loose.chain(0..partner.len()) {
        let (mut points, mut next) = (Vec::new(), Some(first));
        while let Some(tip) = next.filter(|tip| !used[tip / 2]) {
            used[tip / 2] = true;
            points.pop();
            let (joint, stretch) = (points.len(), &stretches[tip / 2].points);
            points.extend(stretch);
            if tip % 2 == 1 {
                points[joint..].reverse();
            }
            next = partner[tip ^ 1];
        }
        if !points.is_empty() {
            lines.push((first / 2, points));
        }
    }
    lines
}
