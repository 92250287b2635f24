//! Circuits: inputs that are driven, and outputs that are checked, over several tests.
//!
//! Time is cut into slots. An input's pulses are gliders or electrons that are already on their
//! way at generation 0, so a test is an ordinary board that needs nothing done to it as it runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Judge, Outcome, Verdict};
use crate::{
    engine::{Control, Error, Pattern, Point, Runner},
    game::{
        aim::later,
        part_entry,
        puzzle::within,
        scene::{Place, Turn, is_default},
        words::counted,
    },
    rule::Rule,
    workspace::{Area, Assembly, Pose, TaskError},
};

const HEAD: u8 = 1;
const TAIL: u8 = 2;
pub(super) const WIRE: u8 = 3;

pub(super) fn is_wired(rule: &Rule) -> bool {
    rule.unbounded().to_string() == "WireWorld"
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Signals {
    /// The generations in a slot.
    pub slot: u64,
    pub inputs: Vec<Input>,
    pub outputs: Vec<Output>,
    /// For each name, a `1` or a `0` for each slot.
    tests: Vec<BTreeMap<String, String>>,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Input {
    pub name: String,
    /// The first slot's glider or electron. A wire runs up to an electron from the west.
    pub at: Place,
    #[serde(default, skip_serializing_if = "is_default")]
    turn: Turn,
    /// The generations by which a glider is further on than that.
    #[serde(default, skip_serializing_if = "is_default")]
    ahead: u8,
}

#[derive(Clone, PartialEq, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Output {
    pub name: String,
    /// A pulse is the arrival of a live cell here, or of an electron's head.
    pub area: Area,
    /// The very generation at which the first slot is wanted. Otherwise any will do.
    delay: Option<u64>,
    /// Pulses before the first slot and after the last do not matter.
    #[serde(default, skip_serializing_if = "is_default")]
    endless: bool,
}

/// What went in and what came out.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Chart {
    pub tests: Vec<Vec<Trace>>,
}

/// One input or output, in one test.
#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Trace {
    pub name: String,
    pub wanted: Vec<bool>,
    /// For an output: when each pulse came, in slots, and whether it was wanted.
    pub pulses: Option<Vec<(f32, bool)>>,
    /// The generation of the first slot.
    pub delay: u64,
    /// Each with its generation, the earliest first.
    faults: Vec<(u64, String)>,
}

impl Trace {
    pub fn is_right(&self) -> bool {
        self.faults.is_empty()
    }
}

impl Signals {
    pub(in crate::game) fn check(&self, rule: &Rule) -> Result<(), String> {
        within("generations in a slot", self.slot, 3, 1000)?;
        within("inputs", self.inputs.len() as u64, 1, 4)?;
        within("outputs", self.outputs.len() as u64, 1, 4)?;
        within("tests", self.tests.len() as u64, 1, 8)?;
        within("slots", self.slots() as u64, 1, 32)?;
        for output in &self.outputs {
            within("generations of delay", output.delay.unwrap_or(0), 0, 20_000)?;
        }
        for name in self.names() {
            within("characters in a signal's name", name.chars().count() as u64, 1, 8)?;
            let is_whole = |bits: &String| {
                bits.len() == self.slots() && bits.bytes().all(|bit| b"01".contains(&bit))
            };
            if !self.tests.iter().all(|test| test.get(name).is_some_and(is_whole)) {
                return Err(format!(
                    "each test needs {} digits, 0 or 1, for {name:?}",
                    self.slots()
                ));
            }
        }
        (rule.is_life() || is_wired(rule))
            .then_some(())
            .ok_or("signals need Life or WireWorld".into())
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.inputs
            .iter()
            .map(|input| &input.name)
            .chain(self.outputs.iter().map(|output| &output.name))
    }

    pub fn slots(&self) -> usize {
        self.tests.first().and_then(|test| test.values().next()).map_or(0, String::len)
    }

    fn bits(&self, test: usize, name: &str) -> Vec<bool> {
        self.tests[test][name].bytes().map(|bit| bit == b'1').collect()
    }

    /// The scene with each test's inputs on their way.
    pub(super) fn scenes(
        &self,
        scene: &Pattern,
        control: &Control,
    ) -> Result<Vec<Pattern>, TaskError> {
        let (universe, rule) = (scene.universe(), scene.rule());
        let glider = part_entry("glider").filter(|_| !is_wired(rule));
        let glider = glider.map(|entry| entry.build(universe, control)).transpose()?;
        let scene_for = |test| {
            let mut cells = Vec::new();
            for Input { name, at: Place(at), turn, ahead } in &self.inputs {
                let pose = Pose { turn: turn.symmetry(), ..Pose::upright(*at) };
                let times = (0..).step_by(self.slot as usize).zip(self.bits(test, name));
                let times = times.filter_map(|(time, is_sent): (i64, _)| is_sent.then_some(time));
                if let Some((glider, _)) = &glider {
                    cells.extend(times.flat_map(|time| {
                        glider.cells(glider.phased(pose, i64::from(*ahead) - time))
                    }));
                    continue;
                }
                let back = |distance: i64, state| (pose.place((-distance, 0)), state);
                cells.extend(
                    (0..=self.slot as i64 * self.slots() as i64)
                        .map(|distance| back(distance, WIRE)),
                );
                cells.extend(times.flat_map(|time| [back(time, HEAD), back(time + 1, TAIL)]));
            }
            let cells = cells.into_iter().map(|((x, y), state)| (Point::new(x, y), state));
            Ok(scene.union(&Pattern::from_states(universe, rule.clone(), cells)?)?)
        };
        (0..self.tests.len()).map(scene_for).collect()
    }

    /// The generations of each output's pulses.
    fn listen(
        &self,
        board: Pattern,
        limit: u64,
        control: &Control,
    ) -> Result<Vec<Vec<u64>>, Error> {
        let is_wired = is_wired(board.rule());
        let mut runner = Runner::new(board);
        // A glider that grazes an output flickers in it, and is still one pulse.
        let least_gap = if is_wired { 2 } else { 8 };
        let mut heard = vec![(None, Vec::new()); self.outputs.len()];
        for generation in 0..=limit {
            let now = runner.pattern()?;
            for (Output { area, .. }, (last_on, pulses)) in self.outputs.iter().zip(&mut heard) {
                let is_on = match area.centre() {
                    (x, y) if is_wired => now.state(&Point::new(x, y)) == HEAD,
                    _ => !now.crop(&area.rect())?.is_empty(),
                };
                if is_on
                    && last_on.replace(generation).is_none_or(|last| generation - last >= least_gap)
                {
                    pulses.push(generation);
                }
            }
            runner.advance(&1u8.into(), control)?;
        }
        Ok(heard.into_iter().map(|(_, pulses)| pulses).collect())
    }

    /// An output's trace in each test, at the delay that suits its pulses best.
    fn best_traces(&self, output: &Output, pulses: &[&[u64]], limit: u64) -> Vec<Trace> {
        let span = self.slot * self.slots() as u64 - self.slot / 2;
        let tests = 0..self.tests.len();
        let delays = tests.clone().flat_map(|test| {
            let first = self.bits(test, &output.name).iter().position(|&bit| bit);
            pulses[test]
                .iter()
                .filter_map(move |pulse| pulse.checked_sub(self.slot * first? as u64))
        });
        let delays = match output.delay {
            Some(delay) => vec![delay],
            None => delays.filter(|delay| delay + span <= limit).collect(),
        };
        let traces = |delay| {
            Vec::from_iter(
                tests.clone().map(|test| self.compare(output, test, pulses[test], delay)),
            )
        };
        let rank = |traces: &Vec<Trace>| {
            (traces.iter().map(|trace| trace.faults.len()).sum::<usize>(), traces[0].delay)
        };
        // With no pulse to go by, silence is known only once the first slot can no longer come in time.
        delays
            .into_iter()
            .map(traces)
            .min_by_key(rank)
            .unwrap_or_else(|| traces(limit.saturating_sub(span)))
    }

    fn compare(&self, output: &Output, test: usize, pulses: &[u64], delay: u64) -> Trace {
        let (name, wanted) = (&output.name, self.bits(test, &output.name));
        let leeway = if output.delay.is_some() { 0 } else { self.slot / 4 };
        let (mut heard, mut faults, mut shown) =
            (vec![false; wanted.len()], Vec::new(), Vec::new());
        for &pulse in pulses {
            let place = (pulse as f32 - delay as f32) / self.slot as f32;
            let slot =
                usize::try_from(place.round() as i64).ok().filter(|&slot| slot < wanted.len());
            let due = |slot: usize| delay + self.slot * slot as u64;
            let fault = match slot {
                None if output.endless => continue,
                Some(slot)
                    if wanted[slot] && !heard[slot] && pulse.abs_diff(due(slot)) <= leeway =>
                {
                    None
                }
                Some(slot) if wanted[slot] && !heard[slot] => {
                    let time = counted(pulse.abs_diff(due(slot)), "generation");
                    let side = if pulse < due(slot) { "early" } else { "late" };
                    Some(format!("a pulse reaches {name} {time} too {side}"))
                }
                _ if output.delay.is_some() && pulses.first() == Some(&pulse) => {
                    let first = due(wanted.iter().position(|&bit| bit).unwrap_or(0));
                    Some(format!(
                        "the first pulse reaches {name} at generation {pulse}, and is wanted at {first}"
                    ))
                }
                _ => {
                    Some(format!("a pulse that is not wanted reaches {name} at generation {pulse}"))
                }
            };
            slot.into_iter().for_each(|slot| heard[slot] = true);
            shown.push((place, fault.is_none()));
            faults.extend(fault.map(|fault| (pulse.min(slot.map_or(pulse, due)), fault)));
        }
        for slot in (0..wanted.len()).filter(|&slot| wanted[slot] && !heard[slot]) {
            let fault = match pulses {
                [] => format!("nothing reaches {name}"),
                _ => format!("no pulse reaches {name} in slot {}", slot + 1),
            };
            faults.push((delay + self.slot * slot as u64 + leeway, fault));
        }
        faults.sort_by_key(|&(at, _)| at);
        Trace { name: name.clone(), wanted, pulses: Some(shown), delay, faults }
    }
}

impl Judge {
    /// Whether an output gets nothing in the first test, and should. One jump shows that, in Life.
    pub(super) fn is_silent(
        &self,
        signals: &Signals,
        assembly: &Assembly,
        control: &Control,
    ) -> Result<bool, Error> {
        let Some(history) = self.history.clone() else { return Ok(false) };
        let ever =
            later(&self.board(0, assembly)?.with_rule(history)?, self.puzzle.generations, control)?;
        for output in
            signals.outputs.iter().filter(|output| signals.bits(0, &output.name).contains(&true))
        {
            if ever.crop(&output.area.rect())?.is_blank() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn test_circuit(
        &self,
        signals: &Signals,
        assembly: &Assembly,
        control: &Control,
    ) -> Result<Verdict, Error> {
        let limit = self.puzzle.generations;
        let (mut heard, mut breach) = (Vec::new(), None);
        for scene in 0..self.scenes.len() {
            let board = self.board(scene, assembly)?;
            if breach.is_none() {
                breach = self
                    .breach(&board, limit, control)?
                    .map(|verdict| Verdict { scene, ..verdict });
            }
            heard.push(signals.listen(board, limit, control)?);
        }
        let sent = |test| {
            Vec::from_iter(signals.inputs.iter().map(|Input { name, .. }| {
                let (name, wanted) = (name.clone(), signals.bits(test, name));
                Trace { name, wanted, pulses: None, delay: 0, faults: Vec::new() }
            }))
        };
        let mut tests = Vec::from_iter((0..heard.len()).map(sent));
        let mut faults = Vec::new();
        for (number, output) in signals.outputs.iter().enumerate() {
            let pulses = Vec::from_iter(heard.iter().map(|test| &test[number][..]));
            for (test, trace) in signals.best_traces(output, &pulses, limit).into_iter().enumerate()
            {
                faults.extend(
                    trace.faults.first().map(|(at, fault)| (test, *at, fault.clone(), output.area)),
                );
                tests[test].push(trace);
            }
        }
        let delay = tests[0].iter().map(|trace| trace.delay).max().unwrap_or(0);
        let verdict = match (faults.into_iter().min_by_key(|fault| (fault.0, fault.1)), breach) {
            (Some((scene, at, fault, area)), _) => Verdict {
                scene,
                ..Verdict::lost(at, format!("In test {}, {fault}.", scene + 1), vec![area])
            },
            (None, Some(breach)) => breach,
            (None, None) => Verdict {
                outcome: Outcome::Won { score: self.score_of(assembly, delay) },
                at: delay + signals.slot * (signals.slots() as u64 - 1),
                scene: tests.len() - 1,
                chart: None,
            },
        };
        Ok(Verdict { chart: Some(Chart { tests }), ..verdict })
    }
}
