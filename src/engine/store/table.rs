//! A linearly probed table spread over pages, which can be resized in the space of its new size.

use std::{
    alloc::{Layout, handle_alloc_error},
    marker::PhantomData,
    slice,
};

use super::{page::Page, prefetch::prefetch};

/// Fuller than this, probes grow long.
const MAX_LOAD: f64 = 0.72;

/// The most entries that a rebuild reads before it writes them.
const BATCH: usize = 192;

/// # Safety
/// All zero bytes must be a valid, empty bucket, and the size must be a power of two up to 64.
pub(in crate::engine) unsafe trait Bucket: Sync {
    type Entry: Copy + Default;
    const CAPACITY: usize;

    /// How many of its ways, from the first, have an entry.
    fn len(&self) -> usize;
    /// Meaningless for the other ways.
    fn entry(&self, way: usize) -> Self::Entry;
    fn hash(entry: &Self::Entry) -> u32;
    /// False if the bucket is full.
    fn try_push(&mut self, entry: Self::Entry) -> bool;

    #[inline]
    fn entries(&self) -> impl Iterator<Item = Self::Entry> {
        (0..self.len()).map(|way| self.entry(way))
    }
}

pub(in crate::engine) struct Table<B> {
    pages: Vec<Page>,
    buckets: usize,
    shift: u32,
    bucket: PhantomData<B>,
}

impl<B: Bucket> Table<B> {
    pub fn new(page_bytes: usize) -> Option<Self> {
        let (pages, buckets) =
            (vec![Page::new(page_bytes)?.written()], page_bytes / size_of::<B>());
        Some(Self { pages, buckets, shift: buckets.ilog2(), bucket: PhantomData })
    }

    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    fn entries_per_page(&self) -> usize {
        ((B::CAPACITY << self.shift) as f64 * MAX_LOAD) as usize
    }

    /// How many entries it should be given at most.
    pub fn capacity(&self) -> usize {
        self.pages.len() * self.entries_per_page()
    }

    pub fn pages_for(&self, entries: usize) -> usize {
        entries / self.entries_per_page() + 1
    }

    /// Buckets are in the order of their hashes, so a resize reads and writes in sequence.
    #[inline]
    pub fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets as u64) >> 32) as usize
    }

    #[inline]
    pub fn next(&self, position: usize) -> usize {
        if position + 1 == self.buckets { 0 } else { position + 1 }
    }

    #[inline]
    pub fn bucket(&self, position: usize) -> &B {
        let page = &self.pages[position >> self.shift];
        // SAFETY: the offset is within the page, which holds valid buckets.
        unsafe { &*page.as_ptr::<B>().add(position & ((1 << self.shift) - 1)) }
    }

    /// The next bucket is fetched too, since about one probe in five runs over into it.
    #[inline]
    pub fn prefetch(&self, hash: u32) {
        let home: *const B = self.bucket(self.home(hash));
        prefetch(home);
        prefetch(home.wrapping_add(1));
    }

    #[inline]
    pub fn prefetch_home(&self, hash: u32) {
        prefetch(self.bucket(self.home(hash)));
    }

    pub fn buckets(&self) -> impl Iterator<Item = &B> {
        self.pages.iter().flat_map(|page| self.buckets_of(page))
    }

    fn buckets_of<'a>(&self, page: &'a Page) -> &'a [B] {
        // SAFETY: a page of this table holds that many valid buckets.
        unsafe { slice::from_raw_parts(page.as_ptr(), 1 << self.shift) }
    }

    /// Moves the entries that pass `keep`, which must fit, to a table of `pages` pages, reusing
    /// each old page as soon as it is drained. Returns how many were kept, or `None`, with
    /// nothing changed, if the system has no memory for it.
    pub fn rebuild(
        &mut self,
        pages: usize,
        mut keep: impl FnMut(&B::Entry) -> bool,
    ) -> Option<usize> {
        let page_bytes = size_of::<B>() << self.shift;
        // Writing runs a page or two ahead of reading, and may wrap round to the last page.
        let fresh = (pages.saturating_sub(self.pages.len()) + 3).min(pages);
        let fresh = (0..fresh).map(|_| Page::new(page_bytes)).collect::<Option<_>>()?;
        let mut supply = Supply { fresh, drained: Vec::new(), page_bytes };
        let mut targets: Vec<Option<Page>> = (0..pages).map(|_| None).collect();
        self.buckets = pages << self.shift;
        let (mut kept, mut batch) = (0, [B::Entry::default(); BATCH]);
        for source in std::mem::take(&mut self.pages) {
            for buckets in self.buckets_of(&source).chunks(BATCH / B::CAPACITY) {
                // How full a bucket is cannot be predicted, so nothing branches on it.
                let mut len = 0;
                for bucket in buckets {
                    for way in 0..B::CAPACITY {
                        batch[len + way] = bucket.entry(way);
                    }
                    len += bucket.len();
                }
                for entry in batch[..len].iter().filter(|entry| keep(entry)) {
                    let mut position = self.home(B::hash(entry));
                    loop {
                        let page =
                            targets[position >> self.shift].get_or_insert_with(|| supply.take());
                        let offset = position & ((1 << self.shift) - 1);
                        // SAFETY: the offset is within the page, which nobody else can see yet.
                        if unsafe { &mut *page.as_ptr::<B>().add(offset) }.try_push(*entry) {
                            break;
                        }
                        position = self.next(position);
                    }
                    kept += 1;
                }
            }
            supply.drained.push(source);
        }
        self.pages =
            targets.into_iter().map(|page| page.unwrap_or_else(|| supply.take())).collect();
        Some(kept)
    }
}

struct Supply {
    fresh: Vec<Page>,
    drained: Vec<Page>,
    page_bytes: usize,
}

impl Supply {
    /// A drained page is preferred: zeroing it is cheaper than the faults of a fresh one.
    fn take(&mut self) -> Page {
        if let Some(mut page) = self.drained.pop() {
            page.zero();
            return page;
        }
        let page = self.fresh.pop().or_else(|| Page::new(self.page_bytes));
        page.unwrap_or_else(|| handle_alloc_error(Layout::new::<Page>())).written()
    }
}
