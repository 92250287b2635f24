//! The map of the campaign: each level's picture and medals, chapter by chapter.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, RichText, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};
use egui_phosphor::fill;
use hashbrown::HashMap;

use super::{
    DAILY,
    attempt::{Attempt, Playing},
    markings::{draw_goal, ink_of},
    medals,
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::CellPainter,
            shell::{
                Activity, Buttons, Layout, Notices, Phase, ReportActivity, Screen, Settings, Shell,
                Slot,
                page::{GAP, page},
                style::{bold, colour},
            },
        },
    },
    game::{Chapter, Judge, Level, Medal, chapters, levels, today},
    workspace::{Cell, Task, cell_of},
};

const TILE_WIDTH: f32 = 140.0;
const CAPTION_HEIGHT: f32 = 42.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_in(Phase::Inspect, make_pictures)
        .add_panel(Slot::Page, show);
    app.report_activity(|pictures: &Pictures| Activity::Working.when(pictures.is_busy()));
}

/// For each level's key, its judge and the cells of its view, with the player's best solution.
type Gallery = HashMap<&'static str, (Judge, Vec<(Cell, u8)>)>;

#[derive(Resource, Default)]
pub(crate) struct Pictures {
    made: Gallery,
    making: Option<Task<Gallery>>,
    /// The map has just been opened.
    is_new: bool,
}

impl Pictures {
    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }
}

#[derive(SystemParam)]
struct Map<'w> {
    buttons: ResMut<'w, Buttons>,
    next_screen: ResMut<'w, NextState<Screen>>,
    notices: ResMut<'w, Notices>,
    pictures: ResMut<'w, Pictures>,
    playing: ResMut<'w, Playing>,
    settings: Res<'w, Settings>,
}

impl Map<'_> {
    fn medal(&self, level: &Level) -> Option<Medal> {
        let best = self.settings.bests.get(&level.key)?;
        Some(level.puzzle.medal(*best))
    }

    /// Such as "3 of 7 won  ·  8 of 21 medals".
    fn tally<'a>(&self, levels: impl Iterator<Item = &'a Level>) -> String {
        let medals = Vec::from_iter(
            levels.map(|level| self.medal(level).map_or(0, |medal| medal as usize + 1)),
        );
        let won = medals.iter().filter(|&&count| count > 0).count();
        format!(
            "{won} of {} won  ·  {} of {} medals",
            medals.len(),
            medals.iter().sum::<usize>(),
            3 * medals.len()
        )
    }
}

fn show(InMut(ui): InMut<Ui>, screen: Res<State<Screen>>, layout: Res<Layout>, mut map: Map) {
    if *screen != Screen::Campaign {
        return;
    }
    // Once the pictures are there, the page has been laid out.
    let is_arriving = !map.pictures.is_busy() && std::mem::take(&mut map.pictures.is_new);
    let is_open = |level: &&Level| {
        map.medal(level).is_none()
            && level.missing_part(|key| map.settings.bests.contains_key(key)).is_none()
    };
    let (next, tally) = (levels().find(is_open), map.tally(levels()));
    let is_left = page(ui, layout.board, map.settings.theme, ["Campaign", &tally], 1060.0, |ui| {
        let is_done = map.settings.bests.contains_key(&Attempt::daily(today()).key);
        let daily = format!(
            "{}  Daily puzzle {}",
            if is_done { fill::CHECK_CIRCLE } else { fill::CALENDAR_STAR },
            today()
        );
        let response = ui.add(
            egui::Button::new(RichText::new(daily).font(bold(14.0))).min_size(vec2(0.0, 32.0)),
        );
        map.buttons
            .bind(&DAILY, response)
            .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, DAILY.name()));
        for chapter in chapters() {
            show_chapter(ui, &mut map, chapter, next.map(|next| (next, is_arriving)));
        }
    });
    if is_left {
        map.next_screen.set(Screen::Title);
    }
}

fn make_pictures(
    screen: Res<State<Screen>>,
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    mut pictures: ResMut<Pictures>,
) {
    if screen.is_changed() && *screen == Screen::Campaign {
        pictures.is_new = true;
        let (universe, solutions) =
            (simulation.board().pattern.universe().clone(), settings.solutions.clone());
        pictures.making = Some(Task::spawn(move |control| {
            let picture = |level: &'static Level| {
                let judge = Judge::new(level.puzzle.clone(), &universe, control)?;
                let best = solutions.get(&level.key).and_then(|stored| stored.assembly(&judge.kit));
                let board =
                    judge.board(0, &best.filter(|best| judge.fits(best)).unwrap_or_default())?;
                let seen = board
                    .crop(&level.puzzle.view.grown(level.puzzle.view.longest_side()).rect())?;
                let cells = seen
                    .cells()?
                    .filter_map(|(cell, state)| Some((cell_of(&cell)?, state)))
                    .collect();
                Ok((level.key.as_str(), (judge, cells)))
            };
            levels().map(picture).collect()
        }));
    }
    if let Some(Ok(made)) = Task::finish(&mut pictures.making) {
        pictures.made = made;
    }
}

/// `next` is the first level that is open, with whether to scroll to it.
fn show_chapter(
    ui: &mut Ui,
    map: &mut Map,
    chapter: &'static Chapter,
    next: Option<(&Level, bool)>,
) {
    ui.add_space(GAP / 2.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.label(RichText::new(&chapter.title).font(bold(18.0)));
        ui.label(
            RichText::new(map.tally(chapter.levels.iter())).small().color(map.settings.accent()),
        );
        ui.weak(&chapter.summary);
    });
    let room = ui.available_width() - GAP;
    let columns = ((room + GAP) / (TILE_WIDTH.min(room / 3.3) + GAP)).floor().max(1.0);
    let width = ((room + GAP) / columns - GAP).floor();
    ui.horizontal_wrapped(|ui| {
        for level in &chapter.levels {
            tile(
                ui,
                map,
                level,
                width,
                next.filter(|(next, _)| next.key == level.key).map(|(_, scrolls)| scrolls),
            );
        }
    });
}

fn tile(ui: &mut Ui, map: &mut Map, level: &'static Level, width: f32, as_next: Option<bool>) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, 0.66 * width + CAPTION_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &level.puzzle.title));
    let missing = level.missing_part(|key| map.settings.bests.contains_key(key));
    let lock =
        missing.map(|(part, giver)| format!("Win “{}” to get the {part}", giver.puzzle.title));
    if as_next == Some(true) {
        response.scroll_to_me(None);
    }
    if ui.is_rect_visible(rect) {
        paint_tile(ui, map, level, (rect, ui.style().interact(&response).bg_fill), lock.is_some());
        if as_next.is_some() {
            ui.painter().rect_stroke(rect, 9, (2.0, map.settings.accent()), StrokeKind::Inside);
        }
    }
    let response = response.on_hover_text(lock.as_deref().unwrap_or(&level.puzzle.brief));
    match (response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked(), lock) {
        (true, Some(lock)) => map.notices.tell(lock),
        (true, None) => {
            map.playing.0 = Some(Attempt::level(level));
            map.next_screen.set(Screen::Puzzle);
        }
        (false, _) => {}
    }
}

fn paint_tile(
    ui: &Ui,
    map: &Map,
    level: &Level,
    (rect, fill): (egui::Rect, egui::Color32),
    is_locked: bool,
) {
    let (theme, frame) =
        (map.settings.theme, rect.shrink(4.0).with_max_y(rect.bottom() - CAPTION_HEIGHT));
    ui.painter().rect_filled(rect, 9, fill.gamma_multiply(if is_locked { 0.45 } else { 1.0 }));
    ui.painter().rect_filled(frame, 6, colour(theme.board));
    if let Some((judge, cells)) = map.pictures.made.get(level.key.as_str()) {
        let mut painter = CellPainter::fitting(ui, frame, level.puzzle.view.grown(1));
        painter.painter.set_opacity(if is_locked { 0.3 } else { 1.0 });
        draw_goal(&painter, judge, &map.settings, true, false);
        for state in 1..judge.scenes[0].rule().states() as u8 {
            let cells = cells.iter().filter(|cell| cell.1 == state).map(|cell| cell.0);
            painter.fill(cells, ink_of(state, &judge.scenes[0], &map.settings));
        }
    }
    let (painter, faint) = (ui.painter_at(rect), colour(theme.faint_text));
    if is_locked {
        painter.text(frame.center(), Align2::CENTER_CENTER, fill::LOCK_SIMPLE, bold(22.0), faint);
    }
    let size = if rect.width() < 125.0 { 10.5 } else { 12.5 };
    let ink = if is_locked { faint } else { colour(theme.text) };
    painter.text(
        frame.center_bottom() + vec2(0.0, 4.0),
        Align2::CENTER_TOP,
        &level.puzzle.title,
        bold(size),
        ink,
    );
    medals::paint(
        &painter,
        rect.center_bottom() - vec2(0.0, 12.0),
        6.5,
        map.medal(level),
        faint.gamma_multiply(0.6),
    );
}
