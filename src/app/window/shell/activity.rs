//! Each plugin says here how soon it needs a frame, so that the window can sleep otherwise.

use std::time::Duration;

use bevy::prelude::*;

use crate::app::simulation::Simulation;

pub(super) fn plugin(app: &mut App) {
    /// A frame is needed only to show a job's result, which does not justify spinning.
    const JOB_POLL: Duration = Duration::from_millis(10);
    app.init_resource::<Activity>();
    app.add_systems(First, |mut activity: ResMut<Activity>| *activity = Activity::Idle);
    app.report_activity(|simulation: &Simulation| match simulation.until_next_frame() {
        Some(wait) if simulation.job().is_some() => Activity::DueIn(wait.max(JOB_POLL)),
        wait => wait.map_or(Activity::Idle, Activity::DueIn),
    });
}

/// As a resource, the most pressing of this frame's reports.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq, Debug)]
pub(crate) enum Activity {
    #[default]
    Idle,
    DueIn(Duration),
    /// A background task is under way, whose result is to be shown.
    Working,
    /// Every frame is needed.
    Moving,
}

impl Activity {
    /// For a task whose result nobody is waiting to see.
    pub const SLOW_POLL: Self = Self::DueIn(Duration::from_millis(300));

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::Idle }
    }

    pub fn most_pressing(self, other: Self) -> Self {
        match (self, other) {
            (Self::DueIn(a), Self::DueIn(b)) => Self::DueIn(a.min(b)),
            (Self::Moving, _) | (_, Self::Moving) => Self::Moving,
            (Self::Working, _) | (_, Self::Working) => Self::Working,
            (Self::Idle, only) | (only, Self::Idle) => only,
        }
    }
}

#[derive(SystemSet, Clone, PartialEq, Eq, Hash, Debug)]
pub(super) struct Reports;

pub(crate) trait ReportActivity {
    fn report_activity<R: Resource>(&mut self, of: fn(&R) -> Activity);
}

impl ReportActivity for App {
    fn report_activity<R: Resource>(&mut self, of: fn(&R) -> Activity) {
        let report = move |resource: Res<R>, mut activity: ResMut<Activity>| {
            *activity = activity.most_pressing(of(&resource));
        };
        self.add_systems(Last, report.in_set(Reports).ambiguous_with(Reports));
    }
}
