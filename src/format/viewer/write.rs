//! Writes a script as lines of comments.

use std::{io, sync::Arc};

use hashbrown::HashMap;

use super::{
    Anchor,
    parse::STYLED,
    show::{Alignment, Annotation, Arrival, Figure, Place, Rgb, Scene, Show, Speed, Style},
    tokens::quoted,
};
use crate::{
    engine::{Mode, Paste, Point, Repeat},
    format::rle::write_runs,
};

/// A line is broken, between tokens, once it is this long.
const WIDTH: usize = 70;

/// Each line is a block of its own, so that it can be read, moved or deleted by itself.
#[derive(Default)]
pub(super) struct ScriptWriter {
    pub lines: Vec<String>,
}

/// To six places, which is finer than a pixel at any zoom that matters.
fn number(value: f64) -> String {
    let text = format!("{value:.6}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// A speed is multiplied by many generations, so all of its digits matter.
fn exact(values: &[f64]) -> String {
    Vec::from_iter(values.iter().map(f64::to_string)).join(" ")
}

fn zoom(pixels: f64) -> String {
    number(if pixels < 1.0 { -1.0 / pixels } else { pixels })
}

fn colour([red, green, blue]: Rgb) -> String {
    format!("{red} {green} {blue}")
}

impl ScriptWriter {
    /// No piece is broken.
    fn block(&mut self, pieces: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut line = String::from("[[");
        let mut is_empty = true;
        for piece in pieces {
            if !is_empty && line.len() + piece.as_ref().len() > WIDTH {
                self.lines.push(std::mem::take(&mut line));
            }
            line.extend([if line.is_empty() { "" } else { " " }, piece.as_ref()]);
            is_empty = false;
        }
        if !is_empty {
            self.lines.push(line + " ]]");
        }
    }

    /// `pastes` are in the pattern's own coordinates.
    pub fn pastes(&mut self, pastes: &[Paste], anchor: &Anchor) -> io::Result<()> {
        let mut names = HashMap::new();
        let (mut mode, mut delta) = (Mode::OR, [0; 2]);
        for paste @ Paste { clip, offset, time, repeat, .. } in pastes {
            let (key, corner) = (Arc::as_ptr(clip), clip.area.min());
            if !names.contains_key(&key) {
                let (name, mut cells) = (format!("paste{}", names.len() + 1), Vec::new());
                write_runs(&clip.cells, corner, clip.area.flat_size(), &mut cells)?;
                let cells = String::from_utf8_lossy(&cells);
                self.block([&*format!("RLE {name}")].into_iter().chain(cells.lines()));
                names.insert(key, name);
            }
            let mut words = vec![match repeat {
                None => format!("PASTET {time}"),
                Some(Repeat { period, last: None, .. }) => format!("PASTET EVERY {period} {time}"),
                Some(Repeat { period, last: Some(last), .. }) => {
                    format!("PASTET EVERY {period} {time} {last}")
                }
            }];
            if let Some(repeat) = repeat.filter(|repeat| repeat.delta != delta) {
                delta = repeat.delta;
                words.push(format!("PASTEDELTA {} {}", delta[0], delta[1]));
            }
            if std::mem::replace(&mut mode, paste.mode) != mode {
                words.push(format!("PASTEMODE {:04b}", mode.bits()));
            }
            let Point { x, y } = &(offset + corner) - &anchor.paste_origin;
            words.push(format!("PASTE {} {x} {y}", names[&key]));
            self.block(words);
        }
        Ok(())
    }

    pub fn show(&mut self, show: &Show, anchor: &Anchor) {
        let shift = super::place_of(&(&show.origin - &anchor.origin));
        let view_shift = [0, 1].map(|axis| shift[axis] - anchor.centre[axis]);
        let flag = |is_set: bool, word: &str| is_set.then(|| word.to_string());
        let timed = |word: &str, time: Option<u64>| time.map(|time| format!("{word} {time}"));
        let settings = [
            flag(show.starts_at_once, "AUTOSTART"),
            show.has_grid.map(|is_on| if is_on { "GRID" } else { "GRID OFF" }.into()),
            flag(show.fits_history, "HISTORYFIT"),
            flag(show.is_linear, "LINEAR ALL"),
            timed("STOP", show.stop),
            timed("LOOP", show.loop_length),
            timed("STARTFROM", show.start_from),
            show.track.map(|edges| match edges[..2] == edges[2..] {
                true => format!("TRACK {}", exact(&edges[..2])),
                false => format!("TRACKBOX {}", exact(&edges)),
            }),
        ];
        let colours = show.colours.iter().map(|&(state, rgb)| match state {
            0 => format!("COLOR BACKGROUND {}", colour(rgb)),
            1 => format!("COLOR ALIVE {}", colour(rgb)),
            _ => format!("COLOR {state} {}", colour(rgb)),
        });
        self.block(
            scene(&show.opening, view_shift).chain(settings.into_iter().flatten()).chain(colours),
        );
        self.block(show.unfollowed.iter().chain(&show.cell_commands).flatten());
        let mut styles = [Style::OF_LABELS, Style::OF_LINES, Style::OF_LINES];
        show.annotations.iter().for_each(|it| self.block(annotation(it, &mut styles, shift)));
        for waypoint in &show.waypoints {
            let arrival = match waypoint.arrival {
                Arrival::AtTime(time) => format!("T {time}"),
                Arrival::AfterSeconds(seconds) => format!("PAUSE {}", number(seconds)),
            };
            self.block([arrival].into_iter().chain(scene(&waypoint.scene, view_shift)));
        }
        for (at, bookmark) in show.bookmarks.iter().enumerate() {
            let start = if show.first_bookmark == Some(at) { "POI INITIAL" } else { "POI" };
            self.block([start.into()].into_iter().chain(scene(bookmark, view_shift)));
        }
    }
}

fn scene(scene: &Scene, shift: Place) -> impl Iterator<Item = String> {
    let line = |axis: usize, name| {
        scene.centre[axis].map(|at| format!("{name} {}", number(at + shift[axis])))
    };
    let words = [
        line(0, "X"),
        line(1, "Y"),
        scene.zoom.map(|pixels| format!("ZOOM {}", zoom(pixels))),
        scene.fits.then(|| "AUTOFIT".into()),
        scene.speed.map(|speed| match speed {
            Speed::GenerationsPerSecond(rate) => format!("GPS {rate}"),
            Speed::GenerationsPerFrame(step) => format!("STEP {step}"),
        }),
        scene.theme.map(|name| format!("THEME {name}")),
        scene.caption.as_deref().map(quoted),
    ];
    words.into_iter().flatten()
}

/// With the settings in which its style differs from the one in force, which it then replaces.
fn annotation(annotation: &Annotation, styles: &mut [Style; 3], shift: Place) -> Vec<String> {
    let (kind, command) = match annotation.figure {
        Figure::Label(_) => (0, "LABEL"),
        Figure::Arrow => (1, "ARROW"),
        Figure::Line => (2, "POLYLINE"),
        Figure::Polygon => (2, "POLYFILL"),
    };
    let old =
        settings(&std::mem::replace(&mut styles[kind], annotation.style.clone()), STYLED[kind]);
    let new = settings(&annotation.style, STYLED[kind]).into_iter().zip(old);
    let mut words = Vec::from_iter(new.filter(|(new, old)| new != old).map(|(new, _)| new));
    words.push(command.into());
    let point = |[x, y]: &Place| format!("{} {}", number(x + shift[0]), number(y + shift[1]));
    words.extend(annotation.points.iter().map(point));
    words.push(zoom(annotation.zoom) + if annotation.is_fixed { " FIXED" } else { "" });
    if let Figure::Label(text) = &annotation.figure {
        words.push(quoted(text));
    }
    words
}

fn settings(style: &Style, prefix: &str) -> [String; 9] {
    let head = if prefix == "ARROW" { format!(" {}", number(style.head)) } else { String::new() };
    let fixed = if style.is_size_fixed { " FIXED" } else { "" };
    let times = style.times.map(|[first, last, fade]| format!("{first} {last} {fade}"));
    let velocity = if style.velocity == [0.0; 2] { "FIXED".into() } else { exact(&style.velocity) };
    let zooms = style.zoom_range.map(|range| range.map(zoom).join(" "));
    let alignment = match style.alignment {
        Alignment::Left => "LEFT",
        Alignment::Centre => "CENTER",
        Alignment::Right => "RIGHT",
    };
    [
        format!("COLOR {prefix} {}", colour(style.colour)),
        format!("{prefix}SIZE {}{head}{fixed}", number(style.size)),
        format!("{prefix}ALPHA {}", number(style.opacity)),
        format!("{prefix}T {}", times.as_deref().unwrap_or("ALL")),
        format!("{prefix}TRACK {velocity}"),
        format!("{prefix}ANGLE {}", number(style.angle)),
        format!("{prefix}ZOOMRANGE {}", zooms.as_deref().unwrap_or("OFF")),
        format!("{prefix}VIEWDIST {}", style.view_distance.map_or("OFF".into(), number)),
        format!("{prefix}ALIGN {alignment}"),
    ]
}
