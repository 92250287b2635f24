//! The flight from one cell out to a whole pattern, with the squares that HashLife shares lit up.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, StrokeKind, Ui, epaint::Hsva};
use hashbrown::HashMap;
use num_bigint::BigUint;

use super::progress::Progress;
use crate::{
    app::{
        simulation::Simulation,
        window::{
            aiming::{Latest, caption},
            camera::{Aim, Marker, View},
            shell::{Activity, Layout, Phase, ReportActivity, Screen, Settings, Shell, Slot},
        },
    },
    count::readable,
    engine::{Control, Error, Pattern, Point, Rect as CellRect},
    game::counted,
};

const START_ZOOM: f64 = 5.5;
const DOUBLINGS_PER_SECOND: f64 = 2.5;
/// The engine's smallest squares.
const LEAST_LEVEL: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Flight>().add_in(Phase::Inspect, fly).add_panel(Slot::Markings, show);
    app.report_activity(Flight::activity);
}

#[derive(Resource, Default)]
pub(crate) struct Flight {
    /// The lesson's step that it was started for.
    step: Option<usize>,
    /// The view that it has reached, while it goes on.
    reached: Option<Aim>,
    /// Asked for with the squares' level, and the range of them in sight.
    squares: Latest<(u32, CellRect), Squares>,
}

struct Squares {
    level: u32,
    /// Each with a number that only squares of the same cells share.
    lit: Vec<(CellRect, u64)>,
}

impl Flight {
    pub fn activity(&self) -> Activity {
        if self.reached.is_some() { Activity::Moving } else { self.squares.activity() }
    }
}

fn fly(
    (progress, screen): (Res<Progress>, Res<State<Screen>>),
    (simulation, settings, time): (Res<Simulation>, Res<Settings>, Res<Time<Real>>),
    (mut flight, mut view): (ResMut<Flight>, ResMut<View>),
) {
    let is_due = matches!(screen.get(), Screen::Lesson(_)) && progress.is_done;
    let pixels = progress.current().1.flight.filter(|_| is_due);
    let Some((bounds, pixels)) = simulation.board().bounds.as_ref().zip(pixels) else {
        return *flight = Flight::default();
    };
    let whole = view.fitting(Some(bounds), View::HOME_ZOOM);
    let start = View::middle_of(&progress.current().1.view.rect());
    let reached = match flight.step.replace(progress.step) == Some(progress.step) {
        // Touching the view takes it over.
        true => flight.reached.take().filter(|reached| *reached == view.destination()),
        false => Some(Aim { centre: start.clone(), zoom: START_ZOOM }),
    };
    if let Some(reached) = reached {
        let zoom = reached.zoom - DOUBLINGS_PER_SECOND * time.delta_secs_f64().min(0.1);
        // The start keeps the place in the window that it has in the last view.
        let aim = whole.zoomed_about(&start, zoom);
        flight.reached = (zoom > whole.zoom && !settings.reduce_motion).then_some(aim);
        view.jump_to(flight.reached.clone().unwrap_or(whole));
    }
    let level =
        ((f64::from(pixels).log2() - view.aim().zoom).ceil().max(0.0) as u32).max(LEAST_LEVEL);
    let visible = view.visible_cells();
    // The engine's squares start a row down from the origin.
    let square_of = |cell: &Point| Point::new(&cell.x >> level, (&cell.y - 1) >> level);
    let range = CellRect::spanning(square_of(visible.min()), square_of(visible.max()));
    let pattern = simulation.board().pattern.clone();
    // The squares are only an illustration, so a failure is not worth a notice.
    let _ = flight.squares.ask(Some((level, range)), move |(level, range), control| {
        Ok(Squares { level, lit: squares(&pattern, level, &range, control)? })
    });
}

/// Halves the range of squares until each part is empty or is one square.
fn squares(
    pattern: &Pattern,
    level: u32,
    range: &CellRect,
    control: &Control,
) -> Result<Vec<(CellRect, u64)>, Error> {
    control.check()?;
    let corner_of = |square: &Point| Point::new(&square.x << level, (&square.y << level) + 1);
    let (first, last, one) = (range.min(), range.max(), Point::new(1, 1));
    let area = CellRect::spanning(corner_of(first), &corner_of(&(last + &one)) - &one);
    let cells = pattern.crop(&area)?;
    if cells.is_empty() {
        return Ok(Vec::new());
    }
    if first == last {
        let name = cells.translate(&(&Point::new(0, 1) - area.min()))?.content_hash() as u64;
        return Ok(vec![(area, name)]);
    }
    let (mut end, mut start, middle) = (last.clone(), first.clone(), range.centre());
    match range.width() > range.height() {
        true => (end.x, start.x) = (&middle.x - 1, middle.x),
        false => (end.y, start.y) = (&middle.y - 1, middle.y),
    }
    let halves = [CellRect::spanning(first.clone(), end), CellRect::spanning(start, last.clone())];
    Ok([squares(&cells, level, &halves[0], control)?, squares(&cells, level, &halves[1], control)?]
        .concat())
}

fn show(InMut(ui): InMut<Ui>, flight: Res<Flight>, view: Res<View>, layout: Res<Layout>) {
    let Some(Squares { level, lit }) = flight.squares.answer() else { return };
    let (marker, mut counts) = (Marker::new(ui, &view), HashMap::<u64, usize>::new());
    lit.iter().for_each(|(_, name)| *counts.entry(*name).or_default() += 1);
    for (square, name) in lit {
        let is_shared = counts[name] > 1;
        let ink = Color32::from(Hsva::new(
            (name % 360) as f32 / 360.0,
            if is_shared { 0.8 } else { 0.0 },
            1.0,
            1.0,
        ));
        let (fill, edge) = if is_shared { (0.3, 0.9) } else { (0.0, 0.2) };
        marker.painter.rect(
            marker.area_of(square).shrink(1.0),
            2,
            ink.gamma_multiply(fill),
            (1.0, ink.gamma_multiply(edge)),
            StrokeKind::Inside,
        );
    }
    let side = readable(&(BigUint::from(1u8) << level));
    caption(
        ui,
        layout.board,
        0.0,
        &format!(
            "Each square is {side} cells wide\n{} in sight, of {}",
            lit.len(),
            counted(counts.len() as u64, "kind")
        ),
    );
}
