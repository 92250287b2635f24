//! The form for exporting a picture.

use bevy_egui::egui::{Align2, Context, DragValue, Rect};

use super::{
    Model,
    dialogs::Purpose,
    widgets::{progress, window},
};
use crate::{
    count::readable,
    picture::{Animation, Export},
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Pattern,
    View,
    Selection,
}

pub(super) struct Form {
    pub is_open: bool,
    is_animated: bool,
    extent: Extent,
    frames: u32,
}

impl Default for Form {
    fn default() -> Self {
        Self { is_open: false, is_animated: false, extent: Extent::Pattern, frames: 60 }
    }
}

pub(super) fn show(context: &Context, board: Rect, model: &mut Model) {
    let mut is_open = model.panels.export.is_open;
    window("Export a picture", board, Align2::RIGHT_TOP).open(&mut is_open).show(context, |ui| {
        if let Some(exporting) = &model.files.export {
            progress(ui, exporting.progress());
            if ui.button("Stop exporting").on_hover_text("No file is left behind").clicked() {
                model.files.export = None;
            }
            return;
        }
        let (form, clock) = (&mut model.panels.export, model.simulation.clock());
        ui.horizontal(|ui| {
            ui.radio_value(&mut form.is_animated, false, "PNG").on_hover_text("This generation");
            ui.radio_value(&mut form.is_animated, true, "Looping GIF")
                .on_hover_text("At the Step and Update that are set now");
        });
        ui.horizontal(|ui| {
            ui.radio_value(&mut form.extent, Extent::Pattern, "Whole pattern");
            ui.radio_value(&mut form.extent, Extent::View, "Visible part");
            ui.add_enabled_ui(model.editor.selection.is_some(), |ui| {
                ui.radio_value(&mut form.extent, Extent::Selection, "Selection")
            });
        });
        if form.is_animated {
            ui.horizontal(|ui| {
                ui.add(DragValue::new(&mut form.frames).range(1..=10_000));
                ui.label(format!("frames, at a step of {}", readable(&clock.step)));
            });
        }
        if ui
            .button("Choose a file…")
            .on_hover_text("The export starts once it has a name")
            .clicked()
        {
            let export = Export {
                pattern: model.simulation.board().pattern.clone(),
                lead: 0u8.into(),
                region: match form.extent {
                    Extent::Pattern => None,
                    Extent::View => Some(model.view.visible_cells()),
                    Extent::Selection => model.editor.selection.clone(),
                },
                size: None,
                colour: model.settings.colour,
                animation: form.is_animated.then(|| Animation {
                    frames: form.frames,
                    step: clock.step.clone(),
                    delay: clock.interval(),
                }),
            };
            model.panels.dialogs.ask(Purpose::Export(Box::new(export)), model.simulation.board());
        }
    });
    model.panels.export.is_open = is_open;
}
