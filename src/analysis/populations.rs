//! A record of populations at even intervals, and the rhythm in it.

use num_bigint::BigUint;

/// Each is kept modulo 2^64, which preserves its differences.
#[derive(Default)]
pub(super) struct Populations(Vec<u64>);

/// Each phase of the population gains a constant amount every `period` entries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rhythm {
    pub period: usize,
    /// The least of the phases' gains.
    pub gain: i64,
    /// Whether they are all the same. A spaceship's size varies, so its gun's gains do.
    pub is_even: bool,
}

pub(super) fn low_word(population: &BigUint) -> u64 {
    population.iter_u64_digits().next().unwrap_or(0)
}

impl Populations {
    pub fn push(&mut self, population: &BigUint) {
        self.0.push(low_word(population));
    }

    /// The place of the last entry.
    pub fn now(&self) -> usize {
        self.0.len() - 1
    }

    pub fn at(&self, entry: usize) -> u64 {
        self.0[entry]
    }

    pub fn gain(&self, from: usize, period: usize) -> i64 {
        self.0[from + period].wrapping_sub(self.0[from]) as i64
    }

    /// The shortest rhythm that fills the last `window` entries: three times if it is even, and
    /// otherwise four.
    pub fn rhythm(&self, window: usize) -> Option<Rhythm> {
        let start = self.now().checked_sub(window).filter(|_| window > 0)?;
        let period = self.even_period(start).or_else(|| self.uneven_period(start))?;
        let gains = || (0..period).map(|phase| self.gain(self.now() - period - phase, period));
        let gain = gains().min()?;
        Some(Rhythm { period, gain, is_even: gains().all(|other| other == gain) })
    }

    fn even_period(&self, start: usize) -> Option<usize> {
        let (window, change) = (self.now() - start, |i: usize| self.gain(start + i, 1));
        // Knuth, Morris and Pratt's table: the longest border of each prefix of the changes.
        let mut borders = vec![0u32; window];
        for i in 1..window {
            let mut border = borders[i - 1] as usize;
            while border > 0 && change(i) != change(border) {
                border = borders[border - 1] as usize;
            }
            borders[i] = border as u32 + u32::from(change(i) == change(border));
        }
        Some(window - borders[window - 1] as usize).filter(|period| 3 * period <= window)
    }

    /// Polynomial hashes rule out each wrong period in constant time.
    fn uneven_period(&self, start: usize) -> Option<usize> {
        const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
        let entries = &self.0[start..];
        let mut prefixes = vec![0u64];
        for (i, &entry) in entries.iter().enumerate() {
            prefixes.push(prefixes[i].wrapping_mul(BASE).wrapping_add(entry));
        }
        (1..=(entries.len() - 1) / 4).find(|&period| {
            let length = entries.len() - 2 * period;
            let scale = BASE.wrapping_pow(length as u32);
            let [a, b, c] = [0, period, 2 * period].map(|from| {
                prefixes[from + length].wrapping_sub(prefixes[from].wrapping_mul(scale))
            });
            a.wrapping_add(c) == b.wrapping_mul(2)
                && (start..start + length)
                    .all(|from| self.gain(from, period) == self.gain(from + period, period))
        })
    }

    /// The last gain of the phase that `entry` is in.
    fn last_gain(&self, entry: usize, period: usize) -> i64 {
        let last = self.now() - period;
        self.gain(last - (last % period + period - entry % period) % period, period)
    }

    /// The first entry from which each phase's gain is what it is now.
    pub fn start_of(&self, period: usize) -> usize {
        let mut earlier = (0..self.0.len().saturating_sub(period)).rev();
        let last_break =
            earlier.find(|&from| self.gain(from, period) != self.last_gain(from, period));
        last_break.map_or(0, |last_break| last_break + 1)
    }

    /// The first entry from which the record repeats.
    pub fn start_of_cycle(&self, period: usize) -> usize {
        let mut earlier = (0..self.0.len().saturating_sub(period)).rev();
        earlier.find(|&from| self.gain(from, period) != 0).map_or(0, |last_break| last_break + 1)
    }

    /// A later entry, if the rhythm goes on.
    pub fn predict(&self, period: usize, entry: usize) -> u64 {
        let periods = (entry - self.now()).div_ceil(period);
        let gain = self.last_gain(entry, period).wrapping_mul(periods as i64);
        self.0[entry - periods * period].wrapping_add_signed(gain)
    }
}
