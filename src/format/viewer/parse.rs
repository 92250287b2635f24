//! Reads a script's tokens. As in LifeViewer, a command that makes no sense is passed over, unless
//! it is one that changes cells.

use super::{
    cells::{self, CellScript},
    show::{
        Alignment, Annotation, Arrival, Figure, Place, Rgb, Scene, Show, Speed, Style, Waypoint,
    },
    tokens::{self, Cursor},
};

/// Of each of annotations, waypoints and bookmarks.
pub(crate) const MAX_ITEMS: usize = 20_000;
pub(crate) const MAX_TEXT_CHARACTERS: usize = 900;
const MAX_CORNERS: usize = 1000;
const MAX_PAUSE_SECONDS: f64 = 3600.0;

/// In the order of their numbers.
const THEMES: [&str; 20] = [
    "Mono",
    "Blues",
    "Fire",
    "Poison",
    "Yellow",
    "Gray",
    "Inverse",
    "Day",
    "Occupied",
    "Red",
    "LifeHistory",
    "Generations",
    "Golly",
    "MCell",
    "Catagolue",
    "Caterer",
    "Life32",
    "Margolus",
    "PCA",
    "Book",
];
/// What may follow a command, though it is in capitals.
const ARGUMENTS: [&str; 12] = [
    "ON",
    "OFF",
    "ALL",
    "FIXED",
    "BACKGROUND",
    "ALIVE",
    "DEAD",
    "ALIVERAMP",
    "DEADRAMP",
    "DYING",
    "DYINGRAMP",
    "TEXT",
];
/// Commands that are not followed and take nothing, so that a string after one is a caption.
const BARE: [&str; 8] = [
    "THUMBNAIL",
    "THUMBLAUNCH",
    "STARS",
    "NOTHROTTLE",
    "AUTOHIDEGUI",
    "NOGUI",
    "GRAPH",
    "SUPPRESS",
];

/// The prefixes of the settings of labels, arrows and polygons.
pub(super) const STYLED: [&str; 3] = ["LABEL", "ARROW", "POLY"];

pub(super) struct Script {
    /// Its origin and its start are still to be set.
    pub show: Show,
    pub cells: CellScript,
    /// What was wrong with the first command that would have changed cells.
    pub fault: Option<String>,
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    show: Show,
    /// Where `X 0` and `Y 0` are.
    centre: Place,
    styles: [Style; 3],
    /// Settings go to the last bookmark, and not to the last waypoint.
    is_in_bookmark: bool,
    /// `TRACKLOOP`'s period, and what it is multiplied by where there is a grid.
    track_period: Option<u64>,
    major_interval: u64,
}

pub(super) fn parse(tokens: &[String], centre: Place) -> Script {
    let mut parser = Parser {
        cursor: Cursor { rest: tokens },
        show: Show::default(),
        centre,
        styles: [Style::OF_LABELS, Style::OF_LINES, Style::OF_LINES],
        is_in_bookmark: false,
        track_period: None,
        major_interval: 10,
    };
    let (mut cells, mut fault) = (CellScript::default(), None);
    while let from @ [first, arguments @ ..] = parser.cursor.rest {
        parser.cursor.rest = arguments;
        let changes_cells = cells::is_command(first);
        let is_followed = match changes_cells {
            true => cells
                .read(first, &mut parser.cursor)
                .map_err(|cause| fault.get_or_insert(cause))
                .is_ok(),
            false => parser.command(first).is_some(),
        };
        if !is_followed {
            parser.cursor.rest = after_arguments(first, arguments);
        }
        let command = || from[..from.len() - parser.cursor.rest.len()].to_vec();
        if changes_cells {
            parser.show.cell_commands.push(command());
        } else if !is_followed {
            parser.show.unfollowed.push(command());
        }
    }
    let Parser { mut show, track_period, major_interval, .. } = parser;
    if let Some(period) = track_period {
        let interval = if show.has_grid == Some(true) { major_interval.max(1) } else { 1 };
        show.loop_length = Some(period.saturating_mul(interval).min(Cursor::MAX_NUMBER as u64));
    }
    Script { show, cells, fault }
}

/// Skips what seems to belong to a command that is not followed.
fn after_arguments<'a>(command: &str, rest: &'a [String]) -> &'a [String] {
    let is_argument = |(at, word): &(usize, &String)| {
        let names_a_part = *at == 0 && matches!(command, "COLOR" | "COLOUR");
        let is_command = word.starts_with(|c: char| c.is_ascii_uppercase())
            && word.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit());
        let is_caption = word.starts_with('"')
            && (BARE.contains(&command) || (*at > 0 && !command.starts_with("LABEL")));
        names_a_part || ARGUMENTS.contains(&word.as_str()) || !(is_command || is_caption)
    };
    &rest[rest.iter().enumerate().take_while(is_argument).count()..]
}

impl Parser<'_> {
    /// `None` if it is not followed.
    fn command(&mut self, word: &str) -> Option<()> {
        let styled = |(kind, prefix)| Some((kind, word.strip_prefix(prefix)?));
        match word {
            "X" | "Y" => {
                let axis = usize::from(word == "Y");
                self.scene().centre[axis] = Some(self.cursor.number()? + self.centre[axis])
            }
            "ZOOM" | "Z" => self.scene().zoom = Some(self.zoom()?),
            "AUTOFIT" => self.scene().fits = self.switch(),
            "GPS" => {
                let rate = self.cursor.number().filter(|&rate| rate >= 1.0)?.min(60.0);
                let speed = &mut self.scene().speed;
                if !matches!(speed, Some(Speed::GenerationsPerFrame(2..))) {
                    *speed = Some(Speed::GenerationsPerSecond(rate as u32));
                }
            }
            "STEP" => {
                match (self.cursor.count().filter(|&step| step > 0)?, &mut self.scene().speed) {
                    (1, Some(Speed::GenerationsPerSecond(_))) => {}
                    (step, speed) => *speed = Some(Speed::GenerationsPerFrame(step)),
                }
            }
            "THEME" => self.scene().theme = Some(self.cursor.take(theme)?),
            "COLOR" | "COLOUR" => self.colour()?,
            "AUTOSTART" => self.show.starts_at_once = self.switch(),
            "GRID" => self.show.has_grid = Some(self.switch()),
            "HISTORYFIT" => self.show.fits_history = self.switch(),
            "LINEAR" => self.show.is_linear = self.cursor.keyword("ALL").then_some(true)?,
            "STOP" => self.show.stop = self.time_or_off()?,
            "LOOP" => (self.show.loop_length, self.track_period) = (self.time_or_off()?, None),
            "STARTFROM" => self.show.start_from = self.time_or_off()?,
            "TRACK" | "TRACKLOOP" => {
                let period = if word == "TRACK" { None } else { Some(self.time_or_off()??) };
                let [dx, dy] = self.cursor.numbers()?;
                (self.show.track, self.track_period) = (Some([dx, dy, dx, dy]), period);
            }
            "TRACKBOX" => self.show.track = Some(self.cursor.numbers()?),
            // Its lines are not drawn, but it lengthens a loop.
            "GRIDMAJOR" => {
                return self.cursor.count().and_then(|interval| {
                    self.major_interval = interval;
                    None
                });
            }
            "T" => {
                let time = self.cursor.count()?;
                if time > 0 {
                    self.add_waypoint(Arrival::AtTime(time))?;
                }
            }
            "PAUSE" => {
                let is_sensible = |seconds: &f64| (0.0..=MAX_PAUSE_SECONDS).contains(seconds);
                let seconds = self.cursor.number().filter(is_sensible)?;
                self.add_waypoint(Arrival::AfterSeconds(seconds))?
            }
            "POI" if self.show.bookmarks.len() < MAX_ITEMS => {
                if self.cursor.keyword("INITIAL") {
                    self.show.first_bookmark = Some(self.show.bookmarks.len());
                }
                self.show.bookmarks.push(Scene::default());
                self.is_in_bookmark = true;
            }
            "LABEL" | "ARROW" | "POLYLINE" | "POLYFILL" => self.annotation(word)?,
            _ if let Some((kind, setting)) = (0..).zip(STYLED).find_map(styled) => {
                self.styles[kind] = self.restyled(kind, setting)?
            }
            _ => self.scene().caption = Some(text(word)?),
        }
        Some(())
    }

    fn scene(&mut self) -> &mut Scene {
        let Show { opening, waypoints, bookmarks, .. } = &mut self.show;
        let bookmark = bookmarks.last_mut().filter(|_| self.is_in_bookmark);
        bookmark.or(waypoints.last_mut().map(|waypoint| &mut waypoint.scene)).unwrap_or(opening)
    }

    /// Times must not go back.
    fn add_waypoint(&mut self, arrival: Arrival) -> Option<()> {
        let time_of = |arrival| if let Arrival::AtTime(time) = arrival { Some(time) } else { None };
        let latest = || self.show.waypoints.iter().rev().find_map(|it| time_of(it.arrival));
        let is_in_order =
            time_of(arrival).is_none_or(|time| latest().is_none_or(|last| last < time));
        (is_in_order && self.show.waypoints.len() < MAX_ITEMS).then(|| {
            self.show.waypoints.push(Waypoint { arrival, scene: Scene::default() });
            self.is_in_bookmark = false;
        })
    }

    fn switch(&mut self) -> bool {
        self.cursor.keyword("ON") || !self.cursor.keyword("OFF")
    }

    fn time_or_off(&mut self) -> Option<Option<u64>> {
        match self.cursor.keyword("OFF") {
            true => Some(None),
            false => self.cursor.count().filter(|&time| time > 0).map(Some),
        }
    }

    fn zoom(&mut self) -> Option<f64> {
        zoom(self.cursor.number()?)
    }

    fn colour(&mut self) -> Option<()> {
        let (part, colour) = (self.cursor.word()?, self.rgb()?);
        let state = match part {
            _ if let Some(kind) = STYLED.iter().position(|&styled| styled == part) => {
                self.styles[kind].colour = colour;
                return Some(());
            }
            "BACKGROUND" => 0,
            "ALIVE" => 1,
            _ => part.parse().ok()?,
        };
        self.show.colours.retain(|&(known, _)| known != state);
        self.show.colours.push((state, colour));
        Some(())
    }

    fn rgb(&mut self) -> Option<Rgb> {
        if let Some(channels) = self.cursor.numbers::<3>() {
            return channels
                .iter()
                .all(|it| (0.0..=255.0).contains(it))
                .then(|| channels.map(|it| it as u8));
        }
        let [red, green, blue, _] =
            self.cursor.take(|word| csscolorparser::parse(word).ok())?.to_rgba8();
        Some([red, green, blue])
    }

    fn annotation(&mut self, command: &str) -> Option<()> {
        let (kind, counts) = match command {
            "LABEL" => (0, 3..=3),
            "ARROW" => (1, 5..=5),
            _ => (2, 5..=2 * MAX_CORNERS + 1),
        };
        let numbers =
            Vec::from_iter(std::iter::from_fn(|| self.cursor.number()).take(*counts.end()));
        let (points, &[last]) = numbers.as_chunks::<2>() else { return None };
        let mut is_fixed = self.cursor.keyword("FIXED");
        let figure = match command {
            "LABEL" => Figure::Label(self.cursor.take(text)?),
            "ARROW" => Figure::Arrow,
            "POLYLINE" => Figure::Line,
            _ => Figure::Polygon,
        };
        is_fixed |= self.cursor.keyword("FIXED");
        let (zoom, style) = (zoom(last)?, self.styles[kind].clone());
        (counts.contains(&numbers.len()) && self.show.annotations.len() < MAX_ITEMS).then(|| {
            self.show.annotations.push(Annotation {
                figure,
                points: points.into(),
                zoom,
                is_fixed,
                style,
            })
        })
    }

    fn restyled(&mut self, kind: usize, setting: &str) -> Option<Style> {
        let (mut style, cursor) = (self.styles[kind].clone(), &mut self.cursor);
        let share = |number: &f64| (0.0..=1.0).contains(number);
        match setting {
            "SIZE" => {
                style.size = cursor.number().filter(|size| *size > 0.0 && *size <= 1000.0)?;
                if STYLED[kind] == "ARROW" {
                    style.head = cursor.number().filter(share).unwrap_or(style.head);
                }
                style.is_size_fixed = cursor.keyword("FIXED");
            }
            "ALPHA" => style.opacity = cursor.number().filter(share)?,
            "T" if cursor.keyword("ALL") => style.times = None,
            "T" => style.times = Some([cursor.count()?, cursor.count()?, cursor.count()?]),
            "TRACK" if cursor.keyword("FIXED") => style.velocity = [0.0; 2],
            "TRACK" => style.velocity = cursor.numbers()?,
            "ANGLE" => {
                style.angle = cursor.number()? % 360.0;
                // The view is never turned, so every angle is fixed.
                cursor.keyword("FIXED");
            }
            "ZOOMRANGE" if cursor.keyword("OFF") => style.zoom_range = None,
            "ZOOMRANGE" => {
                style.zoom_range = Some([zoom(cursor.number()?)?, zoom(cursor.number()?)?])
            }
            "VIEWDIST" if cursor.keyword("OFF") => style.view_distance = None,
            "VIEWDIST" => style.view_distance = Some(cursor.number()?),
            "ALIGN" => {
                style.alignment = match cursor.word()? {
                    "LEFT" => Alignment::Left,
                    "CENTER" | "CENTRE" => Alignment::Centre,
                    "RIGHT" => Alignment::Right,
                    _ => return None,
                }
            }
            _ => return None,
        }
        Some(style)
    }
}

/// -n means 1/n.
fn zoom(number: f64) -> Option<f64> {
    let zoom = if number < 0.0 { -1.0 / number } else { number };
    (1.0 / Cursor::MAX_NUMBER..=1024.0).contains(&zoom).then_some(zoom)
}

fn text(token: &str) -> Option<String> {
    tokens::unquoted(token).filter(|text| text.chars().count() <= MAX_TEXT_CHARACTERS)
}

fn theme(word: &str) -> Option<&'static str> {
    let by_number = word.parse().ok().and_then(|number: usize| THEMES.get(number).copied());
    by_number.or_else(|| THEMES.into_iter().find(|name| name.eq_ignore_ascii_case(word)))
}
