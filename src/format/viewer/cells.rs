//! The commands that change cells: pastes, soups and offsets.

use std::sync::Arc;

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{soup::RandomFill, tokens::Cursor};
use crate::{
    engine::{Clip, Control, Mode, Paste, Pattern, Point, Rect, Repeat, Runner},
    format::{Fault, header::Header, rle::RunDecoder},
    rule::Symmetry,
};

const MAX_PASTES: usize = 200_000;
const MAX_GAPS: usize = 4 * MAX_PASTES;
const MAX_REPEATED_PASTES: usize = 2_000;
/// Of all the `name[n]` together.
const MAX_EVOLVED_GENERATIONS: u64 = 100_000;
/// Of all the soups together.
const MAX_RANDOM_CELLS: u64 = 1 << 24;

const MAX_COORDINATE_DIGITS: usize = 100;
const PLACE: &str = "a position of two whole numbers after its cells";

const FOLLOWED: [&str; 16] = [
    "PASTE",
    "RLE",
    "PASTET",
    "RECIPE",
    "PASTEDELTA",
    "XT",
    "YT",
    "PASTEMODE",
    "RANDOMIZE",
    "RANDOMIZE2",
    "RANDWIDTH",
    "RANDHEIGHT",
    "RANDFILL",
    "RANDSEED",
    "XOFFSET",
    "YOFFSET",
];
const REFUSED: [&str; 4] = ["KILLGLIDERS", "RANDREVERSIBLE", "RANDSWAP", "RANDCHANCE"];

const TRANSFORMS: [(&str, Symmetry); 8] = [
    ("IDENTITY", Symmetry::ALL[0]),
    ("FLIP", Symmetry::HALF_TURN),
    ("FLIPX", Symmetry::FLIP_X),
    ("FLIPY", Symmetry::FLIP_Y),
    ("SWAPXY", Symmetry::ALL[4]),
    ("SWAPXYFLIP", Symmetry::ALL[7]),
    ("RCW", Symmetry::CLOCKWISE),
    ("RCCW", Symmetry::ANTICLOCKWISE),
];
const MODES: [(&str, u8); 14] = [
    ("ZERO", 0),
    ("AND", 1),
    ("COPY", 3),
    ("X", 3),
    ("DIFF", 4),
    ("Y", 5),
    ("XOR", 6),
    ("OR", 7),
    ("NOR", 8),
    ("XNOR", 9),
    ("NOTY", 10),
    ("NOTX", 12),
    ("NAND", 14),
    ("ONE", 15),
];

pub(super) fn is_command(word: &str) -> bool {
    FOLLOWED.contains(&word) || REFUSED.contains(&word)
}

/// Where a clip's cells come from.
enum Origin {
    Rle(String),
    Random([u64; 2]),
    /// An earlier clip, after so many generations.
    Named(usize, u64),
}

struct ClipText {
    origin: Origin,
    symmetry: Symmetry,
    offset: Point,
}

/// A paste whose cells have not been decoded.
#[derive(Clone)]
struct Order {
    clip: usize,
    offset: Point,
    mode: Mode,
    time: u64,
    repeat: Option<Repeat>,
}

/// The commands as they were read, which needs no universe.
pub(super) struct CellScript {
    clips: Vec<ClipText>,
    orders: Vec<Order>,
    /// How many orders the last `PASTE` made, or its last copy.
    latest: usize,
    names: HashMap<String, usize>,
    recipes: HashMap<String, Vec<u64>>,
    /// Recipes of recipes could otherwise double with each few bytes.
    gaps_read: usize,
    times: Vec<u64>,
    repeat: Option<Repeat>,
    delta: [i64; 2],
    mode: Mode,
    /// With whether it has only state 1.
    soup: Option<bool>,
    soup_size: [u64; 2],
    fill: f64,
    seed: Option<String>,
    /// How far the pattern is moved.
    pub offset: [i64; 2],
}

impl Default for CellScript {
    fn default() -> Self {
        Self {
            clips: Vec::new(),
            orders: Vec::new(),
            latest: 0,
            names: HashMap::new(),
            recipes: HashMap::new(),
            gaps_read: 0,
            times: vec![0],
            repeat: None,
            delta: [0; 2],
            mode: Mode::OR,
            soup: None,
            soup_size: [64; 2],
            fill: 0.5,
            seed: None,
            offset: [0; 2],
        }
    }
}

impl CellScript {
    /// Takes in a command for which `is_command` holds.
    pub fn read(&mut self, command: &str, cursor: &mut Cursor<'_>) -> Result<(), String> {
        let start = cursor.rest;
        let needs = |what: &str| {
            let found = String::from_iter(
                start.iter().take(4).flat_map(|it| [it, " "]).flat_map(str::chars).take(40),
            );
            format!("{command} needs {what}, and has {:?}", found.trim_end())
        };
        let axis = usize::from(command.starts_with('Y') || command == "RANDHEIGHT");
        match command {
            "PASTE" => {
                let origin = self.origin(cursor, needs)?;
                let (symmetry, offset) = placement(cursor).ok_or_else(|| needs(PLACE))?;
                self.clips.push(ClipText { origin, symmetry, offset: Point::default() });
                let repeat = self.repeat.map(|repeat| Repeat { delta: self.delta, ..repeat });
                let (clip, mode) = (self.clips.len() - 1, self.mode);
                let order = |&time| Order { clip, offset: offset.clone(), mode, time, repeat };
                self.orders.extend(self.times.iter().map(order));
                self.latest = self.times.len();
            }
            "RLE" => {
                let name = cursor.word().ok_or_else(|| needs("a name and cells"))?;
                let origin = self.origin(cursor, needs)?;
                let (symmetry, offset) = placement(cursor).ok_or_else(|| needs(PLACE))?;
                self.names.insert(name.into(), self.clips.len());
                self.clips.push(ClipText { origin, symmetry, offset });
            }
            "PASTET" if cursor.keyword("EVERY") => {
                let period = cursor.count().filter(|&period| period > 0);
                let period = period.ok_or_else(|| needs("a period of 1 or more"))?;
                self.times = vec![cursor.count().unwrap_or(0)];
                self.repeat = Some(Repeat { period, last: cursor.count(), delta: [0; 2] });
            }
            "PASTET" => {
                let gaps = self.gaps(cursor).ok_or_else(|| needs("a generation"))?;
                let add =
                    |time: &mut u64, gap| Some(later(*time, gap).inspect(|&next| *time = next));
                (self.times, self.repeat) =
                    (gaps.into_iter().scan(0, add).collect::<Result<_, _>>()?, None);
            }
            "RECIPE" => {
                let recipe = cursor.word().and_then(|name| Some((name, self.gaps(cursor)?)));
                let (name, gaps) = recipe.ok_or_else(|| needs("a name and generations"))?;
                self.recipes.insert(name.into(), gaps);
            }
            "PASTEDELTA" => {
                let delta = cursor.integer().zip(cursor.integer());
                self.delta = delta.ok_or_else(|| needs("two whole numbers"))?.into();
            }
            "XT" | "YT" if self.latest == 0 => {
                return Err(format!("{command} must follow a PASTE"));
            }
            "XT" | "YT" => {
                while let Some(distance) = cursor.integer().filter(|_| self.is_within_limits()) {
                    let delay =
                        cursor.count().ok_or_else(|| needs("pairs of a distance and a time"))?;
                    self.copy_latest(if axis == 0 { [distance, 0] } else { [0, distance] }, delay)?;
                }
            }
            "PASTEMODE" => {
                self.mode = cursor.take(mode).ok_or_else(|| needs("a mode such as OR or COPY"))?
            }
            "RANDOMIZE" | "RANDOMIZE2" => self.soup = Some(command.ends_with('2')),
            "RANDWIDTH" | "RANDHEIGHT" => {
                self.soup_size[axis] = side(cursor).ok_or_else(|| needs("a number of cells"))?
            }
            "RANDFILL" => {
                let percent = cursor.take(|word| super::tokens::number(word.trim_end_matches('%')));
                let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
                self.fill = percent.ok_or_else(|| needs("a percentage"))? / 100.0;
            }
            "RANDSEED" => self.seed = Some(cursor.word().ok_or_else(|| needs("a word"))?.into()),
            "XOFFSET" | "YOFFSET" => {
                self.offset[axis] = cursor.integer().ok_or_else(|| needs("a whole number"))?
            }
            _ if cursor.keyword("OFF") => {}
            _ => return Err(format!("{command} would change the cells, and is not supported")),
        }
        if !self.is_within_limits() {
            // Nothing more is added, however long the script goes on.
            (self.orders, self.times, self.recipes, self.latest) = Default::default();
            return Err(format!("it passes the limit of {MAX_PASTES} pastes"));
        }
        Ok(())
    }

    fn is_within_limits(&self) -> bool {
        self.orders.len() <= MAX_PASTES && self.gaps_read <= MAX_GAPS
    }

    /// Numbers and recipes. `None` if there are none.
    fn gaps(&mut self, cursor: &mut Cursor<'_>) -> Option<Vec<u64>> {
        let mut gaps = Vec::new();
        while self.gaps_read + gaps.len() <= MAX_GAPS {
            match (cursor.count(), &self.recipes) {
                (Some(gap), _) => gaps.push(gap),
                (None, recipes) if let Some(recipe) = cursor.take(|it| recipes.get(it)) => {
                    gaps.extend(recipe)
                }
                (None, _) => break,
            }
        }
        self.gaps_read += gaps.len();
        (!gaps.is_empty()).then_some(gaps)
    }

    fn copy_latest(&mut self, [dx, dy]: [i64; 2], delay: u64) -> Result<(), String> {
        let first = self.orders.len();
        self.orders.extend_from_within(first - self.latest..);
        for order in &mut self.orders[first..] {
            (order.offset, order.time) =
                (&order.offset + &Point::new(dx, dy), later(order.time, delay)?);
        }
        self.times = self.orders[first..].iter().map(|order| order.time).collect();
        Ok(())
    }

    fn origin(
        &self,
        cursor: &mut Cursor<'_>,
        needs: impl Fn(&str) -> String,
    ) -> Result<Origin, String> {
        if cursor.keyword("RANDCELLS") {
            let size =
                side(cursor).zip(side(cursor)).ok_or_else(|| needs("a width and a height"))?;
            return Ok(Origin::Random(size.into()));
        }
        let named = cursor.take(|word| {
            let evolved = word.strip_suffix(']').and_then(|word| word.rsplit_once('['));
            let (name, generations) = evolved.unwrap_or((word, "0"));
            Some(Origin::Named(*self.names.get(name)?, generations.parse().ok()?))
        });
        named
            .or_else(|| rle(cursor).map(Origin::Rle))
            .ok_or_else(|| needs("cells in RLE, or a name that RLE has given"))
    }

    /// The soup that takes the pattern's place, with its size.
    pub fn soup(&self, blank: &Pattern) -> Result<Option<(Pattern, Point)>, Fault> {
        let Some(has_one_state) = self.soup else { return Ok(None) };
        let room = blank.rule().grid_size();
        let size =
            [0, 1].map(|axis| self.soup_size[axis].min(room[axis].map_or(u64::MAX, u64::from)));
        check_random_cells([size])?;
        let cells =
            RandomFill::new(self.seed.as_deref(), self.fill).soup(blank, size, has_one_state)?;
        Ok(Some((cells, Point::new(size[0], size[1]))))
    }

    /// `blank` supplies the universe and the rule. With `forgives_states`, a state that the rule
    /// lacks is no error.
    pub fn pastes(
        self,
        blank: &Pattern,
        forgives_states: bool,
        control: &Control,
    ) -> Result<Vec<Paste>, Fault> {
        let origins = || self.clips.iter().map(|clip| &clip.origin);
        check_random_cells(
            origins()
                .filter_map(|it| if let Origin::Random(size) = it { Some(*size) } else { None }),
        )?;
        let evolved = origins()
            .map(|it| if let Origin::Named(_, generations) = it { *generations } else { 0 });
        if evolved.fold(0, u64::saturating_add) > MAX_EVOLVED_GENERATIONS {
            return Err(Fault::script(format!(
                "its names pass the limit of {MAX_EVOLVED_GENERATIONS} generations in all"
            )));
        }
        if self.orders.iter().filter(|order| order.repeat.is_some()).count() > MAX_REPEATED_PASTES {
            return Err(Fault::script(format!(
                "it passes the limit of {MAX_REPEATED_PASTES} pastes that repeat"
            )));
        }
        let mut random = RandomFill::new(None, self.fill);
        let mut clips: Vec<Arc<Clip>> = Vec::new();
        for ClipText { origin, symmetry, offset } in &self.clips {
            control.check()?;
            let written = |cells, size: Point| {
                let last = Point::new((size.x - 1u8).max(0.into()), size.y - 1u8);
                Arc::new(Clip { cells, area: Rect::spanning(Point::default(), last) })
            };
            let clip = match *origin {
                Origin::Rle(ref text) => {
                    let (cells, size) = decode(text, blank, forgives_states)?;
                    written(cells, size)
                }
                Origin::Random(size) => {
                    written(random.soup(blank, size, false)?, Point::new(size[0], size[1]))
                }
                Origin::Named(clip, 0) => Arc::clone(&clips[clip]),
                Origin::Named(clip, generations) => {
                    let mut runner = Runner::new(clips[clip].cells.clone().unbounded());
                    runner.advance(&generations.into(), &control.unwatched())?;
                    let cells = runner.pattern()?.with_generation(0u8)?;
                    let area = cells.full_bounds().unwrap_or_else(|| clips[clip].area.clone());
                    Arc::new(Clip { cells, area })
                }
            };
            let stays = *symmetry == Symmetry::ALL[0] && *offset == Point::default();
            clips.push(if stays { clip } else { Arc::new(clip.placed(*symmetry, offset)?) });
        }
        let paste = |Order { clip, offset, mode, time, repeat }| Paste {
            clip: Arc::clone(&clips[clip]),
            offset,
            mode,
            time,
            repeat,
        };
        Ok(self.orders.into_iter().map(paste).collect())
    }
}

fn later(time: u64, gap: u64) -> Result<u64, String> {
    Some(time + gap)
        .filter(|&time| time as f64 <= Cursor::MAX_NUMBER)
        .ok_or("a paste passes the limit of 10^15 generations".into())
}

fn check_random_cells(sizes: impl IntoIterator<Item = [u64; 2]>) -> Result<(), Fault> {
    let cells = sizes.into_iter().map(|[width, height]| width.saturating_mul(height));
    match cells.fold(0, u64::saturating_add) {
        ..=MAX_RANDOM_CELLS => Ok(()),
        _ => Err(Fault::script("its soups pass the limit of 4096x4096 cells")),
    }
}

fn side(cursor: &mut Cursor<'_>) -> Option<u64> {
    cursor.count().filter(|&side| side > 0)
}

fn mode(word: &str) -> Option<Mode> {
    let named = MODES.iter().find(|(name, _)| *name == word).map(|&(_, bits)| bits);
    let radix = if word.len() == 4 { 2 } else { 10 };
    Mode::new(named.or_else(|| u8::from_str_radix(word, radix).ok())?)
}

/// `None` if a position is begun and is not two whole numbers.
fn placement(cursor: &mut Cursor<'_>) -> Option<(Symmetry, Point)> {
    let is_numeric =
        |word: &String| word.trim_start_matches(['-', '+', '.']).starts_with(char::is_numeric);
    // A save of a paste that moves may hold more digits than any other number of a script.
    let mut coordinate = || {
        let whole =
            |word: &str| (word.len() <= MAX_COORDINATE_DIGITS).then(|| word.parse().ok())?;
        cursor.take(whole).or_else(|| cursor.integer().map(BigInt::from))
    };
    let offset = match coordinate() {
        Some(x) => Point::new(x, coordinate()?),
        None if cursor.rest.first().is_some_and(is_numeric) => return None,
        None => Point::default(),
    };
    let transform = cursor.take(|word| TRANSFORMS.iter().find(|(name, _)| *name == word));
    Some((transform.map_or(Symmetry::ALL[0], |&(_, symmetry)| symmetry), offset))
}

/// Cells that blanks may split. They end at a `!`, or else before a number or a command.
fn rle(cursor: &mut Cursor<'_>) -> Option<String> {
    const MAX_COMMAND_LENGTH: usize = 24;
    let is_symbol =
        |byte: u8| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o'..=b'y' | b'.' | b'$');
    let is_cells = |word: &str| {
        let cells = word.strip_suffix('!').unwrap_or(word);
        let is_command =
            word.len() <= MAX_COMMAND_LENGTH && word.bytes().all(|it| it.is_ascii_uppercase());
        cells.bytes().all(is_symbol) && !is_command
    };
    let words = Vec::from_iter(cursor.rest.iter().take_while(|word| is_cells(word)).scan(
        false,
        |has_ended, word| {
            (!std::mem::replace(has_ended, word.ends_with('!'))).then_some(word.as_str())
        },
    ));
    let count = match words.last() {
        Some(last) if last.ends_with('!') => words.len(),
        _ => words.iter().take_while(|word| super::tokens::number(word).is_none()).count(),
    };
    cursor.rest = &cursor.rest[count..];
    (count > 0).then(|| words[..count].concat())
}

/// The cells, and the size of their rectangle as it is written.
fn decode(text: &str, blank: &Pattern, forgives_states: bool) -> Result<(Pattern, Point), Fault> {
    let mut decoder = RunDecoder::new(blank.universe());
    let mut header = Header::of_any_rule();
    decoder.draw(text, &mut header).map_err(|fault| Fault::script(format!("in PASTE, {fault}")))?;
    let (size, states) = (decoder.size(), blank.rule().states());
    let mut cells = decoder.finish()?;
    if let Some(state) =
        Some(header.rule.highest_state()).filter(|&state| u16::from(state) >= states)
    {
        if !forgives_states {
            return Err(Fault::script(format!(
                "PASTE has a cell of state {state}, but the rule has only {states} states"
            )));
        }
        cells =
            cells.renumbered(|state| if u16::from(state) < states { state } else { state % 2 })?;
    }
    Ok((cells.numbered_for(blank.rule().clone()), size))
}
