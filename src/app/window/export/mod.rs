//! The form for exporting a picture, with a preview of its first frame.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Align2, ColorImage, Context, DragValue, TextureHandle, TextureOptions, Ui, vec2,
};
use num_bigint::BigUint;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            files::Dialogs,
            shell::{
                Activity, Command, Escape, Layout, Menu, Notices, Phase, Reach, ReportActivity,
                Settings, Shell, Slot, Wanted, commands,
                widgets::{fit_width, progress, window},
            },
        },
    },
    count::{readable, share},
    engine::Rect as CellRect,
    picture::{Animation, Export, ImageFormat, Look, Staging, Trails},
    workspace::{Board, Task, TaskError},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>().add_commands(COMMANDS).add_in(Phase::React, finish_writing);
    app.report_activity(|form: &Form| Activity::Working.when(form.is_busy()));
    app.add_panel(Slot::Window, show);
    app.on_escape(Escape::Window, |world| {
        std::mem::take(&mut world.resource_mut::<Form>().is_open)
    });
}

commands! {
    EXPORT = Command::new(Menu::File, 12, "Export…", "Ctrl+E", |world| world.resource_mut::<Form>().is_open ^= true)
        .tooltip("Make a PNG picture or a looping GIF")
        .reach(Reach::AnyBoard);
}

const PREVIEW_SIZE: egui::Vec2 = vec2(320.0, 200.0);
/// A larger picture is previewed at this size, which is within every GPU's limit.
const MAX_PREVIEW_SIDE: u16 = 1024;
const MAX_SIDE: u16 = 8192;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    Pattern,
    View,
    Selection,
    /// As the pattern's script shows it.
    Script,
}

/// All that the first frame depends on: the board's revision, the region, the size, the look, a
/// GIF's frames and step, and the extent.
type PreviewKey = (u64, Option<CellRect>, [u16; 2], Look, Option<(u32, BigUint)>, Extent);

struct Exporting {
    path: PathBuf,
    export: Export,
    task: Task<()>,
}

impl Exporting {
    fn start(export: Export, path: PathBuf) -> Self {
        let (job, target) = (export.clone(), path.clone());
        let task = Task::spawn(move |control| {
            job.save(&target, control).map_err(|error| TaskError::writing(&target, &error))
        });
        Self { path, export, task }
    }

    fn progress(&self) -> f64 {
        let reached = self.task.control.generation();
        reached.map_or(0.0, |reached| {
            share(&(reached - self.export.pattern.generation()), &self.export.span())
        })
    }
}

fn finish_writing(mut form: ResMut<Form>, mut notices: ResMut<Notices>) {
    let Some(Exporting { path, task, .. }) = &form.exporting else { return };
    match task.wait(task.grace()) {
        Some(Ok(())) => notices.tell(format!("Exported {}", path.display())),
        Some(Err(error)) => notices.complain(error.message),
        None => return,
    }
    form.exporting = None;
}

/// `stem` is the name to suggest, before its suffix.
pub(crate) fn ask_for_name(export: Export, stem: &str, board: &Board, dialogs: &mut Dialogs) {
    let (format, suffix) = if export.animation.is_some() {
        (ImageFormat::Gif, "gif")
    } else {
        (ImageFormat::Png, "png")
    };
    let name = Wanted::NewName(format!("{stem}.{suffix}"));
    let complete = move |typed: &Path| match ImageFormat::of_path(typed) == Some(format) {
        true => typed.into(),
        false => typed.with_added_extension(suffix),
    };
    dialogs.ask_for_name(Dialogs::question("Export", name, board), complete, |path, world| {
        world.resource_mut::<Form>().exporting = Some(Exporting::start(export, path));
    });
}

#[derive(Resource)]
pub(crate) struct Form {
    is_open: bool,
    exporting: Option<Exporting>,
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
        let (is_open, exporting, is_animated, previewed, previewing, preview) = Default::default();
        Self {
            is_open,
            exporting,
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
        self.previewing.is_some() || self.is_exporting()
    }

    pub fn is_exporting(&self) -> bool {
        self.exporting.is_some()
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
        let key =
            Some((revision, export.region.clone(), self.size, export.look, motion, self.extent));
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

fn export_of(panel: &ExportPanel) -> Export {
    let (form, look) = (&panel.form, panel.settings.look());
    let (board, clock) = (panel.simulation.board(), panel.simulation.clock());
    // Ages and trails come from running up to this generation again.
    let step = if form.is_animated { clock.step.clone() } else { 1u8.into() };
    let lead_in = (step * Trails::STEPS * u8::from(look.has_effects()))
        .min(board.generation() - board.origin.generation());
    let start = panel.simulation.timeline().before(&(board.generation() - lead_in));
    let is_scripted = form.extent == Extent::Script;
    Export {
        lead: board.generation() - start.generation(),
        pattern: start.clone(),
        region: match form.extent {
            Extent::Pattern | Extent::Script => None,
            Extent::View => Some(panel.view.visible_cells()),
            Extent::Selection => panel.simulation.selection().cloned(),
        },
        size: Some(form.size),
        look,
        staging: board.show.clone().map(|show| Staging {
            show,
            first_cells: board.origin.full_bounds(),
            sets_view: is_scripted,
            sets_theme: is_scripted,
            sets_pace: is_scripted,
            sets_length: is_scripted,
        }),
        animation: form.is_animated.then(|| Animation {
            frames: form.frames,
            step: clock.step.clone(),
            delay: clock.interval,
        }),
    }
}

#[derive(SystemParam)]
struct ExportPanel<'w> {
    dialogs: ResMut<'w, Dialogs>,
    form: ResMut<'w, Form>,
    layout: Res<'w, Layout>,
    settings: Res<'w, Settings>,
    simulation: Res<'w, Simulation>,
    view: Res<'w, View>,
}

fn show(InMut(ui): InMut<Ui>, mut panel: ExportPanel) {
    let panel = &mut panel;
    let (context, board) = (ui.ctx(), panel.layout.board);
    let mut is_open = panel.form.is_open;
    if !is_open {
        let form = &mut *panel.form;
        (form.previewed, form.previewing, form.preview) = (None, None, None);
    }
    window("Export a picture", board, Align2::CENTER_CENTER).open(&mut is_open).show(
        context,
        |ui| {
            fit_width(ui, PREVIEW_SIZE.x);
            let export = export_of(panel);
            panel.form.update_preview(context, &export, panel.simulation.revision());
            panel.form.show_preview(ui);
            if let Some(exporting) = &panel.form.exporting {
                progress(ui, exporting.progress(), PREVIEW_SIZE.x);
                if ui.button("Stop exporting").on_hover_text("No file is left behind").clicked() {
                    panel.form.exporting = None;
                }
                return;
            }
            choices(ui, panel);
            if ui
                .button("Choose a file…")
                .on_hover_text("The export starts once it has a name")
                .clicked()
            {
                let board = panel.simulation.board();
                ask_for_name(export, &Dialogs::stem_for(board), board, &mut panel.dialogs);
            }
        },
    );
    panel.form.is_open = is_open;
}

fn choices(ui: &mut Ui, panel: &mut ExportPanel) {
    let form = &mut *panel.form;
    ui.horizontal(|ui| {
        ui.radio_value(&mut form.is_animated, false, "PNG").on_hover_text("This generation");
        ui.radio_value(&mut form.is_animated, true, "Looping GIF")
            .on_hover_text("At the Step and Update that are set now");
    });
    if panel.simulation.board().show.is_some() {
        ui.radio_value(&mut form.extent, Extent::Script, "As its script shows it")
            .on_hover_text("With the script's own view, speed, length and captions");
    } else if form.extent == Extent::Script {
        form.extent = Extent::Pattern;
    }
    ui.horizontal(|ui| {
        ui.radio_value(&mut form.extent, Extent::Pattern, "Everything");
        ui.radio_value(&mut form.extent, Extent::View, "Visible part");
        ui.add_enabled_ui(panel.simulation.selection().is_some(), |ui| {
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
    if form.is_animated && form.extent != Extent::Script {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(&mut form.frames).range(1..=10_000));
            ui.label(format!("frames, at a step of {}", readable(&panel.simulation.clock().step)));
        });
    }
}
