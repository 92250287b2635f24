//! One image, stretched over a part of the window.
//!
//! A slow graphics device spends its time on the pixels that it fills, and most of an image is
//! often blank. So only strips that have something in them are drawn.

use bevy::{
    asset::RenderAssetUsages,
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{
    Depth,
    layer::Canvas,
    placement,
    pool::{PlacedSprite, Pool},
    snapped,
};
use crate::picture::Rgba;

/// The least height of a strip, in the window's pixels.
const STRIP_HEIGHT: f32 = 24.0;

/// An image, and where it goes.
pub(super) struct Painting {
    /// In reading order.
    pub colours: Vec<Rgba>,
    pub width: usize,
    /// The colour that need not be drawn, besides the transparent ones.
    pub background: Option<Rgba>,
    /// Whether colours blend into their neighbours.
    pub is_smooth: bool,
    pub area: Rect,
}

impl Painting {
    fn size(&self) -> UVec2 {
        UVec2::new(self.width as u32, (self.colours.len() / self.width) as u32)
    }

    /// Rows of squares of this side that cover all that shows, and do not overlap.
    fn strips(&self, side: u32) -> Vec<URect> {
        let (size, reach) = (self.size(), u32::from(self.is_smooth));
        let shows = |colour: &Rgba| colour[3] != 0 && Some(*colour) != self.background;
        let mut strips: Vec<URect> = Vec::new();
        for top in (0..size.y).step_by(side as usize) {
            for left in (0..size.x).step_by(side as usize) {
                let square =
                    URect::new(left, top, (left + side).min(size.x), (top + side).min(size.y));
                let from = square.min.saturating_sub(UVec2::splat(reach)).as_usizevec2();
                let to = (square.max + reach).min(size).as_usizevec2();
                let row = |y| &self.colours[y * self.width..][from.x..to.x];
                if !(from.y..to.y).any(|y| row(y).iter().any(shows)) {
                    continue;
                }
                match strips.last_mut().filter(|last| (last.max.x, last.min.y) == (left, top)) {
                    Some(last) => last.max = square.max,
                    None => strips.push(square),
                }
            }
        }
        strips
    }

    fn rectangles(&self, depth: Depth, window: &Window) -> Vec<PlacedSprite> {
        let area = snapped(self.area, window);
        if area.is_empty() || self.colours.is_empty() {
            return Vec::new();
        }
        let scale = area.size() / self.size().as_vec2();
        let rectangle = |strip: URect| {
            let [min, max] = [strip.min, strip.max].map(|at| area.min + at.as_vec2() * scale);
            // The part of the image follows the snapped edges, so that strips meet with no seam.
            let place = snapped(Rect { min, max }, window);
            let [min, max] = [place.min, place.max].map(|at| (at - area.min) / scale);
            let mut placement = placement(place, depth, window);
            // Plain sprites among the strips would break Bevy's batches.
            placement.translation.z -= 0.5;
            PlacedSprite { placement, colour: Color::WHITE, part: Some(Rect { min, max }) }
        };
        self.strips((STRIP_HEIGHT / scale.y).ceil() as u32).into_iter().map(rectangle).collect()
    }

    fn into_image(self) -> Image {
        let UVec2 { x: width, y: height } = self.size();
        let sampler = if self.is_smooth { ImageSampler::linear() } else { ImageSampler::nearest() };
        let image = Image::new(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            self.colours.into_flattened(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        );
        Image { sampler, ..image }
    }
}

#[derive(Default)]
pub(super) struct Picture {
    image: Option<Handle<Image>>,
    strips: Pool,
}

impl Picture {
    pub fn show(&mut self, painting: Option<Painting>, depth: Depth, canvas: &mut Canvas) {
        let Canvas { window, images, sprites, commands, .. } = canvas;
        let drawn = painting.map(|painting| (painting.rectangles(depth, window), painting));
        let Some((strips, painting)) = drawn.filter(|(strips, _)| !strips.is_empty()) else {
            self.image = None;
            return self.strips.clear(commands);
        };
        let image = self.image.get_or_insert_with(|| images.reserve_handle());
        // It fails only for a handle that was dropped, and this one is held.
        let _ = images.insert(&*image, painting.into_image());
        self.strips.show_parts_of(image, strips.into_iter(), sprites, commands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: Rgba = [9, 9, 9, 255];

    /// Ten by seven, with a few pixels lit, and a transparent one that has a colour.
    fn strips(lit: &[(usize, usize)], is_smooth: bool) -> Vec<URect> {
        let mut colours = vec![BOARD; 70];
        colours[40] = [255, 0, 0, 0];
        lit.iter().for_each(|(x, y)| colours[10 * y + x] = [255; 4]);
        Painting { colours, width: 10, background: Some(BOARD), is_smooth, area: default() }
            .strips(3)
    }

    #[test]
    fn strips_cover_what_shows_and_leave_out_the_rest() {
        assert_eq!(strips(&[], true), []);
        assert_eq!(
            strips(&[(0, 0), (5, 2), (9, 1), (9, 6)], false),
            [URect::new(0, 0, 6, 3), URect::new(9, 0, 10, 3), URect::new(9, 6, 10, 7)]
        );
    }

    #[test]
    fn a_smooth_colour_reaches_into_the_next_squares() {
        assert_eq!(strips(&[(4, 4)], true), [URect::new(3, 3, 6, 6)]);
        assert_eq!(strips(&[(5, 3)], true), [URect::new(3, 0, 9, 3), URect::new(3, 3, 9, 6)]);
    }
}
