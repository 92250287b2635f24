//! Fingers on the board. One stands for the left button, and two pan and pinch.

use std::time::Duration;

use bevy::{input::touch::TouchPhase, prelude::*};

/// Until it has moved this far, a first finger may be the start of a pinch, and draws nothing.
const SLACK_PIXELS: f32 = 8.0;

const LONG_PRESS: Duration = Duration::from_millis(450);

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum FingerGesture {
    Press(Vec2),
    MoveTo(Vec2),
    Release,
    /// What the press began is to be undone.
    Cancel,
    /// The finger only points, as a mouse does with no button down.
    PointAt(Vec2),
    Pan(Vec2),
    Zoom {
        doublings: f32,
        about: Vec2,
    },
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Undecided,
    Pressed,
    /// After a long press.
    Pointing,
    /// A pan or a pinch, which lasts until every finger is lifted.
    Steering,
}

#[derive(Resource, Default)]
pub(super) struct Fingers {
    down: Vec<(u64, Vec2)>,
    stage: Stage,
    /// The time of the frame that first saw the present finger.
    since: Option<Duration>,
}

impl Fingers {
    /// A finger that lands on a panel must not be passed here, and is ignored from then on.
    pub fn follow(&mut self, touch: &TouchInput) -> Vec<FingerGesture> {
        let known = self.down.iter().position(|(id, _)| *id == touch.id);
        match (touch.phase, known) {
            (TouchPhase::Started, None) if self.down.len() < 2 => {
                self.down.push((touch.id, touch.position));
                let stage = if self.down.len() == 1 { Stage::Undecided } else { Stage::Steering };
                let was_pressed = std::mem::replace(&mut self.stage, stage) == Stage::Pressed;
                self.since = None;
                Vec::from_iter(was_pressed.then_some(FingerGesture::Cancel))
            }
            (TouchPhase::Moved, Some(finger)) => self.move_to(finger, touch.position),
            (TouchPhase::Ended | TouchPhase::Canceled, Some(finger)) => {
                let (_, position) = self.down.remove(finger);
                match std::mem::replace(&mut self.stage, Stage::Steering) {
                    Stage::Undecided if touch.phase == TouchPhase::Ended => {
                        vec![FingerGesture::Press(position), FingerGesture::Release]
                    }
                    Stage::Pressed if touch.phase == TouchPhase::Ended => {
                        vec![FingerGesture::Release]
                    }
                    Stage::Pressed => vec![FingerGesture::Cancel],
                    _ => Vec::new(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// Where a lone finger rests that has neither moved nor lifted.
    pub fn resting_at(&self) -> Option<Vec2> {
        self.down.first().filter(|_| self.stage == Stage::Undecided).map(|&(_, position)| position)
    }

    /// To be called once a frame's events have been read, so that a slow frame makes no tap long.
    pub fn long_press(&mut self, now: Duration) -> Option<FingerGesture> {
        let position = self.resting_at()?;
        (now >= *self.since.get_or_insert(now) + LONG_PRESS).then(|| {
            self.stage = Stage::Pointing;
            FingerGesture::PointAt(position)
        })
    }

    fn move_to(&mut self, finger: usize, to: Vec2) -> Vec<FingerGesture> {
        let from = self.down[finger].1;
        if self.stage == Stage::Undecided && from.distance(to) < SLACK_PIXELS {
            return Vec::new();
        }
        self.down[finger].1 = to;
        match (self.stage, self.down.get(1 - finger)) {
            (Stage::Undecided, _) => {
                self.stage = Stage::Pressed;
                vec![FingerGesture::Press(from), FingerGesture::MoveTo(to)]
            }
            (Stage::Pressed, _) => vec![FingerGesture::MoveTo(to)],
            (Stage::Pointing, _) => vec![FingerGesture::PointAt(to)],
            (Stage::Steering, None) => vec![FingerGesture::Pan(to - from)],
            (Stage::Steering, Some(&(_, other))) => {
                let span = |finger: Vec2| finger.distance(other).max(SLACK_PIXELS);
                let doublings = (span(to) / span(from)).log2();
                vec![
                    FingerGesture::Pan((to - from) / 2.0),
                    FingerGesture::Zoom { doublings, about: to.midpoint(other) },
                ]
            }
        }
    }
}
