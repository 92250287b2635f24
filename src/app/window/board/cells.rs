//! The live cells, with their ages, their trails and their glow.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Depth,
    layer::{Canvas, Content, Layer},
    picture::{Painting, Picture},
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::Covering,
            shell::{Activity, Settings},
        },
    },
    picture::{Change, Glow, IconLayer, Look, Palette, Rgb, Shape, Trails, emphasise_specks},
    workspace::{Board, Clock, Event},
};

/// Births and deaths are eased only if steps are at least this far apart.
const EASED_FROM: Duration = Duration::from_millis(150);
const MAX_EASE_SECONDS: f32 = 0.22;
/// On a paused board, trails go in this long.
const FADE_SECONDS: f32 = 1.5;
const FADE_FRAME: Duration = Duration::from_millis(33);
/// Lone cells are enlarged where the viewport's pixels are smaller than this.
const SPECKS_BELOW_PIXELS: f32 = 2.0;

#[derive(Resource, Default)]
pub(super) struct Cells {
    trails: Trails,
    icons: Option<IconLayer>,
    layer: Layer,
    glow: Picture,
    /// The board's revision, and all else that the picture depends on.
    shown: Option<(u64, Covering, Look, [bool; 2], Vec2)>,
    /// The seconds that the last step's easing has taken and is to take.
    easing: Option<[f32; 2]>,
    /// How much the freshest trail has left to fade, out of 255.
    unfaded: f32,
    is_fading: bool,
}

impl Cells {
    pub fn activity(&self) -> Activity {
        if self.easing.is_some() {
            Activity::Moving
        } else {
            Activity::DueIn(FADE_FRAME).when(self.is_fading)
        }
    }

    /// Lets some seconds pass with no step. True if that changes the picture.
    fn animate(&mut self, seconds: f32, is_running: bool) -> bool {
        self.is_fading = !is_running && self.unfaded > 0.0;
        if let Some([taken, whole]) = self.easing {
            self.easing = (taken + seconds < whole).then_some([taken + seconds, whole]);
            return true;
        }
        if self.is_fading {
            let left = (self.unfaded - 255.0 * seconds / FADE_SECONDS).max(0.0);
            self.trails.fade(self.unfaded.ceil() as u8 - left.ceil() as u8);
            self.unfaded = left;
        }
        self.is_fading
    }

    fn stepped(&mut self, clock: &Clock, covering: &Covering) {
        let seconds = match clock.is_running {
            true if clock.max_speed || clock.interval < EASED_FROM => None,
            true => Some(MAX_EASE_SECONDS.min(0.6 * clock.interval.as_secs_f32())),
            false => Some(MAX_EASE_SECONDS),
        };
        self.easing =
            seconds.filter(|_| covering.viewport.shift == 0).map(|seconds| [0.0, seconds]);
        (self.unfaded, self.is_fading) = (255.0, !clock.is_running);
    }

    fn paint(
        &mut self,
        covering: &Covering,
        palette: &Palette,
        has_grid: bool,
        canvas: &mut Canvas,
    ) {
        let pixels = self.trails.pixels();
        let progress = self
            .easing
            .map(|[taken, whole]| EaseFunction::QuadraticOut.sample_clamped(taken / whole));
        let mut colours: Vec<_> = match progress {
            Some(progress) => pixels.iter().map(|&pixel| palette.eased(pixel, progress)).collect(),
            None => self.trails.colours(palette),
        };
        if covering.pixel_side < SPECKS_BELOW_PIXELS {
            emphasise_specks(&self.trails, covering.viewport.width.into(), palette, &mut colours);
        }
        let glow = (palette.glow > 0.0 && covering.shape == Shape::Square)
            .then(|| glow(&self.trails, covering, palette));
        self.glow.show(glow, Depth::Glow, canvas);
        let line = has_grid.then(|| palette.inked(palette.look.theme.major_grid, u8::MAX));
        let growth = progress.map_or(1.0, |progress| 0.3 + 0.7 * progress);
        self.layer.show(
            Some(Content { covering, pixels, colours, growth, line, icons: self.icons.as_ref() }),
            Depth::Cells,
            canvas,
        );
    }
}

fn glow(trails: &Trails, covering: &Covering, palette: &Palette) -> Painting {
    let glow = Glow::of(trails, &covering.viewport, covering.pixel_side, palette);
    let corner = covering.top_left - Vec2::from(glow.overhang) * covering.pixel_side;
    let size =
        Vec2::from(glow.size.map(|samples| samples as f32)) * glow.spacing * covering.pixel_side;
    let opaque = |[red, green, blue]: Rgb| [red, green, blue, u8::MAX];
    Painting {
        colours: glow.colours.into_iter().map(opaque).collect(),
        width: glow.size[0],
        background: Some(opaque(palette.board)),
        is_smooth: true,
        area: Rect::from_corners(corner, corner + size),
    }
}

pub(super) fn draw(
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    time: Res<Time<Real>>,
    mut cells: ResMut<Cells>,
    mut canvas: Canvas,
) {
    let (look, covering) = (settings.look(), canvas.view.covering(&default()));
    let (Board { pattern, label, .. }, mut change) = (simulation.board(), Change::Redraw);
    for event in events.read() {
        match event {
            Event::Advanced if look.has_effects() => change = Change::Step,
            Event::Loaded { .. } | Event::Recalled | Event::Cleared | Event::TabShown => {
                (cells.trails, cells.shown, cells.easing, cells.unfaded) = default();
            }
            _ => {}
        }
    }
    // The frame after a sleep is long, and must not swallow the easing that woke it.
    let is_animated = cells.animate(time.delta_secs().min(0.1), simulation.clock().is_running);
    let wanted = Some((
        simulation.revision(),
        covering.clone(),
        look,
        [settings.grid, settings.icons],
        canvas.window.size(),
    ));
    if cells.shown != wanted {
        match &label.colours {
            Some(colours) => cells.trails.observe_coloured(colours, pattern, &covering.viewport),
            None => cells.trails.observe_in(look, pattern, &covering.viewport, change),
        }
        let pixels = covering.pixel_side * canvas.view.scale_factor;
        cells.icons =
            settings.icons.then(|| IconLayer::new(pattern, &covering.viewport, pixels)).flatten();
        if cells.trails.has_states() {
            (cells.easing, cells.unfaded) = default();
        } else if change == Change::Step {
            cells.stepped(simulation.clock(), &covering);
        }
        cells.shown = wanted;
    } else if !is_animated {
        return;
    }
    let mut palette = Palette::new(look);
    if let Some(board) = label.background() {
        (palette.board, palette.glow) = (board, 0.0);
    }
    cells.paint(&covering, &palette, settings.grid, &mut canvas);
}
