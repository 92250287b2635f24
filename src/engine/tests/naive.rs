//! Life by its definition, sharing no code with the engine or with the rule parser.

use std::collections::{BTreeSet, HashMap};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};

use super::Dice;
use crate::rule::Rule;

pub(crate) type Cells = BTreeSet<(i64, i64)>;

pub(crate) struct Naive {
    /// By the 3x3 square in reading order, with its first cell as the highest bit.
    pub outcomes: Vec<bool>,
    pub spelling: String,
}

impl Naive {
    pub fn totalistic(births: &[u32], survivals: &[u32]) -> Self {
        let outcome = |square: u32| match square & 16 {
            0 => births.contains(&square.count_ones()),
            _ => survivals.contains(&(square.count_ones() - 1)),
        };
        let digits = |counts: &[u32]| counts.iter().map(u32::to_string).collect::<String>();
        Self {
            outcomes: (0..512).map(outcome).collect(),
            spelling: format!("B{}/S{}", digits(births), digits(survivals)),
        }
    }

    pub fn life() -> Self {
        Self::totalistic(&[3], &[2, 3])
    }

    /// Life, a random totalistic rule or a random table, by turns: one for each kind of kernel.
    pub fn of_kind(kind: u64, dice: &mut Dice) -> Self {
        let mut counts = |least| Vec::from_iter((least..=8).filter(|_| dice.below(2) == 0));
        match kind % 3 {
            0 => Self::life(),
            1 => Self::totalistic(&counts(2), &counts(0)),
            _ => {
                let outcomes: Vec<bool> =
                    (0..512).map(|square| square > 0 && dice.below(3) == 0).collect();
                let bytes = outcomes
                    .chunks(8)
                    .map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)));
                Self {
                    spelling: format!("MAP{}", STANDARD_NO_PAD.encode(Vec::from_iter(bytes))),
                    outcomes,
                }
            }
        }
    }

    pub fn rule(&self) -> Rule {
        self.spelling.parse().unwrap()
    }

    pub fn advance(&self, cells: &Cells, generations: usize) -> Cells {
        let mut cells = Vec::from_iter(cells.iter().copied());
        for _ in 0..generations {
            let mut squares: HashMap<(i64, i64), usize, hashbrown::DefaultHashBuilder> =
                HashMap::default();
            for &(x, y) in &cells {
                for position in 0..9 {
                    *squares.entry((x + 1 - position % 3, y + 1 - position / 3)).or_default() |=
                        256 >> position;
                }
            }
            cells = squares
                .into_iter()
                .filter(|&(_, square)| self.outcomes[square])
                .map(|(cell, _)| cell)
                .collect();
        }
        cells.into_iter().collect()
    }
}
