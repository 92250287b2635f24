//! Catagolue's soups: its twenty symmetries, and the cells that a seed stands for.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use sha2::{Digest, Sha256};

use super::Soup;
use crate::engine::{Builder, Error, Pattern, Run, Universe, leaf::set_bits};

/// What a quadrant makes of a random square.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
enum Part {
    Nothing,
    Square,
    Transposed,
    /// The cells on and above the diagonal, with their mirror image in it.
    Upper,
    Lower,
}

/// One of Catagolue's. The default, `C1`, is no symmetry.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct SoupSymmetry {
    name: &'static str,
    /// As it is, mirrored left to right, mirrored top to bottom, and both.
    parts: [Part; 4],
    /// On each axis, 1 if the mirror lies between cells, and 0 if it runs through them.
    gaps: [i64; 2],
    /// The columns that a seed's 256 bits are laid out in.
    width: usize,
}

impl SoupSymmetry {
    pub const ALL: [Self; 20] = {
        use Part::{Lower as L, Nothing as N, Square as S, Transposed as T, Upper as U};
        const fn of(name: &'static str, parts: [Part; 4], gaps: [i64; 2]) -> SoupSymmetry {
            SoupSymmetry { name, parts, gaps, width: 16 }
        }
        const fn strip(name: &'static str, width: usize) -> SoupSymmetry {
            SoupSymmetry { width, ..of(name, [S, N, N, N], [0, 0]) }
        }
        [
            strip("C1", 16),
            of("C2_1", [S, N, N, S], [0, 0]),
            of("C2_2", [T, N, N, T], [1, 0]),
            of("C2_4", [S, N, N, S], [1, 1]),
            of("C4_1", [S, T, T, S], [0, 0]),
            of("C4_4", [S, T, T, S], [1, 1]),
            of("D2_+1", [S, N, S, N], [0, 0]),
            of("D2_+2", [S, N, S, N], [0, 1]),
            of("D2_x", [U, N, N, N], [0, 0]),
            of("D4_+1", [S, S, S, S], [0, 0]),
            of("D4_+2", [S, S, S, S], [1, 0]),
            of("D4_+4", [S, S, S, S], [1, 1]),
            of("D4_x1", [U, L, L, U], [0, 0]),
            of("D4_x4", [U, L, L, U], [1, 1]),
            of("D8_1", [U, U, U, U], [0, 0]),
            of("D8_4", [U, U, U, U], [1, 1]),
            strip("8x32", 32),
            strip("4x64", 64),
            strip("2x128", 128),
            strip("1x256", 256),
        ]
    };

    /// Whether it only gives a seed's cells another width.
    pub fn is_strip(self) -> bool {
        self.width != 16
    }

    /// How many turns and reflections leave its soups as they are.
    pub fn order(self) -> u64 {
        match self.name.as_bytes() {
            [b'C' | b'D', digit, ..] => u64::from(digit - b'0'),
            _ => 1,
        }
    }

    #[cfg(feature = "window")]
    pub fn description(self) -> &'static str {
        match self.name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "C" => "no symmetry",
            "C2_" => "half turn",
            "C4_" => "quarter turn",
            "D2_+" => "one mirror",
            "D2_x" => "diagonal mirror",
            "D4_+" => "two mirrors",
            "D4_x" => "two diagonals",
            "D8_" => "four mirrors",
            _ => "a strip",
        }
    }

    /// Visits the cells that one cell of the random square gives. Some may come twice.
    #[inline]
    fn images(self, (x, y): (i64, i64), mut visit: impl FnMut(i64, i64)) {
        for (quadrant, part) in self.parts.into_iter().enumerate() {
            let mirrored = |axis: usize, value: i64| match quadrant >> axis & 1 {
                0 => value,
                _ => -self.gaps[axis] - value,
            };
            let is_in_half = (part == Part::Upper && x >= y) || (part == Part::Lower && x <= y);
            if part == Part::Square || is_in_half {
                visit(mirrored(0, x), mirrored(1, y));
            }
            if part == Part::Transposed || is_in_half {
                visit(mirrored(0, y), mirrored(1, x));
            }
        }
    }

    /// Visits the cells of Catagolue's soup for a seed. Some may come twice.
    #[inline]
    pub fn visit_soup(mut self, seed: &str, mut visit: impl FnMut(i64, i64)) {
        // Catagolue keeps this exception, so that old seeds still give their soups.
        if self.name == "C2_2" && seed.starts_with("l_") {
            self.parts = [Part::Square, Part::Nothing, Part::Nothing, Part::Square];
        }
        let digest: [u8; 32] = Sha256::digest(seed).into();
        for (index, &bytes) in digest.as_chunks().0.iter().enumerate() {
            for bit in
                set_bits(u64::from_be_bytes(bytes).reverse_bits()).map(|bit| 64 * index + bit)
            {
                let (x, y) = (bit & (self.width - 1), bit >> self.width.ilog2());
                self.images((x as i64, y as i64), &mut visit);
            }
        }
    }

    /// Catagolue's soup for a seed, under Conway's rule.
    pub fn soup(self, universe: &Universe, seed: &str) -> Result<Pattern, Error> {
        let mut cells = Vec::new();
        self.visit_soup(seed, |x, y| cells.push((x, y)));
        Pattern::from_cells(universe, cells)
    }

    /// The largest fill of this symmetry that fits in a soup's rectangle, from its corner.
    pub fn fill(self, universe: &Universe, soup: Soup) -> Result<Pattern, Error> {
        if self.order() == 1 {
            return soup.generate(universe);
        }
        let [_, across, down, opposite] = self.parts.map(|part| part != Part::Nothing);
        let is_half_turn = opposite && !across;
        let is_mirrored = [across || opposite, down || opposite];
        let mut sides = [soup.width, soup.height].map(i64::from);
        for axis in (0..2).filter(|&axis| is_mirrored[axis]) {
            sides[axis] = (sides[axis] + 1 - self.gaps[axis]) / 2;
        }
        let mut filled = self;
        if is_half_turn {
            // Two quadrants would leave half of the rectangle empty, so the first takes its whole side.
            filled.parts = [Part::Square, Part::Nothing, Part::Nothing, Part::Square];
        } else if self.parts.iter().any(|part| !matches!(part, Part::Square | Part::Nothing)) {
            sides = [sides[0].min(sides[1]); 2];
        }
        let before =
            [0, 1].map(|axis| i64::from(is_mirrored[axis]) * (sides[axis] - 1 + self.gaps[axis]));
        let left = if is_half_turn { -before[0] } else { 0 };
        let (width, height) = ((sides[0] - left).max(0) as u32, sides[1] as u32);
        let random = Soup { width, height, ..soup }.generate(universe)?;
        let (mut builder, mut outcome) = (Builder::new(universe), Ok(()));
        random.try_for_each_run(&Default::default(), |Run { x, y, length, .. }| {
            for x in x..x + length {
                filled.images((left + x as i64, y as i64), |x, y| {
                    if outcome.is_ok() {
                        outcome = builder.add_run(x + before[0], y + before[1], 1);
                    }
                });
            }
            outcome.clone()
        })?;
        builder.finish()
    }
}

impl Default for SoupSymmetry {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl FromStr for SoupSymmetry {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name.trim()));
        found
            .ok_or_else(|| format!("the symmetries are {}", Self::ALL.map(|it| it.name).join(", ")))
    }
}

impl Serialize for SoupSymmetry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl<'de> Deserialize<'de> for SoupSymmetry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
