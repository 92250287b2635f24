//! Work in the background, so that a frame never waits for the engine.

use std::{
    any::Any,
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::Duration,
};

use parking_lot::Mutex;
use web_time::Instant;

use crate::{
    engine::{Control, Error},
    format::LoadError,
    platform::tasks,
    rule::RuleError,
};

/// Why a task failed, in words for the user.
#[derive(Clone, Default, Debug)]
pub(crate) struct TaskError {
    pub message: String,
    pub is_out_of_memory: bool,
    /// The name of a rule whose file was not found.
    pub missing_rule: Option<String>,
    /// The patterns of a zip, of which one has to be chosen.
    pub entries: Box<[String]>,
    /// Likewise, the rules that the text around a pattern names.
    pub rules: Box<[String]>,
    /// The name of a rule, if those are its two meanings.
    pub ambiguous_name: Option<String>,
    /// The pattern would open without its LifeViewer script.
    pub is_in_script: bool,
}

impl<E: std::error::Error + 'static> From<E> for TaskError {
    fn from(error: E) -> Self {
        let any = &error as &dyn Any;
        let engine_error =
            any.downcast_ref().or_else(|| any.downcast_ref::<LoadError>()?.engine_error());
        let is_out_of_memory = matches!(engine_error, Some(Error::OutOfMemory { .. }));
        let rule_error =
            any.downcast_ref().or_else(|| any.downcast_ref::<LoadError>()?.rule_error());
        let missing_rule = match rule_error {
            Some(RuleError::NotFound { rule, .. }) => Some(rule.clone()),
            _ => None,
        };
        let of_load = any.downcast_ref::<LoadError>();
        Self {
            message: error.to_string(),
            is_out_of_memory,
            missing_rule,
            entries: of_load.map(LoadError::entries).unwrap_or_default().into(),
            rules: of_load.map(LoadError::rules).unwrap_or_default().into(),
            ambiguous_name: of_load.and_then(LoadError::ambiguous_name).map(String::from),
            is_in_script: of_load.is_some_and(LoadError::is_in_viewer_script),
        }
    }
}

impl TaskError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn writing(path: &Path, cause: &dyn std::error::Error) -> Self {
        Self::new(format!("cannot write {}: {cause}", path.display()))
    }
}

/// Dropping it cancels the work.
///
/// Each has a thread of its own. In a pool, on two cores, a step that takes minutes would hold up
/// every edit and every save behind it.
pub(crate) struct Task<T> {
    pub control: Control,
    started: Instant,
    outcome: Mutex<Receiver<Result<T, TaskError>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Control) -> Result<T, TaskError> + Send + 'static) -> Self {
        let (control, (sender, receiver)) = (Control::default(), mpsc::channel());
        let shared = control.clone();
        // If the work cannot start the sender is dropped, which `wait` reports.
        tasks::spawn(move || _ = sender.send(work(&shared)));
        Self { control, started: Instant::now(), outcome: Mutex::new(receiver) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The outcome, if it comes within `timeout`.
    pub fn wait(&self, timeout: Duration) -> Option<Result<T, TaskError>> {
        match tasks::receive(&self.outcome.lock(), timeout) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(TaskError::new("a background thread failed")))
            }
        }
    }

    /// Takes a finished task out of its slot. One that has only just started is given a moment,
    /// so that quick work shows in the frame that asked for it.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, TaskError>> {
        let outcome = slot.as_ref().and_then(|task| task.wait(task.grace()))?;
        *slot = None;
        Some(outcome)
    }

    pub fn grace(&self) -> Duration {
        Duration::from_millis(4).saturating_sub(self.elapsed())
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
