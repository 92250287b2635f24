//! The frames of an export, one after another.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{
    Export, Look, Shape,
    colour::Rgb,
    framing::Framing,
    icons::IconLayer,
    lens::{Lens, extent_of},
    painter,
    palette::Palette,
    show::{Canvas, Director, Moment, Sight, Stage, marks_of, nearest_theme, state_colours},
    takes::Take,
    trails::{Change, Trails},
};
use crate::engine::{Control, Error, Pattern, Runner};

pub(super) struct Film<'a> {
    export: &'a Export,
    /// No frame comes before it.
    start: &'a Pattern,
    last_generation: &'a BigUint,
    pub framing: Framing,
    pub palette: Palette,
    /// The frames have one colour, in shades.
    pub is_flat: bool,
    runner: Runner,
    trails: Trails,
    director: Option<Director>,
    moment: Moment,
    /// The script's own colour for each state.
    colours: Option<Arc<[Rgb]>>,
}

impl<'a> Film<'a> {
    pub fn new(
        export: &'a Export,
        start: &'a Pattern,
        last_generation: &'a BigUint,
        framing: &Framing,
    ) -> Result<Self, Error> {
        let staging = export.staging.as_ref();
        let mut film = Self {
            export,
            start,
            last_generation,
            framing: framing.clone(),
            palette: Palette::new(export.look),
            is_flat: export.is_flat() && framing.is_whole(),
            runner: export.runner_from(start.clone(), last_generation),
            trails: Trails::default(),
            director: staging.map(|staging| Director::new(staging.show.clone())),
            moment: Moment::default(),
            colours: staging
                .filter(|it| it.sets_theme)
                .and_then(|it| state_colours(&it.show, start.rule())),
        };
        film.observe(Change::Redraw, 0.0, f64::INFINITY).map(|()| film)
    }

    /// Goes to a generation that only gives the frames their ages and trails.
    pub fn lead_in(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        self.runner.advance(generations, control)?;
        self.observe(Change::Step, f64::INFINITY, f64::INFINITY)
    }

    pub fn go_to(&mut self, take: &Take, control: &Control) -> Result<(), Error> {
        control.check()?;
        if take.generation < *self.runner.generation() {
            self.runner = self.export.runner_from(self.start.clone(), self.last_generation);
            self.trails = Trails::default();
            self.director.iter_mut().for_each(Director::rewind);
        }
        let step = &take.generation - self.runner.generation();
        self.runner.advance(&step, control)?;
        let change = if step.bits() > 0 { Change::Step } else { Change::Redraw };
        self.observe(change, take.held, take.delay.as_secs_f64())
    }

    fn observe(&mut self, change: Change, held: f64, seconds: f64) -> Result<(), Error> {
        if self.is_flat {
            return Ok(());
        }
        let pattern = self.runner.pattern()?;
        self.follow_script(&pattern, held, seconds);
        match &self.colours {
            Some(colours) => {
                self.trails.observe_coloured(colours, &pattern, &self.framing.viewport)
            }
            None => {
                self.trails.observe_in(self.palette.look, &pattern, &self.framing.viewport, change)
            }
        }
        Ok(())
    }

    fn follow_script(&mut self, pattern: &Pattern, held: f64, seconds: f64) {
        let Some((director, staging)) = self.director.as_mut().zip(self.export.staging.as_ref())
        else {
            return;
        };
        let (show, origin) = (&staging.show, &staging.show.origin);
        self.moment = Moment { time: show.time_at(pattern.generation()), held };
        if self.export.follows_view() {
            let stage = Stage {
                size: self.framing.size.map(f64::from),
                shape: Shape::of(pattern.rule()),
                first: staging.first_cells.as_ref().map(|cells| extent_of(cells, origin)),
                present: pattern.full_bounds().map(|cells| extent_of(&cells, origin)),
            };
            let shot = director.shot_at(self.moment, &stage, seconds);
            self.framing = Framing::through(&Lens::new(shot, stage.size, stage.shape), origin);
        }
        self.framing.is_ruled = show.has_grid != Some(false);
        let theme = director.scene_at(self.moment).theme.filter(|_| staging.sets_theme);
        let look = theme.map_or(self.export.look, |name| Look {
            theme: nearest_theme(name),
            ..self.export.look
        });
        if look != self.palette.look {
            self.palette = Palette::new(look);
        }
        if let Some(colours) = &self.colours {
            (self.palette.board, self.palette.glow) = (colours[0], 0.0);
        }
    }

    /// For a flat film: the colour of each shade.
    pub fn flat_colours(&self) -> Vec<Rgb> {
        let grid = self.palette.look.theme.grid;
        (0..=u8::MAX)
            .map(|shade| {
                if shade == Framing::GRID_SHADE {
                    grid
                } else {
                    self.palette.shaded(self.palette.live(0), shade)
                }
            })
            .collect()
    }

    /// The colours that a GIF is to keep exactly, the board's first.
    pub fn main_colours(&self) -> Vec<Rgb> {
        let (palette, rule) = (&self.palette, self.start.rule());
        let cells = match (&self.colours, rule.states()) {
            (Some(colours), _) => colours[1..].to_vec(),
            (None, 2) => [0, 1, 2, 4, 8, 16, 28, u8::MAX].map(|age| palette.live(age)).into(),
            (None, _) => palette.look.inks(rule)[1..].iter().map(|ink| ink.rgb).collect(),
        };
        let mut colours =
            Vec::from_iter([palette.board].into_iter().chain(cells.into_iter().take(128)));
        if let Some(Director { show, .. }) = &self.director {
            // Lettering may first show after the frames from which the other colours are chosen.
            let mut inks = vec![palette.look.theme.text];
            for ink in show.annotations.iter().map(|annotation| annotation.style.colour) {
                if inks.len() < 12 && !inks.contains(&ink) {
                    inks.push(ink);
                }
            }
            let shades = |ink| [64, 128, 192, 255].map(|shade| palette.shaded(ink, shade));
            colours.extend(inks.into_iter().flat_map(shades));
        }
        colours
    }

    pub fn shades(&mut self) -> Result<Vec<u8>, Error> {
        Ok(self.framing.paint(&self.runner.pattern()?))
    }

    pub fn colours(&mut self) -> Result<Vec<Rgb>, Error> {
        if self.is_flat {
            let colours = self.flat_colours();
            return Ok(self
                .shades()?
                .into_iter()
                .map(|shade| colours[usize::from(shade)])
                .collect());
        }
        let (pattern, framing) = (self.runner.pattern()?, &self.framing);
        let icons = (framing.shape() == Shape::Square)
            .then(|| IconLayer::new(&pattern, &framing.viewport, framing.pixel_side()));
        let mut pixels =
            painter::paint(&self.trails, framing, &self.palette, icons.flatten().as_ref());
        if let Some(director) = &self.director {
            let sight = Sight {
                lens: &framing.lens(&director.show.origin),
                time: self.moment.time,
                generation: pattern.generation(),
                population: &pattern.population(),
                board: self.palette.board,
            };
            let mut canvas = Canvas { pixels: &mut pixels, size: framing.size.map(usize::from) };
            marks_of(&director.show, &sight).iter().for_each(|mark| canvas.draw(mark));
            if let Some(caption) =
                director.caption_at(self.moment).filter(|_| self.export.has_captions())
            {
                let theme = self.palette.look.theme;
                canvas.caption(&sight.filled_in(caption), theme.text, theme.board);
            }
        }
        Ok(pixels)
    }
}
