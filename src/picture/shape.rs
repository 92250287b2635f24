//! The shapes in which cells are drawn when close.
//!
//! Every rule keeps its cells as squares on *the plane*. Shifting each row half a cell to the left
//! of the one above puts six neighbours evenly around a cell. Stretching the rows makes room for
//! equilateral triangles, each two cells wide at its base.

use num_integer::Integer;

use crate::{
    engine::Point,
    rule::{Rule, Tiling},
};

const ROOT_THREE: f64 = 1.732_050_807_568_877_2;

#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Shape {
    #[default]
    Square,
    Hexagon,
    /// With whether the cell at (0, 0) points down.
    Triangle(bool),
}

impl Shape {
    pub fn of(rule: &Rule) -> Self {
        match rule.tiling() {
            Tiling::Squares => Self::Square,
            Tiling::Hexagons => Self::Hexagon,
            Tiling::Triangles => Self::Triangle(rule.starts_pointing_down()),
        }
    }

    /// With so many pixels across a cell. Smaller cells are all drawn as squares.
    pub fn seen_at(self, pixels: f64) -> Self {
        let least = if self == Self::Hexagon { 5.65 } else { 3.0 };
        if pixels >= least { self } else { Self::Square }
    }

    /// For coordinates that are counted from this cell.
    pub fn counted_from(self, cell: &Point) -> Self {
        match self {
            Self::Triangle(is_down) => Self::Triangle(is_down == (&cell.x + &cell.y).is_even()),
            other => other,
        }
    }

    /// The distance between rows on the screen, in cells.
    pub fn row_pitch(self) -> f64 {
        match self {
            Self::Square => 1.0,
            Self::Hexagon => ROOT_THREE / 2.0,
            Self::Triangle(_) => ROOT_THREE,
        }
    }

    /// How far each row lies to the left of the one above.
    pub fn slant(self) -> f64 {
        if self == Self::Hexagon { 0.5 } else { 0.0 }
    }

    pub fn to_screen(self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x - y * self.slant(), y * self.row_pitch()]
    }

    pub fn to_plane(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let y = y / self.row_pitch();
        [x + y * self.slant(), y]
    }

    /// The cell whose shape holds a place on the plane, and how far the place is from that shape's
    /// edge, in cells on the screen.
    pub fn cell_at(self, place: [f64; 2]) -> ([i64; 2], f64) {
        let [column, row] = place.map(|line| line.floor() as i64);
        let [u, v] = place.map(|line| line - line.floor());
        match self {
            // The line between squares is drawn on their far sides only.
            Self::Square => ([column, row], (1.0 - u).min(1.0 - v) / 2.0),
            Self::Triangle(starts_down) => {
                let is_down = starts_down == ((column + row) % 2 == 0);
                let beyond = (u - 0.5).abs() - if is_down { 1.0 - v } else { v };
                let aside = if beyond > 0.0 { (u - 0.5).signum() as i64 } else { 0 };
                ([column + aside, row], (beyond.abs() / 2.0).min(v).min(1.0 - v) * ROOT_THREE)
            }
            Self::Hexagon => {
                let mut nearest = [(f64::MAX, [0; 2]); 2];
                for way @ [dx, dy] in [[0, 0], [1, 0], [1, 1], [0, 1], [-1, 0], [-1, -1], [0, -1]] {
                    let [x, y] = self.to_screen([u - 0.5 - dx as f64, v - 0.5 - dy as f64]);
                    let found = (x * x + y * y, way);
                    if found.0 < nearest[1].0 {
                        nearest = if found.0 < nearest[0].0 {
                            [found, nearest[0]]
                        } else {
                            [nearest[0], found]
                        };
                    }
                }
                let [(least, [dx, dy]), (next, _)] = nearest;
                ([column + dx, row + dy], (next - least) / 2.0)
            }
        }
    }
}
