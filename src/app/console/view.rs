//! What part of the plane the console shows, and in which characters.

use bevy::prelude::*;

use crate::{
    engine::{Level, Point, Viewport},
    picture::{Change, Palette, Rgb, Trails},
    workspace::Board,
};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum Glyphs {
    Ascii,
    HalfBlock,
    Braille,
}

impl Glyphs {
    /// The columns and rows of pixels in a character.
    fn pixels(self) -> [u16; 2] {
        match self {
            Self::Ascii => [1, 1],
            Self::HalfBlock => [1, 2],
            Self::Braille => [2, 4],
        }
    }

    fn character(self, is_lit: impl Fn(usize, usize) -> bool) -> char {
        /// Unicode's dots, in the order of their bits.
        const DOTS: [(usize, usize); 8] =
            [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
        match self {
            Self::Ascii => ['.', '*'][usize::from(is_lit(0, 0))],
            Self::HalfBlock => {
                [' ', '▀', '▄', '█'][usize::from(is_lit(0, 0)) + 2 * usize::from(is_lit(0, 1))]
            }
            Self::Braille => {
                let dots =
                    DOTS.iter().rev().fold(0, |dots, &(x, y)| dots << 1 | u32::from(is_lit(x, y)));
                char::from_u32(0x2800 + dots).filter(|_| dots != 0).unwrap_or(' ')
            }
        }
    }
}

#[derive(Resource, Clone, PartialEq)]
pub(super) struct View {
    pub glyphs: Glyphs,
    /// The binary logarithm of the cells across a pixel.
    pub shift: u32,
    /// `None` centres every frame on the live cells.
    centre: Option<Point>,
}

impl View {
    pub fn new(glyphs: Glyphs) -> Self {
        Self { glyphs, shift: 0, centre: None }
    }

    fn centre(&self, board: &Board) -> Point {
        self.centre
            .clone()
            .or_else(|| Some(board.live_bounds.as_ref().or(board.bounds.as_ref())?.centre()))
            .unwrap_or_default()
    }

    pub fn next_glyphs(&mut self) {
        self.glyphs = match self.glyphs {
            Glyphs::Ascii => Glyphs::HalfBlock,
            Glyphs::HalfBlock => Glyphs::Braille,
            Glyphs::Braille => Glyphs::Ascii,
        };
    }

    pub fn zoom_out(&mut self, levels: i32) {
        self.shift = self.shift.saturating_add_signed(levels).min(Level::MAX.get());
    }

    pub fn pan(&mut self, board: &Board, characters: [i32; 2]) {
        let [x, y] = [0, 1].map(|axis| {
            num_bigint::BigInt::from(characters[axis] * i32::from(self.glyphs.pixels()[axis]))
                << self.shift
        });
        self.centre = Some(&self.centre(board) + &Point { x, y });
    }

    /// Shows the whole pattern, and follows it again.
    pub fn fit(&mut self, board: &Board, size: [u16; 2]) {
        self.centre = None;
        let Some(bounds) = &board.bounds else { return };
        let pixels =
            [0, 1].map(|axis| u32::from(size[axis]) * u32::from(self.glyphs.pixels()[axis]));
        let times_too_large =
            ((bounds.width() + 1u8) / pixels[0]).max((bounds.height() + 1u8) / pixels[1]);
        self.shift = times_too_large.bits() as u32;
    }

    /// `trails` carries the cells' ages from frame to frame. With no palette, only live cells show.
    pub fn rows(
        &self,
        board: &Board,
        [columns, rows]: [u16; 2],
        trails: &mut Trails,
        change: Change,
        palette: Option<&Palette>,
    ) -> Vec<Row> {
        let [across, down] = self.glyphs.pixels();
        let viewport =
            Viewport::centred_on(&self.centre(board), self.shift, columns * across, rows * down);
        match palette {
            Some(palette) => trails.observe_in(palette.look, &board.pattern, &viewport, change),
            None => trails.observe(&board.pattern, &viewport, change),
        }
        let (pixels, [width, across, down]) =
            (trails.pixels(), [viewport.width, across, down].map(usize::from));
        let glyph = |corner: usize| {
            let within = (0..across * down).map(|i| corner + i / across * width + i % across);
            let youngest = within.filter(|&i| pixels[i].shade != 0).min_by_key(|&i| pixels[i].age);
            let character = self.glyphs.character(|x, y| pixels[corner + y * width + x].shade != 0);
            (character, youngest.zip(palette).map(|(i, palette)| trails.ink(i, palette)))
        };
        let row = |start: usize| {
            let (text, colours) = (start..start + width).step_by(across).map(glyph).unzip();
            Row { text, colours }
        };
        (0..pixels.len()).step_by(width * down).map(row).collect()
    }
}

pub(super) struct Row {
    pub text: String,
    /// For each character, the colour of its youngest cell.
    pub colours: Vec<Option<Rgb>>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{engine::tests::universe, format::Document, workspace::Workspace};

    #[test]
    fn each_style_draws_the_glider() {
        let glider = Document::from_library(&universe(), "glider").unwrap();
        let workspace = Workspace::new(glider, None, Default::default(), 1u8.into());
        let rows = |glyphs, size| {
            let rows = View::new(glyphs).rows(
                workspace.board(),
                size,
                &mut Trails::default(),
                Change::Redraw,
                None,
            );
            Vec::from_iter(rows.into_iter().map(|row| row.text))
        };
        assert_eq!(rows(Glyphs::Ascii, [3, 3]), [".*.", "..*", "***"]);
        assert_eq!(rows(Glyphs::HalfBlock, [3, 2]), [" ▄ ", "▄▄█"]);
        assert_eq!(rows(Glyphs::Braille, [2, 1]), ["⢀⣢"]);
    }
}
