//! What a puzzle's maker has chosen, and the puzzle that it makes of a board.

use std::collections::BTreeMap;

use crate::{
    engine::Pattern,
    game::{Figure, Goal, Puzzle, Score, part_entry},
    workspace::{Area, TaskError},
};

/// More cells than this could not fit in a puzzle's file.
const MAX_SCENE_CELLS: u32 = 1_000_000;
/// A run is shown in about this many steps, or fewer.
const STEPS: u64 = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Vanish,
    Reach,
    Protect,
    Hold,
    Oscillate,
    Last,
}

impl Aim {
    pub const ALL: [Self; 6] =
        [Self::Vanish, Self::Reach, Self::Protect, Self::Hold, Self::Oscillate, Self::Last];

    pub fn name(self) -> &'static str {
        match self {
            Self::Vanish => "Leave nothing",
            Self::Reach => "Reach the target",
            Self::Protect => "Protect the red area",
            Self::Hold => "Make it hold still",
            Self::Oscillate => "Repeat with period",
            Self::Last => "Stay unsettled for",
        }
    }
}

#[derive(Clone)]
pub(super) struct Draft {
    pub title: String,
    pub brief: String,
    pub hint: String,
    pub aim: Aim,
    /// The period, or the time to last.
    pub count: u64,
    pub generations: u64,
    pub score: Score,
    pub zones: Vec<Area>,
    pub protected: Vec<Area>,
    pub targets: Vec<Area>,
    pub cells: usize,
    pub tray: BTreeMap<String, usize>,
}

impl Default for Draft {
    fn default() -> Self {
        let (brief, hint, zones, protected, targets) = Default::default();
        let (title, tray) = ("My puzzle".into(), [("glider".into(), 1)].into());
        Self {
            title,
            brief,
            hint,
            aim: Aim::Vanish,
            count: 2,
            generations: 300,
            score: Score::Soonest,
            zones,
            protected,
            targets,
            cells: 0,
            tray,
        }
    }
}

impl Draft {
    pub fn puzzle(self, board: &Pattern) -> Result<Puzzle, TaskError> {
        let rule = board.rule();
        if rule.unshared_file().is_some() {
            return Err(TaskError::new(
                "its rule is in a file, which other players would not have",
            ));
        }
        if board.cell_count() > MAX_SCENE_CELLS.into() {
            return Err(TaskError::new("the board has over a million cells"));
        }
        let missing = |what| TaskError::new(format!("select an area, and add it as {what}"));
        let zone = *self.zones.first().ok_or_else(|| missing("a zone"))?;
        let goal = match self.aim {
            Aim::Vanish => Goal::Vanishes,
            Aim::Reach => Goal::Reaches(*self.targets.first().ok_or_else(|| missing("a target"))?),
            Aim::Protect => Goal::Protects,
            Aim::Hold => Goal::Holds,
            Aim::Oscillate => Goal::Oscillates(self.count),
            Aim::Last => Goal::Lasts(self.count),
        };
        let brief = match self.aim {
            _ if !self.brief.trim().is_empty() => self.brief,
            Aim::Oscillate | Aim::Last => format!("{} {}.", self.aim.name(), self.count),
            _ => format!("{}.", self.aim.name()),
        };
        let target = if let Goal::Reaches(target) = goal { Some(target) } else { None };
        let shown = self.zones.iter().chain(&self.protected).copied().chain(target);
        let shown = shown
            .chain(board.full_bounds().as_ref().and_then(Area::of_rect))
            .fold(zone, Area::joined);
        // A scene that is far larger than the zones would make those too small to work in.
        let view = if shown.longest_side() > 400 {
            self.zones.iter().copied().fold(zone, Area::joined)
        } else {
            shown
        };
        let is_offered = |(name, count): &(String, usize)| {
            *count > 0 && part_entry(name).is_some_and(|part| part.rule() == rule.unbounded())
        };
        let puzzle = Puzzle {
            brief,
            hints: Vec::from_iter((!self.hint.trim().is_empty()).then_some(self.hint)),
            rule: (!rule.is_life()).then(|| rule.to_string()),
            view: view.grown(2),
            zones: self.zones,
            protected: self.protected,
            cells: self.cells,
            generations: self.generations,
            step: self.generations.div_ceil(STEPS),
            score: self.score,
            tray: self.tray.into_iter().filter(is_offered).collect(),
            scene: Vec::from_iter(Figure::of(board)?),
            ..Puzzle::blank(self.title.trim(), zone, goal)
        };
        // What is tried out is then exactly what others will read.
        puzzle.check().and_then(|()| Puzzle::parse(&puzzle.text())).map_err(TaskError::new)
    }
}
