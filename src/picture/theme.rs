//! The themes of `assets/themes`.

use std::{collections::BTreeMap, fmt, ops::Deref, str::FromStr, sync::LazyLock};

use serde::{Deserialize, Serialize};

use super::colour::{Colour, Rgb};

/// In the order in which they are offered.
static DESIGNS: LazyLock<[Design; 7]> = LazyLock::new(|| {
    [
        include_str!("../../assets/themes/neon.json"),
        include_str!("../../assets/themes/classic.json"),
        include_str!("../../assets/themes/ember.json"),
        include_str!("../../assets/themes/ocean.json"),
        include_str!("../../assets/themes/aurora.json"),
        include_str!("../../assets/themes/paper.json"),
        include_str!("../../assets/themes/clear.json"),
    ]
    .map(|text| serde_json::from_str(text).expect("the embedded themes are valid"))
});

#[derive(Deserialize)]
#[cfg_attr(not(feature = "window"), expect(dead_code, reason = "most are the window's"))]
pub(crate) struct Design {
    pub name: String,
    pub summary: String,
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
    /// A floating piece takes whichever differs more from the live cells.
    pub(super) floating: [Rgb; 2],
    cells: BTreeMap<String, Rgb>,
    pub(super) effects: Option<Effects>,
}

#[derive(Deserialize)]
pub(super) struct Effects {
    pub newborn: Tint,
    pub old: Tint,
    /// Fresh, and nearly gone.
    pub trail: [Rgb; 2],
    pub trail_opacity: f32,
    pub glow: f32,
}

/// A colour to mix into the cells' own.
#[derive(Deserialize)]
pub(super) struct Tint {
    pub rgb: Rgb,
    pub share: f32,
}

impl Design {
    pub fn cell(&self, colour: Colour) -> Rgb {
        self.cells[colour.name()]
    }
}

/// The default is the window's, `neon`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(into = "String", from = "String")]
pub(crate) struct Theme(usize);

impl Theme {
    pub const CLASSIC: Self = Self(1);
    #[cfg(feature = "window")]
    pub const CLEAR: Self = Self(6);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..DESIGNS.len()).map(Self)
    }

    #[cfg(feature = "window")]
    pub fn next(self) -> Self {
        Self((self.0 + 1) % DESIGNS.len())
    }

    pub(super) fn design(self) -> &'static Design {
        &DESIGNS[self.0]
    }
}

impl Deref for Theme {
    type Target = Design;

    fn deref(&self) -> &Design {
        self.design()
    }
}

impl FromStr for Theme {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let choices = || Vec::from_iter(Self::all().map(String::from)).join(", ");
        let found = Self::all().find(|theme| theme.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| format!("the themes are {}", choices()))
    }
}

/// A later release's settings may name a theme that this one lacks.
impl From<String> for Theme {
    fn from(name: String) -> Self {
        name.parse().unwrap_or_default()
    }
}

impl From<Theme> for String {
    fn from(theme: Theme) -> Self {
        theme.name.clone()
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
