//! The panel beside a lesson's board.

use bevy_egui::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::{
    Model,
    style::colour,
    widgets::{callout, choice, main_button, progress, prose, title_row},
};
use crate::{app::window::screens::Screen, game::lessons};

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let ((lesson, step), is_done) = (model.progress.current(), model.progress.is_done);
    if title_row(ui, &lesson.title) {
        model.next_screen.set(Screen::Lessons);
    }
    let (number, steps) = (model.progress.step, lesson.steps.len());
    ui.label(
        RichText::new(format!(
            "Lesson {}, part {} of {steps}",
            model.progress.lesson + 1,
            number + 1
        ))
        .small()
        .weak(),
    );
    progress(ui, (number + usize::from(is_done)) as f64 / steps as f64, ui.available_width());
    Panel::bottom("lesson buttons")
        .frame(Frame::NONE)
        .show_separator_line(false)
        .show_inside(ui, |ui| buttons(ui, model));
    ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
        ui.add_space(6.0);
        ui.label(prose(&step.text));
        ui.add_space(6.0);
        let (board, theme) = (model.simulation.board(), model.settings.theme);
        match (is_done, board.generation().bits() > 0 && !model.progress.is_placed(board)) {
            (true, _) => callout(ui, colour(theme.birth), "Done", &step.after),
            (_, false) => callout(ui, colour(theme.selection), "Try it", &step.task),
            (_, true) => {
                let text = "The board ran with other cells than the marked ones. Press Restart to try again.";
                callout(ui, colour(theme.death), "Not quite", text);
            }
        }
    });
}

fn buttons(ui: &mut Ui, model: &mut Model) {
    let ((lesson, step), number) = (model.progress.current(), model.progress.step);
    let (size, accent) = (vec2(ui.available_width(), 36.0), model.accent());
    let next_lesson = model.progress.lesson + 1;
    ui.add_space(6.0);
    let (label, next) = match () {
        () if number + 1 < lesson.steps.len() => ("Continue", None),
        () if next_lesson < lessons().len() => ("Next lesson", Some(Screen::Lesson(next_lesson))),
        () => ("On to the challenges", Some(Screen::Challenges)),
    };
    match (&step.leap, model.progress.is_done) {
        (Some(leap), false) => {
            if ui.add(main_button(icon::LIGHTNING, leap, accent, size)).clicked() {
                model.progress.demonstrate();
            }
        }
        (_, is_done) => {
            let fill = if is_done { accent } else { ui.visuals().widgets.inactive.bg_fill };
            match (
                ui.add_enabled(is_done, main_button(icon::CARET_RIGHT, label, fill, size))
                    .clicked(),
                next,
            ) {
                (true, Some(screen)) => model.next_screen.set(screen),
                (true, None) => model.progress.go_to(number + 1),
                (false, _) => {}
            }
        }
    }
    match choice(ui, &["Previous", "Restart", "Show me"][usize::from(number == 0)..]) {
        Some("Previous") => model.progress.go_to(number - 1),
        Some("Restart") => model.progress.go_to(number),
        Some(_) => model.progress.demonstrate(),
        None => {}
    }
}
