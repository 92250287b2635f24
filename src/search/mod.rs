//! Soup search: the census of a range of seeds on every core, and the hauls that hold it.

mod haul;
#[cfg(not(target_family = "wasm"))]
mod merge;
#[cfg(test)]
mod tests;
#[cfg(not(target_family = "wasm"))]
mod text;

use std::{
    collections::BTreeMap,
    fmt::Write,
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    time::Duration,
};

pub(crate) use haul::{Find, Haul, Seed, Stretch};
#[cfg(not(target_family = "wasm"))]
pub(crate) use merge::Merger;
use web_time::Instant;

use crate::{
    analysis::{SoupCounter, obstacle},
    engine::{Control, Error, SoupSymmetry, Universe},
    rule::Rule,
};

/// Seeds are numbered below this.
pub(crate) const MAX_SOUPS: u64 = 1_000_000_000_000_000_000;
/// A thread takes as many soups at once as fill about this time.
const BATCH_TIME: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(crate) struct Search {
    rule: Rule,
    pub symmetry: SoupSymmetry,
    pub root: Arc<str>,
    pub soups: Range<u64>,
}

/// A root as Catagolue draws them.
pub(crate) fn random_root() -> Arc<str> {
    const LETTERS: &[u8] = b"abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789";
    // A browser's `RandomState` is the same at every start.
    let (state, now) = (RandomState::new(), web_time::SystemTime::now());
    let letter =
        |place: u8| char::from(LETTERS[state.hash_one((now, place)) as usize % LETTERS.len()]);
    format!("k_{}", String::from_iter((0..12).map(letter))).into()
}

impl Search {
    /// Fails, with the reason, if the rule's objects have no codes.
    pub fn new(
        rule: &Rule,
        symmetry: SoupSymmetry,
        root: Arc<str>,
        soups: Range<u64>,
    ) -> Result<Self, String> {
        let rule = rule.unmarked().filter(|_| rule.is_annotated()).unwrap_or_else(|| rule.clone());
        match obstacle(&rule) {
            Some(obstacle) => Err(format!(
                "a search counts objects by their apgcodes, and there are none with {obstacle}"
            )),
            None => Ok(Self { rule, symmetry, root, soups }),
        }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The haul of no soups that it starts from.
    pub fn empty_haul(&self) -> Haul {
        let nothing =
            Stretch { root: Arc::clone(&self.root), soups: self.soups.start..self.soups.start };
        Haul::new(self.rule.name_in_hauls(), self.symmetry.to_string(), nothing)
    }

    /// Adds its soups to `haul` in order, so that what has been added has no gaps whenever it is
    /// cancelled. `report` is called on this thread after each batch, with the codes that are new.
    pub fn run(
        &self,
        universe: &Universe,
        haul: &mut Haul,
        control: &Control,
        mut report: impl FnMut(&Haul, &[Arc<str>]),
    ) {
        let (next, (sender, batches)) = (AtomicU64::new(self.soups.start), mpsc::channel());
        let (mut waiting, mut end) = (BTreeMap::new(), self.soups.start);
        let mut take_in = || {
            waiting.extend(
                batches
                    .try_iter()
                    .map(|(soups, batch): (Range<u64>, Haul)| (soups.start, (soups.end, batch))),
            );
            while let Some((batch_end, batch)) = waiting.remove(&end) {
                let new = haul.add(batch);
                end = batch_end;
                report(haul, &new);
            }
        };
        let work = |after_batch: &mut dyn FnMut()| {
            let (mut counter, mut size) =
                (SoupCounter::new(universe, &self.rule, self.symmetry), 1);
            loop {
                let (first, began) = (next.fetch_add(size, Relaxed), Instant::now());
                let soups = first..(first + size).min(self.soups.end);
                if soups.is_empty() {
                    return;
                }
                let Ok(batch) = self.count(&mut counter, soups.clone(), control) else { return };
                let _ = sender.send((soups, batch));
                size = if began.elapsed() < BATCH_TIME { 2 * size } else { size.div_ceil(2) };
                after_batch();
            }
        };
        let threads = universe.threads();
        threads.share(threads.useful, || work(&mut || ()), || work(&mut take_in));
        take_in();
    }

    fn count(
        &self,
        counter: &mut SoupCounter,
        soups: Range<u64>,
        control: &Control,
    ) -> Result<Haul, Error> {
        counter.forget_if_full();
        let (mut finds, mut numbers, mut seed) =
            (Vec::<Find>::new(), Vec::new(), self.root.to_string());
        for index in soups.clone() {
            seed.truncate(self.root.len());
            let _ = write!(seed, "{index}");
            for &number in counter.count(&seed, control)? {
                finds.resize_with(finds.len().max(number.0 + 1), Find::default);
                numbers.extend((finds[number.0].count == 0).then_some(number));
                finds[number.0].add_one(&self.root, index);
            }
        }
        let mut batch = Haul::new(
            String::new(),
            String::new(),
            Stretch { root: Arc::clone(&self.root), soups },
        );
        let found =
            |number| (Arc::clone(counter.code(number)), std::mem::take(&mut finds[number.0]));
        batch.finds.extend(numbers.into_iter().map(found));
        Ok(batch)
    }
}
