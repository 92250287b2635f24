//! One pattern drawn over the board: as sprites when it is close and sparse, and otherwise as a
//! single image. Both come from the same raster and cover the same pixels.

use std::array;

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::SystemParam,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    Depth, MainWindow, placement,
    pool::{Pool, Sprites},
};
use crate::{
    app::window::camera::{Covering, View},
    engine::{Pattern, Point, Raster},
    picture::{Rgb, blend},
};

/// Each sprite costs time on every frame, and past this many the image is cheaper.
const MAX_SPRITES: usize = 2000;
const SPRITES_FROM_PIXELS: f32 = 4.0;

#[derive(SystemParam)]
pub(super) struct Canvas<'w, 's> {
    view: Res<'w, View>,
    window: MainWindow<'w, 's>,
    sprites: Sprites<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
    commands: Commands<'w, 's>,
}

#[derive(Clone)]
pub(super) struct Content {
    pub pattern: Pattern,
    pub offset: Point,
    pub colour: Rgb,
    pub opacity: u8,
}

#[derive(Default)]
pub(super) struct Layer {
    pool: Pool,
    picture: Option<(Entity, Handle<Image>)>,
    shown: Option<(Content, Covering, Vec2)>,
}

impl Layer {
    pub fn show(&mut self, content: Option<Content>, depth: Depth, canvas: &mut Canvas) {
        let wanted = content.map(|content| {
            let covering = canvas.view.covering(&content.offset);
            (content, covering, canvas.window.size())
        });
        let is_current = match (&self.shown, &wanted) {
            (Some(a), Some(b)) => {
                a.0.pattern.has_same_cells(&b.0.pattern)
                    && (a.0.colour, &a.1, a.2) == (b.0.colour, &b.1, b.2)
            }
            (shown, wanted) => shown.is_none() && wanted.is_none(),
        };
        if is_current {
            return;
        }
        let (mut cells, mut image) = (Vec::new(), None);
        if let Some((content, covering, _)) = &wanted {
            let raster = content.pattern.rasterise(&covering.viewport);
            let area = |column: usize, row: usize, size: Vec2| {
                let corner =
                    covering.top_left + Vec2::new(column as f32, row as f32) * covering.pixel_side;
                placement(
                    Rect::from_corners(corner, corner + size * covering.pixel_side),
                    depth,
                    &canvas.window,
                )
            };
            let width = usize::from(covering.viewport.width);
            let live = || raster.shades().iter().enumerate().filter(|(_, shade)| **shade != 0);
            if covering.pixel_side >= SPRITES_FROM_PIXELS && live().nth(MAX_SPRITES).is_none() {
                let colour =
                    super::colour(content.colour).with_alpha(f32::from(content.opacity) / 255.0);
                cells.extend(live().map(|(i, _)| (area(i % width, i / width, Vec2::ONE), colour)));
            } else {
                let size =
                    UVec2::new(covering.viewport.width.into(), covering.viewport.height.into());
                image = Some((paint(&raster, size, content), area(0, 0, size.as_vec2())));
            }
        }
        self.pool.show(cells.into_iter(), &mut canvas.sprites, &mut canvas.commands);
        self.show_picture(image, canvas);
        self.shown = wanted;
    }

    fn show_picture(&mut self, picture: Option<(Image, Transform)>, canvas: &mut Canvas) {
        match (picture, &self.picture) {
            (Some((image, placement)), Some((entity, handle))) => {
                // It fails only for a handle that was dropped, and this one is held.
                let _ = canvas.images.insert(handle, image);
                canvas.commands.entity(*entity).insert(placement);
            }
            (Some((image, placement)), None) => {
                let handle = canvas.images.add(image);
                let sprite =
                    Sprite { image: handle.clone(), custom_size: Some(Vec2::ONE), ..default() };
                self.picture = Some((canvas.commands.spawn((sprite, placement)).id(), handle));
            }
            (None, _) => {
                if let Some((entity, _)) = self.picture.take() {
                    canvas.commands.entity(entity).despawn();
                }
            }
        }
    }
}

fn paint(raster: &Raster, size: UVec2, content: &Content) -> Image {
    let palette: [[u8; 4]; 256] = array::from_fn(|shade| {
        let [red, green, blue] = blend(content.colour, shade as u8);
        [red, green, blue, if shade == 0 { 0 } else { content.opacity }]
    });
    let pixels: Vec<[u8; 4]> =
        raster.shades().iter().map(|&shade| palette[usize::from(shade)]).collect();
    let extent = Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    Image::new(
        extent,
        TextureDimension::D2,
        pixels.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    )
}
