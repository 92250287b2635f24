//! A puzzle, as its file has it. `docs/puzzles.md` describes the format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Figure, Score, Signals, StoredTry, part_entry, scene::is_default};
use crate::{
    count::readable,
    rule::Rule,
    source::puzzle::{MAX_BYTES, is_first_line},
    workspace::Area,
};

pub(super) const VERSION: u32 = 1;
const MAX_TITLE: usize = 60;
const MAX_TEXT: usize = 1000;
const MAX_HINTS: usize = 8;
const MAX_FIGURES: usize = 200;
const MAX_AREAS: usize = 16;
/// All the zones lie within a square of this side.
const MAX_ZONE_SPAN: i64 = 256;
const MAX_CELLS: usize = 2000;
const MAX_PIECES: usize = 32;
const MAX_GENERATIONS: u64 = 10_000_000_000_000;
/// For what is judged a generation at a time.
pub(super) const MAX_WATCHED_GENERATIONS: u64 = 20_000;

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct Puzzle {
    #[serde(rename = "puzzle")]
    pub version: u32,
    pub title: String,
    pub brief: String,
    /// Each tells more than the last.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: Vec<String>,
    /// What it teaches, which is shown after a win.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moral: String,
    /// The part that a win adds to the tray.
    pub reward: Option<String>,
    /// Conway's, if none is named.
    pub rule: Option<String>,
    pub view: Area,
    /// The view once the board runs, if it needs more room.
    pub widens_to: Option<Area>,
    pub zones: Vec<Area>,
    /// Nothing here may ever change.
    #[serde(default, skip_serializing_if = "is_default")]
    pub protected: Vec<Area>,
    /// How many cells may be drawn.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells: usize,
    /// How long the goal has to be reached in, or to hold for.
    pub generations: u64,
    /// The generations in a step as the try is shown.
    pub step: u64,
    pub score: Score,
    pub par: u64,
    /// Whether every try that could beat par has been judged.
    #[serde(default, skip_serializing_if = "is_default")]
    pub proven: bool,
    pub goal: Goal,
    pub far: Option<Far>,
    /// How many there are of each part.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tray: BTreeMap<String, usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub scene: Vec<Figure>,
    /// It scores par.
    #[serde(default)]
    pub solution: StoredTry,
}

/// A second place where something happens, too far from the first to share its view.
#[derive(Clone, Copy, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Far {
    pub view: Area,
    /// About when.
    pub generation: u64,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Goal {
    /// The whole board ends as the object with this apgcode.
    Becomes(String),
    /// The whole board ends as these cells, in these places.
    Builds(Vec<Figure>),
    /// The whole board ends as an oscillator of this period.
    Oscillates(u64),
    /// No cell ever changes.
    Holds,
    Vanishes,
    /// A cell is live here at some time.
    Reaches(Area),
    /// Nothing is asked but that the protected areas stay as they are.
    Protects,
    /// The board takes at least this long to settle.
    Lasts(u64),
    Grows,
    Signals(Signals),
}

impl Puzzle {
    /// Words around it, as in a forum's post, are passed over.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.len() > MAX_BYTES {
            return Err(format!("it passes the limit of {} KiB", MAX_BYTES >> 10));
        }
        // A page turns the blanks that start a line into ones that do not break.
        let text = text.replace('\u{a0}', " ");
        let lines = Vec::from_iter(text.lines());
        let first = lines.iter().position(|line| is_first_line(line));
        let first = first.ok_or("it has no line `puzzle = 1`")?;
        let body = lines[first..].join("\n");
        let body = body.trim_start().trim_start_matches("[code]");
        let end = ["[/code]", "\n```"].into_iter().filter_map(|fence| body.find(fence)).min();
        let body = "\n".repeat(first) + &body[..end.unwrap_or(body.len())];
        let version =
            lines[first].split_once('=').and_then(|(_, number)| number.trim().parse().ok());
        if let Some(later) = version.filter(|&version: &u32| version > VERSION) {
            return Err(format!("it is of version {later}, which needs a later hashlife"));
        }
        let puzzle: Self = toml::from_str(&body).map_err(|error| {
            let start = error.span().map_or(0, |span| span.start);
            let line = body.bytes().take(start).filter(|&byte| byte == b'\n').count() + 1;
            format!("line {line}: {:.200}", error.message())
        })?;
        puzzle.check().map(|()| puzzle)
    }

    pub fn text(&self) -> String {
        toml::to_string(self).expect("a puzzle's numbers are within TOML's")
    }

    pub fn rule(&self) -> Result<Rule, String> {
        self.rule.as_deref().map_or(Ok(Rule::default()), str::parse).map_err(|e| e.to_string())
    }

    /// A puzzle with nothing in it, for a maker to fill.
    pub fn blank(title: &str, zone: Area, goal: Goal) -> Self {
        let (brief, hints, moral, reward, rule, widens_to, protected, far) = Default::default();
        let (cells, par, proven, tray, scene, solution) = Default::default();
        Self {
            version: VERSION,
            title: title.into(),
            brief,
            hints,
            moral,
            reward,
            rule,
            view: zone.grown(2),
            widens_to,
            zones: vec![zone],
            protected,
            cells,
            generations: 300,
            step: 1,
            score: Score::Soonest,
            par,
            proven,
            goal,
            far,
            tray,
            scene,
            solution,
        }
    }

    /// The view of where things happen at a generation.
    pub fn view_at(&self, generation: u64) -> Area {
        let far =
            self.far.filter(|far| far.generation.abs_diff(generation) < MAX_WATCHED_GENERATIONS);
        far.map(|far| far.view).or(self.widens_to).unwrap_or(self.view)
    }

    /// Says which limit it passes, or what makes no sense.
    pub fn check(&self) -> Result<(), String> {
        let rule = self.rule()?;
        let longest_text = [&self.brief, &self.moral].into_iter().chain(&self.hints);
        let zones = self.zones.iter().copied().reduce(Area::joined).ok_or("it has no zone")?;
        let wanted = if let Goal::Builds(figures) = &self.goal { figures.len() } else { 0 };
        let is_watched = matches!(self.goal, Goal::Signals(_) | Goal::Lasts(_) | Goal::Grows)
            || rule.with_history().is_none();
        let most_generations = if is_watched { MAX_WATCHED_GENERATIONS } else { MAX_GENERATIONS };
        let pieces = self.tray.values().fold(0, |sum: usize, &count| sum.saturating_add(count));
        let period = if let Goal::Oscillates(period) = self.goal { period } else { 1 };
        for (what, count, least, most) in [
            ("characters in its title", self.title.chars().count(), 1, MAX_TITLE),
            (
                "characters in a text",
                longest_text.map(|text| text.chars().count()).max().unwrap_or(0),
                0,
                MAX_TEXT,
            ),
            ("hints", self.hints.len(), 0, MAX_HINTS),
            ("shapes", self.scene.len() + wanted, 0, MAX_FIGURES),
            ("zones and protected areas", self.zones.len() + self.protected.len(), 1, MAX_AREAS),
            ("cells across its zones", zones.longest_side() as usize, 1, MAX_ZONE_SPAN as usize),
            (
                "cells across its far view",
                self.far.map_or(1, |far| far.view.longest_side() as usize),
                1,
                MAX_ZONE_SPAN as usize,
            ),
            ("cells to draw", self.cells, 0, MAX_CELLS),
            ("pieces in its tray", pieces, 0, MAX_PIECES),
        ] {
            within(what, count as u64, least, most as u64)?;
        }
        within("generations", self.generations, 1, most_generations)?;
        within("generations in a step", self.step, 1, self.generations)?;
        within("generations in its period", period, 1, most_generations)?;
        within(
            "generations to its far place",
            self.far.map_or(0, |far| far.generation),
            0,
            self.generations,
        )?;
        if self.cells + pieces == 0 {
            return Err("it gives the player neither cells nor parts".into());
        }
        for name in self.tray.keys().chain(&self.reward) {
            let entry = part_entry(name).ok_or_else(|| format!("there is no part {name:.40?}"))?;
            if entry.rule() != rule.unbounded() {
                return Err(format!("the part {name:?} is not for the rule {rule}"));
            }
        }
        match &self.goal {
            Goal::Protects if self.protected.is_empty() => Err("it has nothing to protect".into()),
            Goal::Becomes(_) if !rule.is_life_like() => Err("its rule has no apgcodes".into()),
            Goal::Signals(signals) => signals.check(&rule),
            _ => Ok(()),
        }
    }
}

pub(super) fn within(what: &str, count: u64, least: usize, most: u64) -> Result<(), String> {
    let [shown, limit] = [count, most].map(|number| readable(&number));
    (least as u64..=most)
        .contains(&count)
        .then_some(())
        .ok_or_else(|| format!("it has {shown} {what}, and may have from {least} to {limit}"))
}
