//! The collection: each object that settles on the player's own board, in a book.

mod panel;

use std::{collections::BTreeSet, time::Duration};

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{
                Activity, Command, Embedded, Layout, Menu, Notices, Phase, Reach, ReportActivity,
                Settings, Shell, Slot, TopBarPlace, commands,
            },
        },
    },
    engine::{Pattern, Rect as CellRect},
    game::{Specimen, settled_objects},
    workspace::Task,
};

/// Between looks at a running board. A look that took long is followed by a longer rest.
const REST: Duration = Duration::from_millis(1500);
const REST_PER_WORK: u32 = 50;
/// Only the cells within this distance of the middle of the view are looked at.
const REACH: u16 = 512;
const MAX_NAMED: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Collector>().add_commands(COMMANDS);
    app.add_in(Phase::Inspect, collect.run_if(not(resource_exists::<Embedded>)));
    app.report_activity(|collector: &Collector| Activity::SLOW_POLL.when(collector.is_busy()));
    app.add_panel(Slot::Side, panel::show);
}

commands! {
    BOOK = Command::new(Menu::Game, 4, "Collection", "Shift+O", |world| world.resource_mut::<Layout>().toggle_drawer(&BOOK))
        .tooltip("The objects that have settled on your board, and those that have yet to")
        .icon(icon::SPARKLE)
        .reach(Reach::LeadsToOwnBoard)
        .in_top_bar(TopBarPlace::Right { order: 4, fits_narrow: false })
        .on_when(|world| world.resource::<Layout>().has_drawer(&BOOK));
}

#[derive(Resource, Default)]
pub(crate) struct Collector {
    /// With the time that it took.
    task: Option<Task<(BTreeSet<String>, Duration)>>,
    /// The board's revision at the last look.
    looked_at: u64,
    rests_until: Duration,
}

impl Collector {
    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }
}

/// No step waits for this, and it is not done at Max speed or while a step is taking long.
fn collect(
    (simulation, view, time): (Res<Simulation>, Res<View>, Res<Time<Real>>),
    (mut settings, mut notices): (ResMut<Settings>, ResMut<Notices>),
    mut collector: ResMut<Collector>,
) {
    if let Some(outcome) = collector.task.as_ref().and_then(|task| task.wait(Duration::ZERO)) {
        let (found, work) = outcome.unwrap_or_default();
        (collector.task, collector.rests_until) =
            (None, time.elapsed() + REST.max(work * REST_PER_WORK));
        announce(found, &mut settings, &mut notices);
    }
    let (board, clock) = (simulation.board(), simulation.clock());
    let is_free = simulation.job().is_none()
        && !(clock.is_running && (clock.max_speed || time.elapsed() < collector.rests_until));
    let has_run = !simulation.is_visiting()
        && !board.is_at_origin()
        && board.pattern.rule().unbounded().is_life();
    if !is_free || !has_run || collector.is_busy() || collector.looked_at == simulation.revision() {
        return;
    }
    let middle = view.cell_at(view.area.center());
    let near = CellRect::spanning(middle.clone(), middle).grown(&REACH.into());
    // What a pattern was opened with is not the player's find.
    let (now, opened) = (board.pattern.clone(), board.work.is_none().then(|| board.origin.clone()));
    collector.looked_at = simulation.revision();
    collector.task = Some(Task::spawn(move |control| {
        let start = web_time::Instant::now();
        let look = |board: &Pattern| settled_objects(&board.crop(&near)?.unbounded(), control);
        let known = opened.as_deref().map(look).transpose()?.unwrap_or_default();
        Ok((&look(&now)? - &known, start.elapsed()))
    }));
}

fn announce(found: BTreeSet<String>, settings: &mut ResMut<Settings>, notices: &mut Notices) {
    let room = Settings::MAX_DISCOVERIES.saturating_sub(settings.discoveries.len());
    let mut new = Vec::from_iter(
        found.difference(&settings.discoveries).take(room).map(|code| Specimen::of(code)),
    );
    new.sort_by_key(|specimen| std::cmp::Reverse(specimen.rarity()));
    let Some(rarest) = new.first() else { return };
    let mut names = Vec::from_iter(new.iter().take(MAX_NAMED).map(Specimen::name));
    names[0] += &format!(" ({})", rarest.rarity().1.to_lowercase());
    let more = (new.len() > MAX_NAMED).then(|| format!(" and {} more", new.len() - MAX_NAMED));
    notices.tell(format!(
        "New in your collection: {}{}",
        names.join(", "),
        more.unwrap_or_default()
    ));
    settings.discoveries.extend(new.into_iter().map(|specimen| specimen.apgcode));
}
