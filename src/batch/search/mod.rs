//! `hashlife search` and `hashlife merge`.

mod report;
mod status;

use std::{
    ops::Range,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use status::Status;

use super::{Failure, Style, warn};
use crate::{
    count::readable,
    engine::{Control, SoupSymmetry, Universe},
    rule::Rule,
    search::{Haul, Merger, Search, Stretch, random_root},
};

/// A search saves this often, or less if that would take over a twentieth of its time.
const SAVE_EVERY: Duration = Duration::from_secs(1);

pub(crate) struct Job {
    pub rule: Rule,
    pub symmetry: SoupSymmetry,
    pub root: Option<Arc<str>>,
    /// Those of this shard.
    pub soups: Range<u64>,
    /// Those of all the shards, if they have an end.
    pub planned: Option<Range<u64>>,
    pub output: Option<PathBuf>,
    pub style: Style,
}

impl Job {
    pub fn execute(self, universe: &Universe, control: &Control) -> Result<(), Failure> {
        // `touch` and `mktemp` make an empty file, which holds nothing to go on from.
        let has_contents =
            |path: &&Path| path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let saved = self.output.as_deref().filter(has_contents);
        let refusal = |cause: String| {
            Failure::new(format!("{cause}; it was left as it is, so give -o another file"))
        };
        let earlier = saved.map(Haul::load).transpose().map_err(refusal)?;
        let root =
            self.root.clone().or_else(|| Some(Arc::clone(&earlier.as_ref()?.searched[0].root)));
        let is_drawn = root.is_none();
        let mut search = Search::new(
            &self.rule,
            self.symmetry,
            root.unwrap_or_else(random_root),
            self.soups.clone(),
        )
        .map_err(Failure::new)?;
        if is_drawn {
            warn(format!("soups from --root {}", search.root));
        }
        let mut haul = search.empty_haul();
        if let Some((path, earlier)) = saved.zip(earlier) {
            check_same_search(&earlier, &search)
                .map_err(|cause| refusal(format!("{} {cause}", path.display())))?;
            warn(format!(
                "going on after the {} soups in {}",
                readable(&earlier.soups()),
                path.display()
            ));
            (search.soups.start, haul) = (earlier.searched[0].soups.end, earlier);
        }
        haul.planned = Vec::from_iter(
            self.planned.clone().map(|soups| Stretch { root: Arc::clone(&search.root), soups }),
        );

        let save = |haul: &Haul| save(haul, self.output.as_deref());
        save(&haul)?;
        let mut status = Status::new(&search, &haul, self.planned.is_some());
        let (mut next_save, mut saved) = (Instant::now() + SAVE_EVERY, Ok(()));
        search.run(universe, &mut haul, control, |haul, new| {
            status.show(haul, new);
            if saved.is_ok() && Instant::now() >= next_save {
                let began = Instant::now();
                saved = save(haul).inspect_err(|_| control.cancel());
                next_save = Instant::now() + SAVE_EVERY.max(20 * began.elapsed());
            }
        });
        drop(status);
        let saved = saved.and_then(|()| save(&haul));
        let printed = report::print(&haul, Some(search.rule()), &[], self.style);
        saved.and(printed)?;
        if haul.searched[0].soups.end < self.soups.end { Err(Failure::Interrupted) } else { Ok(()) }
    }
}

fn save(haul: &Haul, path: Option<&Path>) -> Result<(), Failure> {
    path.map_or(Ok(()), |path| haul.save(path).map_err(|error| Failure::writing(path, error)))
}

/// The error follows the file's name.
fn check_same_search(earlier: &Haul, search: &Search) -> Result<(), String> {
    if let Some(mismatch) = earlier.mismatch(&search.empty_haul()) {
        return Err(format!("and this search have different {mismatch}"));
    }
    match &earlier.searched[..] {
        [Stretch { root, soups }]
            if *root == search.root
                && soups.start == search.soups.start
                && soups.end <= search.soups.end =>
        {
            Ok(())
        }
        [only] => Err(format!("has {only}, and this search does not start with just those")),
        _ => Err("is the sum of several searches".into()),
    }
}

pub(crate) fn merge(paths: &[PathBuf], output: Option<&Path>, style: Style) -> Result<(), Failure> {
    let mut merger = Merger::default();
    for path in paths {
        let haul = match path.to_str() {
            Some("-") => Haul::read(std::io::stdin().lock())
                .map_err(|cause| format!("standard input: {cause}")),
            _ => Haul::load(path),
        };
        haul.and_then(|haul| merger.add(path.display().to_string(), haul)).map_err(Failure::new)?;
    }
    let haul = merger.finish().map_err(Failure::new)?;
    let gaps = haul.gaps();
    gaps.iter().for_each(|gap| warn(format!("warning: a gap: no haul has {gap}")));
    save(&haul, output)?;
    report::print(&haul, haul.known_rule().as_ref(), &gaps, style)
}
