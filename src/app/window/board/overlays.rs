//! What lies over the cells in a colour of its own: another tab, a sketch, the preview and the
//! floating piece.

use std::sync::Arc;

use bevy::prelude::*;
use num_traits::ToPrimitive;

use super::{
    Depth,
    layer::{Canvas, Content, Layer},
};
use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::Covering,
            preview::{Ghost, Preview},
            shell::Settings,
        },
    },
    engine::{Pattern, Point, Viewport},
    picture::{Look, Pixel, Rgb, Rgba, mix},
    workspace::Dab,
};

/// How much of its colour an overlay gives to states, which must still be told apart.
const STATE_TINT: f32 = 0.4;

/// Golly has ten layers.
const MAX_STACKED: usize = 9;

#[derive(Clone)]
enum Shape {
    Pattern(Pattern),
    /// Making a pattern of these could have to wait for a collection.
    Cells(Arc<Vec<Dab>>),
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Pattern(a), Self::Pattern(b)) => a.has_same_cells(b),
            (Self::Cells(a), Self::Cells(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Shape {
    /// A shade for each pixel, and with more than two states a colour too.
    fn rasterise(&self, viewport: &Viewport, look: Look) -> (Vec<u8>, Vec<Rgb>) {
        let cells = match self {
            Self::Pattern(pattern) if pattern.rule().states() > 2 => {
                let (raster, inks) = pattern.rasterise_states(viewport, &look.inks(pattern.rule()));
                return (raster.shades().into(), inks);
            }
            Self::Pattern(pattern) => {
                return (pattern.rasterise(viewport).shades().into(), Vec::new());
            }
            Self::Cells(cells) => cells,
        };
        let [width, height] = [viewport.width, viewport.height].map(usize::from);
        let index = |cell| {
            let Point { x, y } = &Viewport::pixel_of(&cell, viewport.shift) - &viewport.corner;
            Some(
                y.to_usize().filter(|&y| y < height)? * width
                    + x.to_usize().filter(|&x| x < width)?,
            )
        };
        let mut shades = vec![0; width * height];
        cells.iter().flat_map(Dab::cells).filter_map(index).for_each(|i| shades[i] = u8::MAX);
        (shades, Vec::new())
    }
}

#[derive(Default)]
pub(super) struct Overlay {
    layer: Layer,
    shown: Option<(Shape, Covering, Rgba, Vec2)>,
}

impl Overlay {
    fn show(
        &mut self,
        shape: Option<(Shape, Point)>,
        ([red, green, blue], opacity): (Rgb, u8),
        look: Look,
        depth: Depth,
        canvas: &mut Canvas,
    ) {
        let colour = [red, green, blue, opacity];
        let wanted = shape.map(|(shape, offset)| {
            (shape, canvas.view.covering(&offset), colour, canvas.window.size())
        });
        if wanted == self.shown {
            return;
        }
        let (shades, inks) = wanted
            .as_ref()
            .map(|(shape, covering, ..)| shape.rasterise(&covering.viewport, look))
            .unwrap_or_default();
        let pixels: Vec<_> =
            shades.into_iter().map(|shade| Pixel { shade, ..Pixel::UNSEEN }).collect();
        let colour_at = |i: usize| match (pixels[i].shade, inks.get(i)) {
            (0, _) => [0; 4],
            (_, None) => colour,
            (_, Some(&ink)) => {
                let [red, green, blue] = mix(ink, [red, green, blue], STATE_TINT);
                [red, green, blue, opacity.max(200)]
            }
        };
        let content = wanted.as_ref().map(|(_, covering, ..)| {
            let colours = (0..pixels.len()).map(colour_at).collect();
            Content { covering, pixels: &pixels, colours, growth: 1.0, line: None, icons: None }
        });
        self.layer.show(content, depth, canvas);
        self.shown = wanted;
    }
}

pub(super) fn draw(
    simulation: Res<Simulation>,

    preview: Res<Preview>,
    settings: Res<Settings>,
    mut canvas: Canvas,
    mut overlays: Local<[Overlay; 5]>,
) {
    let editor = simulation.editor();
    let (look, theme) = (settings.look(), settings.theme);
    let in_place = |pattern: &Pattern| Some((Shape::Pattern(pattern.clone()), Point::default()));
    let (ghost, ghost_colour, deaths) = match preview.ghost() {
        Some(Ghost::Later(later)) => (in_place(later), (theme.ghost, 110), None),
        Some(Ghost::Changes { births, deaths }) => {
            (in_place(births), (theme.birth, 90), in_place(deaths))
        }
        None => default(),
    };
    let inks = look.inks(simulation.board().pattern.rule());
    let brush = inks.get(usize::from(editor.brush.state)).map_or(look.live(), |ink| ink.rgb);
    let sketch = editor.sketch().map(|cells| (Shape::Cells(Arc::clone(cells)), Point::default()));
    let floating = editor
        .floating
        .as_ref()
        .map(|piece| (Shape::Pattern(piece.pattern.clone()), piece.offset()));
    let other_tab = simulation.ghost().and_then(|tab| in_place(&tab.board.pattern));
    overlays[4].show(other_tab, (theme.selection, 80), look, Depth::OtherTab, &mut canvas);
    overlays[0].show(sketch, (brush, 220), look, Depth::Sketch, &mut canvas);
    overlays[1].show(ghost, ghost_colour, look, Depth::Ghost, &mut canvas);
    overlays[2].show(floating, (look.floating(), 220), look, Depth::Floating, &mut canvas);
    overlays[3].show(deaths, (theme.death, 230), look, Depth::Deaths, &mut canvas);
}

/// Each tab takes the colour that a script gave its live cells, or else one of the theme's.
pub(super) fn draw_stack(
    simulation: Res<Simulation>,
    settings: Res<Settings>,
    mut canvas: Canvas,
    mut overlays: Local<[Overlay; MAX_STACKED]>,
) {
    let (theme, mut stack) = (settings.theme, simulation.stack());
    let inks = [theme.selection, theme.ghost, theme.birth, theme.death].into_iter().cycle();
    for ((level, overlay), ink) in (0..).zip(&mut *overlays).zip(inks) {
        let board = stack.next().map(|tab| &tab.board);
        let own = board.and_then(|board| board.label.colours.as_ref()?.get(1).copied());
        let shape = board.map(|board| (Shape::Pattern(board.pattern.clone()), Point::default()));
        overlay.show(
            shape,
            (own.unwrap_or(ink), 150),
            settings.look(),
            Depth::Stacked(level),
            &mut canvas,
        );
    }
}
