//! What lies over the cells in one flat colour: a sketch, the preview and the floating piece.

use std::sync::Arc;

use bevy::prelude::*;
use num_traits::ToPrimitive;

use super::{
    Depth,
    layer::{Canvas, Content, Layer},
};
use crate::{
    app::window::{
        camera::Covering,
        editor::{Editor, Ghost, Preview},
        settings::Settings,
    },
    engine::{Pattern, Point, Viewport},
    picture::{Pixel, Rgb, Rgba},
};

#[derive(Clone)]
enum Shape {
    Pattern(Pattern),
    /// Making a pattern of these could have to wait for a collection.
    Cells(Arc<Vec<Point>>),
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
    fn shades(&self, viewport: &Viewport) -> Vec<u8> {
        let cells = match self {
            Self::Pattern(pattern) => return pattern.rasterise(viewport).shades().into(),
            Self::Cells(cells) => cells,
        };
        let [width, height] = [viewport.width, viewport.height].map(usize::from);
        let index = |cell| {
            let Point { x, y } = &Viewport::pixel_of(cell, viewport.shift) - &viewport.corner;
            Some(
                y.to_usize().filter(|&y| y < height)? * width
                    + x.to_usize().filter(|&x| x < width)?,
            )
        };
        let mut shades = vec![0; width * height];
        cells.iter().filter_map(index).for_each(|i| shades[i] = u8::MAX);
        shades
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
        let shades =
            wanted.iter().flat_map(|(shape, covering, ..)| shape.shades(&covering.viewport));
        let pixels: Vec<_> = shades.map(|shade| Pixel { shade, ..Pixel::UNSEEN }).collect();
        let content = wanted.as_ref().map(|(_, covering, ..)| {
            let colours =
                pixels.iter().map(|pixel| if pixel.shade == 0 { [0; 4] } else { colour }).collect();
            Content { covering, pixels: &pixels, colours, growth: 1.0 }
        });
        self.layer.show(content, depth, canvas);
        self.shown = wanted;
    }
}

pub(super) fn draw(
    editor: Res<Editor>,
    preview: Res<Preview>,
    settings: Res<Settings>,
    mut canvas: Canvas,
    mut overlays: Local<[Overlay; 4]>,
) {
    let (look, theme) = (settings.look(), settings.theme);
    let in_place = |pattern: &Pattern| Some((Shape::Pattern(pattern.clone()), Point::default()));
    let (ghost, ghost_colour, deaths) = match preview.ghost() {
        Some(Ghost::Later(later)) => (in_place(later), (theme.ghost, 110), None),
        Some(Ghost::Changes { births, deaths }) => {
            (in_place(births), (theme.birth, 90), in_place(deaths))
        }
        None => default(),
    };
    let sketch = editor.sketch().map(|cells| (Shape::Cells(Arc::clone(cells)), Point::default()));
    let floating = editor
        .floating
        .as_ref()
        .map(|piece| (Shape::Pattern(piece.pattern.clone()), piece.offset()));
    overlays[0].show(sketch, (look.live(), 220), Depth::Sketch, &mut canvas);
    overlays[1].show(ghost, ghost_colour, Depth::Ghost, &mut canvas);
    overlays[2].show(floating, (look.floating(), 220), Depth::Floating, &mut canvas);
    overlays[3].show(deaths, (theme.death, 230), Depth::Deaths, &mut canvas);
}
