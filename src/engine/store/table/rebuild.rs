//! Moving a table's entries to other pages, reusing each old page as soon as it is drained.
//!
//! Buckets are in the order of their hashes, so a run of old pages fills a run of new ones, and
//! each thread can take such a *part* without locks.

use std::alloc::{Layout, handle_alloc_error};

use super::{Bucket, Page, Table};
use crate::engine::threads::Threads;

/// Writing runs a page or two ahead of reading, and may wrap round to the last page.
pub(in crate::engine::store) const SPARE_PAGES_PER_PART: usize = 3;

struct Part<B: Bucket> {
    sources: Vec<Page>,
    /// The number in the new table of the first of `targets`.
    first_target: usize,
    targets: Vec<Option<Page>>,
    supply: Supply,
    /// The entries that belong in another part.
    strays: Vec<B::Entry>,
    kept: usize,
}

impl<B: Bucket> Table<B> {
    /// Moves the entries that pass `keep` to a table of `pages` pages, in a part for each useful thread.
    /// A part stops keeping them once it has `most_per_page` for each of its old pages, and by then
    /// they must fit. Returns how many were kept, or `None`, with nothing changed, if the system has
    /// no memory for it.
    pub fn rebuild(
        &mut self,
        pages: usize,
        threads: Threads,
        most_per_page: Option<usize>,
        keep: impl Fn(&B::Entry) -> bool + Sync,
    ) -> Option<usize> {
        let mut parts = self.split(pages, threads.useful)?;
        threads.for_each(parts.iter_mut(), |part| {
            let most = most_per_page.map_or(usize::MAX, |most| most * part.sources.len());
            self.fill(part, most, &keep)
        });
        Some(self.join(parts))
    }

    /// Leaves the table with its new size and no pages.
    fn split(&mut self, pages: usize, count: usize) -> Option<Vec<Part<B>>> {
        let (old_pages, page_bytes) = (self.pages.len(), size_of::<B>() << self.shift);
        let first_source = |part: usize| old_pages * part / count;
        let first_target = |part: usize| (first_source(part) * pages + old_pages / 2) / old_pages;
        let new_part = |part: usize| {
            let sources = first_source(part + 1) - first_source(part);
            let targets = first_target(part + 1) - first_target(part);
            let fresh = (targets.saturating_sub(sources) + SPARE_PAGES_PER_PART).min(targets);
            let fresh = (0..fresh).map(|_| Page::new(page_bytes)).collect::<Option<_>>()?;
            Some(Part {
                sources: Vec::new(),
                first_target: first_target(part),
                targets: (0..targets).map(|_| None).collect(),
                supply: Supply { fresh, drained: Vec::new(), page_bytes },
                strays: Vec::new(),
                kept: 0,
            })
        };
        let mut parts: Vec<_> = (0..count).map(new_part).collect::<Option<_>>()?;
        for (number, part) in parts.iter_mut().enumerate().rev() {
            part.sources = self.pages.split_off(first_source(number));
        }
        self.buckets = pages << self.shift;
        Some(parts)
    }

    fn fill(&self, part: &mut Part<B>, most: usize, keep: &impl Fn(&B::Entry) -> bool) {
        let Part { sources, first_target, targets, supply, strays, kept } = part;
        for source in sources.drain(..) {
            B::sift(self.buckets_of(&source), keep, |entries| {
                for &entry in entries.iter().take(most - *kept) {
                    let mut position = self.home(B::hash(&entry));
                    loop {
                        let Some(page) =
                            targets.get_mut((position >> self.shift).wrapping_sub(*first_target))
                        else {
                            break strays.push(entry);
                        };
                        if self
                            .bucket_in(page.get_or_insert_with(|| supply.take()), position)
                            .try_push(entry)
                        {
                            break;
                        }
                        position = self.next(position);
                    }
                    *kept += 1;
                }
            });
            supply.drained.push(source);
        }
        targets.iter_mut().for_each(|page| _ = page.get_or_insert_with(|| supply.take()));
    }

    /// Gives the table its pages, and counts its entries.
    fn join(&mut self, mut parts: Vec<Part<B>>) -> usize {
        let mut pages =
            Vec::from_iter(parts.iter_mut().flat_map(|part| part.targets.drain(..).flatten()));
        for &entry in parts.iter().flat_map(|part| &part.strays) {
            let mut position = self.home(B::hash(&entry));
            while !self.bucket_in(&mut pages[position >> self.shift], position).try_push(entry) {
                position = self.next(position);
            }
        }
        self.pages = pages;
        parts.iter().map(|part| part.kept).sum()
    }

    /// `page` is the one of this table that holds the position.
    #[inline(always)]
    fn bucket_in<'a>(&self, page: &'a mut Page, position: usize) -> &'a mut B {
        // SAFETY: the offset is within the page, which holds valid buckets and is borrowed exclusively.
        unsafe { &mut *page.as_ptr::<B>().add(position & ((1 << self.shift) - 1)) }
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
