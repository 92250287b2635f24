//! PNG pictures and looping GIFs.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use bytesize::ByteSize;
use num_bigint::BigUint;

use super::{Look, Palette, Trails, film::Film, framing::Framing, indexed::ColourTable};
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, Reservation, Runner},
    platform::files::write_atomically,
};

/// The picture of the default size fits in this, so it can be made under any budget.
const UNCOUNTED_BYTES: usize = 16 << 20;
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
    pub look: Look,
    /// With it the picture is a GIF, and without it a PNG.
    pub animation: Option<Animation>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(transparent)]
    Engine(#[from] Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("a picture of {}x{} pixels does not fit in the memory budget of {budget}", size[0], size[1])]
    TooLarge { size: [u16; 2], budget: ByteSize },
}

/// Where an export's frames start, and what they show.
struct Shot {
    start: Pattern,
    /// The steps from `start` to the first frame, which give it ages and trails.
    lead_in: u8,
    framing: Framing,
    _memory: Reservation,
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
        let (shot, palette) = (self.prepare(control)?, Palette::new(self.look));
        write_atomically(path, |out| match &self.animation {
            Some(animation) => self.write_gif(&shot, &palette, animation, control, out),
            None => write_png(self.film(&shot, &palette, control)?, out),
        })
    }

    /// The first frame, and its size.
    #[cfg(feature = "window")]
    pub fn first_frame(
        &self,
        control: &Control,
    ) -> Result<(Vec<super::Rgb>, [u16; 2]), ExportError> {
        let (shot, palette) = (self.prepare(control)?, Palette::new(self.look));
        Ok((self.film(&shot, &palette, control)?.colours()?, shot.framing.size))
    }

    fn has_states(&self) -> bool {
        self.pattern.rule().states() > 2
    }

    fn is_flat(&self) -> bool {
        !self.look.has_effects() && !self.has_states()
    }

    fn step(&self) -> BigUint {
        self.animation.as_ref().map_or(1u8.into(), |animation| animation.step.clone())
    }

    fn runner_from(&self, pattern: Pattern) -> Runner {
        let left = self.pattern.generation() + self.span() - pattern.generation();
        match &self.region {
            Some(region) => Runner::for_region(pattern, region.clone(), &left),
            None => Runner::new(pattern),
        }
    }

    fn prepare(&self, control: &Control) -> Result<Shot, ExportError> {
        let wanted = if self.look.has_effects() && !self.has_states() { Trails::STEPS } else { 0 };
        let lead_in = u8::try_from(&self.lead / self.step()).unwrap_or(u8::MAX).min(wanted);
        let lead_in_span = self.step() * lead_in;
        let skipped = &self.lead - &lead_in_span;
        // All that can reach the region from here on is kept.
        let mut runner = match &self.region {
            Some(region) => Runner::for_region(
                self.pattern.clone(),
                region.grown(&(self.span() - &skipped)),
                &skipped,
            ),
            None => Runner::new(self.pattern.clone()),
        };
        runner.advance(&skipped, control)?;
        let start = runner.pattern()?;
        let rect = match &self.region {
            Some(region) => region.clone(),
            None => {
                runner.advance(&lead_in_span, &control.unwatched())?;
                self.whole_scene(runner.pattern()?, control)?
            }
        };
        let framing = self
            .size
            .map_or_else(|| Framing::snug(&rect, DEFAULT_SIDE), |size| Framing::new(&rect, size));
        // A raster, the picture and the encoder's copy; with effects, also trails and colours.
        let bytes_per_pixel = if self.is_flat() { 3 } else { 20 };
        let bytes = bytes_per_pixel * usize::from(framing.size[0]) * usize::from(framing.size[1]);
        let _memory =
            start.universe().reserve(bytes.saturating_sub(UNCOUNTED_BYTES)).map_err(|error| {
                match error {
                    Error::OutOfMemory { budget } => ExportError::TooLarge {
                        size: framing.size,
                        budget: ByteSize(budget as u64),
                    },
                    other => other.into(),
                }
            })?;
        Ok(Shot { start, lead_in, framing, _memory })
    }

    /// A film that stands at its first frame.
    fn film<'a>(
        &self,
        shot: &'a Shot,
        palette: &'a Palette,
        control: &Control,
    ) -> Result<Film<'a>, Error> {
        let mut film = Film::new(
            self.runner_from(shot.start.clone()),
            &shot.framing,
            palette,
            self.is_flat(),
        )?;
        (0..shot.lead_in).try_for_each(|_| film.advance(&self.step(), control))?;
        Ok(film)
    }

    /// The bounds of every frame together, with a margin.
    fn whole_scene(&self, first: Pattern, control: &Control) -> Result<Rect, Error> {
        let mut scene = first
            .full_bounds()
            .unwrap_or_else(|| Rect::spanning(Point::default(), Point::default()));
        if let Some(animation) = &self.animation {
            let mut scout = Runner::new(first);
            for _ in 1..animation.frames {
                scout.advance(&animation.step, &control.unwatched())?;
                let bounds = if self.has_states() {
                    scout.pattern()?.full_bounds()
                } else {
                    scout.bounds()?
                };
                scene = bounds.map_or(scene.clone(), |bounds| bounds.joined(&scene));
            }
        }
        Ok(scene.grown(&(scene.width().max(scene.height()) / 40u8 + 2u8)))
    }

    /// A table from a few early frames, by when trails have built up and cells have aged.
    fn colour_table(
        &self,
        shot: &Shot,
        palette: &Palette,
        animation: &Animation,
        control: &Control,
    ) -> Result<ColourTable, Error> {
        const FRAMES: u32 = 64;
        const SAMPLES_PER_FRAME: usize = 1 << 15;
        let (control, mut samples) = (control.unwatched(), Vec::new());
        let mut film = self.film(shot, palette, &control)?;
        let frames = animation.frames.min(FRAMES);
        for frame in 0..frames {
            if frame > 0 {
                film.advance(&animation.step, &control)?;
            }
            if (frames - 1 - frame).is_multiple_of(frames.div_ceil(4)) {
                let mut colours = film.colours()?;
                colours.retain(|&colour| colour != palette.board);
                samples.extend(colours.iter().step_by((colours.len() / SAMPLES_PER_FRAME) | 1));
            }
        }
        let exact: Vec<_> = match self.has_states() {
            true => self.look.inks(self.pattern.rule())[1..]
                .iter()
                .take(128)
                .map(|ink| ink.rgb)
                .collect(),
            false => [0, 1, 2, 4, 8, 16, 28, u8::MAX].map(|age| palette.live(age)).into(),
        };
        Ok(ColourTable::new(&[&[palette.board], &exact[..]].concat(), &samples))
    }

    fn write_gif(
        &self,
        shot: &Shot,
        palette: &Palette,
        animation: &Animation,
        control: &Control,
        out: impl Write,
    ) -> Result<(), ExportError> {
        let mut table = (!self.is_flat())
            .then(|| self.colour_table(shot, palette, animation, control))
            .transpose()?;
        let mut film = self.film(shot, palette, control)?;
        let colours =
            table.as_ref().map_or_else(|| film.flat_colours(), |table| table.colours.clone());
        let [width, height] = shot.framing.size;
        // In hundredths of a second. Browsers play anything under two slowly.
        let delay = (animation.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut encoder = gif::Encoder::new(out, width, height, colours.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        for frame in 0..animation.frames {
            if frame > 0 {
                film.advance(&animation.step, control)?;
            }
            let buffer = Cow::Owned(match &mut table {
                Some(table) => {
                    film.colours()?.into_iter().map(|colour| table.index_of(colour)).collect()
                }
                None => film.shades()?,
            });
            let frame = gif::Frame { width, height, delay, buffer, ..gif::Frame::default() };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}

fn write_png(mut film: Film<'_>, out: impl Write) -> Result<(), ExportError> {
    let [width, height] = film.framing.size;
    let mut encoder = png::Encoder::new(out, width.into(), height.into());
    let bytes = if !film.is_flat {
        encoder.set_color(png::ColorType::Rgb);
        film.colours()?.into_flattened()
    } else {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(film.flat_colours().into_flattened());
        film.shades()?
    };
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    Ok(writer.write_image_data(&bytes).and_then(|()| writer.finish()).map_err(io::Error::from)?)
}
