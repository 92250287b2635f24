//! Keeps an answer up to date with a question that changes as the pointer moves.

use std::time::Duration;

use bevy::log::debug;

use crate::{
    app::window::shell::Activity,
    engine::Control,
    workspace::{Task, TaskError},
};

/// A newer question does not interrupt a task younger than this, so that a moving hand gets answers.
const PATIENCE: Duration = Duration::from_millis(120);
/// A frame waits this long for a task that it has started. Otherwise the answer comes frames later,
/// and where those are drawn in software they take its processors meanwhile.
const WAIT: Duration = Duration::from_millis(32);

pub(crate) struct Latest<Q, A> {
    working: Option<(Q, Task<A>)>,
    /// The answer is `None` if it could not be found.
    done: Option<(Q, Option<A>)>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { working: None, done: None }
    }
}

impl<Q: Clone + PartialEq + Send + 'static, A: Send + 'static> Latest<Q, A> {
    /// It may be for an earlier question, while the present one is being worked on.
    pub fn answer(&self) -> Option<&A> {
        self.done.as_ref()?.1.as_ref()
    }

    pub fn activity(&self) -> Activity {
        match &self.working {
            Some((_, task)) if task.elapsed() < PATIENCE => Activity::Moving,
            working => Activity::Working.when(working.is_some()),
        }
    }

    /// To be called in every frame. With no question, all is forgotten.
    pub fn ask(
        &mut self,
        question: Option<Q>,
        work: impl FnOnce(Q, &Control) -> Result<A, TaskError> + Send + 'static,
    ) -> Result<(), TaskError> {
        let Some(question) = question else {
            *self = Self::default();
            return Ok(());
        };
        self.collect()?;
        if self
            .working
            .take_if(|(asked, task)| *asked != question && task.elapsed() > PATIENCE)
            .is_some()
        {
            self.done = None;
        }
        if self.working.is_none() && self.done.as_ref().is_none_or(|(asked, _)| *asked != question)
        {
            // The benchmark reads this, and its answer.
            debug!(target: "frame", "asked");
            self.working = Some((question.clone(), Task::spawn(|control| work(question, control))));
            self.collect()?;
        }
        Ok(())
    }

    fn collect(&mut self) -> Result<(), TaskError> {
        let outcome = self
            .working
            .as_ref()
            .and_then(|(_, task)| task.wait(WAIT.saturating_sub(task.elapsed())));
        let Some((outcome, (question, _))) =
            outcome.and_then(|outcome| Some((outcome, self.working.take()?)))
        else {
            return Ok(());
        };
        debug!(target: "frame", "answered");
        let failure = outcome.as_ref().err().cloned();
        self.done = Some((question, outcome.ok()));
        failure.map_or(Ok(()), Err)
    }
}
