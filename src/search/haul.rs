//! The census of some soups, and which soups those are.

use std::{fmt, ops::Range, sync::Arc};

use hashbrown::HashMap;

use crate::{analysis::is_unsettled, count::readable};

/// How many of the soups with an object are remembered.
pub(super) const SAMPLES: usize = 10;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Seed {
    pub root: Arc<str>,
    pub index: u64,
}

/// Seeds that follow each other.
#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Stretch {
    pub root: Arc<str>,
    pub soups: Range<u64>,
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub(crate) struct Find {
    pub count: u64,
    /// The first soups that have it, in order.
    pub samples: Vec<Seed>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Haul {
    /// As Catagolue spells it.
    pub rule: String,
    /// Another program's haul may have one that is unknown here.
    pub symmetry: String,
    /// In order, and never none. No two touch.
    pub searched: Vec<Stretch>,
    /// What the searches that it came from were to cover, with all their shards.
    pub planned: Vec<Stretch>,
    pub finds: HashMap<Arc<str>, Find>,
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.root, self.index)
    }
}

impl fmt::Display for Stretch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { root, soups: Range { start, end } } = self;
        match end - start {
            0 => write!(f, "no seeds of {root}"),
            1 => write!(f, "the seed {root}{start}"),
            _ => write!(f, "the seeds {root}{start} to {root}{}", end - 1),
        }
    }
}

impl Find {
    /// Soups must come in order.
    #[inline]
    pub(super) fn add_one(&mut self, root: &Arc<str>, index: u64) {
        self.count += 1;
        if self.samples.len() < SAMPLES
            && self.samples.last().is_none_or(|last| last.index != index)
        {
            self.samples.push(Seed { root: Arc::clone(root), index });
        }
    }
}

impl Haul {
    pub(super) fn new(rule: String, symmetry: String, searched: Stretch) -> Self {
        Self {
            rule,
            symmetry,
            searched: vec![searched],
            planned: Vec::new(),
            finds: HashMap::new(),
        }
    }

    pub fn soups(&self) -> u64 {
        self.searched.iter().fold(0, |sum, it| sum.saturating_add(it.soups.end - it.soups.start))
    }

    pub fn objects(&self) -> u64 {
        self.finds.values().fold(0, |sum, find| sum.saturating_add(find.count))
    }

    /// In the order of Catagolue's tables, which has the commonest first.
    pub fn table(&self) -> Vec<(&str, &Find)> {
        let mut rows = Vec::from_iter(self.finds.iter().map(|(code, find)| (&**code, find)));
        rows.sort_unstable_by(|a, b| (b.1.count, b.0).cmp(&(a.1.count, a.0)));
        rows
    }

    /// What to tell its user if nearly all its soups were given up on.
    pub fn futility(&self) -> Option<String> {
        const LEAST_SOUPS: u64 = 8;
        let unsettled = self.finds.iter().filter(|(code, _)| is_unsettled(code));
        let unsettled = unsettled.fold(0, |sum: u64, (_, find)| sum.saturating_add(find.count));
        let soups = self.soups();
        (soups >= LEAST_SOUPS && unsettled >= soups - soups / 8).then(|| {
            let (unsettled, soups) = (readable(&unsettled), readable(&soups));
            format!("{unsettled} of {soups} soups exploded or did not settle, so this rule will leave little to count")
        })
    }

    /// The two must have no soup in common. Gives the codes that were new to it.
    pub(super) fn add(&mut self, other: Self) -> Vec<Arc<str>> {
        let mut new = Vec::new();
        for (code, more) in other.finds {
            let find = self.finds.entry(Arc::clone(&code)).or_insert_with(|| {
                new.push(code);
                Find::default()
            });
            find.count = find.count.saturating_add(more.count);
            find.samples.extend(more.samples);
            find.samples.sort_unstable();
            find.samples.truncate(SAMPLES);
        }
        self.searched.extend(other.searched);
        self.planned.extend(other.planned);
        [&mut self.searched, &mut self.planned].into_iter().for_each(join);
        new
    }
}

/// Sorts stretches, and makes one of those that touch or overlap.
pub(super) fn join(stretches: &mut Vec<Stretch>) {
    stretches.sort_by(|a, b| (&a.root, a.soups.start).cmp(&(&b.root, b.soups.start)));
    stretches.dedup_by(|next, kept| {
        let touches = next.root == kept.root && next.soups.start <= kept.soups.end;
        kept.soups.end = if touches { kept.soups.end.max(next.soups.end) } else { kept.soups.end };
        touches
    });
}
