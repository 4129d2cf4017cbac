//! Back-pointers from which the batched search recovers a filling, though its ancestors have long left their stacks.
//!
//! Each state that is written adds a node. Most are dead ends, so a copying collector keeps those that still lead to a
//! waiting state.

/// A node's number. A state on the first level has no node.
pub(super) type Origin = u32;
pub(super) const ROOT: Origin = Origin::MAX;

/// Nodes are collected when they have grown to so many times those that were kept, and to so many.
const GROWTH: usize = 8;
const MIN_NODES: usize = 1 << 15;
/// In place of a candidate: the node has been copied, and its `parent` is the copy.
const COPIED: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub parent: Origin,
    /// The move that the parent made, in its level's table.
    pub candidate: u32,
}

#[derive(Default)]
pub(super) struct Ancestry {
    nodes: Vec<Node>,
    kept: usize,
}

impl Ancestry {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.kept = 0;
    }

    /// Gives the new nodes' numbers.
    pub fn add(&mut self, nodes: impl Iterator<Item = Node>) -> std::ops::Range<Origin> {
        let first = self.nodes.len() as Origin;
        self.nodes.extend(nodes);
        first..self.nodes.len() as Origin
    }

    /// The moves that led to a state, the last first.
    pub fn candidates(&self, origin: Origin) -> impl Iterator<Item = usize> {
        let node = |origin: Origin| self.nodes.get(origin as usize);
        std::iter::successors(node(origin), move |child| node(child.parent))
            .map(|node| node.candidate as usize)
    }

    pub fn is_full(&self) -> bool {
        self.nodes.len() > MIN_NODES.max(GROWTH * self.kept)
    }

    /// Keeps these nodes and their ancestors, and gives them their new numbers.
    pub fn collect(&mut self, waiting: &mut dyn Iterator<Item = &mut Origin>) {
        let mut kept: Vec<Node> = Vec::new();
        for origin in waiting {
            let (first, mut at) = (kept.len(), *origin);
            while let Some(node) = self.nodes.get_mut(at as usize).filter(|node| node.candidate != COPIED) {
                let copy = kept.len() as Origin;
                // Its parent is copied next, unless the line ends here.
                kept.push(Node { parent: copy + 1, ..*node });
                at = std::mem::replace(node, Node { parent: copy, candidate: COPIED }).parent;
            }
            let joins = self.nodes.get(at as usize).map_or(ROOT, |copied| copied.parent);
            *origin = match kept[first..].last_mut() {
                Some(oldest) => {
                    oldest.parent = joins;
                    first as Origin
                }
                None => joins,
            };
        }
        self.kept = kept.len();
        self.nodes.clear();
        self.nodes.extend(kept);
    }
}
