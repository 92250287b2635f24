//! Paints a picture with a theme's effects, as the window's renderer would, but with no GPU.

use std::{array::from_fn, sync::LazyLock};

use super::{
    colour::{Rgb, Rgba},
    framing::{Framing, Source},
    glow::Glow,
    icons::IconLayer,
    palette::Palette,
    specks::emphasise_specks,
    trails::Trails,
};

/// The opacity of the lines between cells, through which glow and trails show.
pub(crate) const GRID_OPACITY: f32 = 0.75;

/// The picture's pixels, in reading order.
pub(super) fn paint(
    trails: &Trails,
    framing: &Framing,
    palette: &Palette,
    icons: Option<&IconLayer>,
) -> Vec<Rgb> {
    let side = framing.pixel_side();
    let columns = usize::from(framing.viewport.width);
    let mut colours = trails.colours(palette);
    if side < 2.0 && palette.look.has_effects() {
        emphasise_specks(trails, columns, palette, &mut colours);
    }
    let glow = (palette.glow > 0.0).then(|| Glow::of(trails, &framing.viewport, side, palette));
    let [red, green, blue] = palette.look.theme.grid;
    let line = [red, green, blue, (255.0 * GRID_OPACITY) as u8];
    let [width, height] = framing.size.map(usize::from);
    let mut ruled = [palette.board, over(palette.board, line)];
    let colour = |pixel: usize| {
        let (x, y) = (pixel % width, pixel / width);
        let Source { index, position, is_on_line } = framing.source_of(x, y);
        let front = icons.map_or(colours[index], |icons| {
            let within = position
                .map(|line| ((line.fract() * icons.side as f32) as usize).min(icons.side - 1));
            icons.pixel(index, within, colours[index])
        });
        let cell = over(glow.as_ref().map_or(palette.board, |glow| glow.at(position)), front);
        // Most of a line lies over the same colour, and blending is slow.
        if is_on_line && ruled[0] != cell {
            ruled = [cell, over(cell, line)];
        }
        if is_on_line { ruled[1] } else { cell }
    };
    (0..width * height).map(colour).collect()
}

/// One generation by itself.
#[cfg(feature = "window")]
pub(crate) fn still(
    pattern: &crate::engine::Pattern,
    framing: &Framing,
    palette: &Palette,
) -> Vec<Rgb> {
    let mut trails = Trails::default();
    trails.observe_in(palette.look, pattern, &framing.viewport, super::Change::Redraw);
    paint(&trails, framing, palette, None)
}

/// Blends in linear light, as a GPU does for an sRGB target.
fn over(behind: Rgb, [red, green, blue, opacity]: Rgba) -> Rgb {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        from_fn(|value| match value as f32 / 255.0 {
            value @ ..=0.04045 => value / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    });
    let (front, share) = ([red, green, blue], f32::from(opacity) / 255.0);
    match opacity {
        0 => behind,
        u8::MAX => front,
        _ => from_fn(|i| {
            let light = LINEAR[usize::from(behind[i])] * (1.0 - share)
                + LINEAR[usize::from(front[i])] * share;
            LINEAR.partition_point(|&level| level < light).min(255) as u8
        }),
    }
}
