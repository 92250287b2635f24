//! The panel beside a lesson's board.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::lesson::Progress;
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, View},
            shell::{
                Screen, Settings, side_panel,
                style::colour,
                widgets::{callout, choice, main_button, progress, prose, title_row},
            },
        },
    },
    engine::Rect as CellRect,
    game::lessons,
};

#[derive(SystemParam)]
pub(super) struct LessonPanel<'w> {
    next_screen: ResMut<'w, NextState<Screen>>,
    progress: ResMut<'w, Progress>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: LessonPanel) {
    if matches!(panel.screen.get(), Screen::Lesson(_)) {
        side_panel(ui, 300.0, |ui| contents(ui, &mut panel));
    }
}

/// The cells that are still to be drawn.
pub(super) fn mark(InMut(ui): InMut<Ui>, view: Res<View>, panel: LessonPanel) {
    let (marker, board) = (Marker::new(ui, &view), panel.simulation.board());
    if matches!(panel.screen.get(), Screen::Lesson(_)) && board.generation().bits() == 0 {
        for cell in panel.progress.marks.iter().filter(|cell| !board.pattern.is_alive(cell)) {
            marker.outline(
                &CellRect::spanning(cell.clone(), cell.clone()),
                colour(panel.settings.theme.selection),
                0.16,
            );
        }
    }
}

fn contents(ui: &mut Ui, panel: &mut LessonPanel) {
    let ((lesson, step), is_done) = (panel.progress.current(), panel.progress.is_done);
    if title_row(ui, &lesson.title) {
        panel.next_screen.set(Screen::Lessons);
    }
    let (number, steps) = (panel.progress.step, lesson.steps.len());
    ui.label(
        RichText::new(format!(
            "Lesson {}, part {} of {steps}",
            panel.progress.lesson + 1,
            number + 1
        ))
        .small()
        .weak(),
    );
    progress(ui, (number + usize::from(is_done)) as f64 / steps as f64, ui.available_width());
    Panel::bottom("lesson buttons")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show_inside(ui, |ui| buttons(ui, panel));
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(prose(&step.text));
        ui.add_space(6.0);
        let (board, theme) = (panel.simulation.board(), panel.settings.theme);
        match (is_done, board.generation().bits() > 0 && !panel.progress.is_placed(board)) {
            (true, _) => callout(ui, colour(theme.birth), "Done", &step.after),
            (_, false) => callout(ui, colour(theme.selection), "Try it", &step.task),
            (_, true) => {
                let text = "The board ran with other cells than the marked ones. Press Restart to try again.";
                callout(ui, colour(theme.death), "Not quite", text);
            }
        }
    });
}

fn buttons(ui: &mut Ui, panel: &mut LessonPanel) {
    let ((lesson, step), number) = (panel.progress.current(), panel.progress.step);
    let (size, accent) = (vec2(ui.available_width(), 36.0), panel.settings.accent());
    let next_lesson = panel.progress.lesson + 1;
    ui.add_space(6.0);
    let (label, next) = match () {
        () if number + 1 < lesson.steps.len() => ("Continue", None),
        () if next_lesson < lessons().len() => ("Next lesson", Some(Screen::Lesson(next_lesson))),
        () => ("On to the challenges", Some(Screen::Challenges)),
    };
    match (&step.leap, panel.progress.is_done) {
        (Some(leap), false) => {
            if ui.add(main_button(icon::LIGHTNING, leap, accent, size)).clicked() {
                panel.progress.demonstrate();
            }
        }
        (_, is_done) => {
            let fill = if is_done { accent } else { ui.visuals().widgets.inactive.bg_fill };
            match (
                ui.add_enabled(is_done, main_button(icon::CARET_RIGHT, label, fill, size))
                    .clicked(),
                next,
            ) {
                (true, Some(screen)) => panel.next_screen.set(screen),
                (true, None) => panel.progress.go_to(number + 1),
                (false, _) => {}
            }
        }
    }
    match choice(ui, &["Previous", "Restart", "Show me"][usize::from(number == 0)..]) {
        Some("Previous") => panel.progress.go_to(number - 1),
        Some("Restart") => panel.progress.go_to(number),
        Some(_) => panel.progress.demonstrate(),
        None => {}
    }
}
