//! Soup search, in the background, under the board's rule.

mod panel;

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use parking_lot::Mutex;
use web_time::Instant;

use crate::{
    app::window::shell::{
        Activity, Command, Layout, Menu, Notices, Phase, Reach, ReportActivity, Settings, Shell,
        Slot, commands, widgets::sentence,
    },
    engine::{SoupSymmetry, Universe},
    rule::Rule,
    search::{Haul, MAX_SOUPS, Search, random_root},
    workspace::Task,
};

const REFRESH: Duration = Duration::from_millis(250);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Soups>().add_commands(COMMANDS).add_in(Phase::Inspect, follow);
    app.report_activity(|soups: &Soups| Activity::SLOW_POLL.when(soups.is_running()));
    app.add_panel(Slot::Side, panel::show);
}

commands! {
    SEARCH = Command::new(Menu::View, 22, "Search Soups", "Shift+I", |world| world.resource_mut::<Layout>().toggle_drawer(&SEARCH))
        .tooltip("Run random soups under the board's rule, and count what they leave")
        .reach(Reach::LeadsToOwnBoard)
        .on_when(|world| world.resource::<Layout>().has_drawer(&SEARCH));
}

#[derive(Resource, Default)]
pub(crate) struct Soups {
    /// For the next search.
    symmetry: SoupSymmetry,
    is_rarest_first: bool,
    was_shown: bool,
    outing: Option<Outing>,
}

/// One search, which may be stopped and go on.
struct Outing {
    search: Search,
    /// While it runs, the task has the haul.
    task: Option<Task<Haul>>,
    haul: Option<Haul>,
    table: Table,
    /// A later table, from the task.
    news: Arc<Mutex<Option<Table>>>,
}

/// What is shown of a haul.
#[derive(Default)]
struct Table {
    soups: u64,
    /// Soups a second, since it last started.
    rate: f64,
    futility: Option<String>,
    /// The commonest first.
    rows: Vec<Row>,
}

struct Row {
    code: String,
    count: u64,
    /// Of the first soup that left it.
    seed: String,
}

impl Table {
    fn of(haul: &Haul, rate: f64) -> Self {
        let rows = haul.table().into_iter().map(|(code, find)| Row {
            code: code.into(),
            count: find.count,
            seed: find.samples[0].to_string(),
        });
        Self { soups: haul.soups(), rate, futility: haul.futility(), rows: rows.collect() }
    }
}

impl Soups {
    pub fn is_running(&self) -> bool {
        self.outing.as_ref().is_some_and(|outing| outing.task.is_some())
    }

    fn new_search(&self, rule: &Rule) -> Result<Search, String> {
        Search::new(rule, self.symmetry, random_root(), 0..MAX_SOUPS)
    }

    /// Whether starting would add to the table that is on show.
    fn can_go_on(&self, next: &Search) -> bool {
        let is_same = |last: &Search| last.rule() == next.rule() && last.symmetry == next.symmetry;
        self.outing.as_ref().is_some_and(|outing| outing.haul.is_some() && is_same(&outing.search))
    }

    fn start(&mut self, next: Search, universe: Universe) {
        let last = if self.can_go_on(&next) { self.outing.take() } else { None };
        let (mut search, haul, table) = last
            .map_or((next, None, Table::default()), |last| (last.search, last.haul, last.table));
        let (mut haul, news) = (haul.unwrap_or_else(|| search.empty_haul()), Arc::default());
        search.soups.start = haul.soups();
        let (own, sent): (_, Arc<Mutex<_>>) = (search.clone(), Arc::clone(&news));
        let task = Task::spawn(move |control| {
            let (began, mut next_news) = (Instant::now(), Duration::ZERO);
            own.run(&universe, &mut haul, control, |haul, _| {
                if began.elapsed() >= next_news {
                    let table = Table::of(
                        haul,
                        (haul.soups() - own.soups.start) as f64 / began.elapsed().as_secs_f64(),
                    );
                    *sent.lock() = Some(table);
                    next_news = began.elapsed() + REFRESH;
                }
            });
            Ok(haul)
        });
        self.outing = Some(Outing { search, task: Some(task), haul: None, table, news });
    }

    fn stop(&self) {
        self.outing.iter().flat_map(|outing| &outing.task).for_each(|task| task.control.cancel());
    }
}

fn follow(
    mut soups: ResMut<Soups>,
    layout: Res<Layout>,
    mut settings: ResMut<Settings>,
    mut notices: ResMut<Notices>,
) {
    let was_shown = std::mem::replace(&mut soups.was_shown, layout.has_drawer(&SEARCH));
    if was_shown && !soups.was_shown && soups.is_running() {
        notices.tell("The search goes on. View, Search Soups shows it again.");
    }
    let Some(outing) = &mut soups.outing else { return };
    let mut news = outing.news.lock().take();
    match Task::finish(&mut outing.task) {
        Some(Ok(haul)) => (news, outing.haul) = (Some(Table::of(&haul, 0.0)), Some(haul)),
        Some(Err(error)) => notices.complain(sentence(&error.message)),
        None => {}
    }
    let Some(table) = news else { return };
    if outing.search.rule().is_life() {
        let is_new = |code: &&String| code.starts_with('x') && !settings.has_found(code);
        let room = Settings::MAX_DISCOVERIES.saturating_sub(settings.search_finds.len());
        let new = Vec::from_iter(
            table.rows.iter().map(|row| &row.code).filter(is_new).take(room).cloned(),
        );
        // Only a change may touch the settings, which are then saved.
        if !new.is_empty() {
            settings.search_finds.extend(new);
        }
    }
    outing.table = table;
}
