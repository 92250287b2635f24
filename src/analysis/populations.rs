//! The population of every generation so far, and the rhythm in it.

use num_bigint::BigUint;

/// Each is kept modulo 2^64, which preserves its differences.
#[derive(Default)]
pub(super) struct Populations(Vec<u64>);

/// The population gains `gain` every `period` generations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rhythm {
    pub period: usize,
    pub gain: i64,
}

pub(super) fn low_word(population: &BigUint) -> u64 {
    population.iter_u64_digits().next().unwrap_or(0)
}

impl Populations {
    pub fn push(&mut self, population: &BigUint) {
        self.0.push(low_word(population));
    }

    /// The last generation recorded.
    pub fn now(&self) -> usize {
        self.0.len() - 1
    }

    fn gain(&self, from: usize, period: usize) -> i64 {
        self.0[from + period].wrapping_sub(self.0[from]) as i64
    }

    /// The shortest rhythm that fills the last `window` generations at least three times.
    pub fn rhythm(&self, window: usize) -> Option<Rhythm> {
        let start = self.now().checked_sub(window).filter(|_| window > 0)?;
        let change = |i: usize| self.gain(start + i, 1);
        // Knuth, Morris and Pratt's table: the longest border of each prefix of the changes.
        let mut borders = vec![0u32; window];
        for i in 1..window {
            let mut border = borders[i - 1] as usize;
            while border > 0 && change(i) != change(border) {
                border = borders[border - 1] as usize;
            }
            borders[i] = border as u32 + u32::from(change(i) == change(border));
        }
        let period = window - borders[window - 1] as usize;
        (3 * period <= window)
            .then(|| Rhythm { period, gain: self.gain(self.now() - period, period) })
    }

    /// The first generation from which the rhythm holds.
    pub fn start_of(&self, Rhythm { period, gain }: Rhythm) -> usize {
        let mut earlier = (0..self.0.len().saturating_sub(period)).rev();
        earlier.find(|&from| self.gain(from, period) != gain).map_or(0, |last_break| last_break + 1)
    }

    /// The population of a later generation, if the rhythm goes on.
    pub fn predict(&self, Rhythm { period, gain }: Rhythm, generation: usize) -> u64 {
        let periods = (generation - self.now()).div_ceil(period);
        self.0[generation - periods * period].wrapping_add_signed(gain.wrapping_mul(periods as i64))
    }
}
