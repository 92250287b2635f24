//! Lua scripts here and in Golly. Each is timed by itself, so Golly's start does not count.

use std::{collections::BTreeMap, fs, path::Path, process::Command};

use crate::{
    process::{print_heading, times},
    workloads::Setup,
};

const RUNS: usize = 5;

/// What the script printed, and the milliseconds that it gave for each name.
fn run(mut command: Command, home: &Path) -> Option<(Vec<u8>, BTreeMap<String, f64>)> {
    let output = command.env("HOME", home).output().ok().filter(|it| it.status.success())?;
    let mut milliseconds = BTreeMap::new();
    for line in String::from_utf8_lossy(&output.stderr).lines() {
        if let Some((name, time)) = line.strip_suffix(" ms").and_then(|it| it.split_once(' ')) {
            *milliseconds.entry(name.into()).or_default() += time.parse::<f64>().ok()?;
        }
    }
    Some((output.stdout, milliseconds))
}

pub fn beside_golly(setup: &Setup) -> Vec<String> {
    let search = setup.conformance.join("scripts/collisions.lua");
    let stock = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scripts/stock/all.lua");
    let driver = format!(
        "local g = golly() g.open [[{}]]
        while g.numlayers() > 1 do g.dellayer() end
        g.setalgo('QuickLife') g.setrule('B3/S23')
        local search, began = [[{}]], g.millisecs()
        if io.open(search) then g.open(search) io.stderr:write('collisions ', g.millisecs() - began, ' ms\\n') end
        io.stdout:flush() os.exit(true)",
        stock.display(),
        search.display()
    );
    let (mut samples, mut faults) = (BTreeMap::<String, [Vec<f64>; 2]>::new(), Vec::new());
    for _ in 0..RUNS {
        let home = tempfile::tempdir().unwrap();
        let script = home.path().join("driver.lua");
        fs::write(&script, &driver).unwrap();
        let (mut ours, mut golly) =
            (Command::new(env!("CARGO_BIN_EXE_hashlife")), Command::new("xvfb-run"));
        ours.arg("script").arg(&script);
        golly.args(["-a", "-s", "-screen 0 1600x1200x24", "/usr/games/golly"]).arg(&script);
        let (Some(ours), Some(golly)) = (run(ours, home.path()), run(golly, home.path())) else {
            println!("This needs Debian's golly, xvfb and xauth.");
            return Vec::new();
        };
        faults.extend((ours.0 != golly.0).then(|| "what the scripts printed".into()));
        for (side, milliseconds) in [ours.1, golly.1].into_iter().enumerate() {
            milliseconds
                .into_iter()
                .for_each(|(name, time)| samples.entry(name).or_default()[side].push(time));
        }
    }
    print_heading(&["Script", "Milliseconds", "In Golly", "Speed"]);
    for (name, sides) in samples {
        let [ours, golly] = sides.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times.get(times.len() / 2).copied().unwrap_or(f64::NAN)
        });
        println!("| {name} | {ours:.2} | {golly:.2} | {} |", times(Some(golly / ours)));
    }
    faults
}
