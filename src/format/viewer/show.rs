//! What a script says of how its pattern is shown.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{engine::Point, rule::Symmetry};

pub(crate) type Rgb = [u8; 3];
/// In cells from a show's origin. A cell's top left corner has whole coordinates.
pub(crate) type Place = [f64; 2];

/// Times are in generations from `start`.
#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct Show {
    pub origin: Point,
    pub start: BigUint,
    pub opening: Scene,
    pub waypoints: Vec<Waypoint>,
    pub bookmarks: Vec<Scene>,
    /// The bookmark at which it opens.
    pub first_bookmark: Option<usize>,
    pub annotations: Vec<Annotation>,
    pub starts_at_once: bool,
    pub has_grid: Option<bool>,
    /// Fitting takes in all that has been occupied.
    pub fits_history: bool,
    pub is_linear: bool,
    pub stop: Option<u64>,
    pub loop_length: Option<u64>,
    pub start_from: Option<u64>,
    /// The speeds of the view's east, south, west and north edges.
    pub track: Option<[f64; 4]>,
    /// The background is state 0, and live cells are state 1.
    pub colours: Vec<(u8, Rgb)>,
    /// The commands that are not followed, each with its arguments as they were written.
    pub unfollowed: Vec<Vec<String>>,
    /// Likewise, those that change cells, which only the opening of a file carries out.
    pub cell_commands: Vec<Vec<String>>,
}

/// Settings of the view and the speed. One that is `None` stays as it is.
#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct Scene {
    pub centre: [Option<f64>; 2],
    /// Pixels across a cell.
    pub zoom: Option<f64>,
    pub fits: bool,
    pub speed: Option<Speed>,
    /// The name of one of LifeViewer's.
    pub theme: Option<&'static str>,
    pub caption: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Speed {
    GenerationsPerSecond(u32),
    /// At 60 frames a second.
    GenerationsPerFrame(u64),
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Waypoint {
    pub arrival: Arrival,
    pub scene: Scene,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(crate) enum Arrival {
    AtTime(u64),
    /// In which the pattern stands still.
    AfterSeconds(f64),
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Annotation {
    pub figure: Figure,
    /// A label has one, an arrow two, and a polygon any more. Each is drawn at its cell's centre.
    pub points: Vec<Place>,
    /// At which it has its style's size.
    pub zoom: f64,
    /// It stays behind when the view tracks.
    pub is_fixed: bool,
    pub style: Style,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) enum Figure {
    Label(String),
    Arrow,
    Line,
    Polygon,
}

#[derive(Clone, PartialEq, Debug)]
pub(crate) struct Style {
    pub colour: Rgb,
    /// In pixels: the height of a font or the width of a line.
    pub size: f64,
    pub is_size_fixed: bool,
    /// The share of an arrow that is its head.
    pub head: f64,
    pub opacity: f64,
    /// The first and the last time at which it shows, and how long it takes to fade.
    pub times: Option<[u64; 3]>,
    /// In cells a generation, since its first time.
    pub velocity: [f64; 2],
    /// In degrees clockwise.
    pub angle: f64,
    pub zoom_range: Option<[f64; 2]>,
    /// It shows only within so many cells of the view's centre.
    pub view_distance: Option<f64>,
    pub alignment: Alignment,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Alignment {
    Left,
    Centre,
    Right,
}

impl Alignment {
    /// How much of a text lies to the left of its place.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Style {
    pub const OF_LABELS: Self = Self {
        colour: [240, 255, 255],
        size: 18.0,
        is_size_fixed: false,
        head: 0.2,
        opacity: 1.0,
        times: None,
        velocity: [0.0; 2],
        angle: 0.0,
        zoom_range: None,
        view_distance: None,
        alignment: Alignment::Centre,
    };
    pub const OF_LINES: Self = Self { size: 2.0, ..Self::OF_LABELS };
}

impl Speed {
    pub fn generations_per_second(self) -> f64 {
        match self {
            Self::GenerationsPerSecond(generations) => generations.into(),
            Self::GenerationsPerFrame(generations) => 60.0 * generations as f64,
        }
    }
}

impl Scene {
    /// With what it leaves unsaid taken from the one before.
    pub fn after(&self, before: &Self) -> Self {
        Self {
            centre: [0, 1].map(|axis| self.centre[axis].or(before.centre[axis])),
            zoom: self.zoom.or(before.zoom),
            speed: self.speed.or(before.speed),
            theme: self.theme.or(before.theme),
            ..self.clone()
        }
    }
}

impl Show {
    pub fn time_at(&self, generation: &BigUint) -> u64 {
        (generation - generation.min(&self.start)).to_u64().unwrap_or(u64::MAX)
    }

    /// Whether it says anything of the view.
    pub fn has_view(&self) -> bool {
        let first = self.first_bookmark.and_then(|at| self.bookmarks.get(at));
        let mut scenes = [&self.opening]
            .into_iter()
            .chain(first)
            .chain(self.waypoints.iter().map(|it| &it.scene));
        self.track.is_some()
            || scenes.any(|scene| scene.fits || scene.zoom.is_some() || scene.centre != [None; 2])
    }

    /// How fast the view's centre moves. Waypoints take the place of tracking.
    pub fn velocity(&self) -> [f64; 2] {
        let track = self.track.filter(|_| self.waypoints.is_empty());
        let [east, south, west, north] = track.unwrap_or_default();
        [(east + west) / 2.0, (south + north) / 2.0]
    }

    /// How far an annotation has moved by `time`.
    pub fn travel_of(&self, annotation: &Annotation, time: u64) -> [f64; 2] {
        let Annotation { style, is_fixed, .. } = annotation;
        let own_time = time.saturating_sub(style.times.map_or(0, |[first, ..]| first)) as f64;
        let view = if *is_fixed { [0.0; 2] } else { self.velocity() };
        [0, 1].map(|axis| style.velocity[axis] * own_time + view[axis] * time as f64)
    }

    /// The names of the commands that are not followed, in words.
    pub fn remark(&self) -> Option<String> {
        const MOST_NAMED: usize = 12;
        let mut names: Vec<String> = Vec::new();
        for command in &self.unfollowed {
            let name = command[0].chars().filter(|c| !c.is_control()).take(24).collect();
            if !names.contains(&name) && names.len() <= MOST_NAMED {
                names.push(name);
            }
        }
        if let Some(extra) = names.get_mut(MOST_NAMED) {
            *extra = "and more".into();
        }
        (!names.is_empty()).then(|| format!("not followed in its script: {}", names.join(", ")))
    }

    /// For a pattern that has been turned about the cell (0, 0), and then moved.
    pub fn moved(mut self, symmetry: Symmetry, offset: &Point) -> Self {
        let turn = |[x, y]: Place| Place::from(symmetry.apply((x, y)));
        for Annotation { points, style, .. } in &mut self.annotations {
            points.iter_mut().chain([&mut style.velocity]).for_each(|point| *point = turn(*point));
        }
        let scenes = self.waypoints.iter_mut().map(|it| &mut it.scene).chain(&mut self.bookmarks);
        for Scene { centre, .. } in scenes.chain([&mut self.opening]) {
            // A view's centre is a point, where an annotation's place is a cell. NaN marks an unset axis.
            let turned = turn(centre.map(|line| line.map_or(f64::NAN, |line| line - 0.5)));
            *centre = turned.map(|line| (!line.is_nan()).then_some(line + 0.5));
        }
        self.track = self.track.map(|[east, south, west, north]| {
            let ([a, b], [c, d]) = (turn([east, south]), turn([west, north]));
            let ((east, west), (south, north)) = (
                if symmetry.flip_x { (c, a) } else { (a, c) },
                if symmetry.flip_y { (d, b) } else { (b, d) },
            );
            [east, south, west, north]
        });
        Self { origin: &self.origin.turned(symmetry) + offset, ..self }
    }

    /// What is left of it from a later generation on.
    pub(crate) fn resumed_at(mut self, generation: &BigUint) -> Self {
        let now = self.time_at(generation);
        self.start = generation.clone();
        if now == 0 {
            return self;
        }
        let travels = Vec::from_iter(self.annotations.iter().map(|it| self.travel_of(it, now)));
        let mut travels = travels.into_iter();
        self.annotations.retain_mut(|Annotation { points, style, .. }| {
            let [dx, dy] = travels.next().unwrap_or_default();
            points.iter_mut().for_each(|[x, y]| (*x, *y) = (*x + dx, *y + dy));
            let Some([first, last, _]) = &mut style.times else { return true };
            *first = first.saturating_sub(now);
            last.checked_sub(now).map(|left| *last = left).is_some()
        });
        let velocity = self.velocity();
        for (centre, speed) in self.opening.centre.iter_mut().zip(velocity) {
            *centre = centre.map(|centre| centre + speed * now as f64);
        }
        let is_reached = |it: &Waypoint| matches!(it.arrival, Arrival::AtTime(time) if time <= now);
        // The pauses at the start are past too, though no waypoint has been reached.
        let pauses =
            self.waypoints.iter().take_while(|it| matches!(it.arrival, Arrival::AfterSeconds(_)));
        let passed =
            self.waypoints.iter().rposition(is_reached).map_or(pauses.count(), |at| at + 1);
        for waypoint in self.waypoints.drain(..passed) {
            self.opening = Scene { caption: None, ..waypoint.scene.after(&self.opening) };
        }
        for waypoint in &mut self.waypoints {
            if let Arrival::AtTime(time) = &mut waypoint.arrival {
                *time = time.saturating_sub(now);
            }
        }
        let left = |time: Option<u64>| time?.checked_sub(now).filter(|&left| left > 0);
        // A tracked pattern comes back after its loop, from whichever generation that starts.
        let loop_length =
            if self.track.is_some() { self.loop_length } else { left(self.loop_length) };
        Self { stop: left(self.stop), start_from: left(self.start_from), loop_length, ..self }
    }
}
