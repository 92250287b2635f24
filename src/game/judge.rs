//! Judges a try at a challenge, by running it.

use num_traits::ToPrimitive;

use super::{
    challenge::{Budget, Challenge, Goal, Score},
    scene::build,
};
use crate::{
    analysis::{Behaviour, identify},
    count::readable,
    engine::{Control, Error, Pattern, Point, Rect, Runner},
    format::LoadError,
    rule::Symmetry,
};

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Verdict {
    pub outcome: Outcome,
    /// The generation that decided it.
    pub at: u64,
}

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Outcome {
    Won {
        score: u64,
    },
    /// With the reason, for the player.
    Lost(String),
}

/// The generation that decided it, with the reason if it was lost.
type Finding = (u64, Option<String>);

impl Challenge {
    /// `placed` holds the player's cells alone.
    pub fn judge(&self, placed: &Pattern, control: &Control) -> Result<Verdict, LoadError> {
        let universe = placed.universe();
        let stamp = match &self.budget {
            Budget::Stamps { of, .. } => Some(of.pattern(universe)?),
            Budget::Cells(_) => None,
        };
        let scene = build(&self.scene, universe)?;
        let finding = self.fault_in(placed, stamp.as_ref()).and_then(|fault| match fault {
            Some(fault) => Ok((0, Some(fault))),
            None => self.run(scene.union(placed)?, control),
        });
        let (at, loss) = finding.map_err(|error| LoadError::of_engine(&self.title, error))?;
        let score = match self.score {
            Score::FewestCells => placed.population().to_u64().unwrap_or(u64::MAX),
            Score::Soonest | Score::Longest => at,
        };
        Ok(Verdict { outcome: loss.map_or(Outcome::Won { score }, Outcome::Lost), at })
    }

    /// What makes a try invalid, however it would turn out.
    fn fault_in(&self, placed: &Pattern, stamp: Option<&Pattern>) -> Result<Option<String>, Error> {
        let outside =
            self.zones.iter().try_fold(placed.clone(), |rest, zone| rest.clear(&zone.rect()))?;
        let limit = self.budget.limit();
        let per_piece = stamp.map_or(1u8.into(), Pattern::population);
        Ok(if !outside.is_empty() {
            Some("Some cells lie outside the zone.".into())
        } else if placed.population() > per_piece * limit {
            Some(format!("That is over the budget of {}.", self.budget.describe(limit)))
        } else if let Some(stamp) = stamp
            && !consists_of(placed, stamp)?
        {
            Some("The stamps must be whole, and must not overlap.".into())
        } else {
            None
        })
    }

    fn run(&self, board: Pattern, control: &Control) -> Result<Finding, Error> {
        let limit = self.generations;
        let first_when = |happens: &dyn Fn(&Pattern) -> Result<bool, Error>| {
            let mut runner = Runner::new(board.clone());
            for generation in 1..=limit {
                runner.advance(&1u8.into(), control)?;
                if happens(&runner.pattern()?)? {
                    return Ok(Some(generation));
                }
            }
            Ok::<_, Error>(None)
        };
        let in_time = |at: Option<u64>, loss: &str| match at {
            Some(at) => (at, None),
            None => (limit, Some(format!("{loss} after {} generations.", readable(&limit)))),
        };
        Ok(match &self.goal {
            Goal::Vanishes => {
                in_time(first_when(&|now| Ok(now.is_empty()))?, "Some cells are still alive")
            }
            Goal::Reaches(target) => in_time(
                first_when(&|now| Ok(!now.crop(&target.rect())?.is_empty()))?,
                "Nothing has reached the target",
            ),
            Goal::Guards(area) => {
                let before = board.crop(&area.rect())?;
                match first_when(&|now| Ok(!now.crop(&area.rect())?.has_same_cells(&before)))? {
                    Some(at) => (at, Some(format!("Something got through at generation {at}."))),
                    None => (limit, None),
                }
            }
            _ => self.by_fate(&board, control)?,
        })
    }

    fn by_fate(&self, board: &Pattern, control: &Control) -> Result<Finding, Error> {
        /// A rhythm has to be seen several times over to be known.
        const SEARCH_PER_GENERATION: u64 = 8;
        let limit = self.generations;
        let fate = identify(board, &(SEARCH_PER_GENERATION * limit).into(), control)?;
        let since =
            fate.since.as_ref().and_then(ToPrimitive::to_u64).filter(|&since| since <= limit);
        let is_met = match (&self.goal, &fate.behaviour, since) {
            (Goal::Lasts(least), _, _) => since.unwrap_or(limit) >= *least,
            (_, _, None) => false,
            (Goal::Becomes(code), Behaviour::Repeats { .. }, _) => {
                fate.apgcode.as_ref() == Some(code)
            }
            (Goal::Oscillates(wanted), Behaviour::Repeats { period, shift }, _) => {
                period == wanted && *shift == Point::default()
            }
            (Goal::Grows, Behaviour::Grows { .. }, _) => true,
            _ => false,
        };
        let at = since.unwrap_or(limit);
        let loss = match (&fate.behaviour, fate.name) {
            _ if since.is_none() => {
                format!("It has not settled after {} generations.", readable(&limit))
            }
            (Behaviour::Dies, _) => format!("Everything died at generation {at}."),
            (Behaviour::Grows { .. }, _) => "It goes on growing for ever.".into(),
            (_, Some(name)) => {
                format!("At generation {} it ended as something else: {name}.", readable(&at))
            }
            _ => format!("At generation {} it settled into something else.", readable(&at)),
        };
        Ok((at, (!is_met).then_some(loss)))
    }
}

/// Whether the cells are exactly some copies of a stamp, each turned any way.
fn consists_of(cells: &Pattern, stamp: &Pattern) -> Result<bool, Error> {
    let Some(first) = first_cell(cells)? else { return Ok(true) };
    for symmetry in Symmetry::ALL {
        let turned = stamp.transform(symmetry)?;
        let copy = turned.translate(&(&first - &first_cell(&turned)?.unwrap_or_default()))?;
        if copy.difference(cells)?.is_empty() && consists_of(&cells.difference(&copy)?, stamp)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// In reading order.
fn first_cell(pattern: &Pattern) -> Result<Option<Point>, Error> {
    let Some(bounds) = pattern.bounds() else { return Ok(None) };
    let top_row = Rect::spanning(
        bounds.min().clone(),
        Point::new(bounds.max().x.clone(), bounds.min().y.clone()),
    );
    Ok(pattern.crop(&top_row)?.bounds().map(|row| row.min().clone()))
}
