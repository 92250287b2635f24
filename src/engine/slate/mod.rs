//! A pattern that is changed in place, for callers that make millions of small calls. Edits are
//! gathered before they reach the tree, and a small pattern is advanced without ever entering it.

mod leaves;

use leaves::{Leaves, positions_in};
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{
    Area, Control, Error, Pattern, Point, Rect, Runner,
    kernel::{Bitmap, Stepper},
};
use crate::rule::Rule;

/// Past this many cells within its bounds, or generations in one step, a runner is quicker.
const MAX_FLAT_CELLS: usize = 1 << 18;
const MAX_FLAT_GENERATIONS: u64 = 4096;
/// A larger rectangle is listed from the tree, which skips its empty parts.
const MAX_LISTED_LEAVES: usize = 256;
/// From a cell's position to the tree's coordinates.
const TO_TREE: [i64; 2] = [0, -1];
const FROM_TREE: [i64; 2] = [0, 1];

/// Positions given to it must be within [`Slate::REACH`] of the origin, and states must be its rule's.
pub(crate) struct Slate {
    /// It always has the rule. `form` says what else of it is current.
    pattern: Pattern,
    leaves: Leaves,
    form: Form,
    /// The generations that a bitmap has been advanced beyond that of `pattern`.
    ahead: u64,
    /// `None` if bitmaps cannot run the rule.
    stepper: Option<Stepper>,
}

enum Form {
    /// The cells are those of `pattern`, with `leaves` laid over them. Any runner stands at them.
    Open(Option<Runner>),
    /// `pattern` is blank, and there are no `leaves`.
    Flat(Bitmap),
    /// Likewise, so that the cells which the runner has left behind can be collected.
    Running(Runner),
}

fn is_small(bounds: Area) -> bool {
    let [width, height] = bounds.size();
    width.max(64).saturating_mul(height) <= MAX_FLAT_CELLS
}

impl Slate {
    pub const REACH: i64 = 1 << 60;

    pub fn new(pattern: Pattern) -> Self {
        let rule = pattern.rule();
        let is_open_plane = !rule.is_long_range() && rule.bounded_grid().is_none();
        let stepper = (is_open_plane && !pattern.has_pastes())
            .then(|| Stepper::new(pattern.universe(), rule))
            .flatten();
        Self { pattern, leaves: Leaves::default(), form: Form::Open(None), ahead: 0, stepper }
    }

    pub fn rule(&self) -> &Rule {
        self.pattern.rule()
    }

    pub fn generation(&self) -> BigUint {
        match &self.form {
            Form::Running(runner) => runner.generation().clone(),
            _ => self.pattern.generation() + self.ahead,
        }
    }

    /// No cells, at generation 0, under its rule.
    pub fn blank(&self) -> Pattern {
        Pattern::empty(self.pattern.universe()).numbered_for(self.rule().clone())
    }

    pub fn duplicate(&mut self) -> Result<Self, Error> {
        match &self.form {
            Form::Flat(bitmap) => {
                let (form, ahead) = (Form::Flat(bitmap.clone()), self.ahead);
                Ok(Self { form, ahead, ..Self::new(self.pattern.clone()) })
            }
            Form::Open(_)
                if self.pattern.is_blank() && self.leaves.bounds().is_none_or(is_small) =>
            {
                let (leaves, ahead) = (self.leaves.clone(), self.ahead);
                Ok(Self { leaves, ahead, ..Self::new(self.pattern.clone()) })
            }
            _ => self.pattern().map(Self::new),
        }
    }

    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        self.open()?;
        self.merge()?;
        Ok(self.pattern.clone())
    }

    #[inline]
    fn open(&mut self) -> Result<(), Error> {
        match &mut self.form {
            Form::Open(_) => return Ok(()),
            Form::Flat(bitmap) => self.leaves.draw(&self.pattern, bitmap),
            Form::Running(runner) => self.pattern = runner.pattern()?,
        }
        if let Form::Running(runner) = std::mem::replace(&mut self.form, Form::Open(None)) {
            self.form = Form::Open(Some(runner));
        }
        Ok(())
    }

    /// Makes `pattern` current. The form must be open.
    fn merge(&mut self) -> Result<(), Error> {
        if self.ahead > 0 {
            self.pattern = self.pattern.with_generation(self.generation())?;
            self.ahead = 0;
        }
        if self.leaves.is_changed() {
            self.pattern = self.leaves.merged_into(&self.pattern)?;
        }
        self.leaves.clear();
        Ok(())
    }

    #[inline]
    fn make_room(&mut self) -> Result<(), Error> {
        self.open()?;
        if self.leaves.is_full() { self.merge() } else { Ok(()) }
    }

    #[inline]
    pub fn state(&mut self, [x, y]: [i64; 2]) -> Result<u8, Error> {
        self.make_room()?;
        Ok(self.leaves.state(&self.pattern, [x, y + TO_TREE[1]]))
    }

    #[inline]
    pub fn set_state(&mut self, [x, y]: [i64; 2], state: u8) -> Result<(), Error> {
        self.make_room()?;
        if matches!(self.form, Form::Open(Some(_))) {
            self.form = Form::Open(None);
        }
        self.leaves.set_state(&self.pattern, [x, y + TO_TREE[1]], state);
        Ok(())
    }

    /// The number of cells in any state but 0.
    pub fn cell_count(&mut self) -> Result<BigUint, Error> {
        match &mut self.form {
            Form::Flat(bitmap) => Ok(bitmap.cell_count().into()),
            Form::Running(runner) if self.pattern.rule().marking().is_none() => runner.population(),
            _ => Ok(self.pattern()?.cell_count()),
        }
    }

    /// Around the cells of every state but 0.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        let rect = |bounds: Area| bounds.moved(FROM_TREE).rect();
        match &mut self.form {
            Form::Flat(bitmap) => Ok(Some(rect(bitmap.bounds()))),
            Form::Open(_) if self.pattern.is_blank() => Ok(self.leaves.bounds().map(rect)),
            Form::Running(runner) if self.pattern.rule().marking().is_none() => runner.bounds(),
            _ => Ok(self.pattern()?.full_bounds()),
        }
    }

    pub fn is_blank(&mut self) -> Result<bool, Error> {
        match self.form {
            Form::Flat(_) => Ok(false),
            Form::Open(_) if self.pattern.is_blank() => Ok(self.leaves.bounds().is_none()),
            _ => Ok(self.cell_count()?.bits() == 0),
        }
    }

    /// Visits the cells of an area that are not in state 0, in reading order. Where they may be
    /// many, `admit` is first told their number.
    pub fn list<E: From<Error>>(
        &mut self,
        area: Area,
        admit: impl FnOnce(BigUint) -> Result<(), E>,
        mut visit: impl FnMut([i64; 2], u8) -> Result<(), E>,
    ) -> Result<(), E> {
        let [columns, rows] = positions_in(area.moved(TO_TREE)).size();
        if columns.saturating_mul(rows) <= MAX_LISTED_LEAVES {
            self.make_room()?;
            let mut outcome = Ok(());
            self.leaves.list(&self.pattern, area.moved(TO_TREE), |[x, y], state| {
                if outcome.is_ok() {
                    outcome = visit([x, y + FROM_TREE[1]], state);
                }
            });
            return outcome;
        }
        let cells = self.pattern()?.crop(&area.rect())?;
        admit(cells.cell_count())?;
        cells.try_for_each_run(&Point::new(area.min[0], area.min[1]), |run| {
            let [x, y] = [area.min[0] + run.x as i64, area.min[1] + run.y as i64];
            (x..x + run.length as i64).try_for_each(|x| visit([x, y], run.state))
        })
    }

    /// After an error it stands at the last generation that it completed.
    pub fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let few = generations.to_u64().filter(|&count| count <= MAX_FLAT_GENERATIONS);
        let mut left = None;
        // A count this large may pass its limit, which only a runner checks.
        if let Some(count) = few.filter(|_| self.pattern.generation().bits() <= 128) {
            self.flatten()?;
            match count - self.advance_flat(count) {
                0 => return Ok(()),
                rest => left = Some(rest.into()),
            }
        }
        let mut runner = match std::mem::replace(&mut self.form, Form::Open(None)) {
            Form::Running(runner) | Form::Open(Some(runner)) => runner,
            form => {
                self.form = form;
                Runner::new(self.pattern()?)
            }
        };
        self.drop_cells();
        let outcome = runner.advance(left.as_ref().unwrap_or(generations), control);
        self.form = Form::Running(runner);
        outcome
    }

    fn drop_cells(&mut self) {
        self.leaves.clear();
        if !self.pattern.is_blank() {
            let mut blank = self.blank();
            blank.generation.clone_from(self.pattern.generation());
            self.pattern = blank;
        }
    }

    /// Takes the flat form, if the rule and the cells allow it.
    fn flatten(&mut self) -> Result<(), Error> {
        if self.stepper.is_none() || !matches!(self.form, Form::Open(None)) {
            return Ok(());
        }
        if !self.pattern.is_blank() {
            let bounds = self.pattern()?.full_bounds().and_then(|rect| Area::within_reach(&rect));
            let Some(bounds) = bounds.filter(|&bounds| is_small(bounds)) else { return Ok(()) };
            self.leaves.read(&self.pattern, bounds.moved(TO_TREE));
        }
        let bitmap = self.leaves.bounds().is_some_and(is_small).then(|| self.leaves.to_bitmap());
        if let Some(bitmap) = bitmap.flatten() {
            self.drop_cells();
            self.form = Form::Flat(bitmap);
        }
        Ok(())
    }

    /// Gives the generations that were done, which are fewer if the bitmap grows too large.
    fn advance_flat(&mut self, generations: u64) -> u64 {
        let (Form::Flat(bitmap), Some(stepper)) = (&mut self.form, &mut self.stepper) else {
            return 0;
        };
        let (rule, first) = (self.pattern.rule(), self.pattern.phase());
        for done in 0..generations {
            if !is_small(bitmap.bounds()) {
                return done;
            }
            if !stepper.step(bitmap, rule.phase_after(first, (self.ahead % 2) as u32)) {
                self.ahead += generations - done;
                self.form = Form::Open(None);
                break;
            }
            self.ahead += 1;
        }
        generations
    }
}

impl Area {
    /// `None` if it passes [`Slate::REACH`].
    pub fn within_reach(rect: &Rect) -> Option<Self> {
        let near = |point: &Point| {
            let cell = [point.x.to_i64()?, point.y.to_i64()?];
            cell.iter().all(|value| value.unsigned_abs() <= Slate::REACH as u64).then_some(cell)
        };
        Some(Self { min: near(rect.min())?, end: near(rect.max())?.map(|last| last + 1) })
    }
}
