//! The panel beside a lesson's board.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Frame, Panel, RichText, ScrollArea, Ui, vec2};
use egui_phosphor::fill as icon;

use super::progress::Progress;
use crate::{
    app::{
        simulation::Simulation,
        window::{
            aiming::Neighbourhood,
            camera::Pointer,
            running::{NEXT, RUN_OR_STOP},
            shell::{
                Buttons, Screen, Settings, guide_panel,
                style::colour,
                widgets::{callout, choice, main_button, progress, prose, title_row},
            },
        },
    },
    game::{for_device, lessons},
};

/// A lower panel has only the main button fixed at its foot, and the rest scrolls with the text.
const ROOMY_HEIGHT: f32 = 380.0;

#[derive(SystemParam)]
pub(super) struct LessonPanel<'w> {
    buttons: ResMut<'w, Buttons>,
    next_screen: ResMut<'w, NextState<Screen>>,
    pointer: Res<'w, Pointer>,
    progress: ResMut<'w, Progress>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: LessonPanel) {
    if matches!(panel.screen.get(), Screen::Lesson(_)) {
        guide_panel(ui, |ui| contents(ui, &mut panel));
    }
}

fn contents(ui: &mut Ui, panel: &mut LessonPanel) {
    let ((lesson, step), is_done) = (panel.progress.current(), panel.progress.is_done);
    let (number, steps, is_roomy) =
        (panel.progress.step, lesson.steps.len(), ui.available_height() > ROOMY_HEIGHT);
    if title_row(ui, &lesson.title) {
        panel.next_screen.set(Screen::Lessons);
    }
    if is_roomy {
        ui.label(
            RichText::new(format!(
                "Lesson {}, part {} of {steps}",
                panel.progress.lesson + 1,
                number + 1
            ))
            .small()
            .weak(),
        );
    }
    progress(ui, (number + usize::from(is_done)) as f64 / steps as f64, ui.available_width());
    let foot = Panel::bottom("lesson buttons").frame(Frame::NONE).show_separator_line(false);
    foot.show_inside(ui, |ui| {
        ui.add_space(4.0);
        next_action(ui, panel, is_roomy);
        if is_roomy {
            other_buttons(ui, panel);
        }
    });
    // Each text is read from its start.
    let scroller =
        ScrollArea::vertical().id_salt((panel.progress.lesson, number, is_done)).auto_shrink(false);
    scroller.show(ui, |ui| {
        let (theme, text) = (panel.settings.theme, for_device(&step.text, panel.pointer.is_finger));
        if is_roomy || !is_done {
            ui.label(prose(&text));
        }
        match is_done {
            true => callout(ui, colour(theme.birth), "Done", &step.after),
            false if is_roomy => task(ui, panel, callout),
            false => {}
        }
        if !is_roomy {
            other_buttons(ui, panel);
        }
    });
}

/// Shows what to do now, with a colour and a title, and rings the button that it names.
fn task(
    ui: &mut Ui,
    panel: &mut LessonPanel,
    show: fn(&mut Ui, bevy_egui::egui::Color32, &str, &str),
) {
    let ((_, step), board, theme) =
        (panel.progress.current(), panel.simulation.board(), panel.settings.theme);
    let is_placed = panel.progress.is_placed(board);
    match panel.progress.question() {
        Some((_, None)) => show(
            ui,
            colour(theme.selection),
            "Predict",
            "Will the ringed cell be alive in the next generation?",
        ),
        Some((cell, Some(guess))) => {
            let fate = Neighbourhood::of(cell, &board.origin);
            let (ink, title) = if guess == fate.will_live() {
                (theme.birth, "Right")
            } else {
                (theme.death, "No")
            };
            show(ui, colour(ink), title, &format!("It has {}.", fate.fate()));
        }
        None if !is_placed && !board.is_at_origin() => {
            show(
                ui,
                colour(theme.death),
                "Not quite",
                "The board ran with other cells than the marked ones. Use Restart to try again.",
            );
        }
        None => {
            show(
                ui,
                colour(theme.selection),
                "Try it",
                &for_device(&step.task, panel.pointer.is_finger),
            );
            if is_placed && step.leap.is_none() && !panel.simulation.clock().is_running {
                panel.buttons.point_at(if step.generations == 1 { &NEXT } else { &RUN_OR_STOP });
            }
        }
    }
}

fn next_action(ui: &mut Ui, panel: &mut LessonPanel, is_roomy: bool) {
    let ((lesson, step), number) = (panel.progress.current(), panel.progress.step);
    let (size, accent) = (vec2(ui.available_width(), 34.0), panel.settings.accent());
    let is_clicked =
        |ui: &mut Ui, icon, label| ui.add(main_button(icon, label, accent, size)).clicked();
    if !is_roomy && !panel.progress.is_done && step.leap.is_none() {
        task(ui, panel, |ui, ink, title, text| {
            _ = ui.label(RichText::new(format!("{title}: {text}")).color(ink))
        });
    }
    let next_lesson = panel.progress.lesson + 1;
    match (panel.progress.question(), &step.leap, panel.progress.is_done) {
        (Some((_, None)), ..) => {
            choice(ui, &["Alive", "Dead"])
                .into_iter()
                .for_each(|label| panel.progress.answer(label == "Alive"));
        }
        (Some(_), ..) if is_clicked(ui, icon::CARET_RIGHT, "Go on") => {
            panel.progress.next_question()
        }
        (None, Some(leap), false) if is_clicked(ui, icon::LIGHTNING, leap) => {
            panel.progress.demonstrate()
        }
        (None, _, true) => {
            let (label, next) = match () {
                () if number + 1 < lesson.steps.len() => ("Continue", None),
                () if next_lesson < lessons().len() => {
                    ("Next lesson", Some(Screen::Lesson(next_lesson)))
                }
                () => ("On to the campaign", Some(Screen::Campaign)),
            };
            match (is_clicked(ui, icon::CARET_RIGHT, label), next) {
                (true, Some(screen)) => panel.next_screen.set(screen),
                (true, None) => panel.progress.go_to(number + 1),
                (false, _) => {}
            }
        }
        _ => {}
    }
}

fn other_buttons(ui: &mut Ui, panel: &mut LessonPanel) {
    let number = panel.progress.step;
    match choice(ui, &["Previous", "Restart", "Show me"][usize::from(number == 0)..]) {
        Some("Previous") => panel.progress.go_to(number - 1),
        Some("Restart") => panel.progress.go_to(number),
        Some(_) => panel.progress.demonstrate(),
        None => {}
    }
}
