//! The parts of `assets/parts.toml`, which a puzzle's tray may hold.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Figure, Lane, LaneKind, Shape, aim::trace, build};
use crate::{
    engine::{Control, Pattern, Point, Universe},
    rule::Rule,
    workspace::{Area, Cell, Part, TaskError, cell_of},
};

/// Long enough for any part to take a glider in and send one out.
const TRACED_GENERATIONS: u64 = 160;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PartEntry {
    pub name: String,
    pub about: String,
    rule: Option<String>,
    pub cells: Shape,
    /// How many phases it can be placed in, if more than one.
    period: Option<u64>,
    /// How far it moves in those.
    #[serde(default)]
    shift: Cell,
    /// A glider on its way in, from the corner of the part.
    pub(super) takes: Option<Figure>,
    /// Where wires join it, from its corner.
    #[serde(default)]
    terminals: Vec<(String, Cell)>,
}

/// What is shown with a piece to help in joining it up, relative to the cell that it turns about.
pub(crate) struct Ports {
    pub lanes: Vec<Lane>,
    pub terminals: Vec<(&'static str, Cell)>,
}

impl PartEntry {
    pub fn rule(&self) -> Rule {
        self.rule.as_deref().and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    pub(super) fn build(
        &'static self,
        universe: &Universe,
        control: &Control,
    ) -> Result<(Part, Ports), TaskError> {
        let rule = self.rule();
        let shape = self.cells.pattern(universe, &rule)?;
        let (x, y) =
            shape.bounds().and_then(|bounds| Area::of_rect(&bounds)).map_or((0, 0), Area::centre);
        let centred = |pattern: &Pattern| pattern.translate(&Point::new(-x, -y));
        let shape = centred(&shape)?;
        let phase = |generations| {
            let pattern = shape.advance(generations)?;
            let cells = pattern.cells()?.filter_map(|(cell, state)| Some((cell_of(&cell)?, state)));
            Ok::<_, TaskError>(cells.collect())
        };
        let phases = (0..self.period.unwrap_or(1)).map(phase).collect::<Result<_, _>>()?;

        let arrival = centred(&build(self.takes.as_slice(), universe, &rule)?)?;
        let mut lanes = trace(&shape.union(&arrival)?, &[(0, TRACED_GENERATIONS)], control)?;
        for lane in &mut lanes {
            let is_entry = self.takes.is_some() && lane.kind != LaneKind::Open;
            lane.kind = if is_entry { LaneKind::Entry } else { LaneKind::Open };
        }
        let terminals =
            self.terminals.iter().map(|(name, at)| (name.as_str(), (at.0 - x, at.1 - y)));
        let ports = Ports { lanes, terminals: terminals.collect() };
        Ok((Part { name: self.name.clone(), phases, shift: self.shift }, ports))
    }
}

/// In the order of a tray.
pub(crate) fn part_entries() -> &'static [PartEntry] {
    #[derive(Deserialize)]
    struct Parts {
        part: Vec<PartEntry>,
    }
    static PARTS: LazyLock<Parts> = LazyLock::new(|| {
        toml::from_str(include_str!("../../assets/parts.toml"))
            .expect("the embedded parts are valid")
    });
    &PARTS.part
}

pub(crate) fn part_entry(name: &str) -> Option<&'static PartEntry> {
    part_entries().iter().find(|entry| entry.name == name)
}
