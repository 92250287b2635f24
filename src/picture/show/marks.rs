//! A show's labels, arrows and polygons, laid out in pixels.

use num_bigint::BigUint;

use crate::{
    count::readable,
    format::viewer::{Alignment, Annotation, Figure, Place, Show, Style},
    picture::{
        colour::{Rgb, is_light},
        lens::Lens,
    },
};

/// More in one view could not be read, and would be slow to draw.
const MAX_MARKS: usize = 2000;
/// Likewise, of their characters and corners together.
const MAX_DETAIL: usize = 60_000;
const TEXT_PIXELS: std::ops::RangeInclusive<f64> = 3.0..=256.0;
/// Positions beyond this many pixels are all just far away.
const FAR: f64 = 1e6;

/// How a show is being looked at.
pub(crate) struct Sight<'a> {
    /// Its places are counted from the show's origin.
    pub lens: &'a Lens,
    pub time: u64,
    pub generation: &'a BigUint,
    pub population: &'a BigUint,
    pub board: Rgb,
}

pub(crate) struct Mark {
    /// The position of its annotation in the show.
    #[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only the window edits labels"))]
    pub index: usize,
    pub outline: Outline,
    pub colour: Rgb,
    pub opacity: f32,
}

pub(crate) enum Outline {
    /// Its middle line is level with `at`. The angle is in radians, clockwise.
    Text {
        text: String,
        at: [f32; 2],
        size: f32,
        angle: f32,
        alignment: Alignment,
    },
    /// Each is joined up by itself.
    Lines {
        lines: Vec<Vec<[f32; 2]>>,
        width: f32,
    },
    Polygon(Vec<[f32; 2]>),
}

impl Sight<'_> {
    /// With `#G` and `#P` filled in.
    pub fn filled_in(&self, text: &str) -> String {
        let fill = |part: &str| match part.contains('#') {
            true => part
                .replace("#G", &readable(self.generation))
                .replace("#P", &readable(self.population)),
            false => part.into(),
        };
        Vec::from_iter(text.split("##").map(fill)).join("#")
    }
}

impl Mark {
    /// Against which it can be read over any cells.
    pub fn shadow(&self) -> Rgb {
        if is_light(self.colour) { [0; 3] } else { [u8::MAX; 3] }
    }
}

/// Where a label has to be, to show at a place at `time`.
#[cfg(feature = "window")]
pub(crate) fn place_of_label(show: &Show, label: &Annotation, time: u64, shown_at: Place) -> Place {
    let travel = show.travel_of(label, time);
    // Tenths of a cell are exact enough, and easy to read in a file.
    [0, 1].map(|axis| ((shown_at[axis] - 0.5 - travel[axis]) * 10.0).round() / 10.0)
}

/// Those that are in view, in the order in which they are drawn.
pub(crate) fn marks_of(show: &Show, sight: &Sight<'_>) -> Vec<Mark> {
    let marks = show.annotations.iter().enumerate().filter_map(|(index, annotation)| {
        let (opacity, colour) = (opacity_of(annotation, sight)?, annotation.style.colour);
        // LifeViewer's usual colour is meant for a dark board.
        let is_lost = colour == Style::OF_LABELS.colour && is_light(sight.board);
        let colour = if is_lost { [24, 28, 36] } else { colour };
        Some(Mark {
            index,
            outline: outline_of(show, annotation, sight)?,
            colour,
            opacity: opacity as f32,
        })
    });
    let mut detail = 0;
    let is_affordable = |mark: &Mark| {
        detail += match &mark.outline {
            Outline::Text { text, .. } => text.len(),
            Outline::Lines { lines, .. } => lines[0].len(),
            Outline::Polygon(corners) => corners.len(),
        };
        detail <= MAX_DETAIL
    };
    marks.take(MAX_MARKS).take_while(is_affordable).collect()
}

/// `None` if it does not show at this time and zoom.
fn opacity_of(Annotation { zoom, style, .. }: &Annotation, sight: &Sight<'_>) -> Option<f64> {
    let [low, high] = style.zoom_range.unwrap_or([zoom / 4.0, zoom * 4.0]).map(f64::log2);
    let now = sight.lens.shot.zoom.log2();
    let by_zoom = match (now - low).min(high - now) {
        margin @ ..0.0 => margin,
        _ if style.zoom_range.is_some() => 1.0,
        margin => margin.min(1.0),
    };
    let by_time = match style.times {
        Some([first, last, fade]) => {
            let margin = sight.time.checked_sub(first)?.min(last.checked_sub(sight.time)?);
            ((margin + 1) as f64 / (fade + 1) as f64).min(1.0)
        }
        None => 1.0,
    };
    Some(style.opacity * by_zoom * by_time).filter(|&opacity| opacity > 0.0)
}

fn outline_of(show: &Show, annotation: &Annotation, sight: &Sight<'_>) -> Option<Outline> {
    let (Annotation { figure, points, zoom, style, .. }, lens) = (annotation, sight.lens);
    let travel = show.travel_of(annotation, sight.time);
    let place = |point: &Place| [0, 1].map(|axis| point[axis] + 0.5 + travel[axis]);
    let ([x, y], centre) = (place(&points[0]), lens.shot.centre);
    if style.view_distance.is_some_and(|most| (x - centre[0]).hypot(y - centre[1]) > most) {
        return None;
    }
    let size = if style.is_size_fixed { style.size } else { style.size * lens.shot.zoom / zoom };
    let mut positions = Vec::from_iter(points.iter().map(|point| lens.position_of(place(point))));
    let angle = style.angle.to_radians();
    // An arrow turns about its middle, and a polygon about its first corner.
    let pivot = match figure {
        Figure::Arrow => [0, 1].map(|axis| positions[0][axis].midpoint(positions[1][axis])),
        _ => positions[0],
    };
    positions.iter_mut().for_each(|position| *position = turned(*position, pivot, angle, 1.0));
    let margin = match figure {
        Figure::Label(text) => size * (text.len() + 12) as f64,
        _ => size,
    };
    let is_aside = |axis: usize| {
        positions.iter().all(|at| at[axis] < -margin)
            || positions.iter().all(|at| at[axis] > lens.size[axis] + margin)
    };
    if is_aside(0) || is_aside(1) {
        return None;
    }
    let pixels = |positions: &[[f64; 2]]| {
        Vec::from_iter(positions.iter().map(|at| at.map(|line| line.clamp(-FAR, FAR) as f32)))
    };
    let width = size.clamp(0.75, 256.0) as f32;
    Some(match figure {
        Figure::Label(text) => Outline::Text {
            text: sight.filled_in(text),
            at: pixels(&positions)[0],
            size: TEXT_PIXELS.contains(&size).then_some(size as f32)?,
            angle: angle as f32,
            alignment: style.alignment,
        },
        Figure::Arrow => {
            let barb = |angle: f64| turned(positions[0], positions[1], angle, style.head);
            Outline::Lines {
                lines: vec![pixels(&positions), pixels(&[barb(0.5), positions[1], barb(-0.5)])],
                width,
            }
        }
        Figure::Line => Outline::Lines { lines: vec![pixels(&positions)], width },
        Figure::Polygon => Outline::Polygon(pixels(&positions)),
    })
}

/// Clockwise about a pivot, and brought to a share of its distance.
fn turned(position: [f64; 2], pivot: [f64; 2], angle: f64, share: f64) -> [f64; 2] {
    let ([x, y], (sin, cos)) =
        ([0, 1].map(|axis| (position[axis] - pivot[axis]) * share), angle.sin_cos());
    [pivot[0] + x * cos - y * sin, pivot[1] + x * sin + y * cos]
}
