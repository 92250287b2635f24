//! How pasted cells meet those that are there.

use super::Clip;
use crate::engine::{Error, Pattern};

/// Four bits, highest first, for whether a cell is live afterwards if it is live in neither, only
/// on the board, only in the paste, or in both.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Mode(u8);

impl Mode {
    pub const COPY: Self = Self(0b0011);
    pub const OR: Self = Self(0b0111);

    pub fn new(bits: u8) -> Option<Self> {
        (bits < 16).then_some(Self(bits))
    }

    pub fn bits(self) -> u8 {
        self.0
    }

    /// Only `COPY` changes the state of a cell that stays live, or stays dead.
    pub(super) fn apply(
        self,
        board: &Pattern,
        Clip { cells, area }: &Clip,
    ) -> Result<Pattern, Error> {
        let rule = board.rule();
        let cells = cells.with_rule(rule.clone())?;
        if self == Self::COPY {
            return board.clear(area)?.union(&cells);
        }
        if self == Self::OR && rule.states() == 2 {
            return board.union(&cells);
        }
        let live = |cells: Pattern| match rule.is_annotated() {
            true => cells.renumbered(|state| state % 2),
            false => Ok(cells),
        };
        let (pasted, present) = (live(cells)?, live(board.crop(area)?)?);
        let [neither, only_present, only_pasted, both] =
            [3, 2, 1, 0].map(|bit| self.0 >> bit & 1 == 1);
        let mut board = board.clone();
        // As in LifeViewer, empty ground stays empty under a rule of two states.
        if neither && rule.states() > 2 {
            let ground = pasted.fill(area)?.difference(&pasted)?.difference(&present)?;
            board = board.union(&ground)?;
        }
        if !only_present {
            board = board.difference(&present.difference(&pasted)?)?;
        }
        if only_pasted {
            board = board.union(&pasted.difference(&present)?)?;
        }
        if !both {
            board = board.difference(&present.intersection(&pasted)?)?;
        }
        Ok(board)
    }
}
