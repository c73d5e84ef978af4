//! Finds the pairs of items whose boxes meet, by traversing the tree against itself.

use super::{Child, Tree, WIDTH};
use crate::solid::Aabb3;
use arrayvec::ArrayVec;
use std::ops::{ControlFlow, Range};

/// A child, and its box.
type Branch = (Child, Aabb3);

impl Tree {
    /// Visits each pair of items whose `boxes` meet, once, by descending the tree against itself.
    pub fn visit_pairs(
        &self,
        boxes: &[Aabb3],
        visit: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let mut pending = vec![0];
        while let Some(index) = pending.pop() {
            let branches = self.branches(index);
            for (i, branch @ (child, _)) in branches.iter().enumerate() {
                let items = child.items();
                pending.extend(items.is_empty().then_some(child.first));
                for a in items.clone() {
                    (a + 1..items.end)
                        .filter(|&b| boxes[a].meets(&boxes[b]))
                        .try_for_each(|b| visit([a, b]))?;
                }
                branches[..i].iter().try_for_each(|other| {
                    self.visit_pairs_between([branch, other], boxes, visit)
                })?;
            }
        }
        ControlFlow::Continue(())
    }

    fn visit_pairs_between(
        &self,
        [ours, theirs]: [&Branch; 2],
        boxes: &[Aabb3],
        visit: &mut impl FnMut([usize; 2]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if !ours.1.meets(&theirs.1) {
            return ControlFlow::Continue(());
        }
        let open = |branch: &Branch| match branch.0.count {
            0 => self.branches(branch.0.first),
            _ => [*branch].into_iter().collect(),
        };
        if ours.0.count == 0 || theirs.0.count == 0 {
            let others = open(theirs);
            for branch in open(ours).iter().filter(|branch| branch.1.meets(&theirs.1)) {
                others.iter().try_for_each(|other| {
                    self.visit_pairs_between([branch, other], boxes, visit)
                })?;
            }
        }
        for a in ours.0.items().filter(|&a| boxes[a].meets(&theirs.1)) {
            theirs
                .0
                .items()
                .filter(|&b| boxes[a].meets(&boxes[b]))
                .try_for_each(|b| visit([a, b]))?;
        }
        ControlFlow::Continue(())
    }

    fn branches(&self, index: u32) -> ArrayVec<Branch, WIDTH> {
        let node = self.node(index);
        (0..WIDTH)
            .filter(|&i| node.packed.children[i] != Child::default())
            .map(|i| (node.packed.children[i], node.bounds(i)))
            .collect()
    }
}

impl Child {
    /// The items of a leaf. The range is empty for an inner node.
    fn items(self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }
}
