//! An image, stretched over a part of the window.
//!
//! A slow graphics device spends its time on the pixels that it fills, and most of an image is
//! often blank. So only strips that have something in them are drawn.
//!
//! A large image goes to the device in bands. One small, lasting texture keeps a whole block of graphics
//! memory, and a whole image would seldom fit in the rest of that block, so blocks would pile up.

use std::ops::Range;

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
/// A band has as many rows of strips as fit in so many of the image's pixels, and at least one.
const BAND_PIXELS: u32 = 100_000;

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

/// Whole rows of a painting.
#[derive(PartialEq, Debug)]
struct Band {
    /// With one more on each side, for the strips' edges to blend with.
    rows: Range<u32>,
    strips: Vec<URect>,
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

    /// From the top down, with strips of this side.
    fn bands(&self, side: u32, most_pixels: u32) -> Vec<Band> {
        let size = self.size();
        let height = side * (most_pixels / size.x / side).max(1);
        let mut bands = Vec::from_iter((0..size.y).step_by(height as usize).map(|top| Band {
            rows: top.saturating_sub(1)..size.y.min(top + height + 1),
            strips: Vec::new(),
        }));
        for strip in self.strips(side) {
            bands[(strip.min.y / height) as usize].strips.push(strip);
        }
        bands
    }

    /// The window's pixels for each of the image's.
    fn scale(&self) -> Vec2 {
        self.area.size() / self.size().as_vec2()
    }

    fn sprite(&self, strip: URect, band: &Band, depth: Depth, window: &Window) -> PlacedSprite {
        let (corner, scale) = (self.area.min, self.scale());
        let [min, max] = [strip.min, strip.max].map(|at| corner + at.as_vec2() * scale);
        // The part of the image follows the snapped edges, so that strips meet with no seam.
        let (place, above) = (snapped(Rect { min, max }, window), Vec2::Y * band.rows.start as f32);
        let [min, max] = [place.min, place.max].map(|at| (at - corner) / scale - above);
        let mut placement = placement(place, depth, window);
        // Plain sprites among the strips would break Bevy's batches.
        placement.translation.z -= 0.5;
        PlacedSprite { placement, colour: Color::WHITE, part: Some(Rect { min, max }) }
    }

    fn image(&self, Band { rows, .. }: &Band) -> Image {
        let colours = &self.colours[rows.start as usize * self.width..][..rows.len() * self.width];
        let sampler = if self.is_smooth { ImageSampler::linear() } else { ImageSampler::nearest() };
        let image = Image::new(
            Extent3d { width: self.size().x, height: rows.len() as u32, depth_or_array_layers: 1 },
            TextureDimension::D2,
            colours.as_flattened().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::RENDER_WORLD,
        );
        Image { sampler, ..image }
    }
}

/// An image and its strips for each band.
#[derive(Default)]
pub(super) struct Picture(Vec<(Handle<Image>, Pool)>);

impl Picture {
    pub fn show(&mut self, painting: Option<Painting>, depth: Depth, canvas: &mut Canvas) {
        let Canvas { window, images, sprites, commands, .. } = canvas;
        let painting = painting
            .map(|painting| Painting { area: snapped(painting.area, window), ..painting })
            .filter(|painting| !painting.area.is_empty() && !painting.colours.is_empty());
        let Some(painting) = painting else { return self.truncate(0, commands) };
        let bands = painting.bands((STRIP_HEIGHT / painting.scale().y).ceil() as u32, BAND_PIXELS);
        self.truncate(bands.len(), commands);
        self.0.resize_with(bands.len(), || (images.reserve_handle(), Pool::default()));
        for (band, (image, pool)) in bands.iter().zip(&mut self.0) {
            if !band.strips.is_empty() {
                // It fails only for a handle that was dropped, and this one is held.
                let _ = images.insert(&*image, painting.image(band));
            }
            let strips =
                band.strips.iter().map(|&strip| painting.sprite(strip, band, depth, window));
            pool.show_parts_of(image, strips, sprites, commands);
        }
    }

    fn truncate(&mut self, bands: usize, commands: &mut Commands) {
        for (_, mut pool) in self.0.drain(bands.min(self.0.len())..) {
            pool.clear(commands);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: Rgba = [9, 9, 9, 255];

    /// Ten by seven, with a few pixels lit, and a transparent one that has a colour.
    fn painting(lit: &[(usize, usize)], is_smooth: bool) -> Painting {
        let mut colours = vec![BOARD; 70];
        colours[40] = [255, 0, 0, 0];
        lit.iter().for_each(|(x, y)| colours[10 * y + x] = [255; 4]);
        Painting { colours, width: 10, background: Some(BOARD), is_smooth, area: default() }
    }

    fn strips(lit: &[(usize, usize)], is_smooth: bool) -> Vec<URect> {
        painting(lit, is_smooth).strips(3)
    }

    #[test]
    fn bands_hold_whole_strips_and_the_rows_beside_them() {
        let painting = painting(&[(0, 0), (9, 6)], false);
        let (first, last) = (URect::new(0, 0, 3, 3), URect::new(9, 6, 10, 7));
        let band = |rows, strips: &[URect]| Band { rows, strips: strips.into() };
        assert_eq!(painting.bands(3, 90), [band(0..7, &[first, last])]);
        let bands = painting.bands(3, 1);
        assert_eq!(bands, [band(0..4, &[first]), band(2..7, &[]), band(5..7, &[last])]);
        let pixels = painting.image(&bands[2]).data.unwrap();
        assert_eq!(pixels, [[BOARD; 19].as_flattened(), &[255; 4]].concat());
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
