//! PNG pictures and looping GIFs.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use num_bigint::BigUint;

use super::{
    Colour,
    framing::Framing,
    theme::{THEME, blend},
};
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, Runner},
    format::write_atomically,
};

const UNCOUNTED_BYTES: usize = 4 << 20;
const DEFAULT_SIDE: u16 = 800;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum ImageFormat {
    Png,
    Gif,
}

impl ImageFormat {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Animation {
    pub frames: u32,
    pub step: BigUint,
    pub delay: Duration,
}

#[derive(Clone, Debug)]
pub(crate) struct Export {
    pub pattern: Pattern,
    /// Generations to advance before the first frame.
    pub lead: BigUint,
    /// By default, all that any frame shows.
    pub region: Option<Rect>,
    pub size: Option<[u16; 2]>,
    pub colour: Colour,
    /// With it the picture is a GIF, and without it a PNG.
    pub animation: Option<Animation>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Engine(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl Export {
    /// The generations from the pattern to the last frame.
    pub fn span(&self) -> BigUint {
        let animated = self
            .animation
            .as_ref()
            .map(|animation| &animation.step * animation.frames.saturating_sub(1));
        &self.lead + animated.unwrap_or_default()
    }

    pub fn save(&self, path: &Path, control: &Control) -> Result<(), ExportError> {
        let mut runner = match &self.region {
            Some(region) => Runner::for_region(self.pattern.clone(), region.clone(), &self.span()),
            None => Runner::new(self.pattern.clone()),
        };
        runner.advance(&self.lead, control)?;
        let rect = match &self.region {
            Some(region) => region.clone(),
            None => self.whole_scene(runner.pattern()?, control)?,
        };
        let framing = self
            .size
            .map_or_else(|| Framing::snug(&rect, DEFAULT_SIDE), |size| Framing::new(&rect, size));
        // A raster, the picture, and the encoder's copy. The default size fits any budget.
        let bytes = 3 * usize::from(framing.size[0]) * usize::from(framing.size[1]);
        let _pixels = self.pattern.universe().reserve(bytes.saturating_sub(UNCOUNTED_BYTES))?;
        write_atomically(path, |out| match &self.animation {
            Some(animation) => self.write_gif(&mut runner, &framing, animation, control, out),
            None => {
                Ok(self.write_png(&runner.pattern()?, &framing, out).map_err(io::Error::from)?)
            }
        })
    }

    /// The bounds of every frame together, with a margin.
    fn whole_scene(&self, first: Pattern, control: &Control) -> Result<Rect, Error> {
        let mut scene =
            first.bounds().unwrap_or_else(|| Rect::spanning(Point::default(), Point::default()));
        if let Some(animation) = &self.animation {
            let mut scout = Runner::new(first);
            for _ in 1..animation.frames {
                scout.advance(&animation.step, &control.unwatched())?;
                scene = scout.bounds()?.map_or(scene.clone(), |bounds| bounds.joined(&scene));
            }
        }
        Ok(scene.grown(&(scene.width().max(scene.height()) / 40u8 + 2u8)))
    }

    fn palette(&self) -> Vec<u8> {
        let colour = |shade| {
            if shade == Framing::GRID_SHADE { THEME.grid } else { blend(self.colour.rgb(), shade) }
        };
        (0..=u8::MAX).flat_map(colour).collect()
    }

    fn write_png(
        &self,
        pattern: &Pattern,
        framing: &Framing,
        out: impl Write,
    ) -> Result<(), png::EncodingError> {
        let mut encoder = png::Encoder::new(out, framing.size[0].into(), framing.size[1].into());
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(self.palette());
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&framing.paint(pattern))?;
        writer.finish()
    }

    fn write_gif(
        &self,
        runner: &mut Runner,
        framing: &Framing,
        animation: &Animation,
        control: &Control,
        out: impl Write,
    ) -> Result<(), ExportError> {
        let [width, height] = framing.size;
        // In hundredths of a second. Browsers play anything under two slowly.
        let delay = (animation.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut encoder =
            gif::Encoder::new(out, width, height, &self.palette()).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for frame in 0..animation.frames {
            if frame > 0 {
                runner.advance(&animation.step, control)?;
            }
            let buffer = Cow::Owned(framing.paint(&runner.pattern()?));
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}
