//! The small pictures that stand for a rule's states when cells are close.

use std::array::from_fn;

use hashbrown::HashMap;

use super::von_neumann::{Arrow, CONFLUENT};

type Rgb = [u8; 3];

/// Golly's largest.
const SIDE: usize = 31;
/// Golly's sizes are 7, 15 and 31.
const MAX_SIDE: usize = 64;

/// Black is clear. Unless some icon has a colour, grey is a share of the state's own.
pub(crate) struct Icons {
    pub side: usize,
    /// From state 1 on, in reading order. The last serves any further states.
    pixels: Vec<Vec<Rgb>>,
    pub is_coloured: bool,
}

impl Icons {
    /// `state` is not 0.
    pub fn of_state(&self, state: u8) -> &[Rgb] {
        &self.pixels[usize::from(state - 1).min(self.pixels.len() - 1)]
    }

    /// From the lines of `@ICONS`: the largest of its XPM pictures, or the shape that it names.
    /// As in Golly, what makes no sense is passed over.
    pub(super) fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let lines = Vec::from_iter(lines.map(str::trim));
        let pictures = lines.split(|line| *line == "XPM").skip(1).filter_map(Self::from_xpm);
        let named = || {
            let shape: fn(f32, f32) -> bool = lines.iter().find_map(|line| match *line {
                "circles" => Some((|x, y| x.hypot(y) < 0.9) as fn(f32, f32) -> bool),
                "diamonds" => Some(|x, y| x.abs() + y.abs() < 0.95),
                "hexagons" => Some(|x, y| x.abs().max(y.abs()) < 0.9 && (x - y).abs() < 0.9),
                "triangles" => Some(|x, y| x.abs().max(y.abs()) < 0.9 && x < y),
                _ => None,
            })?;
            Some(Self::drawn(1, |_, x, y| shape(x, y)))
        };
        pictures.max_by_key(|icons| icons.side).or_else(named)
    }

    fn from_xpm(lines: &[&str]) -> Option<Self> {
        let mut strings =
            lines.iter().filter_map(|line| Some(line.strip_prefix('"')?.rsplit_once('"')?.0));
        let numbers = Vec::from_iter(
            strings.next()?.split_whitespace().map_while(|it| it.parse::<usize>().ok()),
        );
        let [side @ 1..=MAX_SIDE, height, colours, width @ 1..=2] = numbers[..] else {
            return None;
        };
        let entry = |line: &'_ str| {
            let (key, rest) = line.split_at_checked(width)?;
            let digits = rest.split_once('#').map_or("000000", |(_, digits)| digits.trim());
            let part = |i: usize| {
                u8::from_str_radix(digits.get(i * (digits.len() / 3)..)?.get(..2)?, 16).ok()
            };
            Some((key.as_bytes().to_vec(), [part(0)?, part(1)?, part(2)?]))
        };
        let palette: HashMap<Vec<u8>, Rgb> =
            strings.by_ref().take(colours).map(entry).collect::<Option<_>>()?;
        let row = |line: &str| -> Option<Vec<Rgb>> {
            let keys = line.as_bytes().chunks(width);
            (line.len() == side * width)
                .then(|| keys.map(|key| palette.get(key).copied()).collect())?
        };
        let rows: Vec<_> = strings.take(height.min(255 * side)).map(row).collect::<Option<_>>()?;
        let pixels = Vec::from_iter(rows.chunks_exact(side).map(<[_]>::concat));
        let is_coloured = palette.values().any(|[red, green, blue]| red != green || green != blue);
        (!pixels.is_empty()).then_some(Self { side, pixels, is_coloured })
    }

    /// `covers` takes a state, and a place from -1 to 1 on each axis.
    fn drawn(count: u8, covers: impl Fn(u8, f32, f32) -> bool) -> Self {
        const SAMPLES: usize = 3;
        let pixel = |state, at: usize| {
            let place = |line: usize, sample: usize| {
                2.0 * ((line * SAMPLES + sample) as f32 + 0.5) / (SIDE * SAMPLES) as f32 - 1.0
            };
            let is_covered = |i: &usize| {
                covers(state, place(at % SIDE, i % SAMPLES), place(at / SIDE, i / SAMPLES))
            };
            from_fn(|_| {
                (255 * (0..SAMPLES * SAMPLES).filter(is_covered).count() / (SAMPLES * SAMPLES))
                    as u8
            })
        };
        let icon = |state| (0..SIDE * SIDE).map(|at| pixel(state, at)).collect();
        Self { side: SIDE, pixels: (1..=count).map(icon).collect(), is_coloured: false }
    }

    /// An ordinary arrow has one head and a special one two, and either is cut out of a full square
    /// while it is excited. A confluent cell is a diamond, which holds a dot while it is charged and
    /// is full while it emits.
    pub(super) fn von_neumann(states: u16) -> Self {
        Self::drawn((states - 1) as u8, |state, x, y| {
            let (diamond, square) = (x.abs() + y.abs(), x.abs().max(y.abs()));
            match (state, Arrow::of(state)) {
                (_, Some(Arrow { heading, is_excited, is_special })) => {
                    let (ahead, aside) = [(x, y), (-y, x), (-x, y), (y, x)][heading];
                    let has_head = |tip: f32| ahead > tip - 0.75 && aside.abs() < tip - ahead;
                    let is_arrow = has_head(0.85)
                        || match is_special {
                            true => has_head(0.0),
                            false => aside.abs() < 0.2 && (-0.8..0.2).contains(&ahead),
                        };
                    square < 0.95 && is_arrow != is_excited
                }
                (..CONFLUENT, _) => square < 0.3 + 0.06 * f32::from(state),
                (CONFLUENT..=28, _) => {
                    let (is_charged, emits) = (state % 2 == 0, state >= 27);
                    let is_dot = is_charged && diamond < 0.35;
                    diamond < 0.95 && (diamond > 0.62 || emits != is_dot)
                }
                _ => {
                    square < 0.9 && (state != 30 && y.abs() < 0.25 || state != 29 && x.abs() < 0.25)
                }
            }
        })
    }
}
