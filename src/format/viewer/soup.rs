//! LifeViewer's soups, whose generator is RC4.

use std::hash::{BuildHasher, RandomState};

use crate::engine::{Builder, Error, Pattern};

pub(super) struct RandomFill {
    permutation: [u8; 256],
    indices: [u8; 2],
    density: f64,
}

impl RandomFill {
    /// Without a seed, each is different.
    pub fn new(seed: Option<&str>, density: f64) -> Self {
        let drawn = RandomState::new().hash_one(web_time::Instant::now()).to_string();
        let key = seed.unwrap_or(&drawn).encode_utf16().map(|unit| unit as u8).cycle();
        let (mut permutation, mut other) = (std::array::from_fn(|i| i as u8), 0u8);
        for (i, byte) in (0..256).zip(key) {
            other = other.wrapping_add(permutation[i]).wrapping_add(byte);
            permutation.swap(i, other.into());
        }
        Self { permutation, indices: [0; 2], density }
    }

    fn byte(&mut self) -> u8 {
        let Self { permutation, indices: [i, j], .. } = self;
        *i = i.wrapping_add(1);
        *j = j.wrapping_add(permutation[usize::from(*i)]);
        permutation.swap((*i).into(), (*j).into());
        permutation
            [usize::from(permutation[usize::from(*i)].wrapping_add(permutation[usize::from(*j)]))]
    }

    /// From 0 to 1.
    fn draw(&mut self) -> f64 {
        u64::from_le_bytes(std::array::from_fn(|_| self.byte())) as f64 / 64f64.exp2()
    }

    /// Under the rule of `blank`, with its corner at (0, 0).
    pub fn soup(
        &mut self,
        blank: &Pattern,
        size: [u64; 2],
        has_one_state: bool,
    ) -> Result<Pattern, Error> {
        let rule = blank.rule();
        let choices = if has_one_state || rule.is_annotated() { 1 } else { rule.states() - 1 };
        let mut builder = Builder::new(blank.universe());
        for y in 0..size[1] as i64 {
            for x in 0..size[0] as i64 {
                if self.draw() <= self.density {
                    let state = 1 + ((self.draw() * f64::from(choices)) as u16).min(choices - 1);
                    builder.add_run_of(x, y, 1, state as u8)?;
                }
            }
        }
        Ok(builder.finish()?.numbered_for(rule.clone()))
    }
}
