//! A linearly probed table spread over pages, which can be resized in the space of its new size.

mod rebuild;

use std::{marker::PhantomData, slice};

pub(super) use self::rebuild::SPARE_PAGES_PER_PART;
use super::{page::Page, prefetch::prefetch};

/// Fuller than this, probes grow long.
const MAX_LOAD: f64 = 0.72;

/// # Safety
/// All zero bytes must be a valid, empty bucket, and the size must be a power of two up to 64.
pub(in crate::engine) unsafe trait Bucket: Sync + Sized {
    type Entry: Copy + Default + Send;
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

    /// Gives `visit` the wanted entries of these buckets, a batch at a time. How full a bucket is, and
    /// what is wanted, cannot be predicted, so nothing branches on either.
    #[inline(always)]
    fn sift(
        buckets: &[Self],
        is_wanted: &impl Fn(&Self::Entry) -> bool,
        mut visit: impl FnMut(&[Self::Entry]),
    ) {
        const BATCH: usize = 192;
        let mut batch = [Self::Entry::default(); BATCH];
        for buckets in buckets.chunks(BATCH / Self::CAPACITY) {
            let (mut len, mut wanted) = (0, 0);
            for bucket in buckets {
                for way in 0..Self::CAPACITY {
                    batch[len + way] = bucket.entry(way);
                }
                len += bucket.len();
            }
            for i in 0..len {
                let entry = batch[i];
                batch[wanted] = entry;
                wanted += usize::from(is_wanted(&entry));
            }
            visit(&batch[..wanted]);
        }
    }
}

pub(in crate::engine) struct Table<B> {
    pages: Vec<Page>,
    buckets: usize,
    buckets_per_page: u64,
    shift: u32,
    bucket: PhantomData<B>,
}

impl<B: Bucket> Table<B> {
    pub fn new(page_bytes: usize) -> Option<Self> {
        let (pages, buckets) =
            (vec![Page::new(page_bytes)?.written()], page_bytes / size_of::<B>());
        Some(Self {
            pages,
            buckets,
            buckets_per_page: buckets as u64,
            shift: buckets.ilog2(),
            bucket: PhantomData,
        })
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

    /// As `bucket(home(hash))`, in fewer instructions.
    #[inline(always)]
    pub fn home_bucket(&self, hash: u32) -> &B {
        let scaled = u64::from(hash) * self.pages.len() as u64;
        let offset = (u64::from(scaled as u32) * self.buckets_per_page) >> 32;
        // SAFETY: a table has a page at least, and each product is of a count and a fraction.
        unsafe {
            &*self.pages.get_unchecked((scaled >> 32) as usize).as_ptr::<B>().add(offset as usize)
        }
    }

    #[inline(always)]
    pub fn prefetch_home(&self, hash: u32) {
        prefetch(self.home_bucket(hash));
    }

    pub fn buckets_by_page(&self) -> impl Iterator<Item = &[B]> + Send {
        self.pages.iter().map(|page| self.buckets_of(page))
    }

    fn buckets_of<'a>(&self, page: &'a Page) -> &'a [B] {
        // SAFETY: a page of this table holds that many valid buckets.
        unsafe { slice::from_raw_parts(page.as_ptr(), 1 << self.shift) }
    }
}
