//! Rule files in the window: where they are looked for, and the copies that are kept of them.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use bevy::prelude::*;

use super::{Phase, UserAction, notices::Notices, settings::Settings};
use crate::{
    app::simulation::{Edit, Request, Simulation, SimulationEvent},
    platform::files::{self, write_atomically},
    rule::{Origin, Rule, RuleError, RuleFile, Search, file_stem},
    source::Source,
};

pub(super) fn plugin(given: Vec<PathBuf>, copies: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(Rules {
            given: given.clone(),
            copies: copies.clone(),
            copied: None,
            missing: None,
        });
        app.add_systems(
            Update,
            (list_folders, open, note_missing, keep_copy).chain().in_set(Phase::Rules),
        );
    }
}

#[derive(Resource)]
pub(super) struct Rules {
    /// From the command line.
    given: Vec<PathBuf>,
    copies: Option<PathBuf>,
    /// The last that was looked at.
    copied: Option<(Rule, String)>,
    /// The rule's name, and the pattern that could not be opened without it.
    pub missing: Option<(String, Source)>,
}

pub(super) fn is_rule_file(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| suffix == "rule")
}

/// As a pattern beside the board's file would find it.
pub(super) fn find(name: &str, simulation: &Simulation) -> Result<Rule, RuleError> {
    let board = simulation.board();
    Search::new(
        &simulation.rule_folders,
        board.file().as_deref(),
        board.pattern.universe().memory_budget(),
    )
    .find(name)
}

fn list_folders(rules: Res<Rules>, settings: Res<Settings>, mut simulation: ResMut<Simulation>) {
    let folders = || rules.given.iter().chain(&settings.rule_folders);
    if !folders().eq(&simulation.rule_folders) {
        simulation.rule_folders = folders().cloned().collect();
    }
}

/// Opening a rule file gives the board that rule.
fn open(
    mut actions: MessageReader<UserAction>,
    simulation: Res<Simulation>,
    mut notices: ResMut<Notices>,
    mut requests: MessageWriter<Request>,
) {
    for action in actions.read() {
        if let UserAction::Open(path) = action
            && is_rule_file(path)
        {
            let search =
                Search::new(&[], Some(path), simulation.board().pattern.universe().memory_budget());
            match search.find(&path.file_stem().unwrap_or_default().to_string_lossy()) {
                Ok(rule) => {
                    let rule = rule.on_grid_of(simulation.board().pattern.rule());
                    requests.write(Request::Edit(Edit::SetRule(rule)));
                }
                Err(error) => notices.complain(error.to_string()),
            }
        }
    }
}

fn note_missing(mut events: MessageReader<SimulationEvent>, mut rules: ResMut<Rules>) {
    for event in events.read() {
        match event {
            SimulationEvent::RuleMissing { rule, source } => {
                rules.missing = Some((rule.clone(), source.clone()))
            }
            SimulationEvent::Loaded { .. } => rules.missing = None,
            _ => {}
        }
    }
}

/// A saved or recovered board then opens even if its rule's file has moved.
fn keep_copy(simulation: Res<Simulation>, mut rules: ResMut<Rules>, mut notices: ResMut<Notices>) {
    let rule = simulation.board().pattern.rule().unbounded();
    // Nothing of a zip is written out. Its rule goes into the files that are saved instead.
    let is_copied = |file: &&RuleFile| matches!(file.origin, Origin::File(_) | Origin::Embedded);
    let Some(file) = rule.file().filter(is_copied) else { return };
    let current = Some((rule.clone(), rule.to_string()));
    let is_new = std::mem::replace(&mut rules.copied, current) != rules.copied;
    let Some(folder) = rules.copies.as_ref().filter(|_| is_new) else { return };
    let path = folder.join(format!("{}.rule", file_stem(&rule.to_string())));
    let written: io::Result<()> = files::create_dir_all(folder)
        .and_then(|()| write_atomically(&path, |out| out.write_all(file.text.as_bytes())));
    if let Err(error) = written {
        notices.complain(format!(
            "No copy of the rule was kept: cannot write {}: {error}",
            path.display()
        ));
    }
}
