//! The living kaleidoscope behind the title and the menus.

use std::time::Duration;

use bevy::prelude::*;

use super::{Screen, Turn, guest::Guest};
use crate::{
    app::{
        simulation::{Edit, Ink, Request},
        window::{
            camera::{Aim, View},
            editor::{Brush, Mirror},
            settings::Settings,
        },
    },
    engine::{Pattern, Point, Rect},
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
    app.add_systems(Update, tend.in_set(Turn::Backdrop));
}

fn tend(
    screen: Res<State<Screen>>,
    settings: Res<Settings>,
    mut guest: Guest,
    mut requests: MessageWriter<Request>,
    mut sprayed: Local<Option<u64>>,
) {
    if !screen.is_menu() {
        *sprayed = None;
        return;
    }
    if sprayed.is_none() {
        guest.show(Pattern::empty(&guest.universe()), INTERVAL, 1);
        let centre = Point::new(-OFFSET_CELLS << View::FRACTION_BITS, 0);
        guest.view.jump_to(Aim { centre, zoom: CELL_PIXELS.log2() });
    }
    let generation = u64::try_from(guest.simulation.board().generation()).unwrap_or(0);
    let due = FIRST_SPRAYS + generation / GENERATIONS_PER_SPRAY;
    let numbers = sprayed.replace(due).unwrap_or(0)..due;
    if !numbers.is_empty() {
        let sky = Rect::spanning(Point::default(), Point::default()).grown(&MAX_REACH.into());
        requests
            .write_batch(numbers.map(spray).chain([Edit::DeleteOutside(sky)]).map(Request::Edit));
    }
    match (settings.reduce_motion, guest.simulation.clock().is_running) {
        (true, true) => _ = requests.write(Request::Cancel),
        (true, false) if generation == 0 => _ = requests.write(Request::Seek(30u8.into())),
        (false, false) if guest.simulation.is_settled() => _ = requests.write(Request::Run),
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
