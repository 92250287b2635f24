//! Where frames go: a pipe, in plain text, or a terminal, redrawn in place.

use std::io::{self, IsTerminal, Write};

use bevy::prelude::Resource;
use crossterm::{
    cursor, execute, queue,
    style::{Color, Print, ResetColor, SetForegroundColor},
    terminal::{self, Clear, ClearType},
};

use super::view::View;
use crate::{app::simulation::Simulation, count::readable, picture::Colour};

const HELP: &str = "Space pause  n step  +/- speed  arrows pan  [/] zoom  f fit  s style  q quit";
const PIPED_SIZE: [u16; 2] = [64, 32];

#[derive(Resource)]
pub(super) struct Screen {
    size: Option<[u16; 2]>,
    terminal: Option<Terminal>,
}

/// Restores the terminal when dropped, whatever ended the program.
struct Terminal {
    has_keyboard: bool,
    colour: Color,
    /// The heading and the rows on show.
    lines: Vec<String>,
    /// What they were drawn from.
    drawn: Option<(View, (u16, u16))>,
}

impl Screen {
    pub fn open(size: Option<[u16; 2]>, colour: Colour) -> io::Result<Self> {
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let terminal =
            (io::stdout().is_terminal() && !is_dumb).then(|| Terminal::open(colour)).transpose()?;
        Ok(Self { size, terminal })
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
        let Some(terminal) = &mut self.terminal else {
            return if is_new {
                write_all(format!("{heading}\n{}\n", view.rows(board, size).join("\n")).as_bytes())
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
        if !is_new && terminal.drawn == drawn && terminal.lines.first() == Some(&heading) {
            return Ok(());
        }
        terminal.lines = [vec![heading], view.rows(board, size)].concat();
        terminal.drawn = drawn;
        terminal.redraw()
    }

    /// Leaves the last frame in the terminal's history, followed by `last_line`.
    pub fn close(&mut self, last_line: &str) -> io::Result<()> {
        let mut text = Vec::new();
        if let Some(terminal) = self.terminal.take() {
            for (number, line) in terminal.lines.iter().enumerate() {
                terminal.paint(number, line, &mut text)?;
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
    fn open(colour: Colour) -> io::Result<Self> {
        let [r, g, b] = colour.rgb();
        let has_keyboard = terminal::enable_raw_mode().is_ok();
        let terminal =
            Self { has_keyboard, colour: Color::Rgb { r, g, b }, lines: Vec::new(), drawn: None };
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
        let lines = self.lines.iter().map(String::as_str).chain(self.has_keyboard.then_some(HELP));
        for (row, line) in (0..rows).zip(lines) {
            let line: String = line.chars().take(columns.into()).collect();
            queue!(frame, cursor::MoveTo(0, row))?;
            self.paint(row.into(), &line, &mut frame)?;
            // After a full line the cursor is still on its last character, which must stay.
            if line.chars().count() < columns.into() {
                let is_last =
                    usize::from(row) == self.lines.len() - usize::from(!self.has_keyboard);
                queue!(
                    frame,
                    Clear(if is_last {
                        ClearType::FromCursorDown
                    } else {
                        ClearType::UntilNewLine
                    })
                )?;
            }
        }
        queue!(frame, terminal::EndSynchronizedUpdate)?;
        write_all(&frame)
    }

    fn paint(&self, number: usize, line: &str, out: &mut Vec<u8>) -> io::Result<()> {
        if number == 0 {
            return queue!(out, Print(line));
        }
        let is_faint = |byte: &u8| *byte == b'.' || number == self.lines.len();
        for run in line.as_bytes().chunk_by(|a, b| is_faint(a) == is_faint(b)) {
            queue!(
                out,
                SetForegroundColor(if is_faint(&run[0]) { Color::DarkGrey } else { self.colour })
            )?;
            out.extend_from_slice(run);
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
