//! Thumbnails and summaries of patterns, made in the background as they come into view.

use std::{cmp::Reverse, time::Duration};

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Color32, ColorImage, Context, TextureHandle, TextureOptions, Ui, pos2,
};
use hashbrown::HashMap;

use super::{
    activity::{Activity, ReportActivity},
    film::film,
    settings::Settings,
    simulation_of,
};
use crate::{
    app::simulation::Simulation,
    count::readable,
    format::LoadOptions,
    picture::Look,
    source::Source,
    workspace::{Task, TaskError},
};

/// Of the thumbnails out of sight. Each frame is held three times: twice by bevy_egui, and by the device.
const MAX_HIDDEN_FRAMES: usize = 100;
const FRAME: Duration = Duration::from_millis(120);
/// Thumbnails move for this long after the user last did anything, so that an idle window sleeps.
const SECONDS_AWAKE: f64 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thumbnails>();
    app.report_activity(|thumbnails: &Thumbnails| match thumbnails.is_busy() {
        true => Activity::Working,
        false => Activity::DueIn(FRAME).when(thumbnails.was_playing),
    });
}

#[derive(Resource, Default)]
pub(crate) struct Thumbnails {
    items: HashMap<String, Item>,
    /// The first that was wanted in this frame and is missing, with its step if it moves.
    wanted: Option<(Source, Option<u64>)>,
    making: String,
    task: Option<Task<(ColorImage, Item)>>,
    /// The look that those with many states were made in.
    look: Look,
    /// By egui's clock.
    awake_until: f64,
    is_playing: bool,
    was_playing: bool,
}

#[derive(Default)]
struct Item {
    texture: Option<TextureHandle>,
    /// The picture has its states' own colours, and is not tinted.
    has_states: bool,
    name: Option<String>,
    summary: String,
    /// By egui's count of its passes.
    last_seen: u64,
}

impl Item {
    fn frames(&self) -> usize {
        self.texture.as_ref().map_or(1, |texture| texture.size()[1] / texture.size()[0])
    }
}

/// The source's debug form, since a soup's density keeps a source from being a key. A file that
/// changes gets another.
fn key_of(source: &Source, step: Option<u64>) -> String {
    format!("{source:?} {step:?} {:?}", source.path().and_then(crate::platform::files::stamp))
}

pub(super) fn work(context: &Context, world: &mut World) {
    world.resource_scope(|world, mut thumbnails: Mut<Thumbnails>| {
        thumbnails.work(context, simulation_of(world), world.resource::<Settings>().look())
    });
}

impl Thumbnails {
    /// The pattern's own name, once its thumbnail is made.
    pub fn name(&self, source: &Source) -> Option<&str> {
        self.items.get(&key_of(source, None))?.name.as_deref()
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
        let rect = Self::frame(ui, side);
        self.paint(ui, source, rect, ink)
    }

    /// Makes room for a picture, and gives its place.
    pub fn frame(ui: &mut Ui, side: f32) -> egui::Rect {
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color);
        rect.shrink(side / 16.0)
    }

    pub fn paint(
        &mut self,
        ui: &Ui,
        source: &Source,
        rect: egui::Rect,
        ink: Color32,
    ) -> Option<&str> {
        self.show(ui, source, None, rect, ink)
    }

    /// As `paint`, with the pattern running by `step` generations a frame.
    pub fn play(&mut self, ui: &Ui, source: &Source, rect: egui::Rect, ink: Color32, step: u64) {
        self.show(ui, source, Some(step).filter(|_| !self.look.is_plain), rect, ink);
    }

    fn show(
        &mut self,
        ui: &Ui,
        source: &Source,
        step: Option<u64>,
        rect: egui::Rect,
        ink: Color32,
    ) -> Option<&str> {
        let item = self.items.get_mut(&key_of(source, step));
        if !ui.is_rect_visible(rect) {
            return Some(&item?.summary);
        }
        let Some(item) = item else {
            self.wanted.get_or_insert_with(|| (source.clone(), step));
            return None;
        };
        item.last_seen = ui.ctx().cumulative_pass_nr();
        if let Some(texture) = &item.texture {
            let now = ui.input(|input| input.time);
            let frames = item.frames() as f64;
            let frame = (now.min(self.awake_until) / FRAME.as_secs_f64() % frames).floor();
            let [top, bottom] = [frame, frame + 1.0].map(|edge| (edge / frames) as f32);
            let image = egui::Image::new(texture)
                .uv(egui::Rect::from_min_max(pos2(0.0, top), pos2(1.0, bottom)));
            image.tint(if item.has_states { Color32::WHITE } else { ink }).paint_at(ui, rect);
            self.is_playing |= frames > 1.0 && now < self.awake_until;
        }
        Some(&item.summary)
    }

    fn work(&mut self, context: &Context, simulation: &Simulation, look: Look) {
        self.was_playing = std::mem::take(&mut self.is_playing);
        if context.input(|input| !input.events.is_empty()) || self.is_busy() {
            self.awake_until = context.input(|input| input.time) + SECONDS_AWAKE;
        }
        if std::mem::replace(&mut self.look, look) != look {
            self.items.retain(|_, item| !item.has_states);
            self.task = None;
        }
        if let (Some((source, step)), None) = (self.wanted.take(), &self.task) {
            let (universe, options) =
                (simulation.board().pattern.universe().clone(), simulation.load_options());
            self.making = key_of(&source, step);
            self.task = Some(Task::spawn(move |control| {
                let document =
                    source.load(&universe, &LoadOptions { control: control.clone(), ..options })?;
                let (pattern, notes) = (document.pattern, document.notes);
                let words: Vec<_> = notes
                    .comments
                    .iter()
                    .flat_map(|line| line.split_whitespace())
                    .take(40)
                    .collect();
                let summary =
                    format!("{} cells. {}", readable(&pattern.population()), words.join(" "));
                let has_states = pattern.rule().states() > 2;
                let item = Item { has_states, name: notes.name, summary, ..Item::default() };
                Ok((film(pattern, step, look, control)?, item))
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
        let last_seen = context.cumulative_pass_nr();
        self.items.insert(std::mem::take(&mut self.making), Item { last_seen, ..item });
        self.forget_stalest(last_seen);
        context.request_repaint();
    }

    /// Keeps all that were seen in this `pass`, however many.
    fn forget_stalest(&mut self, pass: u64) {
        let mut hidden = Vec::from_iter(self.items.extract_if(|_, item| item.last_seen < pass));
        hidden.sort_by_key(|(_, item)| Reverse(item.last_seen));
        let mut frames = 0;
        self.items.extend(hidden.into_iter().take_while(|(_, item)| {
            frames += item.frames();
            frames <= MAX_HIDDEN_FRAMES
        }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_in_sight_are_kept_and_of_the_rest_only_the_latest() {
        let seen_in = |number: u64| Item { last_seen: number.min(500), ..Item::default() };
        let items = (0..900).map(|number| (number.to_string(), seen_in(number))).collect();
        let mut thumbnails = Thumbnails { items, ..default() };
        thumbnails.forget_stalest(500);
        let mut kept =
            Vec::from_iter(thumbnails.items.keys().map(|key| key.parse::<usize>().unwrap()));
        kept.sort();
        assert_eq!(kept, Vec::from_iter(500 - MAX_HIDDEN_FRAMES..900));
    }
}
