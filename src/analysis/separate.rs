//! Taking a settled pattern apart, and proving that the parts never meet again.
//!
//! Each island of cells gets a label, which its descendants inherit. Labels merge where cells
//! touch, and wherever the islands together do something other than what they would do apart. So
//! a pulsar, whose quarters need each other, is one object, and a bi-block is two.

use std::rc::Rc;

use hashbrown::HashMap;
use num_integer::Integer;

use super::{
    cells::{Cell, cells_of, normalised, square_around, squares_holding},
    object::Object,
};
use crate::{
    engine::{Control, Error, Pattern},
    rule::Rule,
};

/// Objects whose periods together repeat more slowly than this are not separated.
const MAX_JOINT_PERIOD: u64 = 1 << 17;
/// What the maps of a cell and its neighbours take.
const BYTES_PER_CELL: usize = 400;
pub(super) struct Placed {
    pub object: Rc<Object>,
    corner: Cell,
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
    /// They are relative to the corner of the pattern's bounds.
    pub fn cells_at(&self, generations: i64, rule: &Rule) -> Vec<Cell> {
        let (mut phases, mut cells) = (HashMap::new(), Vec::new());
        for Placed { object, corner } in &self.objects {
            let phase = phases
                .entry(Rc::as_ptr(object))
                .or_insert_with(|| object.cells_at(generations - self.elapsed as i64, rule));
            cells.extend(phase.iter().map(|(x, y)| (x + corner.0, y + corner.1)));
        }
        cells
    }
}

/// The pattern's objects, if it consists of periodic ones that never meet again.
/// `period_hint` is a period of its population. An object's own period may be any multiple of
/// that, and is looked for up to `longest_period`.
pub(super) fn separate(
    pattern: &Pattern,
    period_hint: u64,
    longest_period: u64,
    control: &Control,
) -> Result<Option<Separation>, Error> {
    let Some(cells) = cells_of(pattern) else { return Ok(None) };
    let _maps = pattern.universe().reserve(cells.len() * BYTES_PER_CELL)?;
    let mut labelled = Labelled::new(&cells, pattern.rule());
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
    let mut moving = objects.iter().filter(|placed| placed.object.shift != [0, 0]);
    moving.all(|a| objects.iter().all(|b| a.object.moves_with(&b.object) || !may_meet(a, b)))
}

fn may_meet(a: &Placed, b: &Placed) -> bool {
    let [a, b] = [a, b].map(|placed| placed.object.track.moved(placed.corner.into()));
    a.meeting(&b, 0).is_some()
}

type Label = u32;

struct Labelled<'a> {
    rule: &'a Rule,
    cells: HashMap<Cell, Label>,
    /// A union-find forest.
    parents: Vec<Label>,
}

impl<'a> Labelled<'a> {
    fn new(cells: &[Cell], rule: &'a Rule) -> Self {
        Self {
            rule,
            cells: cells.iter().copied().zip(0..).collect(),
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
        // Each square's cells, and their label if they have only one.
        let mut squares: HashMap<Cell, (u16, Option<Label>)> =
            HashMap::with_capacity(4 * self.cells.len());
        let grid = self.rule.grid();
        for (&cell, &label) in &self.cells {
            let label = Self::root(&mut self.parents, label);
            for (centre, bit) in squares_holding(cell).filter(|&(_, bit)| grid.touches(bit)) {
                let (square, only) = squares.entry(centre).or_insert((0, Some(label)));
                *square |= bit;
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
        let living = squares.into_iter().filter(|(_, (square, _))| self.rule.next_state(*square));
        self.cells = living.filter_map(|(cell, (_, label))| Some((cell, label?))).collect();
        merged
    }

    /// The label of a cell among several objects, and whether they had to be merged.
    fn settle(&mut self, centre: Cell) -> (Label, bool) {
        let mut shares: Vec<(Label, u16)> = Vec::new();
        for (cell, bit) in square_around(centre).filter(|&(_, bit)| self.rule.grid().touches(bit)) {
            let Some(&label) = self.cells.get(&cell) else { continue };
            let label = Self::root(&mut self.parents, label);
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
        let mut groups: HashMap<Label, Vec<Cell>> = HashMap::new();
        for (&cell, &label) in &self.cells {
            groups.entry(Self::root(&mut self.parents, label)).or_default().push(cell);
        }
        let mut known: HashMap<Vec<Cell>, Rc<Object>> = HashMap::new();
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
