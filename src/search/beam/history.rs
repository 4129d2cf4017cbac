//! How each state came to be. Lines of descent merge fast, so pruning dead ones keeps this small.

/// A state's parent, as a place in the history, and the candidate that was placed.
#[derive(Clone, Copy)]
#[repr(C, packed(2))]
pub(super) struct Link {
    pub parent: u32,
    pub choice: u16,
}

/// Oldest first, so a parent always comes before its children. The root is its own parent.
pub(super) struct History {
    pub links: Vec<Link>,
    capacity: usize,
}

impl History {
    pub fn new(capacity: usize) -> History {
        let mut links = Vec::with_capacity(capacity);
        links.push(Link { parent: 0, choice: 0 });
        History { links, capacity }
    }

    pub fn room(&self) -> usize {
        self.capacity.saturating_sub(self.links.len())
    }

    /// Keeps only the last `living` links and their ancestors.
    #[inline(always)]
    pub fn prune(&mut self, living: usize) {
        let links = self.links.as_mut_slice();
        let mut marks = vec![0u64; links.len().div_ceil(64)];
        (links.len() - living..links.len()).for_each(|link| marks[link / 64] |= 1 << (link % 64));
        for word in (0..marks.len()).rev() {
            let mut visited = 0;
            // A parent in this same word shows only on the next round.
            while marks[word] != visited {
                let fresh = marks[word] & !visited;
                visited |= fresh;
                for_each_bit(fresh, |bit| {
                    let parent = links[64 * word + bit].parent as usize;
                    marks[parent / 64] |= 1 << (parent % 64);
                });
            }
        }
        let mut kept_before = vec![0u32; marks.len()];
        let mut kept = 0;
        for (word, &marked) in marks.iter().enumerate() {
            kept_before[word] = kept as u32;
            for_each_bit(marked, |bit| {
                let Link { parent, choice } = links[64 * word + bit];
                let (word, bit) = (parent as usize / 64, parent % 64);
                links[kept] = Link {
                    parent: kept_before[word] + (marks[word] & ((1 << bit) - 1)).count_ones(),
                    choice,
                };
                kept += 1;
            });
        }
        self.links.truncate(kept);
    }

    /// The choices that led to a link, first to last.
    pub fn choices(&self, mut link: usize) -> Vec<u16> {
        let mut choices = Vec::new();
        while link != 0 {
            choices.push(self.links[link].choice);
            link = self.links[link].parent as usize;
        }
        choices.reverse();
        choices
    }
}

#[inline(always)]
fn for_each_bit(mut bits: u64, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        visit(bits.trailing_zeros() as usize);
        bits &= bits - 1;
    }
}
