//! Bounded grids: their sizes, how their edges are joined, and the suffix that names them.

use std::{fmt, str::FromStr};

use super::Symmetry;

/// A grid whose top left cell is at minus half its size, rounded towards zero.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct BoundedGrid {
    pub topology: Topology,
    /// The width and the height. `None` is infinite.
    pub size: [Option<i64>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Topology {
    /// Beyond its edges all is empty.
    Plane,
    /// `shift[0]` is how far east a cell moves as it crosses the bottom edge, and `shift[1]` how
    /// far south as it crosses the right one. One of them is 0.
    Torus { shift: [i64; 2] },
    /// The edges that run along the axis `twisted` are joined in reverse.
    KleinBottle { twisted: usize, is_shifted: bool },
    /// Both pairs of edges are joined in reverse.
    CrossSurface,
    /// The top edge is joined to the left, and the bottom to the right.
    Sphere,
}

/// The grid as it appears beyond its own edges.
pub(crate) struct GridCopy {
    /// The offset of the copy's top left cell from the grid's.
    pub offset: [i64; 2],
    pub symmetry: Symmetry,
}

/// One side of a suffix, such as `30*+1`.
#[derive(Clone, Copy)]
struct Side {
    length: Option<i64>,
    is_twisted: bool,
    shift: Option<i64>,
}

impl BoundedGrid {
    /// As in Golly.
    pub const MAX_SIDE: i64 = 2_000_000_000;

    /// The first and the last line on an axis, unless that is infinite.
    pub fn extent(&self, axis: usize) -> Option<[i64; 2]> {
        self.size[axis].map(|length| [-(length / 2), length - length / 2 - 1])
    }

    pub fn is_shifted(&self) -> bool {
        match self.topology {
            Topology::Torus { shift } => shift != [0, 0],
            Topology::KleinBottle { is_shifted, .. } => is_shifted,
            Topology::Plane | Topology::CrossSurface | Topology::Sphere => false,
        }
    }

    /// With one side changed, as if it were retyped in the suffix. 0 is infinite.
    #[cfg(feature = "window")]
    pub fn with_side(mut self, axis: usize, length: i64) -> Result<Self, String> {
        self.size[axis] = Some(length);
        self.to_string().parse()
    }

    /// The copy that lies so many grids east and south.
    pub fn copy_at(&self, place: [i64; 2]) -> GridCopy {
        let size = self.size.map(|length| length.unwrap_or(0));
        let mut offset = [place[0] * size[0], place[1] * size[1]];
        let [is_odd_column, is_odd_row] = place.map(|index| index % 2 != 0);
        let symmetry = match self.topology {
            Topology::Plane => Symmetry::ALL[0],
            Topology::Torus { shift } => {
                for axis in (0..2).filter(|&axis| shift[axis] != 0) {
                    let total = i128::from(place[1 - axis]) * i128::from(shift[axis]);
                    offset[axis] -= total.rem_euclid(size[axis].into()) as i64;
                }
                Symmetry::ALL[0]
            }
            Topology::KleinBottle { twisted, is_shifted } => {
                let is_reversed = place[1 - twisted] % 2 != 0;
                offset[twisted] -= i64::from(is_reversed && is_shifted);
                Symmetry::new(false, is_reversed && twisted == 0, is_reversed && twisted == 1)
            }
            Topology::CrossSurface => Symmetry::new(false, is_odd_row, is_odd_column),
            Topology::Sphere => {
                Symmetry::new(is_odd_column != is_odd_row, is_odd_column, is_odd_row)
            }
        };
        GridCopy { offset, symmetry }
    }
}

impl FromStr for BoundedGrid {
    type Err = String;

    /// Reads what follows the colon.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut characters = text.chars();
        let letter = characters.next().map(|letter| letter.to_ascii_uppercase());
        let Some(letter @ ('P' | 'T' | 'K' | 'C' | 'S')) = letter else {
            return Err("a grid starts with P, T, K, C or S, as in :T64,64".into());
        };
        let sides: [Side; 2] = match characters.as_str().split_once(',') {
            Some(_) if letter == 'S' => return Err("a sphere has one size, as in :S64".into()),
            Some((width, height)) => [width.parse()?, height.parse()?],
            None => {
                let side: Side = characters.as_str().parse()?;
                [side, Side { is_twisted: false, shift: None, ..side }]
            }
        };
        let size = sides.map(|side| side.length);
        let twisted = usize::from(!sides[0].is_twisted);
        let is_shifted = |axis: usize| sides[axis].shift.is_some();
        let has_shift = is_shifted(0) || is_shifted(1);
        let stars = sides.iter().filter(|side| side.is_twisted).count();
        let refusal = match letter {
            'K' if stars > 1 => Some("a Klein bottle has one * only"),
            _ if stars > 0 && letter != 'K' => Some("only a Klein bottle (K) has a *"),
            'K' | 'C' | 'S' if size.contains(&None) => {
                Some("only a plane (P) or a torus (T) can have an infinite side, written 0")
            }
            'P' | 'C' | 'S' if has_shift => Some("only a torus or a Klein bottle can have a shift"),
            'K' if is_shifted(1 - twisted) || (has_shift && stars == 0) => {
                Some("a Klein bottle's shift goes on the side with the *")
            }
            _ if is_shifted(0) && is_shifted(1) => Some("only one side can have a shift"),
            _ if has_shift && size.contains(&None) => {
                Some("a grid with an infinite side cannot have a shift")
            }
            _ => None,
        };
        if let Some(refusal) = refusal {
            return Err(refusal.into());
        }
        let shift = sides.map(|side| side.shift.unwrap_or(0) % side.length.unwrap_or(1));
        let topology = match letter {
            'P' => Topology::Plane,
            'T' => Topology::Torus { shift },
            'K' => Topology::KleinBottle {
                twisted,
                is_shifted: shift[twisted] != 0 && size[twisted].is_some_and(|side| side % 2 == 0),
            },
            'C' => Topology::CrossSurface,
            _ => Topology::Sphere,
        };
        Ok(Self { topology, size })
    }
}

impl FromStr for Side {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| {
            let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
            if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err("a grid's size is a width and a height, as in :T64,64".to_string());
            }
            let number = text.parse::<i32>().ok().map(i64::from);
            number
                .filter(|number| number.abs() <= BoundedGrid::MAX_SIDE)
                .ok_or("the grid passes the limit of 2,000,000,000 cells a side".to_string())
        };
        let (length, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let digits = length.strip_suffix('*');
        Ok(Self {
            length: Some(number(digits.unwrap_or(length))?).filter(|&length| length > 0),
            is_twisted: digits.is_some(),
            shift: (!shift.is_empty()).then(|| number(shift)).transpose()?,
        })
    }
}

impl fmt::Display for BoundedGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.size.map(|length| length.unwrap_or(0).to_string());
        let letter = match self.topology {
            Topology::Plane => 'P',
            Topology::Torus { shift } => {
                for axis in (0..2).filter(|&axis| shift[axis] != 0) {
                    sides[axis] += &format!("{:+}", shift[axis]);
                }
                'T'
            }
            Topology::KleinBottle { twisted, is_shifted } => {
                sides[twisted] += if is_shifted { "*+1" } else { "*" };
                'K'
            }
            Topology::CrossSurface => 'C',
            Topology::Sphere => return write!(f, "S{}", sides[0]),
        };
        write!(f, "{letter}{},{}", sides[0], sides[1])
    }
}
