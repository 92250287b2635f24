//! One-byte names for the (rule, generation count) pairs that results are remembered under.

use std::sync::Arc;

use crate::rule::{Phase, Rule};

/// Zero, the default, is never leased: it marks a place in the memo that has no entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(in crate::engine) struct Tag(pub(super) u8);

/// How far a remembered result lies in the future.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::engine) enum Span {
    /// A quarter of the square's side: as far as its middle can be known.
    FullSpeed,
    /// What is left of `odd << shift` generations at the square's level.
    Part { odd: u64, shift: u32 },
}

/// Keeps a tag's meaning from being given to another.
#[derive(Clone)]
pub(in crate::engine) struct Lease(Arc<(Tag, (Phase, Span), Rule)>);

impl Lease {
    pub fn tag(&self) -> Tag {
        self.0.0
    }
}

/// The least recently used first.
#[derive(Default)]
pub(super) struct Tags(Vec<Lease>);

impl Tags {
    /// `None` when every tag has another meaning.
    pub fn lease(&mut self, rule: &Rule, phase: Phase, span: Span) -> Option<Lease> {
        let span = (phase, span);
        let lease = match self.0.iter().rposition(|lease| lease.0.1 == span && lease.0.2 == *rule) {
            Some(position) => self.0.remove(position),
            None => {
                let taken = self.taken();
                let tag = (1..=u8::MAX).find(|&tag| !taken[usize::from(tag)])?;
                Lease(Arc::new((Tag(tag), span, rule.clone())))
            }
        };
        self.0.push(lease.clone());
        Some(lease)
    }

    /// Frees the stalest tags, once `purge` has removed every result that fails its test.
    pub fn retire(&mut self, purge: impl FnOnce(&(dyn Fn(Tag) -> bool + Sync)) -> bool) -> bool {
        let recent = self.0.len() * 3 / 4;
        let stays =
            |&(age, lease): &(usize, &Lease)| age >= recent || Arc::strong_count(&lease.0) > 1;
        let rest = Self(self.0.iter().enumerate().filter(stays).map(|(_, l)| l.clone()).collect());
        let taken = rest.taken();
        let purged = rest.0.len() < self.0.len() && purge(&|tag| taken[usize::from(tag.0)]);
        if purged {
            *self = rest;
        }
        purged
    }

    fn taken(&self) -> [bool; 256] {
        let mut taken = [false; 256];
        self.0.iter().for_each(|lease| taken[usize::from(lease.tag().0)] = true);
        taken
    }
}
