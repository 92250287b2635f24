//! The generation that each frame of a GIF shows, and for how long.

use std::time::Duration;

use num_bigint::BigUint;

use super::{
    Animation, Staging,
    show::{Director, Moment},
};

/// Of a GIF that a script paces. A quicker one is no smoother in a browser.
const FRAME: Duration = Duration::from_millis(50);
/// Two minutes of those.
const MAX_SCRIPTED_FRAMES: u32 = 2400;
/// A show that does not loop rests on its last frame.
const LAST_FRAME: Duration = Duration::from_secs(2);

pub(super) struct Take {
    pub generation: BigUint,
    /// How far into any pauses of that generation it is, in seconds.
    pub held: f64,
    pub delay: Duration,
}

impl Animation {
    pub(super) fn takes(&self, first: &BigUint, staging: Option<&Staging>) -> Vec<Take> {
        match staging.filter(|staging| staging.sets_pace || staging.sets_length) {
            Some(staging) => self.staged_takes(first, staging),
            None => {
                let take = |frame| Take {
                    generation: first + &self.step * frame,
                    held: f64::INFINITY,
                    delay: self.delay,
                };
                (0..self.frames).map(take).collect()
            }
        }
    }

    fn staged_takes(
        &self,
        first: &BigUint,
        Staging { show, sets_pace, sets_length, .. }: &Staging,
    ) -> Vec<Take> {
        let director = Director::new(show.clone());
        let start = Moment {
            time: show.time_at(first),
            held: if *sets_pace { 0.0 } else { f64::INFINITY },
        };
        let end = director.end().filter(|&end| end > start.time);
        let ends_itself = *sets_length && (end.is_some() || director.pause_left(start) > 0.0);
        let (mut now, mut generation, mut takes) = (start, first.clone(), Vec::new());
        for _ in 0..if ends_itself { MAX_SCRIPTED_FRAMES } else { self.frames } {
            let (pause, has_ended) =
                (director.pause_left(now), end.is_none_or(|end| now.time >= end));
            if pause == 0.0 && end.is_some() && show.loop_length == Some(now.time) {
                if ends_itself {
                    break;
                }
                (now, generation) = (start, first.clone());
            }
            let (mut step, mut delay) = (self.step.clone(), self.delay);
            if let Some(speed) = director.speed_at(now).filter(|_| *sets_pace) {
                let generations =
                    (speed.generations_per_second() * FRAME.as_secs_f64() - 1e-9).ceil();
                delay = Duration::from_secs_f64(generations / speed.generations_per_second());
                step = (generations as u64).into();
            }
            let (held, pause) = (now.held, director.pause_left(now));
            if pause > 0.0 {
                (step, delay, now.held) = (BigUint::ZERO, FRAME, held + FRAME.as_secs_f64());
            } else if ends_itself && has_ended {
                takes.push(Take { generation, held, delay: LAST_FRAME });
                break;
            } else if end.is_some() && show.stop == Some(now.time) {
                step = BigUint::ZERO;
            } else if let Some(mark) = director.next_mark_after(now.time) {
                step = step.min((mark - now.time).into());
            }
            takes.push(Take { generation: generation.clone(), held, delay });
            if step.bits() > 0 {
                generation += step;
                now = Moment { time: show.time_at(&generation), ..start };
            }
        }
        takes
    }
}
