//! What keeps a script within bounds: the user's wish to stop it, and the memory budget.

use std::cell::{Cell, RefCell};

use bytesize::ByteSize;
use mlua::{Lua, WeakLua};

use super::fault::{Fault, Result, refuse};
use crate::engine::{Control, Reservation, Universe};

/// Lua's share of the budget is at least this, or a sixteenth of it.
const LEAST_SHARE: usize = 8 << 20;

/// A script may catch the first, to tidy up. It cannot catch the second.
#[derive(Clone, Default)]
pub(super) struct Brakes {
    pub soft: Control,
    pub hard: Control,
}

impl Brakes {
    /// The soft one first, and then the hard one.
    pub fn apply(&self) {
        let next = if self.soft.is_cancelled() { &self.hard } else { &self.soft };
        next.cancel();
    }
}

pub(super) struct Watch {
    pub brakes: Brakes,
    /// False while `check(false)` holds the soft brake off.
    pub is_checking: Cell<bool>,
    /// The script has been given the error of the soft brake.
    has_raised: Cell<bool>,
    /// It has caught that, and called `continue`.
    is_tidying: Cell<bool>,
    lua: WeakLua,
    universe: Universe,
    share: RefCell<Reservation>,
    share_bytes: Cell<usize>,
    /// What the budget had left when the limit was set.
    available: Cell<usize>,
    calls: Cell<u8>,
}

impl Watch {
    pub fn new(lua: &Lua, universe: &Universe, brakes: Brakes) -> Self {
        Self {
            brakes,
            is_checking: true.into(),
            has_raised: false.into(),
            is_tidying: false.into(),
            lua: lua.weak(),
            universe: universe.clone(),
            share: universe.reservation().into(),
            share_bytes: 0.into(),
            available: 0.into(),
            calls: 0.into(),
        }
    }

    /// What may now cancel the engine's work.
    #[inline]
    pub fn control(&self) -> &Control {
        let is_held_off = self.is_tidying.get() || !self.is_checking.get();
        if is_held_off { &self.brakes.hard } else { &self.brakes.soft }
    }

    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.control().is_cancelled() {
            self.has_raised.set(true);
            return Err(Fault::Abort);
        }
        Ok(())
    }

    /// Between Lua's instructions the soft brake acts only once, or it could strike a script that
    /// has caught it and is about to call `continue`.
    pub fn check_between_calls(&self) -> Result<()> {
        if self.has_raised.get() && !self.brakes.hard.is_cancelled() {
            Ok(())
        } else {
            self.check()
        }
    }

    pub fn note_raised(&self) {
        self.has_raised.set(self.brakes.soft.is_cancelled());
    }

    pub fn let_it_tidy_up(&self) {
        self.is_tidying.set(self.has_raised.get());
    }

    /// The user has cancelled a question.
    pub fn brake(&self) -> Fault {
        self.brakes.apply();
        Fault::Abort
    }

    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    /// Gives Lua's share back, once Lua has gone.
    pub fn release(&self) {
        self.resize(0);
    }

    /// After each call, which is often too quick to bear the cost of asking Lua.
    #[inline]
    pub fn account_at_times(&self, lua: &Lua) {
        self.calls.set(self.calls.get().wrapping_add(1));
        if self.calls.get() == 0 || self.universe.memory_available() != self.available.get() {
            self.account(lua);
        }
    }

    /// Charges Lua's memory to the budget, with room to grow, and limits it to what is left.
    pub fn account(&self, lua: &Lua) {
        let (used, share) = (lua.used_memory(), self.share_bytes.get());
        if used + used / 4 > share || (share > LEAST_SHARE && used < share / 4) {
            let least = LEAST_SHARE.min(self.universe.memory_budget() / 16);
            let _ = self.resize(least.max(used + used / 2)) || self.resize(used);
        }
        self.limit(lua);
    }

    pub fn limit(&self, lua: &Lua) {
        self.available.set(self.universe.memory_available());
        // A limit of 0 would be none.
        let _ = lua.set_memory_limit((self.share_bytes.get() + self.available.get()).max(1));
    }

    fn resize(&self, bytes: usize) -> bool {
        let mut share = self.share.borrow_mut();
        if bytes < self.share_bytes.get() {
            *share = self.universe.reservation();
            self.share_bytes.set(0);
        }
        let is_granted = self.universe.grow(&mut share, bytes).is_ok();
        if is_granted {
            self.share_bytes.set(bytes);
        }
        is_granted
    }

    /// Makes room for an array of this many cells, in Lua and on its way there.
    pub fn admit(&self, cells: u128) -> Result<()> {
        const BYTES_PER_CELL: u128 = 3 * (16 + 8);
        let (lua, bytes) = (self.lua.upgrade(), cells.saturating_mul(BYTES_PER_CELL));
        let fits = || {
            let needed = lua.used_memory().saturating_add(bytes as usize);
            needed <= self.share_bytes.get() || self.resize(needed)
        };
        let budget = self.universe.memory_budget();
        if bytes <= budget as u128 && (fits() || (lua.gc_collect().is_ok() && fits())) {
            return Ok(());
        }
        refuse(format!(
            "an array of {} cells does not fit in the memory budget of {}",
            crate::count::readable(&cells),
            ByteSize(budget as u64)
        ))
    }
}
