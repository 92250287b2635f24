//! Where frames go: a pipe, in plain text, or a terminal, redrawn in place.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::Resource;
use crossterm::{
    cursor, execute, queue,
    style::{Color, Print, ResetColor, SetForegroundColor},
    terminal::{self, Clear, ClearType},
};

use super::view::{Row, View};
use crate::{
    app::simulation::Simulation,
    count::readable,
    picture::{Change, Look, Palette, Rgb, Trails},
};

const HELP: &str = "Space pause  n step  +/- speed  arrows pan  [/] zoom  f fit  s style  q quit";
const PIPED_SIZE: [u16; 2] = [64, 32];

#[derive(Resource)]
pub(super) struct Screen {
    size: Option<[u16; 2]>,
    terminal: Option<Terminal>,
    trails: Trails,
}

/// Restores the terminal when dropped, whatever ended the program.
struct Terminal {
    has_keyboard: bool,
    palette: Palette,
    heading: String,
    rows: Vec<Row>,
    /// What they were drawn from.
    drawn: Option<(View, (u16, u16))>,
}

impl Screen {
    pub fn open(size: Option<[u16; 2]>, look: Look) -> io::Result<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let terminal =
            (io::stdout().is_terminal() && !is_dumb).then(|| Terminal::open(look)).transpose()?;
        Ok(Self { size, terminal, trails: Trails::default() })
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal.is_some()
    }

    pub fn has_keyboard(&self) -> bool {
        self.terminal.as_ref().is_some_and(|terminal| terminal.has_keyboard)
    }

    /// The columns and rows for cells.
    pub fn size(&self) -> [u16; 2] {
        if !self.is_terminal() {
            return self.size.unwrap_or(PIPED_SIZE);
        }
        let (columns, rows) = terminal_size();
        // Less a line for the heading and one for the keys.
        let room = [columns, rows.saturating_sub(2)].map(|characters| characters.clamp(1, 8192));
        [0, 1].map(|axis| self.size.map_or(room[axis], |size| size[axis].min(room[axis])))
    }

    /// A pipe gets only new boards. A terminal is redrawn whenever anything on it has changed.
    pub fn draw(
        &mut self,
        simulation: &Simulation,
        view: &View,
        is_new: bool,
        is_running: bool,
    ) -> io::Result<()> {
        let (board, size) = (simulation.board(), self.size());
        let heading = format!("generation {}  population {}", board.generation(), board.population);
        let change = if is_new { Change::Step } else { Change::Redraw };
        let mut rows = |palette| view.rows(board, size, &mut self.trails, change, palette);
        let Some(terminal) = &mut self.terminal else {
            return if is_new {
                write_all(
                    rows(None)
                        .iter()
                        .fold(heading + "\n", |frame, row| frame + &row.text + "\n")
                        .as_bytes(),
                )
            } else {
                Ok(())
            };
        };
        let step = readable(&simulation.clock().step);
        let scale =
            if view.shift == 0 { String::new() } else { format!("  scale 2^{}:1", view.shift) };
        let heading =
            format!("{heading}  step {step}{scale}{}", if is_running { "" } else { "  paused" });
        let drawn = Some((view.clone(), terminal_size()));
        if !is_new && terminal.drawn == drawn && terminal.heading == heading {
            return Ok(());
        }
        (terminal.heading, terminal.rows) = (heading, rows(Some(&terminal.palette)));
        terminal.drawn = drawn;
        terminal.redraw()
    }

    /// Leaves the last frame in the terminal's history, followed by `last_line`.
    pub fn close(&mut self, last_line: &str) -> io::Result<()> {
        let mut text = Vec::new();
        if let Some(terminal) = self.terminal.take().filter(|terminal| terminal.drawn.is_some()) {
            writeln!(text, "{}", terminal.heading)?;
            for row in &terminal.rows {
                terminal.paint(row, usize::MAX, &mut text)?;
                text.push(b'\n');
            }
        }
        writeln!(text, "{last_line}")?;
        write_all(&text)
    }
}

fn terminal_size() -> (u16, u16) {
    terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
}

/// One write, so that a terminal never shows half a frame.
fn write_all(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

impl Terminal {
    fn open(look: Look) -> io::Result<Self> {
        let has_keyboard = terminal::enable_raw_mode().is_ok();
        let terminal = Self {
            has_keyboard,
            palette: Palette::new(look),
            heading: String::new(),
            rows: Vec::new(),
            drawn: None,
        };
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(terminal)
    }

    fn redraw(&self) -> io::Result<()> {
        let (columns, rows) = terminal_size();
        let mut frame = Vec::new();
        queue!(frame, terminal::BeginSynchronizedUpdate)?;
        let (columns, last) =
            (usize::from(columns), self.rows.len() + usize::from(self.has_keyboard));
        for (row, line) in (0..rows).zip(0..=last) {
            queue!(frame, cursor::MoveTo(0, row))?;
            let length = match line.checked_sub(1).map(|line| self.rows.get(line)) {
                None => queue!(frame, Print(format_args!("{:.columns$}", self.heading)))
                    .map(|()| self.heading.len()),
                Some(Some(cells)) => {
                    self.paint(cells, columns, &mut frame).map(|()| cells.colours.len())
                }
                Some(None) => queue!(
                    frame,
                    SetForegroundColor(Color::DarkGrey),
                    Print(format_args!("{HELP:.columns$}")),
                    ResetColor
                )
                .map(|()| HELP.len()),
            }?;
            // After a full line the cursor is still on its last character, which must stay.
            if length < columns {
                let rest =
                    if line == last { ClearType::FromCursorDown } else { ClearType::UntilNewLine };
                queue!(frame, Clear(rest))?;
            }
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        write_all(&frame)
    }

    fn paint(&self, row: &Row, columns: usize, out: &mut Vec<u8>) -> io::Result<()> {
        let (rgb, mut current) = (|[r, g, b]: Rgb| Color::Rgb { r, g, b }, None);
        for (glyph, colour) in row.text.chars().zip(&row.colours).take(columns) {
            let colour = colour.map_or(Color::DarkGrey, rgb);
            if glyph != ' ' && current.replace(colour) != Some(colour) {
                queue!(out, SetForegroundColor(colour))?;
            }
            out.extend_from_slice(glyph.encode_utf8(&mut [0; 4]).as_bytes());
        }
        queue!(out, ResetColor)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // If the terminal is gone, there is nothing left to restore.
        let _ = execute!(
            io::stdout(),
            ResetColor,
            cursor::Show,
            terminal::EnableLineWrap,
            terminal::LeaveAlternateScreen
        );
        let _ = terminal::disable_raw_mode();
    }
}
