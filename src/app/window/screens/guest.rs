//! Sets the user's board aside, with all that goes with it, while another is on show.

use std::{mem, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Screen;
use crate::{
    app::{
        simulation::{Board, Simulation, SimulationEvent},
        window::{
            camera::{Aim, Follow, View},
            editor::{Editor, Preview},
            insight::Insight,
            notices::Notices,
        },
    },
    engine::{Pattern, Universe},
    format::Document,
    game::Area,
};

#[derive(Resource, Default)]
pub(in crate::app::window) struct SetAside(Option<Own>);

struct Own {
    simulation: Simulation,
    editor: Editor,
    preview: Preview,
    follow: Follow,
    aim: Aim,
}

/// The user's board, whether or not it is on show.
#[derive(SystemParam)]
pub(in crate::app::window) struct OwnBoard<'w> {
    set_aside: Res<'w, SetAside>,
    simulation: Res<'w, Simulation>,
}

impl OwnBoard<'_> {
    pub fn get(&self) -> &Board {
        self.simulation().board()
    }

    /// With its other tabs.
    pub fn simulation(&self) -> &Simulation {
        self.set_aside.0.as_ref().map_or(&*self.simulation, |own| &own.simulation)
    }
}

/// What a screen may set up for its own board.
#[derive(SystemParam)]
pub(super) struct Guest<'w> {
    pub simulation: ResMut<'w, Simulation>,
    pub editor: ResMut<'w, Editor>,
    pub preview: ResMut<'w, Preview>,
    pub follow: ResMut<'w, Follow>,
    pub view: ResMut<'w, View>,
    pub notices: ResMut<'w, Notices>,
    insight: ResMut<'w, Insight>,
    events: MessageWriter<'w, SimulationEvent>,
}

impl Guest<'_> {
    pub fn universe(&self) -> Universe {
        self.simulation.board().pattern.universe().clone()
    }

    /// Starts afresh with these cells, and gives back what was there.
    fn replace(&mut self, pattern: Pattern, interval: Duration, step: u64) -> Own {
        let simulation = Simulation::new(Document::new(pattern), interval, step.into());
        let mut follow = Follow::default();
        follow.is_on = false;
        let aim = self.view.destination();
        self.exchange(Own { simulation, editor: default(), preview: default(), follow, aim })
    }

    pub fn show(&mut self, pattern: Pattern, interval: Duration, step: u64) {
        self.replace(pattern, interval, step);
    }

    /// Glides out to `wide` when the board starts, and comes back to `close` when it is reset.
    pub fn widen_view(&mut self, close: Area, wide: Option<Area>, had_started: &mut bool) {
        let has_started = self.simulation.board().generation().bits() > 0;
        match (wide, mem::replace(had_started, has_started), has_started) {
            (Some(wide), false, true) => {
                let aim = self.view.fitting(Some(&wide.rect()), View::HOME_ZOOM);
                self.view.glide_to(aim);
            }
            (Some(_), true, false) => self.view.pinned = Some(close.rect()),
            _ => {}
        }
    }

    fn exchange(&mut self, new: Own) -> Own {
        self.simulation.suspend();
        self.insight.0 = None;
        self.events.write(SimulationEvent::Swapped);
        let aim = self.view.destination();
        self.view.jump_to(new.aim);
        Own {
            simulation: mem::replace(&mut self.simulation, new.simulation),
            editor: mem::replace(&mut self.editor, new.editor),
            preview: mem::replace(&mut self.preview, new.preview),
            follow: mem::replace(&mut self.follow, new.follow),
            aim,
        }
    }
}

pub(super) fn swap(screen: Res<State<Screen>>, mut set_aside: ResMut<SetAside>, mut guest: Guest) {
    set_aside.0 = match (set_aside.0.take(), *screen.get()) {
        (Some(own), Screen::Board) => {
            guest.exchange(own);
            None
        }
        (None, Screen::Board) => None,
        (None, _) => Some(guest.replace(Pattern::empty(&guest.universe()), Duration::ZERO, 1)),
        (own, _) => own,
    };
}
