//! Colours as numbers, and the names of those that live cells can have.

use std::{array::from_fn, fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub(crate) type Rgb = [u8; 3];
/// Not premultiplied.
pub(crate) type Rgba = [u8; 4];

/// From `from` at a share of 0 to `to` at 1.
pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    from_fn(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// The ratio of their luminances as WCAG defines it, from 1 to 21.
pub(super) fn contrast(a: Rgb, b: Rgb) -> f32 {
    let luminance = |rgb: Rgb| {
        let linear = rgb.map(|part| ((f32::from(part) / 255.0 + 0.055) / 1.055).powf(2.4));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

pub(super) fn is_light(rgb: Rgb) -> bool {
    contrast(rgb, [0; 3]) > contrast(rgb, [u8::MAX; 3])
}

/// A choice of colour for live cells. Each theme has its own shade of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Colour(usize);

const NAMES: [&str; 8] = ["yellow", "green", "red", "blue", "orange", "cyan", "magenta", "white"];

impl Colour {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..NAMES.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let choices = || Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
        Self::all()
            .find(|colour| colour.name().eq_ignore_ascii_case(name))
            .ok_or_else(|| format!("the colours are {}", choices()))
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.parse()
    }
}

impl From<Colour> for String {
    fn from(colour: Colour) -> Self {
        colour.name().into()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
