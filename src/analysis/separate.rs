//! Taking a settled pattern apart, and proving that the parts never meet again.
//!
//! Each island of cells gets a label, which its descendants inherit. Labels merge where cells
//! touch, and wherever the islands together do something other than what they would do apart. So
//! a pulsar, whose quarters need each other, is one object, and a bi-block is two.

use std::rc::Rc;

use hashbrown::HashMap;
use num_integer::Integer;

use super::{
    cells::{Cell, normalised, square_around, squares_holding},
    object::Object,
};
use crate::{
    engine::{Control, Error, Pattern, Spot, Track},
    rule::Rule,
};

/// Objects whose periods together repeat more slowly than this are not separated.
const MAX_JOINT_PERIOD: u64 = 1 << 17;
/// What the maps of a cell and its neighbours take.
const BYTES_PER_CELL: usize = 400;

pub(super) struct Placed {
    pub object: Rc<Object>,
    corner: [i64; 2],
}

impl Placed {
    /// Its generations count from when it was taken.
    pub fn track(&self) -> Track {
        self.object.track.moved(self.corner)
    }
}

pub(super) struct Separation {
    pub objects: Vec<Placed>,
    /// Every object repeats after this many generations.
    pub period: u64,
    /// How many generations after the pattern they were taken.
    pub elapsed: u64,
}

impl Separation {
    /// The objects' cells, had they always been there, this many generations after the pattern.
    pub fn cells_at(&self, generations: i64, rule: &Rule) -> Vec<Spot> {
        let (mut phases, mut cells) = (HashMap::new(), Vec::new());
        for Placed { object, corner } in &self.objects {
            let phase = phases
                .entry(Rc::as_ptr(object))
                .or_insert_with(|| object.cells_at(generations - self.elapsed as i64, rule));
            cells.extend(phase.iter().map(|spot| spot.moved(*corner)));
        }
        cells
    }
}

/// As [`separate`], with places relative to the corner of the pattern's bounds.
pub(super) fn separate_pattern(
    pattern: &Pattern,
    period_hint: u64,
    longest_period: u64,
    control: &Control,
) -> Result<Option<Separation>, Error> {
    let Some(cells) = pattern.spots().filter(|_| pattern.rule().has_objects()) else {
        return Ok(None);
    };
    let _maps = pattern.universe().reserve(cells.len() * BYTES_PER_CELL)?;
    separate(&cells, pattern.rule(), period_hint, longest_period, control)
}

/// The objects in these cells, if they consist of periodic ones that never meet again.
/// `period_hint` is a period of their population. An object's own period may be any multiple of
/// that, and is looked for up to `longest_period`.
pub(super) fn separate(
    cells: &[Spot],
    rule: &Rule,
    period_hint: u64,
    longest_period: u64,
    control: &Control,
) -> Result<Option<Separation>, Error> {
    let mut labelled = Labelled::new(cells, rule);
    // Blinkers and gliders do not show in the population.
    let (mut period, mut elapsed) = (period_hint.lcm(&4), 0);
    loop {
        // The objects are final once a whole period passes with no merge. That also gives sparks
        // that began as islands of their own the time to die and come back as part of their owner.
        let (mut calm, last_generation) = (0, elapsed + 4 * period + 64);
        while calm < period {
            control.check()?;
            calm = if labelled.step() { 0 } else { calm + 1 };
            elapsed += 1;
            if elapsed > last_generation || labelled.cells.len() > 64 * cells.len() + 1024 {
                return Ok(None);
            }
        }
        let Some(objects) = labelled.objects(period.max(longest_period), control)? else {
            return Ok(None);
        };
        let joint = objects.iter().try_fold(1, |joint: u64, placed| {
            Some(joint.lcm(&placed.object.period))
                .filter(|&joint| joint <= MAX_JOINT_PERIOD.max(period))
        });
        match joint {
            Some(joint) if joint > period => period = joint,
            Some(period) if never_meet(&objects) => {
                return Ok(Some(Separation { objects, period, elapsed }));
            }
            _ => return Ok(None),
        }
    }
}

/// Objects that move together were already seen to keep apart for a whole period.
fn never_meet(objects: &[Placed]) -> bool {
    let tracks = Vec::from_iter(objects.iter().map(Placed::track));
    let mut moving = tracks.iter().filter(|track| track.moves());
    moving.all(|a| tracks.iter().all(|b| a.moves_with(b) || a.meeting(b, 0).is_none()))
}

type Label = u32;

struct Labelled<'a> {
    rule: &'a Rule,
    /// Each with its state.
    cells: HashMap<Cell, (Label, u8)>,
    /// A union-find forest.
    parents: Vec<Label>,
}

impl<'a> Labelled<'a> {
    fn new(cells: &[Spot], rule: &'a Rule) -> Self {
        Self {
            rule,
            cells: cells
                .iter()
                .zip(0..)
                .map(|(spot, label)| (spot.cell(), (label, spot.state)))
                .collect(),
            parents: (0..cells.len() as Label).collect(),
        }
    }

    fn root(parents: &mut [Label], mut label: Label) -> Label {
        while parents[label as usize] != label {
            parents[label as usize] = parents[parents[label as usize] as usize];
            label = parents[label as usize];
        }
        label
    }

    /// Advances a generation. True if any labels merged.
    fn step(&mut self) -> bool {
        // Each square's live cells, and their label if they have only one.
        let mut squares: HashMap<Cell, (u16, Option<Label>)> =
            HashMap::with_capacity(4 * self.cells.len());
        let grid = self.rule.grid();
        for (&cell, &(label, state)) in &self.cells {
            let label = Self::root(&mut self.parents, label);
            for (centre, bit) in squares_holding(cell).filter(|&(_, bit)| grid.touches(bit)) {
                let (square, only) = squares.entry(centre).or_insert((0, Some(label)));
                *square |= bit * u16::from(state == 1);
                only.take_if(|only| *only != label);
            }
        }
        // Cells that touch are joined first, so that each island acts as a whole below.
        let mut mixed: Vec<_> =
            squares.iter().filter(|(_, (_, only))| only.is_none()).map(|(&cell, _)| cell).collect();
        mixed.sort_unstable_by_key(|cell| (!self.cells.contains_key(cell), *cell));
        let mut merged = false;
        for centre in mixed {
            let (label, merges) = self.settle(centre);
            merged |= merges;
            squares.entry(centre).and_modify(|(_, only)| *only = Some(label));
        }
        let next = |(cell, (square, label)): (Cell, (u16, Option<Label>))| {
            let state = self.rule.state_after(self.cells.get(&cell).map_or(0, |it| it.1), square);
            Some((cell, (label.filter(|_| state != 0)?, state)))
        };
        self.cells = squares.into_iter().filter_map(next).collect();
        merged
    }

    /// The label of a cell among several objects, and whether they had to be merged.
    fn settle(&mut self, centre: Cell) -> (Label, bool) {
        let mut shares: Vec<(Label, u16)> = Vec::new();
        for (cell, bit) in square_around(centre).filter(|&(_, bit)| self.rule.grid().touches(bit)) {
            let Some(&(label, state)) = self.cells.get(&cell) else { continue };
            let (label, bit) = (Self::root(&mut self.parents, label), bit * u16::from(state == 1));
            match shares.iter_mut().find(|share| share.0 == label) {
                Some(share) => share.1 |= bit,
                None => shares.push((label, bit)),
            }
        }
        let lives = self.rule.next_state(shares.iter().map(|share| share.1).sum());
        let mut claimants = shares.iter().filter(|share| self.rule.next_state(share.1));
        let first = shares[0].0;
        match (claimants.next(), claimants.next()) {
            _ if self.cells.contains_key(&centre) => {}
            (None, _) if !lives => return (first, false),
            (Some(&(only, _)), None) if lives => return (only, false),
            _ => {}
        }
        shares.iter().for_each(|share| self.parents[share.0 as usize] = first);
        (first, shares.len() > 1)
    }

    fn objects(
        &mut self,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<Vec<Placed>>, Error> {
        let mut groups: HashMap<Label, Vec<Spot>> = HashMap::new();
        for (&(x, y), &(label, state)) in &self.cells {
            groups.entry(Self::root(&mut self.parents, label)).or_default().push(Spot {
                x,
                y,
                state,
            });
        }
        let mut known: HashMap<Vec<Spot>, Rc<Object>> = HashMap::new();
        let mut objects = Vec::new();
        for (shape, corner) in groups.values().map(|cells| normalised(cells)) {
            if !known.contains_key(&shape) {
                let Some(object) = Object::of(&shape, self.rule, max_period, control)? else {
                    return Ok(None);
                };
                known.insert(shape.clone(), Rc::new(object));
            }
            objects.push(Placed { object: Rc::clone(&known[&shape]), corner });
        }
        Ok(Some(objects))
    }
}
