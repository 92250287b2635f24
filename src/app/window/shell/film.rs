//! The frames of a thumbnail, one below another in one picture.

use bevy_egui::egui::{Color32, ColorImage};

use super::style::colour;
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, Runner},
    picture::{Framing, Look, Palette, still},
};

const STILL_SIDE: u16 = 72;
const MOVING_SIDE: u16 = 96;
/// The strip of them is then within every GPU's limit of 2,048 pixels.
const MAX_FRAMES: usize = 21;
/// A larger pattern would show no motion at this size.
const MAX_MOVING_SIDE: u16 = 400;

/// White where the cells are, and clear elsewhere.
pub(crate) fn mask(framing: &Framing, pattern: &Pattern) -> Vec<Color32> {
    let opacity = |shade| if shade == Framing::GRID_SHADE { 0 } else { shade };
    framing.paint(pattern).into_iter().map(opacity).map(Color32::from_white_alpha).collect()
}

/// With no step there is one frame. Two states give a mask, so that one serves every theme.
pub(super) fn film(
    pattern: Pattern,
    step: Option<u64>,
    look: Look,
    control: &Control,
) -> Result<ColorImage, Error> {
    let is_small = pattern
        .full_bounds()
        .is_some_and(|bounds| bounds.width().max(bounds.height()) < MAX_MOVING_SIDE.into());
    let (mut runner, mut frames) = (Runner::new(pattern.clone()), vec![pattern]);
    while let Some(step) = step.filter(|_| is_small && frames.len() < MAX_FRAMES) {
        runner.advance(&step.into(), control)?;
        let next = runner.pattern()?;
        // An oscillator then loops with no jump.
        if next.has_same_cells(&frames[0]) {
            break;
        }
        frames.push(next);
    }
    let bounds = frames.iter().filter_map(Pattern::full_bounds).reduce(|all, one| all.joined(&one));
    let bounds = bounds.unwrap_or_else(|| Rect::spanning(Point::default(), Point::default()));
    // Without a margin, a small pattern would fill the picture and show no shape.
    let margin = u8::from(bounds.width().max(bounds.height()) < 8u8.into());
    let side = if step.is_some() { MOVING_SIDE } else { STILL_SIDE };
    let (framing, palette) =
        (Framing::new(&bounds.grown(&margin.into()), [side; 2]), Palette::new(look));
    let paint = |frame: &Pattern| match frame.rule().states() {
        2 => mask(&framing, frame),
        _ => still(frame, &framing, &palette).into_iter().map(colour).collect(),
    };
    let pixels = frames.iter().flat_map(paint).collect();
    Ok(ColorImage::new([side.into(), usize::from(side) * frames.len()], pixels))
}
