//! Runs a soup that is slow to settle, or never does, on the whole engine. Its limits are counts of
//! generations and cells, and so are the same on every machine.

use super::{Rest, SoupCounter};
use crate::{
    analysis::{
        DEFAULT_MAX_GENERATIONS,
        growth::{self, EXPLOSIVE, LINEAR, PATHOLOGICAL, QUADRATIC},
        populations::Populations,
        sieve::Verdict,
    },
    engine::{Control, Error, Pattern, Runner},
};

/// A multiple of the periods of the common objects.
const STRIDE: u64 = 120;
pub(super) const LAST_GENERATION: u64 = DEFAULT_MAX_GENERATIONS as u64;
/// A pattern that grows is taken apart when its rhythm has lasted for this many strides, or one round.
const LEAST_RHYTHM: usize = 32;
/// The longest that is looked for in a soup whose population shows no rhythm.
const LONGEST_PERIOD: u64 = 34 * STRIDE;

impl SoupCounter {
    /// `None` if it does not settle, and has been counted as what it does instead.
    pub(super) fn settle_patiently(&mut self, control: &Control) -> Result<Option<Rest>, Error> {
        let (soup, mut record) = (self.pattern()?, Populations::default());
        record.push(&soup.population());
        let mut runner = Runner::new(soup.clone());
        let (mut total, mut next_review, mut not_before) = (0, 8, 0);
        while (record.now() as u64 + 1) * STRIDE <= LAST_GENERATION {
            runner.advance(&STRIDE.into(), control)?;
            record.push(&runner.population()?);
            let (entry, now) = (record.now(), record.now() as u64 * STRIDE);
            total += record.at(entry);
            if total / entry as u64 > self.most_mean_population() && !is_linear(&record) {
                const LEAST_RECORD: usize = 32;
                let class = (entry >= LEAST_RECORD).then(|| growth::class_of(&record));
                self.count_as([class.filter(|&class| class != QUADRATIC).unwrap_or(EXPLOSIVE)]);
                return Ok(None);
            }
            if entry < next_review || now < not_before {
                continue;
            }
            next_review = entry + entry / 8 + 1;
            let mut rhythms = [entry / 8, entry / 2]
                .into_iter()
                .filter_map(|window| record.rhythm(window.max(6)));
            if let Some(rhythm) = rhythms.find(|rhythm| rhythm.is_even && rhythm.gain == 0) {
                match self.sift(&runner.pattern()?, rhythm.period as u64 * STRIDE, control)? {
                    Verdict::Settled => {
                        return Ok(Some(Rest { generation: now, population: record.at(entry) }));
                    }
                    Verdict::NotBefore(wait) => not_before = now + wait,
                }
            }
        }
        self.judge_restless(soup, &record, runner.pattern()?, control)
    }

    /// Its generations count from the pattern's.
    fn sift(
        &mut self,
        pattern: &Pattern,
        window: u64,
        control: &Control,
    ) -> Result<Verdict, Error> {
        let Some(spots) = pattern.spots() else { return Ok(Verdict::NotBefore(0)) };
        self.field.clear();
        self.field.draw(spots);
        self.sieve.sift(&mut self.field, window, std::iter::empty(), control)
    }

    fn judge_restless(
        &mut self,
        soup: Pattern,
        record: &Populations,
        last: Pattern,
        control: &Control,
    ) -> Result<Option<Rest>, Error> {
        let mut rhythms = [record.now() / 2, record.now() / 8]
            .into_iter()
            .filter_map(|window| record.rhythm(window));
        let codes = match (rhythms.find(|rhythm| rhythm.gain > 0), growth::class_of(record)) {
            (Some(rhythm), _) => {
                let entry = record.start_of(rhythm.period) + rhythm.period.max(LEAST_RHYTHM);
                let mut runner = Runner::new(soup);
                runner.advance(&(entry as u64 * STRIDE).into(), control)?;
                let codes =
                    growth::take_apart(&runner.pattern()?, rhythm.period as u64 * STRIDE, control)?;
                codes.unwrap_or_else(|| vec![LINEAR.into()])
            }
            (None, PATHOLOGICAL)
                if matches!(self.sift(&last, LONGEST_PERIOD, control)?, Verdict::Settled) =>
            {
                return Ok(Some(Rest {
                    generation: LAST_GENERATION,
                    population: record.at(record.now()),
                }));
            }
            (None, class) => vec![class.into()],
        };
        self.count_as(codes);
        Ok(None)
    }
}

/// Whether its second half has a rhythm, as a gun's or a puffer's has however large it grows.
fn is_linear(record: &Populations) -> bool {
    /// Above this, even linear growth is given up on.
    const MAX_POPULATION: u64 = 1 << 22;
    let now = record.now();
    now >= 12 && record.at(now) < MAX_POPULATION && record.rhythm(now / 2).is_some()
}
