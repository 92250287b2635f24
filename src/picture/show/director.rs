//! Where a show's view is at each moment, how fast it runs, and what its caption is.

use std::sync::Arc;

use crate::{
    format::viewer::{Arrival, Scene, Show, Speed},
    picture::{
        Shape,
        lens::{Extent, Shot},
    },
};

/// LifeViewer's, for a script that plays and names none.
const USUAL_SPEED: Speed = Speed::GenerationsPerSecond(60);
/// A view that keeps fitting covers all but 1/e of the way in this long.
const FIT_SECONDS: f64 = 0.15;

#[derive(Clone, Copy, Default, PartialEq, Debug)]
pub(crate) struct Moment {
    pub time: u64,
    /// The seconds for which the pattern has stood at that time.
    pub held: f64,
}

/// What a view has to show.
#[derive(Clone, Copy)]
pub(crate) struct Stage {
    /// In pixels.
    pub size: [f64; 2],
    pub shape: Shape,
    /// The cells at the start of the show, and now.
    pub first: Option<Extent>,
    pub present: Option<Extent>,
}

/// The opening or a waypoint, with the settings that it carries over.
struct Cue {
    /// When it is reached.
    moment: Moment,
    scene: Scene,
    /// What it leaves unset is fitted to the present cells, and not to the first.
    follows_fit: bool,
}

pub(crate) struct Director {
    pub show: Arc<Show>,
    cues: Vec<Cue>,
    /// What fitting last took in, and gave.
    fitted: Option<(Extent, Shot)>,
}

impl Director {
    pub fn new(show: Arc<Show>) -> Self {
        let first = show.first_bookmark.and_then(|at| show.bookmarks.get(at));
        let scene = first.map_or_else(|| show.opening.clone(), |first| first.after(&show.opening));
        let mut cues = vec![Cue { moment: Moment::default(), follows_fit: scene.fits, scene }];
        for waypoint in &show.waypoints {
            let last = &cues[cues.len() - 1];
            let moment = match waypoint.arrival {
                Arrival::AtTime(time) => Moment { time, held: 0.0 },
                Arrival::AfterSeconds(seconds) => {
                    Moment { held: last.moment.held + seconds, ..last.moment }
                }
            };
            let carried = match last.scene.fits {
                true => Scene { centre: [None; 2], zoom: None, ..last.scene.clone() },
                false => last.scene.clone(),
            };
            let scene = waypoint.scene.after(&carried);
            cues.push(Cue { moment, follows_fit: last.follows_fit || scene.fits, scene });
        }
        Self { show, cues, fitted: None }
    }

    /// The position of the cue that is being approached, which is past the last once that is reached.
    fn next_cue(&self, now: Moment) -> usize {
        self.cues.partition_point(|Cue { moment, .. }| {
            (moment.time, moment.held) <= (now.time, now.held)
        })
    }

    /// Whose speed, theme and caption hold now.
    pub fn scene_at(&self, now: Moment) -> &Scene {
        &self.cues[self.next_cue(now).min(self.cues.len() - 1)].scene
    }

    pub fn caption_at(&self, now: Moment) -> Option<&str> {
        // The opening's stays only until the show begins.
        let opening = self.cues[0].scene.caption.as_deref().filter(|_| now == Moment::default());
        opening.or(self.scene_at(now).caption.as_deref()).filter(|text| !text.is_empty())
    }

    /// `None` if the script leaves that to the viewer.
    pub fn speed_at(&self, now: Moment) -> Option<Speed> {
        let Show { starts_at_once, waypoints, loop_length, .. } = &*self.show;
        let plays = *starts_at_once || !waypoints.is_empty() || loop_length.is_some();
        self.scene_at(now).speed.or(plays.then_some(USUAL_SPEED))
    }

    /// The seconds for which the pattern is still to stand.
    pub fn pause_left(&self, now: Moment) -> f64 {
        let end = self.cues[self.next_cue(Moment { held: f64::INFINITY, ..now }) - 1].moment;
        if end.time == now.time { (end.held - now.held).max(0.0) } else { 0.0 }
    }

    /// The next time that a run must not step over.
    pub fn next_mark_after(&self, time: u64) -> Option<u64> {
        let cue = self.cues.get(self.next_cue(Moment { time, held: f64::INFINITY }));
        let marks = [cue.map(|cue| cue.moment.time), self.show.stop, self.show.loop_length];
        marks.into_iter().flatten().filter(|&mark| mark > time).min()
    }

    /// The time after which nothing is scripted, if there is one.
    pub fn end(&self) -> Option<u64> {
        let last = self.cues[1..].last().map(|cue| cue.moment.time).filter(|&time| time > 0);
        [self.show.stop, self.show.loop_length].into_iter().flatten().min().or(last)
    }

    /// Forgets what has been fitted, for a show that starts again.
    pub fn rewind(&mut self) {
        self.fitted = None;
    }

    /// The view, some seconds after the last that was asked for.
    pub fn shot_at(&mut self, now: Moment, stage: &Stage, seconds: f64) -> Shot {
        let present = self.fit(stage, seconds);
        let first =
            stage.first.map_or(present, |first| Shot::fitting(first, stage.size, stage.shape));
        let shot_of =
            |cue: &Cue| shot_of(&cue.scene, if cue.follows_fit { present } else { first });
        let next = self.next_cue(now);
        let from = &self.cues[next - 1];
        let Some(to) = self.cues.get(next) else {
            return self.tracked(shot_of(from), now.time as f64, stage);
        };
        let share = match to.moment.time - from.moment.time {
            0 => (now.held - from.moment.held) / (to.moment.held - from.moment.held),
            span => (now.time - from.moment.time) as f64 / span as f64,
        };
        let eased = if self.show.is_linear { share } else { share * share * (3.0 - 2.0 * share) };
        shot_of(from).towards(shot_of(to), eased)
    }

    /// The view of one of the show's bookmarks.
    #[cfg(feature = "window")]
    pub fn shot_of_bookmark(&self, bookmark: &Scene, stage: &Stage) -> Shot {
        let cells = stage.present.unwrap_or_default();
        shot_of(&bookmark.after(&self.show.opening), Shot::fitting(cells, stage.size, stage.shape))
    }

    /// Whether a view that keeps fitting has further to go, though the cells stand still.
    #[cfg(feature = "window")]
    pub fn is_settling(&self, stage: &Stage) -> bool {
        let is_short =
            |(extent, shot): (Extent, Shot)| shot != Shot::fitting(extent, stage.size, stage.shape);
        self.cues.iter().any(|cue| cue.follows_fit) && self.fitted.is_some_and(is_short)
    }

    fn fit(&mut self, stage: &Stage, seconds: f64) -> Shot {
        let before = self.fitted.map(|(extent, _)| extent);
        let extent = match stage.present.zip(before.filter(|_| self.show.fits_history)) {
            Some(([min, max], [least, most])) => {
                [[0, 1].map(|i| min[i].min(least[i])), [0, 1].map(|i| max[i].max(most[i]))]
            }
            None => stage.present.or(before).unwrap_or_default(),
        };
        let wanted = Shot::fitting(extent, stage.size, stage.shape);
        let share = 1.0 - (-seconds / FIT_SECONDS).exp();
        let eased = self.fitted.map_or(wanted, |(_, last)| last.towards(wanted, share));
        // A fitted view has a margin of about this much for the cells to grow into.
        let shot = Shot { zoom: eased.zoom.min(1.08 * wanted.zoom), ..eased };
        let pixels_off =
            (0..2).map(|i| (shot.centre[i] - wanted.centre[i]).abs() * shot.zoom).sum::<f64>();
        let ratio = (shot.zoom / wanted.zoom).ln().abs();
        // Easing must neither lose the cells nor go on for ever.
        let is_lost = pixels_off > stage.size[0] || ratio > 1.0;
        let shot = if is_lost || (pixels_off < 0.3 && ratio < 0.001) { wanted } else { shot };
        self.fitted = Some((extent, shot));
        shot
    }

    fn tracked(&self, shot: Shot, time: f64, stage: &Stage) -> Shot {
        let track =
            self.show.track.filter(|_| self.show.waypoints.is_empty() && !self.cues[0].scene.fits);
        match (track, stage.first) {
            (Some([east, south, west, north]), Some([[left, top], [right, bottom]]))
                if [east, south] != [west, north] =>
            {
                let min = [left + west * time, top + north * time];
                let fitted = Shot::fitting(
                    [min, [right + east * time, bottom + south * time]],
                    stage.size,
                    stage.shape,
                );
                Shot { zoom: fitted.zoom.min(shot.zoom), ..fitted }
            }
            (Some(_), _) => {
                let velocity = self.show.velocity();
                Shot {
                    centre: [0, 1].map(|axis| shot.centre[axis] + velocity[axis] * time),
                    ..shot
                }
            }
            (None, _) => shot,
        }
    }
}

fn shot_of(scene: &Scene, fitted: Shot) -> Shot {
    match scene.fits {
        true => fitted,
        false => Shot {
            centre: [0, 1].map(|axis| scene.centre[axis].unwrap_or(fitted.centre[axis])),
            zoom: scene.zoom.unwrap_or(fitted.zoom),
        },
    }
}
