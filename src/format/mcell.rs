//! The files of Mirek Wójtowicz's MCell, as far as their rules run here.

use super::{
    Fault,
    header::{Authority, Header},
    lines::Lines,
    rle::RunDecoder,
    shape::{signature, starts_rule},
};
use crate::engine::{Pattern, Universe};

/// The games whose rules are spelled as we spell them.
const GAMES: [&str; 4] = ["Life", "Generations", "Larger than Life", "Margolus"];
/// Two rules of the game "Rules table".
const LIFE_TABLE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// What the lines other than cells and comments say.
#[derive(Default)]
struct Settings {
    game: Option<String>,
    /// The first of each kind, in order.
    rules: Vec<RuleLine>,
    /// As a grid's suffix has it.
    board: Option<String>,
    wraps: bool,
}

struct RuleLine {
    is_gollys: bool,
    text: String,
    number: u64,
}

pub(super) fn read(
    universe: &Universe,
    lines: &mut Lines<'_>,
    header: &mut Header,
) -> Result<Pattern, Fault> {
    let (mut settings, mut decoder) = (Settings::default(), RunDecoder::new(universe));
    // The rule may come after the cells.
    let mut unchecked = Header::of_any_rule();
    while let Some(line) = lines.next()? {
        if starts_rule(&line.text) || signature(&line.text).is_some() {
            lines.unread();
            break;
        }
        let Some(tagged) = line.text.strip_prefix('#') else {
            if line.text.contains('$') && as_rle(&line.text).is_ok() {
                return Err(Fault::expected("#L before these cells", &line.text));
            }
            header.add_comment(&line.text)?;
            continue;
        };
        let (tag, value) = tagged.split_once([' ', '\t']).unwrap_or((tagged, ""));
        match tag.to_ascii_uppercase().as_str() {
            "L" => decoder.draw(&as_rle(value)?, &mut unchecked)?,
            "D" => header.add_comment(value)?,
            tag => {
                header.count_directive(1)?;
                settings.take_in(tag, value.trim(), line.number)?;
            }
        }
    }
    let cells = decoder.finish()?;
    header.rule.forgive_states();
    let Some((line, rule)) = settings.rule(header.rule.is_overridden())? else { return Ok(cells) };
    header.line = line.map_or(0, |line| line.number);
    header.set_rule(&rule, Authority::Header).map_err(|fault| fault.on_line(header.line))?;
    // The longer table numbers its marked states in another order.
    if line.is_some_and(|line| line.text.starts_with(HISTORY_TABLE) && line.text != HISTORY_TABLE) {
        return Ok(cells.renumbered(|state| match state {
            3 => 5,
            5 => 3,
            8 => 4,
            _ => state,
        })?);
    }
    Ok(cells)
}

/// Only the letters that start a two-letter state differ.
fn as_rle(cells: &str) -> Result<String, Fault> {
    let symbols = cells.char_indices().map(|(at, symbol)| match symbol {
        'a'..='j' => Ok(char::from(symbol as u8 - b'a' + b'p')),
        'A'..='X' | '0'..='9' | '.' | '$' | ' ' | '\t' => Ok(symbol),
        _ => Err(Fault::expected("MCell's cells (., A to X, $ or a count)", &cells[at..])),
    });
    symbols.collect()
}

impl Settings {
    /// Tags for speed and colours are passed over.
    fn take_in(&mut self, tag: &str, value: &str, number: u64) -> Result<(), Fault> {
        let is_gollys = tag == "GOLLY";
        match tag {
            "GAME" => self.game = Some(value.into()),
            "GOLLY" | "RULE" if self.rules.iter().all(|line| line.is_gollys != is_gollys) => {
                self.rules.push(RuleLine { is_gollys, text: value.into(), number })
            }
            "WRAP" => self.wraps = value == "1",
            "BOARD" => {
                let is_side = |side: &str| {
                    !side.trim().is_empty() && side.trim().bytes().all(|byte| byte.is_ascii_digit())
                };
                let sides = value.split_once(['x', 'X']).filter(|&(w, h)| is_side(w) && is_side(h));
                let (width, height) =
                    sides.ok_or_else(|| Fault::expected("a board such as 60x40", value))?;
                self.board = Some(format!("{},{}", width.trim(), height.trim()));
            }
            _ => {}
        }
        Ok(())
    }

    /// The rule with its grid, and any line that gave it. `None` if it is unknown but not needed.
    fn rule(&self, is_overridden: bool) -> Result<Option<(Option<&RuleLine>, String)>, Fault> {
        let game = self.game.as_deref().unwrap_or("Life");
        let is_known_game = GAMES.iter().any(|known| known.eq_ignore_ascii_case(game));
        let usable = self.rules.iter().find_map(|line| {
            let rule = match line.text.as_str() {
                LIFE_TABLE => "Life",
                text if text.split_once(HISTORY_TABLE).is_some_and(|(before, more)| {
                    before.is_empty() && (more.is_empty() || more.starts_with(','))
                }) =>
                {
                    "LifeHistory"
                }
                text if line.is_gollys || is_known_game => text,
                _ => return None,
            };
            Some((Some(line), rule))
        });
        let (line, rule) = match usable {
            Some(found) => found,
            None if game.eq_ignore_ascii_case("Life") => (None, "Life"),
            None if is_overridden => return Ok(None),
            None => {
                let [game, rule] = [game, self.rules.first().map_or("", |line| &line.text)]
                    .map(|text| String::from_iter(text.chars().take(60)));
                let cause = format!(
                    "the MCell rule {rule:?} of the game {game:?} is not supported: only Life, Generations, Larger than Life, Margolus and a #GOLLY line are"
                );
                return Err(Fault::new(cause).on_line(self.rules.first().map_or(0, |l| l.number)));
            }
        };
        let letter = if self.wraps { 'T' } else { 'P' };
        let grid = self.board.as_ref().filter(|_| !rule.contains(':'));
        Ok(Some((line, grid.map_or(rule.into(), |size| format!("{rule}:{letter}{size}")))))
    }
}
