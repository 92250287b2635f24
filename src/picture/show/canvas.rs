//! Draws marks and captions on a picture, with no GPU.

use ab_glyph_rasterizer::{Rasterizer, point};
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};

use super::marks::{Mark, Outline};
use crate::{
    format::viewer::Alignment,
    picture::{
        FONT,
        colour::{Rgb, mix},
    },
};

type Position = [f32; 2];
/// Closed, and filled where it winds.
type Contour = Vec<Position>;

/// In heights of the font.
const LINE_PITCH: f32 = 1.21;
const BASELINE_BELOW_MIDDLE: f32 = 0.36;
const CAPTION_PIXELS: f32 = 17.0;

pub(in crate::picture) struct Canvas<'a> {
    /// In reading order.
    pub pixels: &'a mut [Rgb],
    pub size: [usize; 2],
}

impl Canvas<'_> {
    pub fn draw(&mut self, mark: &Mark) {
        let contours = match &mark.outline {
            &Outline::Text { ref text, at, size, angle, alignment } => {
                let contours = lettering(text, size, alignment);
                let placed = |at: Position| {
                    let (sin, cos) = angle.sin_cos();
                    mapped(&contours, |[x, y]| {
                        [at[0] + x * cos - y * sin, at[1] + x * sin + y * cos]
                    })
                };
                self.fill(&placed(at.map(|line| line + 1.0)), mark.shadow(), mark.opacity);
                placed(at)
            }
            Outline::Lines { lines, width } => {
                let segments = lines.iter().flat_map(|line| line.array_windows());
                segments.map(|&[from, to]| stroke(from, to, *width)).collect()
            }
            Outline::Polygon(corners) => vec![corners.clone()],
        };
        self.fill(&contours, mark.colour, mark.opacity);
    }

    /// On a band along the bottom, broken into lines that fit.
    pub fn caption(&mut self, text: &str, ink: Rgb, ground: Rgb) {
        let [width, height] = self.size.map(|side| side as f32);
        let size = CAPTION_PIXELS.min(width / 26.0).max(6.0);
        let lines =
            Vec::from_iter(text.lines().flat_map(|line| wrapped(line, size, width - 2.0 * size)));
        let top = height - size * (LINE_PITCH * lines.len() as f32 + 1.0);
        self.fill(&[vec![[0.0, top], [width, top], [width, height], [0.0, height]]], ground, 0.85);
        let letters = lettering(&lines.join("\n"), size, Alignment::Centre);
        self.fill(
            &mapped(&letters, |[x, y]| [x + width / 2.0, y + top.midpoint(height)]),
            ink,
            1.0,
        );
    }

    fn fill(&mut self, contours: &[Contour], colour: Rgb, opacity: f32) {
        let limits = self.size.map(|side| side as f32);
        let contours = Vec::from_iter(contours.iter().map(|contour| clipped(contour, limits)));
        let lines = |axis: usize| contours.iter().flatten().map(move |position| position[axis]);
        let [left, top] = [0, 1].map(|axis| lines(axis).fold(limits[axis], f32::min).floor());
        let [right, bottom] = [0, 1].map(|axis| lines(axis).fold(0.0, f32::max).ceil());
        if right <= left || bottom <= top {
            return;
        }
        // The rasteriser may touch the column after a contour's last.
        let mut rasteriser =
            Rasterizer::new((right - left) as usize + 2, (bottom - top) as usize + 1);
        for contour in &contours {
            for (from, to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                rasteriser.draw_line(
                    point(from[0] - left, from[1] - top),
                    point(to[0] - left, to[1] - top),
                );
            }
        }
        rasteriser.for_each_pixel_2d(|x, y, cover| {
            let (x, y) = (left as usize + x as usize, top as usize + y as usize);
            if cover > 0.004 && x < self.size[0] && y < self.size[1] {
                let pixel = &mut self.pixels[y * self.size[0] + x];
                *pixel = mix(*pixel, colour, cover.min(1.0) * opacity);
            }
        });
    }
}

fn mapped(contours: &[Contour], map: impl Fn(Position) -> Position) -> Vec<Contour> {
    contours.iter().map(|contour| contour.iter().map(|&position| map(position)).collect()).collect()
}

/// With square ends, which close the corners of a line that bends.
fn stroke(from: Position, to: Position, width: f32) -> Contour {
    let length = (to[0] - from[0]).hypot(to[1] - from[1]).max(f32::EPSILON);
    let [x, y] = [0, 1].map(|axis| (to[axis] - from[axis]) / length * width / 2.0);
    vec![
        [from[0] - x + y, from[1] - y - x],
        [to[0] + x + y, to[1] + y - x],
        [to[0] + x - y, to[1] + y + x],
        [from[0] - x - y, from[1] - y + x],
    ]
}

/// Cut at each edge of a picture in turn, by Sutherland and Hodgman's method.
fn clipped(contour: &Contour, limits: [f32; 2]) -> Contour {
    let edges = [(0, 0.0, 1.0), (1, 0.0, 1.0), (0, limits[0], -1.0), (1, limits[1], -1.0)];
    let cut = edges.into_iter().fold(contour.clone(), |contour, (axis, edge, inwards)| {
        let depth = |position: &Position| (position[axis] - edge) * inwards;
        let mut kept = Vec::new();
        for (from, to) in contour.iter().zip(contour.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(*from));
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let share = depth(from) / (depth(from) - depth(to));
                kept.push([0, 1].map(|i| from[i] + (to[i] - from[i]) * share));
            }
        }
        kept
    });
    // Rounding may have left a corner just outside.
    cut.into_iter().map(|position| [0, 1].map(|i| position[i].clamp(0.0, limits[i]))).collect()
}

fn font() -> FontRef<'static> {
    FontRef::new(FONT).expect("the embedded typeface is valid")
}

fn width_of(text: &str, size: f32) -> f32 {
    let font = font();
    let (glyphs, metrics) =
        (font.charmap(), font.glyph_metrics(Size::new(size), LocationRef::default()));
    text.chars()
        .filter_map(|letter| metrics.advance_width(glyphs.map(letter).unwrap_or_default()))
        .sum()
}

fn wrapped(text: &str, size: f32, width: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut().filter(|line| width_of(&format!("{line} {word}"), size) <= width) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines
}

/// The outlines of a text whose middle line is at y = 0, aligned on x = 0.
fn lettering(text: &str, size: f32, alignment: Alignment) -> Vec<Contour> {
    let (font, mut pen) = (font(), Pen::default());
    let (glyphs, outlines) = (font.charmap(), font.outline_glyphs());
    let metrics = font.glyph_metrics(Size::new(size), LocationRef::default());
    let first = BASELINE_BELOW_MIDDLE - LINE_PITCH * (text.lines().count() as f32 - 1.0) / 2.0;
    for (row, line) in text.lines().enumerate() {
        pen.origin =
            [-alignment.share() * width_of(line, size), size * (first + LINE_PITCH * row as f32)];
        for glyph in line.chars().map(|letter| glyphs.map(letter).unwrap_or_default()) {
            // A glyph that cannot be drawn leaves a gap.
            let _ = outlines.get(glyph).map(|outline| outline.draw(Size::new(size), &mut pen));
            pen.origin[0] += metrics.advance_width(glyph).unwrap_or(0.0);
        }
    }
    pen.contours
}

/// Takes a glyph's curves as short lines.
#[derive(Default)]
struct Pen {
    origin: Position,
    /// As the glyph counts, with y upwards.
    last: Position,
    contours: Vec<Contour>,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.contours.push(Vec::new());
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.last = [x, y];
        let position = [self.origin[0] + x, self.origin[1] - y];
        self.contours.last_mut().into_iter().for_each(|contour| contour.push(position));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let [from_x, from_y] = self.last;
        let inner = |end: f32, control: f32| (end + 2.0 * control) / 3.0;
        self.curve_to(
            inner(from_x, control_x),
            inner(from_y, control_y),
            inner(x, control_x),
            inner(y, control_y),
            x,
            y,
        );
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        const PIECES: u8 = 6;
        let [x0, y0] = self.last;
        for t in (1..=PIECES).map(|piece| f32::from(piece) / f32::from(PIECES)) {
            let s = 1.0 - t;
            let at = |a: f32, b: f32, c: f32, d: f32| {
                s * s * (s * a + 3.0 * t * b) + t * t * (3.0 * s * c + t * d)
            };
            self.line_to(at(x0, x1, x2, x), at(y0, y1, y2, y));
        }
    }

    fn close(&mut self) {}
}
