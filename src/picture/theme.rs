//! The colours of `assets/theme.json`.

use std::{array::from_fn, fmt, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

pub(crate) type Rgb = [u8; 3];

#[derive(Deserialize)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "most are the window's"))]
pub(crate) struct Theme {
    pub board: Rgb,
    pub grid: Rgb,
    pub major_grid: Rgb,
    pub panel: Rgb,
    pub inset: Rgb,
    pub widget: Rgb,
    pub hovered: Rgb,
    pub outline: Rgb,
    pub text: Rgb,
    pub faint_text: Rgb,
    pub selection: Rgb,
    pub birth: Rgb,
    pub death: Rgb,
    pub ghost: Rgb,
    cells: Vec<Swatch>,
}

#[derive(Deserialize)]
struct Swatch {
    name: String,
    rgb: Rgb,
}

pub(crate) static THEME: LazyLock<Theme> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../assets/theme.json"))
        .expect("the embedded theme is valid")
});

/// A colour for live cells. The default is the theme's first.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct Colour(usize);

impl Colour {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..THEME.cells.len()).map(Self)
    }

    pub fn name(self) -> &'static str {
        &THEME.cells[self.0].name
    }

    pub fn rgb(self) -> Rgb {
        THEME.cells[self.0].rgb
    }
}

/// The colour of a raster's shade: from the board's colour at 0 to `live` at 255.
pub(crate) fn blend(live: Rgb, shade: u8) -> Rgb {
    let shade = u32::from(shade);
    from_fn(|i| {
        ((u32::from(THEME.board[i]) * (255 - shade) + u32::from(live[i]) * shade) / 255) as u8
    })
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
