//! The states of one depth, in pages. A page that has been expanded is at once reused for children,
//! which saves half the memory and keeps the writes in cache.

use crate::search::state::State;

pub(super) const PAGE: usize = 256;

pub(super) struct Page<const N: usize> {
    pub states: [State<N>; PAGE],
    pub values: [i32; PAGE],
    pub breaks: [u16; PAGE],
    pub len: usize,
}

impl<const N: usize> Page<N> {
    pub fn new() -> Box<Page<N>> {
        Box::new(Page { states: [State::BLANK; PAGE], values: [0; PAGE], breaks: [0; PAGE], len: 0 })
    }
}

/// Every page but the last is full.
#[derive(Default)]
pub(super) struct Generation<const N: usize> {
    pub pages: Vec<Box<Page<N>>>,
}

impl<const N: usize> Generation<N> {
    pub fn len(&self) -> usize {
        self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len)
    }

    pub fn get(&self, index: usize) -> (State<N>, i32, u16) {
        let (page, at) = (&self.pages[index / PAGE], index % PAGE);
        (page.states[at], page.values[at], page.breaks[at])
    }

    pub fn set(&mut self, index: usize, member: (State<N>, i32, u16)) {
        let (page, at) = (&mut self.pages[index / PAGE], index % PAGE);
        (page.states[at], page.values[at], page.breaks[at]) = member;
    }

    /// The last page, after adding one if that is full.
    #[inline]
    pub fn open_page(&mut self, spare: &mut Vec<Box<Page<N>>>) -> &mut Page<N> {
        if self.pages.last().is_none_or(|last| last.len == PAGE) {
            let mut page = spare.pop().unwrap_or_else(Page::new);
            page.len = 0;
            self.pages.push(page);
        }
        self.pages.last_mut().expect("there is a page by now")
    }

    pub fn truncate(&mut self, len: usize, spare: &mut Vec<Box<Page<N>>>) {
        spare.extend(self.pages.drain(len.div_ceil(PAGE)..));
        if let Some(last) = self.pages.last_mut() {
            last.len = (len - 1) % PAGE + 1;
        }
    }

    pub fn values(&self) -> impl Iterator<Item = i32> {
        self.pages.iter().flat_map(|page| page.values[..page.len].iter().copied())
    }
}
