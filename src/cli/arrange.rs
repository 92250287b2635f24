//! Turning, moving and combining patterns as they are loaded.

use clap::{Args, ValueEnum};

use super::values;
use crate::{
    batch::{Failure, warn},
    engine::{Pattern, Point},
    format::{Document, LoadOptions, Notes},
    library,
    rule::Symmetry,
    source::Source,
    workspace::IRREVERSIBLE,
};

#[derive(Args)]
#[command(next_help_heading = "Arranging, in this order")]
pub(super) struct ArrangeArgs {
    /// x swaps left and right, y top and bottom; the bounding box stays where it is
    #[arg(long, value_enum, value_name = "AXIS", ignore_case = true)]
    flip: Vec<Flip>,
    /// Turns the pattern; the corner of its bounding box stays where it is
    #[arg(long, value_enum, value_name = "TURN", ignore_case = true)]
    rotate: Vec<Turn>,
    /// Moves the pattern right and down
    #[arg(long = "move", value_name = "DX,DY", allow_hyphen_values = true, value_parser = values::point)]
    offset: Option<Point>,
    /// Lays another pattern over it, with the corner of its bounding box at X,Y; may be repeated
    #[arg(long, value_name = "PATTERN@X,Y", allow_hyphen_values = true, value_parser = addition)]
    add: Vec<(String, Point)>,
    /// Runs time backwards, under the inverse of a reversible Margolus rule
    #[arg(long)]
    reverse: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Flip {
    X,
    Y,
}

#[derive(Clone, Copy, ValueEnum)]
enum Turn {
    #[value(alias = "90")]
    Cw,
    #[value(alias = "270")]
    Ccw,
    #[value(name = "180")]
    Half,
}

/// A file's name may hold an `@` too.
fn addition(text: &str) -> Result<(String, Point), &'static str> {
    let parts = text.rsplit_once('@').filter(|(pattern, _)| !pattern.is_empty());
    let (pattern, corner) =
        parts.ok_or("expected a pattern and its place, such as glider@10,-4")?;
    Ok((pattern.into(), values::point(corner)?))
}

impl ArrangeArgs {
    pub fn is_given(&self) -> bool {
        self.moves() || !self.add.is_empty() || self.reverse
    }

    /// Whether the pattern itself is turned or moved.
    pub fn moves(&self) -> bool {
        self.symmetries().next().is_some() || self.offset.is_some()
    }

    fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let flips = self.flip.iter().map(|flip| match flip {
            Flip::X => Symmetry::FLIP_X,
            Flip::Y => Symmetry::FLIP_Y,
        });
        flips.chain(self.rotate.iter().map(|turn| match turn {
            Turn::Cw => Symmetry::CLOCKWISE,
            Turn::Ccw => Symmetry::ANTICLOCKWISE,
            Turn::Half => Symmetry::HALF_TURN,
        }))
    }

    /// `options` are those that loaded the document.
    pub fn apply(&self, document: &mut Document, options: &LoadOptions) -> Result<(), Failure> {
        if !self.is_given() {
            return Ok(());
        }
        let mut pattern = document.pattern.clone();
        let corner = pattern.full_bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
        for symmetry in self.symmetries() {
            pattern = pattern.transform(symmetry)?;
        }
        let turned = pattern.full_bounds().map(|bounds| bounds.min().clone()).unwrap_or_default();
        let offset = &(&corner - &turned) + &self.offset.clone().unwrap_or_default();
        pattern = pattern.translate(&offset)?;
        if let Some(show) = document.notes.show().filter(|_| self.moves()) {
            let symmetry = self.symmetries().fold(Symmetry::ALL[0], Symmetry::then);
            document.notes.set_show(&show.moved(symmetry, &offset));
        }
        for (name, corner) in &self.add {
            pattern = pattern.union(&load_addition(name, &pattern, options)?.placed_at(corner)?)?;
        }
        if self.reverse {
            pattern = pattern.reversed().ok_or_else(|| Failure::new(IRREVERSIBLE))?;
        }
        document.pattern = pattern.within_grid()?;
        if !document.pattern.has_same_cells(&pattern) {
            let lost = pattern.cell_count() - document.pattern.cell_count();
            document
                .warnings
                .push(format!("left out {lost} of the cells, beyond the edge of the grid"));
        }
        if !self.add.is_empty() && library::owns(&document.notes) {
            document.notes = Notes::default();
        }
        Ok(())
    }
}

fn load_addition(name: &str, base: &Pattern, options: &LoadOptions) -> Result<Pattern, Failure> {
    let options = LoadOptions { entry: None, keeps_overflow: true, ..options.clone() };
    let added = Source::named(name.as_ref()).load(base.universe(), &options)?;
    added.warnings.iter().for_each(|warning| warn(format!("warning: {warning}")));
    if added.pattern.has_pastes() {
        let name = name.escape_debug();
        return Err(Failure::new(format!(
            "{name} pastes cells as it runs, so it cannot be added to another"
        )));
    }
    // A file that names no rule is read as Life.
    let (own, kept) = (added.pattern.rule().unbounded(), base.rule());
    if own != kept.unbounded() && !own.is_life() {
        warn(format!("warning: {} is for {own}, but is added under {kept}", name.escape_debug()));
    }
    Ok(added.pattern)
}
