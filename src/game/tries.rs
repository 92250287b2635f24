//! A try at a puzzle, as a puzzle's file and the settings hold it.

use serde::{Deserialize, Serialize};

use super::scene::{Place, Turn, is_default};
use crate::workspace::{Area, Assembly, Kit, Placement, Pose};

const DRAWN: char = '#';

#[derive(Clone, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct StoredTry {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pieces: Vec<StoredPiece>,
    /// The corner of `drawing`.
    #[serde(skip_serializing_if = "is_default")]
    at: Place,
    /// Rows of characters, with `#` for a cell.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drawing: Vec<String>,
}

#[derive(Clone, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredPiece {
    part: String,
    /// The cell that it turns about.
    at: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    turn: Turn,
    #[serde(default, skip_serializing_if = "is_default")]
    phase: usize,
}

impl StoredTry {
    pub fn of(assembly: &Assembly, kit: &Kit) -> Self {
        let store = |piece: &Placement| StoredPiece {
            part: kit.part(piece).name.clone(),
            at: Place(piece.pose.at),
            turn: Turn::of(piece.pose.turn),
            phase: piece.pose.phase,
        };
        let pieces = assembly.pieces.iter().map(store).collect();
        let Some(area) = Area::around(assembly.drawn.iter().copied()) else {
            return Self { pieces, ..Self::default() };
        };
        let [(left, top), (right, bottom)] = area.corners();
        let mark = |cell| if assembly.drawn.contains(&cell) { DRAWN } else { '.' };
        let drawing = (top..=bottom).map(|y| (left..=right).map(|x| mark((x, y))).collect());
        Self { pieces, at: Place((left, top)), drawing: drawing.collect() }
    }

    /// `None` if the kit lacks a part, or a part lacks a phase.
    pub fn assembly(&self, kit: &Kit) -> Option<Assembly> {
        let place = |StoredPiece { part, at, turn, phase }: &StoredPiece| {
            let part = kit.parts.iter().position(|(other, _)| other.name == *part)?;
            let pose = Pose { at: at.0, turn: turn.symmetry(), phase: *phase };
            (*phase < kit.parts[part].0.phases.len()).then_some(Placement { part, pose })
        };
        let Place((left, top)) = self.at;
        let drawn = self.drawing.iter().zip(top..).flat_map(|(row, y)| {
            row.chars().zip(left..).filter(|&(mark, _)| mark == DRAWN).map(move |(_, x)| (x, y))
        });
        let pieces = self.pieces.iter().map(place).collect::<Option<_>>()?;
        Some(Assembly { pieces, drawn: drawn.collect() })
    }
}
