//! Which cells a brush touches: its size, its shapes and its mirrors.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use num_traits::ToPrimitive;

use crate::{
    engine::{Point, Rect},
    rule::Symmetry,
    workspace::Dab,
};

/// A longer leap than this is the view jumping, not a hand moving. With the widest brush, it must
/// fit the offsets of a `Dab`.
const MAX_SEGMENT: i64 = 1 << 14;
/// Soup of about this density stays lively longest.
const SPRAY_PERCENT: u64 = 36;
const SPRAY_SPREAD: i64 = 4;

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Mirror {
    #[default]
    Off,
    LeftRight,
    TopBottom,
    Four,
    Eight,
}

impl Mirror {
    pub const ALL: [Self; 5] =
        [Self::Off, Self::LeftRight, Self::TopBottom, Self::Four, Self::Eight];

    pub fn name(self) -> &'static str {
        match self {
            Self::Off => "No mirror",
            Self::LeftRight => "Left and right",
            Self::TopBottom => "Top and bottom",
            Self::Four => "Four ways",
            Self::Eight => "Kaleidoscope",
        }
    }

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    /// Besides the cell itself.
    pub fn images(self) -> &'static [Symmetry] {
        match self {
            Self::Off => &[],
            Self::LeftRight => &[Symmetry::FLIP_X],
            Self::TopBottom => &[Symmetry::FLIP_Y],
            Self::Four => &Symmetry::ALL[1..4],
            Self::Eight => &Symmetry::ALL[1..],
        }
    }
}

#[derive(Clone)]
pub(crate) struct Brush {
    /// The state that it draws.
    pub state: u8,
    /// The brush reaches this many cells from the pointer.
    pub radius: i64,
    pub mirror: Mirror,
    /// The cell that the mirrors pass through.
    pub axis: Point,
}

impl Default for Brush {
    fn default() -> Self {
        Self { state: 1, radius: 0, mirror: Mirror::Off, axis: Point::default() }
    }
}

impl Brush {
    pub const RADII: [i64; 5] = [0, 1, 2, 4, 8];

    pub fn resize(&mut self, is_larger: bool) {
        let mut radii = Self::RADII.into_iter();
        let next = match is_larger {
            true => radii.find(|&radius| radius > self.radius),
            false => radii.rfind(|&radius| radius < self.radius),
        };
        self.radius = next.unwrap_or(self.radius);
    }

    pub fn spray_radius(&self) -> i64 {
        2 * self.radius + SPRAY_SPREAD
    }

    /// The first is the cell at `from`.
    pub fn line(&self, from: &Point, to: &Point) -> Vec<Dab> {
        self.mirrored(swept(from, to, self.radius))
    }

    pub fn rectangle(&self, from: &Point, to: &Point) -> Vec<Dab> {
        let rect = Rect::spanning(from.clone(), to.clone());
        let (min, max) = (rect.min(), rect.max());
        let corners =
            [Point::new(min.x.clone(), max.y.clone()), Point::new(max.x.clone(), min.y.clone())];
        corners
            .iter()
            .flat_map(|corner| [self.line(min, corner), self.line(corner, max)])
            .flatten()
            .collect()
    }

    /// Which cells come alive depends only on the seed, so going over a place twice adds nothing.
    pub fn spray(&self, from: &Point, to: &Point, seed: u64) -> Vec<Dab> {
        self.mirrored(swept(from, to, self.spray_radius()).filtered(|cell| {
            BuildHasherDefault::<DefaultHasher>::new().hash_one((seed, cell)) % 100 < SPRAY_PERCENT
        }))
    }

    fn mirrored(&self, dab: Dab) -> Vec<Dab> {
        dab.with_images(&self.axis, self.mirror.images())
    }
}

/// The cells that a disc covers on its way along a line with no gaps, starting with `from`.
fn swept(from: &Point, to: &Point, radius: i64) -> Dab {
    let delta = to - from;
    let near =
        |value: Option<i64>| value.filter(|value| (-MAX_SEGMENT..=MAX_SEGMENT).contains(value));
    let (Some(dx), Some(dy)) = (near(delta.x.to_i64()), near(delta.y.to_i64())) else {
        return swept(to, to, radius);
    };
    let steps = dx.abs().max(dy.abs());
    let along =
        |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    let covers = |x: i64, y: i64| x * x + y * y <= radius * (radius + 1);
    let square = (-radius..=radius).flat_map(|y| (-radius..=radius).map(move |x| (x, y)));
    let disc: Vec<_> = square.filter(|&(x, y)| covers(x, y)).collect();
    let mut cells = vec![(0, 0)];
    for step in 0..=steps {
        let [(x, y), (last_x, last_y)] =
            [step, step - 1].map(|step| (along(dx, step), along(dy, step)));
        let new = disc.iter().map(|(i, j)| (x + i, y + j)).filter(|&(x, y)| match step {
            0 => (x, y) != (0, 0),
            _ => !covers(x - last_x, y - last_y),
        });
        cells.extend(new.map(|(x, y)| (x as i16, y as i16)));
    }
    Dab::new(from.clone(), cells)
}
