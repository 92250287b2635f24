//! Steers the view and paces the run as the board's script asks, until the user takes over.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use num_bigint::BigUint;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Aim, Grip, Pointer, View},
            shell::{
                Activity, Command, Embedded, Menu, Notices, Phase, ReportActivity, Settings, Shell,
                commands, widgets::sentence,
            },
        },
    },
    format::viewer::{Show, Speed},
    picture::{Director, Moment, Stage, extent_of, nearest_theme},
    workspace::{Board, Event, Request},
};

/// What the command line chose, which the first pattern's script leaves alone.
#[derive(Clone, Copy, Default)]
pub(crate) struct Given {
    pub speed: bool,
    pub theme: bool,
    pub length: bool,
}

pub(super) fn plugin(given: Given) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Player { given, ..default() }).add_commands(COMMANDS);
        app.report_activity(|player: &Player| Activity::Moving.when(player.is_moving));
        app.add_in(Phase::React, take_up).add_in(Phase::Camera, (pace, steer, dress));
    }
}

commands! {
    FOLLOW_SCRIPT = Command::new(Menu::View, 50, "Follow Script", ":", |world| world.resource_mut::<Player>().toggle_steering())
        .tooltip("Let the pattern's script move the view. Moving it yourself takes it back")
        .icon(icon::FILM_SLATE)
        .on_when(|world| world.resource::<Player>().is_steering)
        .available_when(|world| world.resource::<Player>().has_view());
}

#[derive(Resource, Default)]
pub(super) struct Player {
    pub director: Option<Director>,
    pub moment: Moment,
    pub is_steering: bool,
    /// The bookmark that the view is at.
    pub bookmark: Option<usize>,
    /// Where it last put the view. Anywhere else, the user has moved it.
    aim: Option<Aim>,
    /// The script's speed, as it was last set, and the user's own from before.
    speed: Option<(Speed, Pace)>,
    is_moving: bool,
    is_looping: bool,
    has_begun: bool,
    given: Given,
}

/// The time between steps, and their size.
type Pace = (Duration, BigUint);

impl Player {
    pub fn has_view(&self) -> bool {
        self.director.as_ref().is_some_and(|director| director.show.has_view())
    }

    fn toggle_steering(&mut self) {
        self.set_steering(!self.is_steering);
    }

    pub fn set_steering(&mut self, is_wanted: bool) {
        (self.is_steering, self.aim, self.bookmark) = (is_wanted && self.has_view(), None, None);
        self.director.iter_mut().for_each(Director::rewind);
    }
}

pub(super) fn stage_of(board: &Board, show: &Show, view: &View) -> Stage {
    let extent = |cells| extent_of(&cells, &show.origin);
    Stage {
        size: view.area.size().as_dvec2().into(),
        shape: view.shape,
        first: board.origin.full_bounds().map(extent),
        present: board.bounds.clone().map(extent),
    }
}

fn take_up(
    mut events: MessageReader<Event>,
    mut simulation: ResMut<Simulation>,
    mut player: ResMut<Player>,
    mut notices: ResMut<Notices>,
    (view, settings, embedded): (Res<View>, Res<Settings>, Option<Res<Embedded>>),
) {
    let show = simulation.board().show.clone().filter(|_| !simulation.is_visiting());
    if show.as_ref().map(Arc::as_ptr) != player.director.as_ref().map(|it| Arc::as_ptr(&it.show)) {
        player.director = show.clone().map(Director::new);
        player.is_steering &= player.has_view();
    }
    let is_first = !std::mem::replace(&mut player.has_begun, true);
    let mut is_opened = is_first;
    for event in events.read() {
        match event {
            Event::Loaded { .. } if !is_first => (is_opened, player.given) = (true, default()),
            // A backup goes on from where its user left it.
            Event::Restored { .. } => is_opened = false,
            Event::TabShown | Event::ViewMoved => player.set_steering(false),
            Event::Recalled => {
                let is_back_at_start =
                    simulation.board().is_at_origin() && player.moment != default();
                let is_looping = std::mem::take(&mut player.is_looping);
                let steers = player.is_steering || (is_back_at_start && !is_looping);
                player.set_steering(steers);
                player.moment.held = 0.0;
            }
            _ => {}
        }
    }
    let Some(show) = show.filter(|_| is_opened) else { return };
    player.moment = default();
    player.set_steering(view.opening_aim.is_none());
    if let Some(remark) = show.remark().filter(|_| embedded.is_none()) {
        notices.tell(sentence(&remark));
    }
    if !player.given.length {
        simulation.send_any(show.start_from.map(|time| Request::Seek(&show.start + time)));
        simulation
            .send_any((show.starts_at_once && !settings.reduce_motion).then_some(Request::Run));
    }
}

fn pace(mut simulation: ResMut<Simulation>, mut player: ResMut<Player>, time: Res<Time<Real>>) {
    let Player { director, moment, speed, given, is_looping, is_moving, .. } = &mut *player;
    let Some(director) = director.as_ref() else {
        simulation.hold_at(None);
        *is_moving = false;
        // A lesson or a puzzle has a clock of its own.
        if !simulation.is_visiting() {
            change_speed(&mut simulation, speed, None);
        }
        return;
    };
    let (show, board, is_running) =
        (&director.show, simulation.board(), simulation.clock().is_running);
    let now = show.time_at(board.generation());
    let has_arrived = std::mem::replace(&mut moment.time, now) != now;
    if has_arrived {
        moment.held = 0.0;
    } else if is_running && director.pause_left(*moment) > 0.0 {
        // The frame after a sleep is long, and must not swallow the start of a pause.
        moment.held += time.delta_secs_f64().min(0.25);
    }
    let is_pausing = director.pause_left(*moment) > 0.0;
    let loops = show.loop_length == Some(now) && !board.is_at_origin();
    let loops_now = loops && is_running && !is_pausing && !given.length && simulation.is_settled();
    let stops_now = is_running && !given.length && has_arrived && show.stop == Some(now);
    *is_looping = is_running && (*is_looping || loops_now && !stops_now);
    let hold = match () {
        // The start is shown, and any pause there is kept, before the run goes on.
        () if *is_looping => Some(board.origin.generation().clone()),
        () if is_pausing || loops => Some(board.generation().clone()),
        () => director.next_mark_after(now).map(|mark| &show.start + mark),
    };
    simulation.hold_at(hold.filter(|_| !given.length));
    *is_moving = is_running && is_pausing;
    if stops_now {
        simulation.send(Request::RunOrPause);
    } else if loops_now {
        simulation.send(Request::Loop);
    }
    change_speed(&mut simulation, speed, director.speed_at(*moment).filter(|_| !given.speed));
}

fn pace_of(speed: Speed) -> Pace {
    match speed {
        Speed::GenerationsPerSecond(rate) => (Duration::from_secs(1) / rate, 1u8.into()),
        Speed::GenerationsPerFrame(step) => (Duration::from_secs(1) / 60, step.into()),
    }
}

/// A speed that the user has chosen since the script's last is kept as their own.
fn change_speed(
    simulation: &mut Simulation,
    set: &mut Option<(Speed, Pace)>,
    wanted: Option<Speed>,
) {
    if set.as_ref().map(|(speed, _)| *speed) == wanted {
        return;
    }
    let present = (simulation.clock().interval, simulation.clock().step.clone());
    let own =
        set.take().filter(|(speed, _)| pace_of(*speed) == present).map_or(present, |(_, own)| own);
    let (interval, step) = wanted.map_or(own.clone(), pace_of);
    *set = wanted.map(|speed| (speed, own));
    simulation.send(Request::SetInterval(interval));
    simulation.send(Request::SetStep(step));
}

fn steer(
    simulation: Res<Simulation>,
    mut player: ResMut<Player>,
    mut view: ResMut<View>,
    pointer: Res<Pointer>,
    time: Res<Time<Real>>,
) {
    let is_touched = player.aim.as_ref().is_some_and(|aim| *aim != view.destination());
    // The board must hold still under a hand that is drawing on it.
    let is_drawn_on = pointer.grip == Some(Grip::Tool) || simulation.editor().is_floating();
    if player.is_steering && (is_touched || is_drawn_on) {
        player.set_steering(false);
    }
    view.is_steered = player.is_steering;
    let Player { director: Some(director), is_steering: true, moment, aim, is_moving, .. } =
        &mut *player
    else {
        return;
    };
    if view.is_laid_out {
        let stage = stage_of(simulation.board(), &director.show, &view);
        let shot = director.shot_at(*moment, &stage, time.delta_secs_f64());
        *is_moving |= director.is_settling(&stage);
        view.jump_to(aim.insert(Aim::of_shot(shot, &director.show.origin)).clone());
    }
}

fn dress(player: Res<Player>, mut settings: ResMut<Settings>) {
    let director = player.director.as_ref();
    let theme =
        director.and_then(|it| it.scene_at(player.moment).theme).filter(|_| !player.given.theme);
    settings.lend(theme.map(nearest_theme), director.and_then(|it| it.show.has_grid));
}
