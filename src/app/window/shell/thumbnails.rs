//! Thumbnails and summaries of patterns, made in the background as they come into view.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, ColorImage, Context, TextureHandle, TextureOptions, Ui};
use hashbrown::HashMap;

use super::{
    activity::{Activity, ReportActivity},
    simulation_of,
    style::colour,
};
use crate::{
    app::simulation::Simulation,
    count::readable,
    engine::{Pattern, Point, Rect},
    format::LoadOptions,
    picture::{Framing, Look, Palette, Theme, still},
    source::Source,
    workspace::{Task, TaskError},
};

const SIDE: u16 = 72;
/// Past this many, they are all made afresh as they are needed.
const MAX_KEPT: usize = 2000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thumbnails>();
    app.report_activity(|thumbnails: &Thumbnails| Activity::Working.when(thumbnails.is_busy()));
}

#[derive(Resource, Default)]
pub(crate) struct Thumbnails {
    items: HashMap<String, Item>,
    /// The first that was wanted in this frame and is missing.
    wanted: Option<Source>,
    making: String,
    task: Option<Task<(ColorImage, Item)>>,
}

#[derive(Default)]
struct Item {
    texture: Option<TextureHandle>,
    /// The picture has its states' own colours, and is not tinted.
    has_states: bool,
    name: Option<String>,
    summary: String,
}

/// The source's debug form, since a soup's density keeps a source from being a key. A file that
/// changes gets another.
fn key_of(source: &Source) -> String {
    format!("{source:?} {:?}", source.path().and_then(crate::platform::files::stamp))
}

pub(super) fn work(context: &Context, world: &mut World) {
    world.resource_scope(|world, mut thumbnails: Mut<Thumbnails>| {
        thumbnails.work(context, simulation_of(world))
    });
}

/// White where the cells are, and clear elsewhere.
pub(crate) fn mask(framing: &Framing, pattern: &Pattern) -> Vec<Color32> {
    let opacity = |shade| if shade == Framing::GRID_SHADE { 0 } else { shade };
    framing.paint(pattern).into_iter().map(opacity).map(Color32::from_white_alpha).collect()
}

impl Thumbnails {
    /// The pattern's own name, once its thumbnail is made.
    pub fn name(&self, source: &Source) -> Option<&str> {
        self.items.get(&key_of(source))?.name.as_deref()
    }

    pub fn is_busy(&self) -> bool {
        self.task.is_some()
    }

    /// Shows the picture, and returns a line about the pattern once it is known.
    pub fn thumbnail(
        &mut self,
        ui: &mut Ui,
        source: &Source,
        side: f32,
        ink: Color32,
    ) -> Option<&str> {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color);
        self.paint(ui, source, rect.shrink(side / 16.0), ink)
    }

    /// A picture of two states is a mask, so that one serves every theme and colour.
    pub fn paint(
        &mut self,
        ui: &Ui,
        source: &Source,
        rect: egui::Rect,
        ink: Color32,
    ) -> Option<&str> {
        let item = self.items.get(&key_of(source));
        if item.is_none() && ui.is_rect_visible(rect) {
            self.wanted.get_or_insert_with(|| source.clone());
        }
        if let Some(texture) = &item?.texture {
            egui::Image::new(texture)
                .tint(if item?.has_states { Color32::WHITE } else { ink })
                .paint_at(ui, rect);
        }
        Some(&item?.summary)
    }

    fn work(&mut self, context: &Context, simulation: &Simulation) {
        if let (Some(source), None) = (self.wanted.take(), &self.task) {
            let (universe, options) =
                (simulation.board().pattern.universe().clone(), simulation.load_options());
            self.making = key_of(&source);
            self.task = Some(Task::spawn(move |control| {
                let document =
                    source.load(&universe, &LoadOptions { control: control.clone(), ..options })?;
                let (pattern, notes) = (document.pattern, document.notes);
                let bounds = pattern
                    .full_bounds()
                    .unwrap_or_else(|| Rect::spanning(Point::default(), Point::default()));
                // Without a margin, a small pattern would fill the picture and show no shape.
                let margin = u8::from(bounds.width().max(bounds.height()) < 8u8.into());
                let (framing, has_states) = (
                    Framing::new(&bounds.grown(&margin.into()), [SIDE; 2]),
                    pattern.rule().states() > 2,
                );
                let pixels = if has_states {
                    let palette = Palette::new(Look { theme: Theme::CLASSIC, ..Look::default() });
                    still(&pattern, &framing, &palette).into_iter().map(colour).collect()
                } else {
                    mask(&framing, &pattern)
                };
                let words: Vec<_> = notes
                    .comments
                    .iter()
                    .flat_map(|line| line.split_whitespace())
                    .take(40)
                    .collect();
                let summary =
                    format!("{} cells. {}", readable(&pattern.population()), words.join(" "));
                let item = Item { texture: None, has_states, name: notes.name, summary };
                Ok((ColorImage::new([SIDE.into(); 2], pixels), item))
            }));
        }
        let Some(outcome) = Task::finish(&mut self.task) else { return };
        let item = match outcome {
            Ok((image, item)) => Item {
                texture: Some(context.load_texture("thumbnail", image, TextureOptions::LINEAR)),
                ..item
            },
            Err(TaskError { message, .. }) => {
                let cause = message.split_once(": ").map_or(&*message, |(_, cause)| cause);
                Item { summary: cause.into(), ..Item::default() }
            }
        };
        if self.items.len() == MAX_KEPT {
            self.items.clear();
        }
        self.items.insert(std::mem::take(&mut self.making), item);
        context.request_repaint();
    }
}
