//! The handle through which everything outside the engine sees cells.

use std::{fmt, sync::Arc};

use num_bigint::BigUint;

use super::{
    Control, Error, Level, Runner, Universe, is_valid_generation,
    pastes::Schedule,
    store::{Halt, Node, Root, Worker},
    tree::Tree,
};
use crate::rule::{Phase, Rule};

/// Cells on the plane, with their generation and their rule, which may bound the grid.
///
/// A pattern is immutable and cheap to clone. Advancing or editing one gives another, and the
/// first can still be read, on any thread, meanwhile.
///
/// One that was read with a LifeViewer script may have [pastes](Self::has_pastes) to come. They are
/// made as it advances, stay through edits, and turn and move with it. A crop has none.
///
/// ```
/// use hashlife::{Pattern, Point, Universe};
///
/// let blinker = Pattern::from_cells(&Universe::new()?, [(0, 0), (1, 0), (2, 0)])?;
/// let upright = blinker.advance(1_000_001u32)?;
/// assert!(upright.is_alive(&Point::new(1, -1)));
/// assert!(upright.advance(1u8)?.has_same_cells(&blinker));
/// # Ok::<(), hashlife::Error>(())
/// ```
#[derive(Clone)]
pub struct Pattern {
    universe: Universe,
    root: Arc<Root>,
    level: Level,
    rule: Rule,
    pub(super) generation: BigUint,
    pub(super) schedule: Option<Arc<Schedule>>,
}

impl Pattern {
    /// No live cells, under Conway's rule, at generation 0.
    pub fn empty(universe: &Universe) -> Self {
        Self {
            universe: universe.clone(),
            root: Arc::new(Root::new(&universe.store, Tree::EMPTY.id)),
            level: Tree::EMPTY.level,
            rule: Rule::default(),
            generation: BigUint::ZERO,
            schedule: None,
        }
    }

    /// The universe that holds its cells.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// The rule that advances it.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Its generation count.
    pub fn generation(&self) -> &BigUint {
        &self.generation
    }

    /// Whether no cell is live.
    pub fn is_empty(&self) -> bool {
        self.is_blank() || (self.rule.marking().is_some() && !self.has_live_cell())
    }

    /// Whether no cell is live or ever will be. Some of Investigator's states cause births.
    pub(crate) fn has_died_out(&self) -> bool {
        let is_dead = if self.rule.is_annotated() { self.is_empty() } else { self.is_blank() };
        is_dead && !self.has_pastes()
    }

    /// Whether every cell is in state 0.
    pub fn is_blank(&self) -> bool {
        self.root.id().is_empty()
    }

    /// Whether two patterns of one universe have the same states in the same places. This
    /// takes no time. Patterns of different universes never compare the same.
    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.shares_universe(other) && self.tree() == other.tree()
    }

    /// The same cells under another rule. Under two states, live cells take state 1 and the rest
    /// are emptied. Otherwise a state that the rule lacks becomes its last, or under History 0 or 1
    /// by its parity.
    pub fn with_rule(&self, rule: Rule) -> Result<Self, Error> {
        self.universe.admit(&rule)?;
        let (old, last) = (&self.rule, (rule.states() - 1) as u8);
        if old.states() <= rule.states() {
            return Ok(self.clone().numbered_for(rule));
        }
        let converted = self.renumbered(|state| match state {
            _ if last == 1 => old.is_live(state).into(),
            _ if state > last && rule.is_annotated() => state % 2,
            _ => state.min(last),
        });
        Ok(converted?.numbered_for(rule))
    }

    /// Its live cells alone, under the two-state rule within its own, or else Conway's.
    pub(crate) fn flattened(&self) -> Result<Self, Error> {
        match self.rule.states() {
            2 => Ok(self.clone()),
            _ => self.with_rule(self.rule.unmarked().unwrap_or_default()),
        }
    }

    /// Sets the rule of cells that are known to have only its states.
    pub(crate) fn numbered_for(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The same cells, on the open plane.
    pub(crate) fn unbounded(self) -> Self {
        Self { rule: self.rule.unbounded(), ..self }
    }

    /// The same cells, counted as another generation.
    pub fn with_generation(&self, generation: impl Into<BigUint>) -> Result<Self, Error> {
        let generation = generation.into();
        if !is_valid_generation(&generation) {
            return Err(Error::TooLong);
        }
        let schedule =
            self.schedule.as_ref().map(|it| it.renumbered(&self.generation, &generation).into());
        Ok(Self { generation, schedule, ..self.clone() })
    }

    /// The same cells with time reversed: advancing the result retraces the steps that led here.
    /// Its rule is the inverse, and its generation one more, since the last step's blocks come
    /// first. `None` unless the rule is a reversible Margolus rule, on the open plane or a torus.
    ///
    /// ```
    /// use hashlife::{Pattern, Universe};
    ///
    /// let start = Pattern::from_cells(&Universe::new()?, [(0, 0), (1, 0), (3, 1), (2, 2)])?;
    /// let later = start.with_rule("Critters".parse()?)?.advance(1001u32)?;
    /// assert!(later.reversed().unwrap().advance(1001u32)?.has_same_cells(&start));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn reversed(&self) -> Option<Self> {
        let reversed = self.clone().without_pastes().numbered_for(self.rule.inverse()?);
        reversed.with_generation(&self.generation + 1u8).ok()
    }

    /// The pattern exactly this many generations later. A [`Runner`] does the same, but can be
    /// watched and cancelled, and is faster for a series of steps.
    pub fn advance(&self, generations: impl Into<BigUint>) -> Result<Self, Error> {
        let mut runner = Runner::new(self.clone());
        runner.advance(&generations.into(), &self.universe.control())?;
        runner.pattern()
    }

    /// Runs `edits` on this pattern, so that `control` can cancel them. The pattern that they are
    /// given, and all that is made from it, then fails with [`Error::Cancelled`]. The result does
    /// not.
    ///
    /// ```
    /// use hashlife::{Control, Error, Pattern, Point, Universe};
    ///
    /// let (cell, control) = (Pattern::from_cells(&Universe::new()?, [(0, 0)])?, Control::default());
    /// control.cancel();
    /// let moved = cell.edit(&control, |cell| cell.translate(&Point::new(1, 1)));
    /// assert_eq!(moved, Err(Error::Cancelled));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn edit<E>(
        &self,
        control: &Control,
        edits: impl FnOnce(&Self) -> Result<Self, E>,
    ) -> Result<Self, E> {
        let mut watched = self.clone();
        watched.universe.control = Some(control.unwatched());
        edits(&watched).map(|edited| edited.controlled_as(self))
    }

    /// Edits of it are cancelled whenever those of `other` are.
    pub(crate) fn controlled_as(mut self, other: &Self) -> Self {
        self.universe.control.clone_from(&other.universe.control);
        self
    }

    pub(super) fn phase(&self) -> Phase {
        self.rule.phase_at(&self.generation)
    }

    pub(super) fn shares_universe(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.universe.store, &other.universe.store)
    }

    pub(super) fn tree(&self) -> Tree {
        Tree { id: self.root.id(), level: self.level }
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.root.node()
    }

    /// This pattern with the cells of a tree that `worker` keeps alive.
    pub(super) fn with_tree(&self, worker: &mut Worker<'_>, tree: Tree) -> Result<Self, Halt> {
        let Tree { id, level } = worker.trimmed(tree)?;
        Ok(Self { root: Arc::new(Root::new(&self.universe.store, id)), level, ..self.clone() })
    }

    /// This pattern with the cells that `make` gives.
    pub(super) fn derive(
        &self,
        make: impl FnOnce(&mut Worker<'_>) -> Result<Tree, Halt>,
    ) -> Result<Self, Error> {
        let (store, control) = (&self.universe.store, self.universe.control());
        if control.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let mut worker = Worker::new(store, &control);
        let tree = make(&mut worker);
        tree.and_then(|tree| self.with_tree(&mut worker, tree)).map_err(|halt| store.explain(halt))
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("rule", &self.rule)
            .field("generation", &self.generation)
            .field("population", &self.population())
            .field("bounds", &self.bounds())
            .finish()
    }
}
