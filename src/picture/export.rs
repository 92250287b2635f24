//! PNG pictures and looping GIFs.

use std::{
    borrow::Cow,
    io::{self, Write},
    path::Path,
    sync::Arc,
    time::Duration,
};

use bytesize::ByteSize;
use num_bigint::BigUint;

use super::{Look, Shape, Trails, film::Film, framing::Framing, indexed::ColourTable, takes::Take};
use crate::{
    engine::{Control, Error, Pattern, Point, Rect, Reservation, Runner},
    format::viewer::Show,
    platform::files::write_atomically,
};

/// The picture of the default size fits in this, so it can be made under any budget.
const UNCOUNTED_BYTES: usize = 16 << 20;
const DEFAULT_SIDE: u16 = 800;
/// Scripts are written for a viewer of about this size.
const SCRIPTED_SIZE: [u16; 2] = [720, 560];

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
    pub staging: Option<Staging>,
}

/// A script's show, whose annotations are drawn, and what else it is to decide.
#[derive(Clone, Debug)]
pub(crate) struct Staging {
    pub show: Arc<Show>,
    /// The bounds of the pattern as the show starts.
    pub first_cells: Option<Rect>,
    /// And the captions, which speak of that view.
    pub sets_view: bool,
    pub sets_theme: bool,
    /// The step, the delay and any pauses.
    pub sets_pace: bool,
    pub sets_length: bool,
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
struct Plan {
    start: Pattern,
    /// The steps from `start` to the first frame, which give it ages and trails.
    lead_in: u8,
    takes: Vec<Take>,
    last_generation: BigUint,
    framing: Framing,
    _memory: Reservation,
}

impl Export {
    /// The generations from the pattern to the last frame.
    pub fn span(&self) -> BigUint {
        let last = self.takes().into_iter().map(|take| take.generation).max();
        last.map_or(self.lead.clone(), |last| last - self.pattern.generation())
    }

    pub fn save(&self, path: &Path, control: &Control) -> Result<(), ExportError> {
        let plan = self.prepare(control)?;
        write_atomically(path, |out| match self.animation {
            Some(_) => self.write_gif(&plan, control, out),
            None => write_png(self.film(&plan, control)?, out),
        })
    }

    /// The first frame, and its size.
    #[cfg(any(feature = "window", test))]
    pub fn first_frame(
        &self,
        control: &Control,
    ) -> Result<(Vec<super::Rgb>, [u16; 2]), ExportError> {
        let plan = self.prepare(control)?;
        Ok((self.film(&plan, control)?.colours()?, plan.framing.size))
    }

    fn takes(&self) -> Vec<Take> {
        let generation = self.pattern.generation() + &self.lead;
        match &self.animation {
            Some(animation) => animation.takes(&generation, self.staging.as_ref()),
            None => vec![Take { generation, held: 0.0, delay: Duration::MAX }],
        }
    }

    fn has_states(&self) -> bool {
        self.pattern.rule().states() > 2
    }

    pub(super) fn is_flat(&self) -> bool {
        !self.look.has_effects()
            && !self.has_states()
            && self.staging.is_none()
            && self.pattern.rule().icons().is_none()
    }

    pub(super) fn has_captions(&self) -> bool {
        self.staging.as_ref().is_some_and(|staging| staging.sets_view)
    }

    pub(super) fn follows_view(&self) -> bool {
        self.staging.as_ref().is_some_and(|staging| staging.sets_view && staging.show.has_view())
    }

    fn step(&self) -> BigUint {
        self.animation.as_ref().map_or(1u8.into(), |animation| animation.step.clone())
    }

    pub(super) fn runner_from(&self, pattern: Pattern, last_generation: &BigUint) -> Runner {
        let left = last_generation - pattern.generation();
        match &self.region {
            Some(region) => Runner::for_region(pattern, region.clone(), &left),
            None => Runner::new(pattern),
        }
    }

    fn prepare(&self, control: &Control) -> Result<Plan, ExportError> {
        let (takes, rule) = (self.takes(), self.pattern.rule());
        let span = self.span();
        let has_trails = (self.look.has_effects() || self.staging.is_some()) && !self.has_states();
        let wanted = if has_trails { Trails::STEPS } else { 0 };
        let lead_in = u8::try_from(&self.lead / self.step()).unwrap_or(u8::MAX).min(wanted);
        let lead_in_span = self.step() * lead_in;
        let skipped = &self.lead - &lead_in_span;
        // All that can reach the region from here on is kept. Pastes and edges bring cells from anywhere.
        let is_local = !self.pattern.has_pastes() && rule.bounded_grid().is_none();
        let mut runner = match self.region.as_ref().filter(|_| is_local) {
            Some(region) => Runner::for_region(
                self.pattern.clone(),
                region.grown(&((&span - &skipped) * rule.range())),
                &skipped,
            ),
            None => Runner::new(self.pattern.clone()),
        };
        runner.advance(&skipped, control)?;
        let start = runner.pattern()?;
        let fitted = |rect: &Rect| Framing::shaped(rect, self.size, DEFAULT_SIDE, Shape::of(rule));
        let framing = match &self.region {
            _ if self.follows_view() => {
                Framing::new(&origin_cell(), self.size.unwrap_or(SCRIPTED_SIZE))
            }
            Some(region) => fitted(region),
            None => {
                runner.advance(&lead_in_span, &control.unwatched())?;
                fitted(&self.whole_scene(runner.pattern()?, &takes, control)?)
            }
        };
        // A raster, the picture and the encoder's copy; with effects, also trails and colours.
        let bytes_per_pixel = if self.is_flat() && framing.is_whole() { 3 } else { 20 };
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
        let last_generation = self.pattern.generation() + span;
        Ok(Plan { start, lead_in, takes, last_generation, framing, _memory })
    }

    /// A film that stands at its first frame.
    fn film<'a>(&'a self, plan: &'a Plan, control: &Control) -> Result<Film<'a>, Error> {
        let mut film = Film::new(self, &plan.start, &plan.last_generation, &plan.framing)?;
        (0..plan.lead_in).try_for_each(|_| film.lead_in(&self.step(), control))?;
        plan.takes.first().map_or(Ok(()), |first| film.go_to(first, control)).map(|()| film)
    }

    /// The bounds of every frame together, with a margin.
    fn whole_scene(
        &self,
        first: Pattern,
        takes: &[Take],
        control: &Control,
    ) -> Result<Rect, Error> {
        let (mut scene, mut scout) = (first.full_bounds(), Runner::new(first));
        for Take { generation, .. } in takes {
            if generation > scout.generation() {
                scout.advance(&(generation - scout.generation()), &control.unwatched())?;
                let bounds = if self.has_states() {
                    scout.pattern()?.full_bounds()
                } else {
                    scout.bounds()?
                };
                scene = scene.into_iter().chain(bounds).reduce(|a, b| a.joined(&b));
            }
        }
        let scene = scene.unwrap_or_else(origin_cell);
        Ok(scene.grown(&(scene.width().max(scene.height()) / 40u8 + 2u8)))
    }

    /// A table from a few early frames, by when trails have built up and cells have aged.
    fn colour_table(&self, plan: &Plan, control: &Control) -> Result<ColourTable, Error> {
        const FRAMES: usize = 64;
        let (control, mut samples) = (control.unwatched(), Vec::new());
        let mut film = self.film(plan, &control)?;
        let (look, exact) = (film.palette.look, film.main_colours());
        // The frames of a pause have nothing new.
        let distinct =
            plan.takes.chunk_by(|a, b| a.generation == b.generation).map(|same| &same[0]);
        let takes = Vec::from_iter(distinct.take(FRAMES));
        for (frame, take) in takes.iter().enumerate() {
            film.go_to(take, &control)?;
            if (takes.len() - 1 - frame).is_multiple_of(takes.len().div_ceil(4))
                && film.palette.look == look
            {
                samples.extend(samples_of(&mut film)?);
            }
        }
        Ok(ColourTable::new(&exact, &samples))
    }

    fn write_gif(
        &self,
        plan: &Plan,
        control: &Control,
        out: impl Write,
    ) -> Result<(), ExportError> {
        let mut film = self.film(plan, control)?;
        let mut table = (!film.is_flat).then(|| self.colour_table(plan, control)).transpose()?;
        let colours =
            table.as_ref().map_or_else(|| film.flat_colours(), |table| table.colours.clone());
        let [width, height] = plan.framing.size;
        let mut encoder = gif::Encoder::new(out, width, height, colours.as_flattened())
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let (mut look, mut palette, mut last) = (film.palette.look, None, None::<gif::Frame<'_>>);
        for take in &plan.takes {
            film.go_to(take, control)?;
            if std::mem::replace(&mut look, film.palette.look) != look {
                let table =
                    table.insert(ColourTable::new(&film.main_colours(), &samples_of(&mut film)?));
                palette = Some(table.colours.as_flattened().to_vec());
            }
            let buffer = Cow::Owned(match &mut table {
                Some(table) => {
                    film.colours()?.into_iter().map(|colour| table.index_of(colour)).collect()
                }
                None => film.shades()?,
            });
            // In hundredths of a second. Browsers play anything under two slowly.
            let delay = (take.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
            let frame = gif::Frame {
                width,
                height,
                delay,
                buffer,
                palette: palette.clone(),
                ..gif::Frame::default()
            };
            let is_repeat = |last: &&mut gif::Frame<'_>| {
                (&last.buffer, &last.palette) == (&frame.buffer, &frame.palette)
            };
            let may_merge = self.staging.as_ref().is_some_and(|staging| staging.sets_length);
            match last.as_mut().filter(|last| may_merge && is_repeat(last)) {
                Some(last) => last.delay = last.delay.saturating_add(delay),
                None => last
                    .replace(frame)
                    .map_or(Ok(()), |last| encoder.write_frame(&last))
                    .map_err(io::Error::other)?,
            }
        }
        last.map_or(Ok(()), |last| encoder.write_frame(&last)).map_err(io::Error::other)?;
        encoder.into_inner().map_err(io::Error::other)?;
        Ok(())
    }
}

fn origin_cell() -> Rect {
    Rect::spanning(Point::default(), Point::default())
}

/// Some of a frame's colours, other than the board's.
fn samples_of(film: &mut Film<'_>) -> Result<Vec<super::Rgb>, Error> {
    const SAMPLES: usize = 1 << 15;
    let mut colours = film.colours()?;
    colours.retain(|&colour| colour != film.palette.board);
    Ok(colours.iter().copied().step_by((colours.len() / SAMPLES) | 1).collect())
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
