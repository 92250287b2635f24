//! Judges a try at a puzzle, by running it.
//!
//! Most goals, once met, stay met. So one jump says whether a try wins, and bisection says when,
//! at a trillion generations as at ten.

mod loss;
mod signals;

use std::sync::Arc;

use hashbrown::HashSet;
use num_traits::ToPrimitive;
pub(crate) use signals::{Chart, Signals, Trace};

use super::{
    Forecast, Goal, Outlook, Puzzle, Score,
    aim::{MAX_CELLS, first_when, later},
    build, part_entries,
    parts::Ports,
    words::{counted, some},
};
use crate::{
    analysis::{Behaviour, Sorter, identify},
    count::readable,
    engine::{Control, Error, Pattern, Universe},
    rule::Rule,
    workspace::{Area, Assembly, Cell, Kit, Placement, TaskError, cell_of},
};

/// A rhythm has to be seen several times over to be known.
const SEARCH_PER_GENERATION: u64 = 8;
const MAX_WANTED_PERIOD: u64 = 64;
/// More than the largest zone and its rim can hold.
const MAX_DRAWN_CELLS: usize = 70_000;

/// A puzzle with its boards and its parts made.
pub(crate) struct Judge {
    pub puzzle: Arc<Puzzle>,
    pub kit: Arc<Kit>,
    /// One for each of the kit's parts.
    pub ports: Vec<Ports>,
    /// One for each test of a circuit, and otherwise just one.
    pub scenes: Vec<Pattern>,
    /// The cells that are to be built.
    pub wanted: Pattern,
    /// The same, and the scene's cells in the far view, for drawing.
    pub wanted_cells: Vec<Cell>,
    pub far_cells: Vec<Cell>,
    /// The puzzle's rule, marking each cell that has been live.
    history: Option<Rule>,
    /// The scene's cells in and around the zones.
    fixed: HashSet<Cell>,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    /// The generation from which it is certain.
    pub at: u64,
    /// The scene that shows it: the first that fails, or else the last.
    pub scene: usize,
    pub chart: Option<Chart>,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Outcome {
    Won {
        score: u64,
    },
    /// What happened, and where.
    Lost {
        reason: String,
        places: Vec<Area>,
    },
}

impl Verdict {
    fn lost(at: u64, reason: String, places: Vec<Area>) -> Self {
        Self { outcome: Outcome::Lost { reason, places }, at, scene: 0, chart: None }
    }
}

impl Judge {
    pub fn new(
        puzzle: Arc<Puzzle>,
        universe: &Universe,
        control: &Control,
    ) -> Result<Self, TaskError> {
        let rule = puzzle.rule().map_err(TaskError::new)?;
        let (mut parts, mut ports) = (Vec::new(), Vec::new());
        for entry in part_entries() {
            let Some(&count) = puzzle.tray.get(&entry.name) else { continue };
            let (part, its_ports) = entry.build(universe, control)?;
            parts.push((part, count));
            ports.push(its_ports);
        }
        let ink = if signals::is_wired(&rule) { signals::WIRE } else { 1 };
        let kit = Kit { parts, cells: puzzle.cells, ink, zones: puzzle.zones.clone() }.into();
        let scene = build(&puzzle.scene, universe, &rule)?;
        let cells_in = |pattern: &Pattern, area: Area| {
            Ok::<_, Error>(Vec::from_iter(
                pattern
                    .crop(&area.rect())?
                    .cells()?
                    .filter_map(|(cell, _)| cell_of(&cell))
                    .take(MAX_DRAWN_CELLS),
            ))
        };
        let far_cells =
            puzzle.far.map(|far| cells_in(&scene, far.view)).transpose()?.unwrap_or_default();
        let zones = puzzle.zones.iter().copied().reduce(Area::joined).unwrap_or(puzzle.view);
        let fixed = cells_in(&scene, zones.grown(1))?.into_iter().collect();
        let scenes = match &puzzle.goal {
            Goal::Signals(signals) => signals.scenes(&scene, control)?,
            _ => vec![scene],
        };
        let wanted = if let Goal::Builds(figures) = &puzzle.goal { &figures[..] } else { &[] };
        let wanted = build(wanted, universe, &rule)?;
        let wanted_cells = cells_in(&wanted, Area::WORLD)?;
        Ok(Self {
            puzzle,
            kit,
            ports,
            scenes,
            wanted,
            wanted_cells,
            far_cells,
            history: rule.with_history(),
            fixed,
        })
    }

    /// Whether it is a WireWorld circuit.
    pub fn is_wired(&self) -> bool {
        self.kit.ink == signals::WIRE
    }

    /// Whether a try is within the zones and the budget, as all that an assembler makes is.
    pub fn fits(&self, assembly: &Assembly) -> bool {
        self.excess_in(assembly).is_none()
    }

    pub fn solution_scores_par(&self, control: &Control) -> Result<bool, Error> {
        let Some(solution) = self.puzzle.solution.assembly(&self.kit) else { return Ok(false) };
        Ok(self.score(&solution, control)? == Some(self.puzzle.par))
    }

    /// What makes a try invalid, however it would turn out.
    pub fn fault_in(&self, assembly: &Assembly) -> Option<String> {
        let touches = |piece| {
            format!("The {} touches something. Leave a gap around it.", self.kit.part(piece).name)
        };
        self.excess_in(assembly).or_else(|| self.touching(assembly).map(touches))
    }

    fn excess_in(&self, assembly: &Assembly) -> Option<String> {
        let kit = &self.kit;
        let drawn = assembly.drawn.iter().copied().map(Area::of);
        if !drawn
            .chain(assembly.pieces.iter().map(|piece| kit.bounds_of(piece)))
            .all(|area| kit.has_room_for(area))
        {
            return Some("Some cells lie outside the zone.".into());
        }
        let mut parts = kit.parts.iter().enumerate();
        let budget = match parts.find(|(number, (_, count))| assembly.count_of(*number) > *count) {
            Some((_, (part, count))) => some(*count, &part.name),
            None => {
                (assembly.drawn.len() > kit.cells).then(|| counted(kit.cells as u64, "cell"))?
            }
        };
        Some(format!("That is over the budget of {budget}."))
    }

    /// A piece that touches other cells, and so is no longer that part. Wires are meant to touch.
    fn touching<'a>(&self, assembly: &'a Assembly) -> Option<&'a Placement> {
        if self.is_wired() {
            return None;
        }
        let cells = |piece: &Placement| {
            Vec::from_iter(self.kit.part(piece).cells(piece.pose).map(|(cell, _)| cell))
        };
        let mut taken = HashSet::<Cell>::from_iter(assembly.drawn.iter().copied());
        assembly.pieces.iter().find(|piece| {
            let is_taken = |cell| taken.contains(&cell) || self.fixed.contains(&cell);
            let touches =
                cells(piece).into_iter().any(|cell| Area::of(cell).grown(1).cells().any(is_taken));
            taken.extend(cells(piece));
            touches
        })
    }

    /// The score of a try, if it wins. This is quicker than a verdict.
    pub fn score(&self, assembly: &Assembly, control: &Control) -> Result<Option<u64>, Error> {
        if self.fault_in(assembly).is_some() {
            return Ok(None);
        }
        if let Goal::Signals(signals) = &self.puzzle.goal {
            if self.is_silent(signals, assembly, control)? {
                return Ok(None);
            }
            let outcome = self.verdict(assembly, control)?.outcome;
            return Ok(if let Outcome::Won { score } = outcome { Some(score) } else { None });
        }
        let board = self.board(0, assembly)?;
        let Some(at) = self.met_at(&board, control)? else { return Ok(None) };
        let is_safe = self.breach(&board, self.protected_until(Some(at)), control)?.is_none();
        Ok(is_safe.then(|| self.score_of(assembly, at)))
    }

    pub fn verdict(&self, assembly: &Assembly, control: &Control) -> Result<Verdict, Error> {
        if let Some(fault) = self.fault_in(assembly) {
            return Ok(Verdict::lost(0, fault, Vec::new()));
        }
        if let Goal::Signals(signals) = &self.puzzle.goal {
            return self.test_circuit(signals, assembly, control);
        }
        let board = self.board(0, assembly)?;
        let met_at = self.met_at(&board, control)?;
        match (self.breach(&board, self.protected_until(met_at), control)?, met_at) {
            (Some(breach), _) => Ok(breach),
            (None, None) => self.explain_loss(&board, control),
            (None, Some(at)) => {
                let outcome = Outcome::Won { score: self.score_of(assembly, at) };
                let at = match self.puzzle.goal {
                    // An oscillator is seen to be one when it has come back.
                    Goal::Oscillates(period) => at + period,
                    Goal::Protects => loss::safe_from(&board, at, control)?,
                    _ => at,
                };
                Ok(Verdict { outcome, at, scene: 0, chart: None })
            }
        }
    }

    /// What one of the pieces does among the rest, or with none what the drawn cells do.
    pub fn forecast(
        &self,
        scene: usize,
        assembly: &Assembly,
        piece: Option<usize>,
        control: &Control,
    ) -> Result<Forecast, Error> {
        let (mut rest, mut chosen) = (assembly.clone(), Assembly::default());
        match piece {
            Some(position) => chosen.pieces.push(rest.pieces.remove(position)),
            None => chosen.drawn = std::mem::take(&mut rest.drawn),
        }
        let (board, chosen) =
            (self.board(scene, &rest)?, self.kit.pattern_of(&chosen, &self.wanted)?);
        let far_event = self.puzzle.far.map(|far| far.generation);
        let is_delivery = matches!(self.puzzle.goal, Goal::Reaches(_));
        Forecast::of(
            &board,
            &chosen,
            Outlook { horizon: self.puzzle.generations, far_event, is_delivery },
            control,
        )
    }

    pub fn board(&self, scene: usize, assembly: &Assembly) -> Result<Pattern, Error> {
        let scene = &self.scenes[scene];
        scene.union(&self.kit.pattern_of(assembly, scene)?)?.within_grid()
    }

    fn score_of(&self, assembly: &Assembly, generations: u64) -> u64 {
        if self.puzzle.score == Score::FewestCells {
            self.kit.cost_of(assembly)
        } else {
            generations
        }
    }

    /// What happens after a target has been reached does not count.
    fn protected_until(&self, met_at: Option<u64>) -> u64 {
        let is_over = matches!(self.puzzle.goal, Goal::Reaches(_));
        met_at.filter(|_| is_over).unwrap_or(self.puzzle.generations)
    }

    /// The generation at which the goal is met, leaving the protected areas aside.
    fn met_at(&self, board: &Pattern, control: &Control) -> Result<Option<u64>, Error> {
        let limit = self.puzzle.generations;
        let repeats = |now: &Pattern, period| {
            Ok::<_, Error>(!now.is_empty() && later(now, period, control)?.has_same_cells(now))
        };
        match &self.puzzle.goal {
            Goal::Vanishes => first_when(board, limit, control, |now| Ok(now.is_empty())),
            Goal::Holds => Ok(repeats(board, 1)?.then_some(1)),
            Goal::Builds(_) => {
                first_when(board, limit, control, |now| Ok(now.has_same_cells(&self.wanted)))
            }
            Goal::Becomes(code) => {
                let Some(mut sorter) = Sorter::new(board.rule(), MAX_WANTED_PERIOD) else {
                    return Ok(None);
                };
                first_when(board, limit, control, |now| {
                    let Some(cells) = Sorter::cells_of(now, MAX_CELLS) else { return Ok(false) };
                    Ok(sorter.whole(cells, control)?.kind.is_some_and(|kind| kind.apgcode == *code))
                })
            }
            &Goal::Oscillates(period) => {
                let Some(at) = first_when(board, limit, control, |now| repeats(now, period))?
                else {
                    return Ok(None);
                };
                let cycle = later(board, at, control)?;
                let factors = (1..=period.isqrt()).filter(|factor| period.is_multiple_of(*factor));
                for shorter in factors.flat_map(|factor| [factor, period / factor]) {
                    if shorter < period && repeats(&cycle, shorter)? {
                        return Ok(None);
                    }
                }
                Ok(Some(at))
            }
            Goal::Reaches(target) => self
                .first_ever(board, limit, control, |now| Ok(!now.crop(&target.rect())?.is_blank())),
            Goal::Protects => Ok(Some(limit)),
            Goal::Lasts(_) | Goal::Grows => {
                let fate = identify(board, &(SEARCH_PER_GENERATION * limit).into(), control)?;
                let since =
                    fate.since.and_then(|since| since.to_u64()).filter(|&since| since <= limit);
                Ok(match self.puzzle.goal {
                    Goal::Lasts(least) => {
                        Some(since.unwrap_or(limit)).filter(|&since| since >= least)
                    }
                    _ => since.filter(|_| matches!(fate.behaviour, Behaviour::Grows { .. })),
                })
            }
            Goal::Signals(_) => Ok(None),
        }
    }

    /// The first change in a protected area.
    fn breach(
        &self,
        board: &Pattern,
        limit: u64,
        control: &Control,
    ) -> Result<Option<Verdict>, Error> {
        let areas = &self.puzzle.protected;
        if areas.is_empty() {
            return Ok(None);
        }
        let before =
            areas.iter().map(|area| board.crop(&area.rect())).collect::<Result<Vec<_>, _>>()?;
        let changed = |now: &Pattern| {
            for (area, before) in areas.iter().zip(&before) {
                if !now.crop(&area.rect())?.has_same_cells(before) {
                    return Ok::<_, Error>(Some(*area));
                }
            }
            Ok(None)
        };
        let Some(at) = self.first_ever(board, limit, control, |now| Ok(changed(now)?.is_some()))?
        else {
            return Ok(None);
        };
        let when = readable(&at);
        let reason = format!("Something got into the protected area at generation {when}.");
        Ok(Some(Verdict::lost(at, reason, Vec::from_iter(changed(&later(board, at, control)?)?))))
    }

    /// As `first_when`, for what may pass again. Under a History rule it leaves marks that stay.
    fn first_ever(
        &self,
        board: &Pattern,
        limit: u64,
        control: &Control,
        mut holds: impl FnMut(&Pattern) -> Result<bool, Error>,
    ) -> Result<Option<u64>, Error> {
        if let Some(history) = &self.history {
            return first_when(&board.with_rule(history.clone())?, limit, control, holds);
        }
        let mut now = board.clone();
        for generation in 0..=limit {
            if holds(&now)? {
                return Ok(Some(generation));
            }
            now = later(&now, 1, control)?;
        }
        Ok(None)
    }
}
