//! Golly's Lua scripts. One runs on a thread of its own, on copies of the tabs that the workspace
//! has lent it, and reaches the user through a front-end's [`Host`].

mod algorithm;
mod arrays;
mod contents;
mod extras;
mod fault;
mod folders;
mod golly;
mod host;
mod interpreter;
mod preferences;
mod program;
mod running;
mod session;
#[cfg(test)]
mod tests;
mod view;
mod watch;

#[cfg(feature = "window")]
pub(crate) use {folders::find_golly, host::Glance, preferences::Cursor, program::EXAMPLES};
pub(crate) use {
    host::{FileWanted, Host, Message, Question},
    preferences::Preferences,
    program::Program,
    running::{Ending, Finished, Running},
};
