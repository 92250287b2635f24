//! What a piece does to a board: the board is run with it, without it, and the piece alone.

use hashbrown::HashSet;

use super::{Lane, MAX_CELLS, MAX_PERIOD, STEADY_PERIOD, first_when, later, trace};
use crate::{
    analysis::{Cluster, Sorter},
    count::readable,
    engine::{Control, Error, Pattern, Point},
    game::words::{counted, departures, list, remains, some},
    workspace::{Area, Cell},
};

const MAX_LANES_MISSED_BY: i64 = 8;
const MAX_GENERATIONS_MISSED_BY: i64 = 64;

/// The first look at a collision is this long after it starts, and each later one twice as long.
const FIRST_LOOK: u64 = 16;
/// No part keeps a glider for this long before it sends it on.
const LONGEST_HOLD: u64 = 64;
/// Lanes are traced for this long at the start, and to either side of a far event.
const TRACED_GENERATIONS: u64 = 600;

#[derive(Clone, Default, PartialEq, Debug)]
pub(crate) struct Forecast {
    /// Such as "leaves a blinker". It is empty where there is no piece, or nothing to tell.
    pub words: String,
    /// The cells that are there in the end because of the piece.
    pub made: Vec<Cell>,
    /// Those of objects that are on the board now, and go because of the piece.
    pub removed: Vec<Cell>,
    pub lanes: Vec<Lane>,
}

/// How far to look, and for what.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub horizon: u64,
    /// When anything happens far from the start.
    pub far_event: Option<u64>,
    /// A ship is to reach a place, so that to pass close to something is no miss.
    pub is_delivery: bool,
}

impl Outlook {
    pub fn to(horizon: u64) -> Self {
        Self { horizon, far_event: None, is_delivery: false }
    }
}

struct Trial<'a> {
    board: &'a Pattern,
    piece: &'a Pattern,
    horizon: u64,
    is_delivery: bool,
    control: &'a Control,
    sorter: Sorter,
}

/// What the piece has changed by some generation.
struct Changes {
    /// What is there only with the piece, apart from the piece itself and what was there at first.
    made: Vec<Cluster>,
    /// The objects that are there only without it.
    gone: Vec<Cluster>,
    /// Those of them that were there at first.
    removed: Vec<Cluster>,
    /// The piece, had it been alone.
    own: Vec<Cluster>,
    is_empty: bool,
    /// It was to stay where it is, and none of it is left.
    is_used_up: bool,
    /// A collision is going on that will come round again, as in an eater or a reflector on a stream.
    is_recurring: bool,
}

impl Changes {
    fn is_settled(&self) -> bool {
        self.made.iter().all(|cluster| cluster.kind.is_some())
    }
}

impl Forecast {
    pub fn of(
        board: &Pattern,
        piece: &Pattern,
        Outlook { horizon, far_event, is_delivery }: Outlook,
        control: &Control,
    ) -> Result<Self, Error> {
        let Some(sorter) = Sorter::new(board.rule(), MAX_PERIOD) else {
            return Ok(Self::default());
        };
        let around = |event: u64| {
            (event.saturating_sub(TRACED_GENERATIONS / 2), event + TRACED_GENERATIONS / 2)
        };
        let near = (
            0,
            if far_event.is_some() {
                TRACED_GENERATIONS
            } else {
                horizon.min(2 * TRACED_GENERATIONS)
            },
        );
        let spans = Vec::from_iter([near].into_iter().chain(far_event.map(around)));
        let lanes = trace(&board.union(piece)?, &spans, control)?;
        if piece.is_empty() {
            return Ok(Self { lanes, ..Self::default() });
        }
        Ok(Self { lanes, ..Trial { board, piece, horizon, is_delivery, control, sorter }.run()? })
    }
}

impl Trial<'_> {
    /// A part's own collision is described as soon as that has settled. What its products go on to
    /// do, and what the other pieces leave undone, would only bury it.
    fn run(&mut self) -> Result<Forecast, Error> {
        let (board, piece, control) = (self.board, self.piece, self.control);
        // The two apart, at the latest generation at which they are known not to have met.
        let mut apart = [board.clone(), piece.with_generation(board.generation().clone())?];
        let has_met = |with: &Pattern| {
            let elapsed = u64::try_from(with.generation() - apart[0].generation()).unwrap_or(0);
            let now = [later(&apart[0], elapsed, control)?, later(&apart[1], elapsed, control)?];
            let has_met = !with.has_same_cells(&now[0].union(&now[1])?);
            if !has_met {
                apart = now;
            }
            Ok(has_met)
        };
        let (contact, is_part) =
            (first_when(&board.union(piece)?, self.horizon, control, has_met)?, self.is_part()?);
        // A part that stays and meets nothing is plain to see beside a lane, and far jumps are slow.
        if contact.is_none()
            && is_part
            && !self.sort(piece)?.unwrap_or_default().iter().any(Cluster::is_ship)
        {
            self.horizon = self.horizon.min(2 * TRACED_GENERATIONS);
        }
        if contact.is_none()
            && is_part
            && !board.is_empty()
            && let Some(words) = self.near_miss()?
        {
            return Ok(Forecast { words, ..Forecast::default() });
        }
        let looks = contact
            .filter(|_| is_part)
            .into_iter()
            .flat_map(|contact| (0..6).map(move |look| contact + (FIRST_LOOK << look)));
        let horizon = self.horizon;
        for generation in looks.filter(|&generation| generation < horizon).chain([horizon]) {
            match self.changes_by(generation, is_part)? {
                // A reflector has not yet let go of its first glider, and would seem to stop it.
                Some(changes)
                    if changes.is_recurring
                        && generation < horizon.min(contact.unwrap_or(0) + LONGEST_HOLD) => {}
                Some(changes) if changes.is_settled() || generation == horizon => {
                    return Ok(self.describe(changes, contact.is_some()));
                }
                Some(_) => {}
                None => break,
            }
        }
        let cells = readable(&later(&board.union(piece)?, horizon, control)?.population());
        Ok(Forecast {
            words: format!("makes {cells} cells by generation {}", readable(&horizon)),
            ..Forecast::default()
        })
    }

    /// `None` if there are too many cells to sort.
    fn changes_by(&mut self, generation: u64, is_part: bool) -> Result<Option<Changes>, Error> {
        let (board, piece, control) = (self.board, self.piece, self.control);
        let with = later(&board.union(piece)?, generation, control)?;
        let [without, alone] =
            [later(board, generation, control)?, later(piece, generation, control)?];
        let (Some(ending), Some(otherwise), Some(own), Some(start)) =
            (self.sort(&with)?, self.sort(&without)?, self.sort(&alone)?, self.sort(board)?)
        else {
            return Ok(None);
        };
        let mut made = all_but(&ending, &[&otherwise, &start, if is_part { &own } else { &[] }]);
        let mut gone = all_but(&otherwise, &[&ending]);
        gone.retain(|cluster| cluster.kind.is_some());
        let mut is_recurring = false;
        if made.iter().any(|cluster| cluster.kind.is_none()) {
            let next = Sorter::cells_of(&later(&with, STEADY_PERIOD, control)?, 4 * MAX_CELLS);
            let next: HashSet<Cell> = next.into_iter().flatten().collect();
            let is_steady = |it: &mut Cluster| {
                it.kind.is_none() && it.cells.iter().all(|cell| next.contains(cell))
            };
            for reaction in Vec::from_iter(made.extract_if(.., is_steady)) {
                is_recurring = true;
                // What takes part in a reaction that repeats, such as an eater, is not gone.
                gone.retain(|cluster| {
                    cluster.is_ship() || !bounds(cluster).overlaps(bounds(&reaction))
                });
            }
        }
        let was_there = |gone: &&Cluster| {
            start.iter().any(|it| it.kind.is_some() && bounds(it).overlaps(bounds(gone)))
        };
        let removed =
            gone.iter().filter(|cluster| !cluster.is_ship()).filter(was_there).cloned().collect();
        let is_gone = |it: &Cluster| {
            !it.is_ship() && !ending.iter().any(|left| bounds(left).overlaps(bounds(it)))
        };
        let is_used_up = is_part && !own.is_empty() && own.iter().all(is_gone);
        Ok(Some(Changes {
            made,
            gone,
            removed,
            own,
            is_empty: with.is_empty(),
            is_used_up,
            is_recurring,
        }))
    }

    fn describe(&self, changes: Changes, has_met: bool) -> Forecast {
        let Changes { made, gone, own, .. } = &changes;
        let [ships, objects] =
            [true, false].map(|is_ship| list(gone.iter().filter(|it| it.is_ship() == is_ship)));
        let fate = if changes.is_used_up { ", and is used up" } else { "" };
        let words = match (objects, ships) {
            _ if !changes.is_settled() => {
                format!("is still changing after {}", counted(self.horizon, "generation"))
            }
            _ if changes.is_empty || !made.is_empty() => remains(made),
            (_, Some(ships)) => format!("stops {ships}{fate}"),
            (Some(objects), None) => format!("removes {objects}{fate}"),
            _ if has_met => "meets something, and leaves nothing new".into(),
            _ if own.is_empty() => "dies out, and changes nothing else".into(),
            _ if self.board.is_empty() && own.iter().all(|it| it.kind.is_some()) => remains(own),
            _ => departures(own).unwrap_or("meets nothing".into()),
        };
        // A ship's ghost would be only one of its places, and its lane shows them all.
        let staying = |all: Vec<Cluster>| {
            all.into_iter().filter(|it| !it.is_ship()).flat_map(|it| it.cells).collect()
        };
        Forecast {
            words,
            made: staying(changes.made),
            removed: staying(changes.removed),
            lanes: Vec::new(),
        }
    }

    /// Whether the piece is a ship, a still life or a machine, and not cells that turn into something else.
    fn is_part(&mut self) -> Result<bool, Error> {
        let own = self.sort(self.piece)?.unwrap_or_default();
        let lasts =
            self.piece.difference(&later(self.piece, STEADY_PERIOD, self.control)?)?.is_empty();
        Ok(lasts || own.iter().all(|cluster| cluster.kind.is_some()))
    }

    fn sort(&mut self, pattern: &Pattern) -> Result<Option<Vec<Cluster>>, Error> {
        let cells = Sorter::cells_of(pattern, MAX_CELLS);
        cells.map(|cells| self.sorter.sort(&cells, self.control)).transpose()
    }

    /// For a piece that meets nothing, how little would have to change for it to meet something.
    fn near_miss(&mut self) -> Result<Option<String>, Error> {
        let (board, piece) = (self.board, self.piece);
        let [without, alone] =
            [later(board, self.horizon, self.control)?, later(piece, self.horizon, self.control)?];
        let own = self.sort(piece)?.unwrap_or_default();
        let is_in_motion =
            |pattern: &Pattern, ending: &Pattern| pattern.bounds() != ending.bounds();
        let meets = |(x, y): Cell| {
            let way = Point::new(x, y);
            let with = later(&board.union(&piece.translate(&way)?)?, self.horizon, self.control)?;
            Ok::<_, Error>(!with.has_same_cells(&without.union(&alone.translate(&way)?)?))
        };
        if self.is_delivery && is_in_motion(piece, &alone) {
            return Ok(None);
        }
        let board_moves = is_in_motion(board, &without);
        if let ([Cluster { kind: Some(ship), .. }], true) = (&own[..], board_moves)
            && ship.shift != (0, 0)
        {
            let ways = [ship.shift, (-ship.shift.0, -ship.shift.1)];
            if let Some((way, laps)) =
                least_move(&ways, MAX_GENERATIONS_MISSED_BY / ship.period as i64, meets)?
            {
                let time = counted(laps.unsigned_abs() * ship.period, "generation");
                return Ok(Some(format!("misses: about {time} too {}", ["late", "early"][way])));
            }
        }
        let moves = board_moves || is_in_motion(piece, &alone);
        let ways = if moves { &[(1, 0), (-1, 0), (0, 1), (0, -1)][..] } else { &[] };
        Ok(least_move(ways, MAX_LANES_MISSED_BY, meets)?.map(|(_, lanes)| match lanes {
            1 => "misses by one lane".into(),
            _ => format!("misses by {}", some(lanes as usize, "lane")),
        }))
    }
}

/// The fewest steps, up to `most`, along any of `ways` that make a collision, and which way that is.
/// Collisions span several lanes and many generations, so strides pass over none.
fn least_move(
    ways: &[Cell],
    most: i64,
    meets: impl Fn(Cell) -> Result<bool, Error>,
) -> Result<Option<(usize, i64)>, Error> {
    const STRIDE: i64 = 4;
    for stride in (STRIDE..=most).step_by(STRIDE as usize) {
        let mut least = None;
        for (way, (x, y)) in ways.iter().enumerate() {
            // Only a shorter move than the least so far is of interest.
            let longest = least.map_or(stride, |(_, steps)| steps - 1);
            for steps in (stride - STRIDE + 1..=longest).rev() {
                if !meets((steps * x, steps * y))? {
                    break;
                }
                least = Some((way, steps));
            }
        }
        if least.is_some() {
            return Ok(least);
        }
    }
    Ok(None)
}

fn bounds(cluster: &Cluster) -> Area {
    Area::around(cluster.cells.iter().copied()).unwrap_or(Area::of(cluster.corner))
}

/// The clusters that are not, cell for cell, among the others.
fn all_but(clusters: &[Cluster], others: &[&[Cluster]]) -> Vec<Cluster> {
    let others: HashSet<&[Cell]> =
        others.iter().copied().flatten().map(|it| &it.cells[..]).collect();
    clusters.iter().filter(|cluster| !others.contains(&cluster.cells[..])).cloned().collect()
}
