//! The form for exporting a picture, with a preview of its first frame.

use bevy_egui::egui::{
    self, Align2, ColorImage, Context, DragValue, Rect, TextureHandle, TextureOptions, Ui, vec2,
};
use num_bigint::BigUint;

use super::{
    Model,
    dialogs::Purpose,
    widgets::{fit_width, progress, window},
};
use crate::{
    app::task::Task,
    count::readable,
    engine::Rect as CellRect,
    picture::{Animation, Export, Look, Trails},
};

const PREVIEW_SIZE: egui::Vec2 = vec2(320.0, 200.0);
/// A larger picture is previewed at this size, which is within every GPU's limit.
const MAX_PREVIEW_SIDE: u16 = 1024;
const MAX_SIDE: u16 = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Pattern,
    View,
    Selection,
}

/// All that the first frame depends on: the board's revision, the region, the size, the look, and
/// a GIF's frames and step.
type PreviewKey = (u64, Option<CellRect>, [u16; 2], Look, Option<(u32, BigUint)>);

pub(super) struct Form {
    pub is_open: bool,
    is_animated: bool,
    extent: Extent,
    frames: u32,
    size: [u16; 2],
    previewed: Option<PreviewKey>,
    previewing: Option<Task<ColorImage>>,
    preview: Option<Result<TextureHandle, String>>,
}

impl Default for Form {
    fn default() -> Self {
        let (is_open, is_animated, previewed, previewing, preview) = Default::default();
        Self {
            is_open,
            is_animated,
            extent: Extent::Pattern,
            frames: 60,
            size: [800, 500],
            previewed,
            previewing,
            preview,
        }
    }
}

impl Form {
    pub fn is_busy(&self) -> bool {
        self.previewing.is_some()
    }

    fn update_preview(&mut self, context: &Context, export: &Export, revision: u64) {
        match Task::finish(&mut self.previewing) {
            Some(Ok(image)) => {
                self.preview =
                    Some(Ok(context.load_texture("export", image, TextureOptions::LINEAR)))
            }
            Some(Err(error)) => self.preview = Some(Err(error.message)),
            None => {}
        }
        let motion =
            export.animation.as_ref().map(|animation| (animation.frames, animation.step.clone()));
        let key = Some((revision, export.region.clone(), self.size, export.look, motion));
        // A running board would otherwise outdate every preview before it was ready.
        let is_patient = self.previewing.as_ref().is_some_and(|task| task.elapsed().as_secs() < 1);
        if self.previewed != key && !is_patient {
            let shrink = self.size[0].max(self.size[1]).div_ceil(MAX_PREVIEW_SIDE);
            let export = Export {
                size: Some(self.size.map(|side| side.div_ceil(shrink))),
                ..export.clone()
            };
            self.previewed = key;
            self.previewing = Some(Task::spawn(move |control| {
                let (colours, size) = export.first_frame(control)?;
                Ok(ColorImage::from_rgb(size.map(usize::from), colours.as_flattened()))
            }));
        }
    }

    fn show_preview(&self, ui: &mut Ui) {
        let (frame, _) = ui.allocate_exact_size(PREVIEW_SIZE, egui::Sense::hover());
        ui.painter().rect_filled(frame, 6, ui.visuals().widgets.inactive.bg_fill);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(frame.shrink(4.0)));
        inside.centered_and_justified(|ui| match &self.preview {
            Some(Ok(texture)) => {
                ui.add(egui::Image::new(texture).shrink_to_fit().alt_text("Preview of the picture"))
            }
            Some(Err(message)) => ui.label(message),
            None => ui.weak("Drawing…"),
        });
    }
}

fn export_of(model: &Model) -> Export {
    let (form, look) = (&model.panels.export, model.settings.look());
    let (board, clock) = (model.simulation.board(), model.simulation.clock());
    // Ages and trails come from running up to this generation again.
    let step = if form.is_animated { clock.step.clone() } else { 1u8.into() };
    let lead_in = (step * Trails::STEPS * u8::from(look.has_effects()))
        .min(board.generation() - board.origin.generation());
    let start = model.simulation.timeline().before(&(board.generation() - lead_in));
    Export {
        lead: board.generation() - start.generation(),
        pattern: start.clone(),
        region: match form.extent {
            Extent::Pattern => None,
            Extent::View => Some(model.view.visible_cells()),
            Extent::Selection => model.editor.selection.clone(),
        },
        size: Some(form.size),
        look,
        animation: form.is_animated.then(|| Animation {
            frames: form.frames,
            step: clock.step.clone(),
            delay: clock.interval(),
        }),
    }
}

pub(super) fn show(context: &Context, board: Rect, model: &mut Model) {
    let mut is_open = model.panels.export.is_open;
    if !is_open {
        let form = &mut model.panels.export;
        (form.previewed, form.previewing, form.preview) = (None, None, None);
    }
    window("Export a picture", board, Align2::CENTER_CENTER).open(&mut is_open).show(
        context,
        |ui| {
            fit_width(ui, PREVIEW_SIZE.x);
            let export = export_of(model);
            model.panels.export.update_preview(context, &export, model.simulation.revision());
            model.panels.export.show_preview(ui);
            if let Some(exporting) = &model.files.export {
                progress(ui, exporting.progress(), PREVIEW_SIZE.x);
                if ui.button("Stop exporting").on_hover_text("No file is left behind").clicked() {
                    model.files.export = None;
                }
                return;
            }
            choices(ui, model);
            if ui
                .button("Choose a file…")
                .on_hover_text("The export starts once it has a name")
                .clicked()
            {
                model
                    .panels
                    .dialogs
                    .ask(Purpose::Export(Box::new(export)), model.simulation.board());
            }
        },
    );
    model.panels.export.is_open = is_open;
}

fn choices(ui: &mut Ui, model: &mut Model) {
    let form = &mut model.panels.export;
    ui.horizontal(|ui| {
        ui.radio_value(&mut form.is_animated, false, "PNG").on_hover_text("This generation");
        ui.radio_value(&mut form.is_animated, true, "Looping GIF")
            .on_hover_text("At the Step and Update that are set now");
    });
    ui.horizontal(|ui| {
        ui.radio_value(&mut form.extent, Extent::Pattern, "Everything");
        ui.radio_value(&mut form.extent, Extent::View, "Visible part");
        ui.add_enabled_ui(model.editor.selection.is_some(), |ui| {
            ui.radio_value(&mut form.extent, Extent::Selection, "Selection")
        });
    });
    ui.horizontal(|ui| {
        for (side, name) in form.size.iter_mut().zip(["Width", "Height"]) {
            let label = ui.label(name).id;
            ui.add(
                DragValue::new(side).range(16..=MAX_SIDE).suffix(" px").update_while_editing(false),
            )
            .labelled_by(label);
        }
    });
    if form.is_animated {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut form.frames).range(1..=10_000));
            ui.label(format!("frames, at a step of {}", readable(&model.simulation.clock().step)));
        });
    }
}
