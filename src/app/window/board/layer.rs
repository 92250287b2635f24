//! Pixels drawn over the board. Live cells are sprites when they are close and few, and all else
//! is a picture. Both cover the same pixels.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Depth, MainWindow, mosaic,
    picture::{Painting, Picture},
    placement,
    pool::{Pool, Sprites},
};
use crate::{
    app::window::camera::{Covering, View},
    picture::{IconLayer, Pixel, Rgba, Shape},
};

/// Each sprite costs time on every frame, and past this many the image is cheaper.
const MAX_SPRITES: usize = 2000;
const SPRITES_FROM_PIXELS: f32 = 4.0;

#[derive(SystemParam)]
pub(super) struct Canvas<'w, 's> {
    pub view: Res<'w, View>,
    pub window: MainWindow<'w, 's>,
    pub images: ResMut<'w, Assets<Image>>,
    pub commands: Commands<'w, 's>,
    pub sprites: Sprites<'w, 's>,
}

/// What a layer is to show.
pub(super) struct Content<'a> {
    pub covering: &'a Covering,
    pub pixels: &'a [Pixel],
    /// A colour for each pixel.
    pub colours: Vec<Rgba>,
    /// The share of its side that a newborn cell has grown to.
    pub growth: f32,
    /// The colour of the lines between hexagons or triangles.
    pub line: Option<Rgba>,
    pub icons: Option<&'a IconLayer>,
}

#[derive(Default)]
pub(super) struct Layer {
    pool: Pool,
    picture: Picture,
}

impl Layer {
    pub fn show(&mut self, content: Option<Content<'_>>, depth: Depth, canvas: &mut Canvas) {
        let (mut cells, mut image) = (Vec::new(), None);
        if let Some(Content { colours, line, covering, .. }) = &content
            && covering.shape != Shape::Square
        {
            image = Some(mosaic::shapes(colours, *line, covering, &canvas.view));
        } else if let Some(Content { colours, icons: Some(icons), covering, .. }) = &content {
            image = Some(mosaic::icons(colours, icons, covering));
        } else if let Some(Content { covering, pixels, mut colours, growth, .. }) = content {
            let area_of = |min: Vec2, max: Vec2| {
                let [min, max] =
                    [min, max].map(|corner| covering.top_left + corner * covering.pixel_side);
                Rect::from_corners(min, max)
            };
            let width = usize::from(covering.viewport.width);
            let live = || pixels.iter().enumerate().filter(|(_, pixel)| pixel.shade != 0);
            if covering.pixel_side >= SPRITES_FROM_PIXELS && live().nth(MAX_SPRITES).is_none() {
                cells.extend(live().map(|(i, pixel)| {
                    let [red, green, blue, opacity] = std::mem::take(&mut colours[i]);
                    let corner = Vec2::new((i % width) as f32, (i / width) as f32);
                    let inset = if pixel.is_newborn() { (1.0 - growth) / 2.0 } else { 0.0 };
                    let area = area_of(corner + inset, corner + 1.0 - inset);
                    (
                        placement(area, depth, &canvas.window),
                        Color::srgba_u8(red, green, blue, opacity),
                    )
                }));
            }
            let area =
                area_of(Vec2::ZERO, Vec2::new(width as f32, covering.viewport.height.into()));
            image = Some(Painting { colours, width, background: None, is_smooth: false, area });
        }
        self.pool.show(cells.into_iter(), &mut canvas.sprites, &mut canvas.commands);
        self.picture.show(image, depth, canvas);
    }
}
