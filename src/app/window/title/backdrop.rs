//! The living kaleidoscope behind the title and the menus.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{Phase, Screen, Settings, Shell},
        },
    },
    engine::{Pattern, Point, Rect},
    workspace::{Bookmark, Brush, Edit, Guest, Ink, Mirror, Request, Scene, TabRequest},
};

const INTERVAL: Duration = Duration::from_millis(60);
const CELL_PIXELS: f64 = 6.0;
/// The middle lies this many cells right of the window's, clear of the menu.
const OFFSET_CELLS: i64 = 28;
/// Soup is sprayed this often, or it would all settle.
const GENERATIONS_PER_SPRAY: u64 = 40;
const FIRST_SPRAYS: u64 = 4;
/// Gliders are removed once they are out of sight of any screen.
const MAX_REACH: u32 = 400;

pub(super) fn plugin(app: &mut App) {
    app.add_in(Phase::Game, tend);
}

fn tend(
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut simulation: ResMut<Simulation>,
    mut sprayed: Local<Option<u64>>,
) {
    if !screen.is_menu() {
        *sprayed = None;
        return;
    }
    if sprayed.is_none() {
        let mut scene =
            Scene::new(Pattern::empty(simulation.board().pattern.universe()), INTERVAL, 1);
        let centre = Point::new(-OFFSET_CELLS << View::FRACTION_BITS, 0);
        scene.view = Some(Bookmark { centre, zoom: CELL_PIXELS.log2() });
        simulation.send(TabRequest::Visit(Guest::Backdrop, Some(scene.into())));
        *sprayed = Some(0);
    }
    if !simulation.shows(Guest::Backdrop) {
        return;
    }
    let generation = u64::try_from(simulation.board().generation()).unwrap_or(0);
    let due = FIRST_SPRAYS + generation / GENERATIONS_PER_SPRAY;
    let numbers = sprayed.replace(due).unwrap_or(0)..due;
    if !numbers.is_empty() {
        let sky = Rect::spanning(Point::default(), Point::default()).grown(&MAX_REACH.into());
        numbers
            .map(spray)
            .chain([Edit::DeleteOutside(sky)])
            .for_each(|edit| _ = simulation.send(edit));
    }
    match (settings.reduce_motion, simulation.clock().is_running) {
        (true, true) => _ = simulation.send(Request::Cancel),
        (true, false) if generation == 0 => _ = simulation.send(Request::Seek(30u8.into())),
        (false, false) if simulation.is_settled() => _ = simulation.send(Request::Run),
        _ => {}
    }
}

/// Successive places lie far apart, within one of the eight wedges.
fn spray(number: u64) -> Edit {
    let along = 10 + (number * 23) % 62;
    let place = Point::new(along, along * (number * 5 % 8) / 8);
    let brush = Brush { radius: 1, mirror: Mirror::Eight, ..default() };
    Edit::Stroke { stroke: number, ink: Ink::Draw(1), cells: brush.spray(&place, &place, number) }
}
