//! The descent of a binary tree against itself, which finds the pairs of its items that may meet.

use std::ops::{ControlFlow, Range};

/// A node of a binary tree whose nodes are in one slice.
pub(super) trait BinaryNode {
    /// The indices of its children, unless it is a leaf.
    fn children(&self) -> Option<[u32; 2]>;

    /// Where its items are among all items.
    fn slots(&self) -> Range<usize>;

    /// If this is false, no item of the one meets an item of the other.
    fn may_meet(&self, other: &Self) -> bool;
}

/// Calls `visit` with a slot, a leaf, and the slots of that leaf to pair it with, until it breaks.
/// Each pair of items that may meet is offered once.
pub(super) fn try_leaf_pairs<N: BinaryNode>(
    nodes: &[N],
    visit: &mut impl FnMut(usize, &N, Range<usize>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    nodes.iter().try_for_each(|node| match node.children() {
        Some(children) => try_between(nodes, children.map(|child| &nodes[child as usize]), visit),
        None => node.slots().try_for_each(|slot| visit(slot, node, node.slots().start..slot)),
    })
}

fn try_between<N: BinaryNode>(
    nodes: &[N],
    [ours, theirs]: [&N; 2],
    visit: &mut impl FnMut(usize, &N, Range<usize>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let [larger, smaller] =
        if ours.slots().len() < theirs.slots().len() { [theirs, ours] } else { [ours, theirs] };
    match larger.children() {
        _ if !ours.may_meet(theirs) => ControlFlow::Continue(()),
        Some(children) => (children.into_iter())
            .try_for_each(|child| try_between(nodes, [&nodes[child as usize], smaller], visit)),
        None => ours.slots().try_for_each(|slot| visit(slot, theirs, theirs.slots())),
    }
}
