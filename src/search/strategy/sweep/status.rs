//! The pieces on the sweep line, from the bottom up: an AVL tree in an arena.
//!
//! The tree has no keys. Callers say where a node goes, and nodes are threaded to their neighbours.

use crate::number::Sign;
use crate::pieces::PieceId;
use crate::planar::FloatSegment;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub piece: PieceId,
    /// The piece's index in the sweep's list.
    pub index: u32,
    /// What [`SweepTraits::cached_ends`](super::SweepTraits::cached_ends) gave. Having it here
    /// saves a fetch from memory at each step of a search.
    pub cached_ends: FloatSegment,
}

impl Entry {
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        !self.cached_ends.start.x.is_nan()
    }
}

/// A node keeps its identity until it is removed. Numbers are reused, and start from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct NodeId(NonZeroU32);

impl NodeId {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.get() as usize
    }
}

const DOWN: usize = 0;
const UP: usize = 1;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Node {
    entry: Entry,
    parent: Option<NodeId>,
    children: [Option<NodeId>; 2],
    neighbours: [Option<NodeId>; 2],
    /// The height of the upper subtree less that of the lower.
    balance: i8,
}

#[derive(Default)]
pub(super) struct Status {
    nodes: Vec<Node>,
    free: Vec<NodeId>,
    root: Option<NodeId>,
    lowest: Option<NodeId>,
}

impl Index<NodeId> for Status {
    type Output = Node;

    #[inline(always)]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index() - 1]
    }
}

impl IndexMut<NodeId> for Status {
    #[inline(always)]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index() - 1]
    }
}

/// What a taller subtree on `side` adds to its parent's balance.
fn weight(side: usize) -> i8 {
    if side == UP { 1 } else { -1 }
}

impl Status {
    /// Memory that is reserved and not used costs nothing, and growing would copy the nodes.
    pub fn with_capacity(nodes: usize) -> Self {
        Self { nodes: Vec::with_capacity(nodes), ..Self::default() }
    }

    pub fn lowest(&self) -> Option<NodeId> {
        self.lowest
    }

    #[inline(always)]
    pub fn entry(&self, node: NodeId) -> &Entry {
        &self[node].entry
    }

    #[inline(always)]
    pub fn set_entry(&mut self, node: NodeId, entry: Entry) {
        self[node].entry = entry;
    }

    #[inline(always)]
    pub fn below(&self, node: NodeId) -> Option<NodeId> {
        self[node].neighbours[DOWN]
    }

    #[inline(always)]
    pub fn above(&self, node: NodeId) -> Option<NodeId> {
        self[node].neighbours[UP]
    }

    /// A node for which `side` is zero, or else the highest for which it is positive.
    #[inline(always)]
    pub fn search(&self, side: impl Fn(&Entry) -> Sign) -> Result<NodeId, Option<NodeId>> {
        let Some(mut node) = self.root else { return Err(None) };
        loop {
            let sign = side(&self[node].entry);
            if sign == Sign::Zero {
                return Ok(node);
            }
            let up = sign == Sign::Positive;
            match self[node].children[usize::from(up)] {
                Some(child) => node = child,
                None => return Err(if up { Some(node) } else { self.below(node) }),
            }
        }
    }

    /// Adds a node just above `below`, or at the bottom.
    pub fn insert_above(&mut self, below: Option<NodeId>, entry: Entry) -> NodeId {
        let above = below.map_or(self.lowest, |below| self.above(below));
        let node = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(Node::default());
            NodeId(NonZeroU32::MIN.saturating_add(self.nodes.len() as u32 - 1))
        });
        self[node] = Node { entry, ..Node::default() };
        self.thread(below, Some(node));
        self.thread(Some(node), above);
        // Of two neighbours, exactly one has room for a child between them.
        match (below, above) {
            (Some(below), _) if self[below].children[UP].is_none() => {
                self.attach(below, UP, Some(node))
            }
            (_, Some(above)) => self.attach(above, DOWN, Some(node)),
            _ => self.root = Some(node),
        }
        let mut grown = node;
        while let Some((parent, side)) = self.position(grown) {
            self[parent].balance += weight(side);
            if self[parent].balance != weight(side) {
                self.rebalance(parent);
                break;
            }
            grown = parent;
        }
        node
    }

    pub fn remove(&mut self, node: NodeId) {
        let Node { children, neighbours: [below, above], balance, .. } = self[node];
        self.thread(below, above);
        self.free.push(node);
        let mut shrunk;
        if let ([Some(_), Some(_)], Some(heir)) = (children, above) {
            // The next node up has no lower child, so it can leave its index and take this one.
            shrunk = self
                .position(heir)
                .map(|(parent, side)| (if parent == node { heir } else { parent }, side));
            self.replace(heir, self[heir].children[UP]);
            self.replace(node, Some(heir));
            self[heir].balance = balance;
            for side in [DOWN, UP] {
                self.attach(heir, side, self[node].children[side]);
            }
        } else {
            shrunk = self.position(node);
            self.replace(node, children[DOWN].or(children[UP]));
        }
        while let Some((parent, side)) = shrunk {
            self[parent].balance -= weight(side);
            let top = self.rebalance(parent);
            shrunk = self.position(top).filter(|_| self[top].balance == 0);
        }
    }

    fn thread(&mut self, below: Option<NodeId>, above: Option<NodeId>) {
        match below {
            Some(below) => self[below].neighbours[UP] = above,
            None => self.lowest = above,
        }
        if let Some(above) = above {
            self[above].neighbours[DOWN] = below;
        }
    }

    /// A node's parent, and which of its children the node is.
    #[inline(always)]
    fn position(&self, node: NodeId) -> Option<(NodeId, usize)> {
        let parent = self[node].parent?;
        Some((parent, usize::from(self[parent].children[UP] == Some(node))))
    }

    #[inline(always)]
    fn attach(&mut self, parent: NodeId, side: usize, child: Option<NodeId>) {
        self[parent].children[side] = child;
        if let Some(child) = child {
            self[child].parent = Some(parent);
        }
    }

    /// Hangs `new` where `old` hangs.
    fn replace(&mut self, old: NodeId, new: Option<NodeId>) {
        if let Some((parent, side)) = self.position(old) {
            return self.attach(parent, side, new);
        }
        self.root = new;
        if let Some(new) = new {
            self[new].parent = None;
        }
    }

    /// Restores the balance of a subtree that may be off by two, and gives its top.
    fn rebalance(&mut self, node: NodeId) -> NodeId {
        if self[node].balance.abs() < 2 {
            return node;
        }
        let heavy = usize::from(self[node].balance > 0);
        if let Some(child) = self[node].children[heavy]
            && self[child].balance == -weight(heavy)
        {
            self.lift_child(child, 1 - heavy);
        }
        self.lift_child(node, heavy)
    }

    /// One rotation.
    fn lift_child(&mut self, node: NodeId, side: usize) -> NodeId {
        let child = self[node].children[side].expect("the taller side has a child");
        self.replace(node, Some(child));
        self.attach(node, side, self[child].children[1 - side]);
        self.attach(child, 1 - side, Some(node));
        let toward = weight(side);
        let child_lean = toward * self[child].balance;
        let node_lean = toward * self[node].balance - 1 - child_lean.max(0);
        self[node].balance = toward * node_lean;
        self[child].balance = toward * (child_lean - 1 + node_lean.min(0));
        child
    }

    /// The entries from the bottom up. Panics unless the tree and its threads are sound.
    #[cfg(test)]
    pub fn checked_entries(&self) -> Vec<Entry> {
        fn height(status: &Status, node: Option<NodeId>, order: &mut Vec<NodeId>) -> i8 {
            let Some(node) = node else { return 0 };
            let children = status[node].children;
            assert!(children.iter().flatten().all(|&child| status[child].parent == Some(node)));
            let lower = height(status, children[DOWN], order);
            order.push(node);
            let upper = height(status, children[UP], order);
            assert!(status[node].balance == upper - lower && (upper - lower).abs() < 2);
            lower.max(upper) + 1
        }
        let mut order = Vec::new();
        height(self, self.root, &mut order);
        assert!(std::iter::successors(self.lowest, |&node| self.above(node)).eq(order.clone()));
        assert!(order.windows(2).all(|pair| self.below(pair[1]) == Some(pair[0])));
        order.into_iter().map(|node| *self.entry(node)).collect()
    }
}
