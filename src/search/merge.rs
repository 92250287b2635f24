//! Adding hauls up, and finding what they have twice or not at all.

use std::{ops::Range, sync::Arc};

use super::{Haul, Stretch, haul::join};
use crate::rule::Rule;

impl Haul {
    /// Its rule, if that is one that can be run here.
    pub fn known_rule(&self) -> Option<Rule> {
        self.rule.parse().ok()
    }

    /// In words, how the two differ in what they are a census of.
    pub fn mismatch(&self, other: &Self) -> Option<String> {
        let is_same_rule =
            || self.known_rule().is_some_and(|rule| Some(rule) == other.known_rule());
        match () {
            () if self.rule != other.rule && !is_same_rule() => {
                Some(format!("rules, {} and {}", self.rule, other.rule))
            }
            () if self.symmetry != other.symmetry => {
                Some(format!("symmetries, {} and {}", self.symmetry, other.symmetry))
            }
            () => None,
        }
    }

    /// The seeds that were planned, or lie between some that were searched, and were not searched.
    pub fn gaps(&self) -> Vec<Stretch> {
        let mut wanted = self.planned.clone();
        for run in self.searched.chunk_by(|a, b| a.root == b.root) {
            let soups = run[0].soups.start..run[run.len() - 1].soups.end;
            wanted.push(Stretch { root: Arc::clone(&run[0].root), soups });
        }
        join(&mut wanted);
        let mut gaps = Vec::new();
        for Stretch { root, soups: Range { mut start, end } } in wanted {
            let first =
                self.searched.partition_point(|it| (&it.root, it.soups.start) < (&root, start));
            let within = self.searched[first..]
                .iter()
                .take_while(|it| it.root == root && it.soups.start < end);
            for done in within
                .map(|it| it.soups.clone())
                .filter(|it| !it.is_empty())
                .chain(std::iter::once(end..end))
            {
                gaps.extend(
                    (start < done.start)
                        .then(|| Stretch { root: Arc::clone(&root), soups: start..done.start }),
                );
                start = done.end;
            }
        }
        gaps
    }
}

/// A sum of hauls, each of which has a name for messages.
#[derive(Default)]
pub(crate) struct Merger {
    sum: Option<Haul>,
    names: Vec<String>,
    /// Each with the place of its haul's name.
    stretches: Vec<(Stretch, usize)>,
}

impl Merger {
    pub fn add(&mut self, name: String, mut haul: Haul) -> Result<(), String> {
        self.stretches
            .extend(haul.searched.iter().map(|stretch| (stretch.clone(), self.names.len())));
        self.names.push(name);
        let Some(sum) = &mut self.sum else {
            self.sum = Some(haul);
            return Ok(());
        };
        if let Some(mismatch) = sum.mismatch(&haul) {
            return Err(format!(
                "{} and {} have different {mismatch}",
                self.names[0],
                self.names[self.names.len() - 1]
            ));
        }
        // They are sorted once, at the end.
        haul.searched.clear();
        sum.add(haul);
        Ok(())
    }

    pub fn finish(self) -> Result<Haul, String> {
        let mut sum = self.sum.ok_or("there is no haul to merge")?;
        let mut pieces = Vec::new();
        for (stretch, haul) in &self.stretches {
            pieces.extend(pieces_of(stretch).map(|(stem, first, last)| (stem, first, last, *haul)));
        }
        pieces.sort_unstable();
        for pair in pieces.windows(2) {
            let ((stem, _, last, one), (next_stem, first, _, other)) = (&pair[0], &pair[1]);
            if stem == next_stem && first <= last {
                let [one, other] = [one, other].map(|&haul| &self.names[haul]);
                return Err(format!(
                    "{one} and {other} overlap: both have the seed {}{first}",
                    stem.0
                ));
            }
        }
        sum.searched = self.stretches.into_iter().map(|(stretch, _)| stretch).collect();
        join(&mut sum.searched);
        if sum.objects() == u64::MAX || sum.soups() == u64::MAX {
            return Err("the sum passes the limit of 2^64 soups or objects".into());
        }
        Ok(sum)
    }
}

/// A root may end in digits, so `k_a1` and 2 is the same seed as `k_a` and 12. This gives a stretch as
/// runs of seeds of one length: what comes before their digits and how many those are, then the
/// first one's digits and the last one's.
fn pieces_of(
    Stretch { root, soups }: &Stretch,
) -> impl Iterator<Item = ((&str, usize), String, String)> {
    let (stem, digits) = root.split_at(root.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    (0..=u64::MAX.ilog10()).filter_map(move |power| {
        let first = soups.start.max(if power == 0 { 0 } else { 10u64.pow(power) });
        let end = soups.end.min(10u64.saturating_pow(power + 1));
        let length = digits.len() + power as usize + 1;
        (first < end)
            .then(|| ((stem, length), format!("{digits}{first}"), format!("{digits}{}", end - 1)))
    })
}
