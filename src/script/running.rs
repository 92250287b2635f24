//! A script on its thread, and how it is stopped.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use parking_lot::Mutex;

use super::{Host, Preferences, Program, interpreter, watch::Brakes};
use crate::workspace::{LentTabs, Workspace};

/// Once it is told to stop, a script has this long to tidy up, and as long again to unwind.
const GRACE: Duration = Duration::from_millis(1500);
/// Lua allows 200 nested calls through C, and each may enter the engine.
const STACK_BYTES: usize = 32 << 20;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) enum Ending {
    Done,
    /// By the user.
    Stopped,
    /// By `g.exit` with a message.
    Refused(String),
    /// By `os.exit` with a status other than 0.
    Status(u8),
    /// With the file, the line and any traceback.
    Failed(String),
}

pub(crate) struct Finished {
    pub ending: Ending,
    /// `None` if the script could not be got back. What it last showed then stands.
    pub left: Option<(LentTabs, Preferences)>,
}

/// Dropping it stops the script.
pub(crate) struct Running {
    brakes: Brakes,
    /// The time that it has had since it was told to stop.
    overrun: Duration,
    finished: Mutex<Receiver<Finished>>,
}

impl Running {
    /// `None` unless the workspace has lent its tabs.
    pub fn start(
        program: Program,
        workspace: &Workspace,
        preferences: Preferences,
        host: impl Host + Send + 'static,
    ) -> Option<Self> {
        let (tabs, options) = (workspace.lent_tabs()?.clone(), workspace.load_options());
        let (brakes, (sender, finished)) = (Brakes::default(), mpsc::channel());
        let job = interpreter::Job { program, tabs, options, preferences, brakes: brakes.clone() };
        // If the thread cannot start the sender is dropped, which `wait` reports.
        let _ = thread::Builder::new()
            .name("script".into())
            .stack_size(STACK_BYTES)
            .spawn(move || _ = sender.send(interpreter::run(job, Box::new(host))));
        Some(Self { brakes, overrun: Duration::ZERO, finished: finished.into() })
    }

    /// The first call lets the script tidy up, and a second does not.
    pub fn stop(&self) {
        self.brakes.apply();
    }

    pub fn is_stopping(&self) -> bool {
        self.brakes.soft.is_cancelled()
    }

    /// `passed` is the time for which the script has run since the last call, and has not been
    /// waiting for the user. One that is stuck where Lua cannot be interrupted is left behind.
    pub fn wait(&mut self, timeout: Duration, passed: Duration) -> Option<Finished> {
        let lost = |ending| Some(Finished { ending, left: None });
        match self.finished.get_mut().recv_timeout(timeout) {
            Ok(finished) => return Some(finished),
            Err(RecvTimeoutError::Disconnected) => {
                return lost(Ending::Failed("the script's thread failed".into()));
            }
            Err(RecvTimeoutError::Timeout) if self.is_stopping() => self.overrun += passed,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if self.overrun > GRACE {
            self.brakes.hard.cancel();
        }
        if self.overrun > 2 * GRACE { lost(Ending::Stopped) } else { None }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.brakes.soft.cancel();
        self.brakes.hard.cancel();
    }
}
