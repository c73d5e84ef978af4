//! The pairs of features whose boxes meet.

use super::layers::{FeatureId, Layers};
use crate::index::{BoxTree, Pixels};
use crate::planar::Aabb;
use crate::util::lists::Lists;

/// Where more boxes than this reach a pixel, the tree is quicker than their list.
const MOST_LISTED: usize = 16;

/// A feature of each layer, whose boxes meet. The *hub* is the one with more vertices. It is costly
/// to arrange, so its candidates are kept together.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub hub: FeatureId,
    pub partner: FeatureId,
}

/// All candidates, in lots of at least `size` but for the last. Each lot comes with the fraction of
/// the work that is done once it is.
pub(super) fn in_lots(
    layers: &Layers<'_>,
    size: usize,
) -> impl Iterator<Item = (Vec<Candidate>, f64)> {
    let [first, second] = layers.ranges();
    let (indexed, mut asking) =
        if first.len() < second.len() { (first, second) } else { (second, first) };
    let (boxed, total) = (|feature| Some((layers.bounds(feature)?, feature)), asking.len());
    let index = Index::new(indexed.filter_map(boxed).collect(), total);
    std::iter::from_fn(move || {
        let (mut lot, index) = (Vec::new(), index.as_ref()?);
        for (bounds, feature) in asking.by_ref().filter_map(boxed) {
            index.visit_meeting(bounds, |&(_, other)| {
                let is_hub = layers.extent(feature).vertices > layers.extent(other).vertices;
                let (hub, partner) = if is_hub { (feature, other) } else { (other, feature) };
                lot.push(Candidate { hub, partner });
            });
            if lot.len() >= size {
                break;
            }
        }
        (!lot.is_empty()).then(|| (lot, 1.0 - asking.len() as f64 / total as f64))
    })
}

/// The boxes of the smaller layer. Those of countries overlap so much that a tree is slow to tell
/// them apart, so a small box is looked up in its pixel instead.
struct Index {
    tree: BoxTree<(Aabb, FeatureId)>,
    pixels: Pixels,
    /// By pixel, the slots in the tree of the boxes that reach it.
    slots: Lists<u32>,
}

impl Index {
    /// `None` if there is no box.
    fn new(boxes: Vec<(Aabb, FeatureId)>, queries: usize) -> Option<Self> {
        let bounds = boxes.iter().map(|each| each.0).reduce(Aabb::union)?;
        // Even if every box reaches every pixel, listing them costs no more than the queries.
        let pixels = Pixels::new(bounds, (queries / boxes.len()).isqrt().max(1));
        let tree = BoxTree::new(boxes);
        let reached = (0..).zip(tree.items()).flat_map(|(slot, &(bounds, _))| {
            pixels.within(bounds).map(move |pixel| (pixel as u32, slot))
        });
        let slots = Lists::grouped(pixels.side * pixels.side, reached);
        Some(Self { tree, pixels, slots })
    }

    #[inline]
    fn visit_meeting(&self, window: Aabb, visit: impl FnMut(&(Aabb, FeatureId))) {
        let pixel = self.pixels.number(window.min);
        let listed = &self.slots[pixel];
        if listed.len() <= MOST_LISTED && pixel == self.pixels.number(window.max) {
            let boxes = listed.iter().map(|&slot| &self.tree.items()[slot as usize]);
            boxes.filter(|(bounds, _)| bounds.meets(&window)).for_each(visit);
        } else {
            self.tree.visit_meeting(window, visit);
        }
    }
}
