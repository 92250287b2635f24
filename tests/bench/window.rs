//! The real window, in a build that has it: `cargo bench -- window themes max-speed`.

use std::{
    path::{Path, PathBuf},
    process::Command,
    thread::sleep,
    time::{Duration, Instant},
};

use crate::{
    desktop::{Desktop, Frame},
    process::print_heading,
    workloads::Setup,
};

const WATCH: Duration = Duration::from_secs(6);

fn gemini(setup: &Setup) -> Option<PathBuf> {
    let path = setup.conformance.join("giants/gemini.mc.gz");
    if !path.exists() {
        println!("skipped: it needs {}", path.display());
    }
    path.exists().then_some(path)
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let values = sorted(values);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

pub fn responsiveness(setup: &Setup) -> Vec<String> {
    let Some((desktop, gemini)) = Desktop::new().zip(gemini(setup)) else { return Vec::new() };
    let window = desktop.open(&setup.soup(256, "B3/S23"), "--sleep 0");
    desktop.xdotool("key Return sleep 2 key Return");
    sleep(WATCH);
    let before = window.processor_time();
    sleep(WATCH);
    let idle = (window.processor_time() - before) as f64 / WATCH.as_secs_f64();
    println!("Paused after a run, once its trails have faded: {idle:.1}% of a core");
    drop(window);

    let window = desktop.open(&gemini, "--step 2^20");
    desktop.xdotool("key Return");
    sleep(WATCH);
    let computing = window.frames.try_iter().filter(|frame| frame.is_computing);
    let work = sorted(computing.map(|frame| frame.milliseconds));
    let pressed = Instant::now();
    desktop.xdotool("key Escape");
    let stopped = window.frames.iter().find(|frame| !frame.is_computing);
    let (Some(slowest), Some(stopped)) = (work.last(), stopped) else {
        return vec!["gemini's step was not seen".into()];
    };
    println!(
        "During a 2^20 step of gemini, the main thread's work over {} frames: median {:.1} ms, slowest {slowest:.1} ms",
        work.len(),
        work[work.len() / 2],
    );
    println!("Esc acted in {} ms", (stopped.ended - pressed).as_millis());
    Vec::new()
}

/// The largest levels of each kind, with a piece in hand as the pointer goes over the whole board.
pub fn aiming(_: &Setup) -> Vec<String> {
    const NO_CHANGE: Duration = Duration::from_millis(250);
    let Some(desktop) = Desktop::new() else { return Vec::new() };
    print_heading(&["Level", "Moves", "Median, ms", "Slowest, ms", "Then idle, % of a core"]);
    for level in ["adder", "or", "racetrack", "siege", "long-way-round"] {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("assets/puzzles/{level}.puzzle"));
        let window = desktop.open(&path, "--theme neon");
        // A tray of one part has handed that out already.
        desktop.xdotool("key Delete 1 sleep 0.5");
        let time_move = |(x, y): (u32, u32)| {
            sleep(NO_CHANGE);
            window.frames.try_iter().for_each(drop);
            let start = Instant::now();
            desktop.xdotool(&format!("mousemove {x} {y}"));
            // Beyond the zone's edge, the piece may not move.
            let mut frames = std::iter::from_fn(|| window.frames.recv_timeout(NO_CHANGE).ok());
            let first = frames.find(|frame| frame.asked > 0)?;
            let mut waiting = 0;
            let shown = [first]
                .into_iter()
                .chain(std::iter::from_fn(|| window.frames.recv_timeout(WATCH).ok()))
                .find(|frame| {
                    waiting = (waiting + frame.asked).saturating_sub(frame.answered);
                    waiting == 0
                })?;
            Some(1e3 * (shown.ended - start).as_secs_f64())
        };
        let places = (0..48).map(|number| (150 + number * 67 % 660, 110 + number * 41 % 540));
        let times = sorted(places.filter_map(time_move));
        sleep(Duration::from_secs(1));
        let before = window.processor_time();
        sleep(WATCH);
        let idle = (window.processor_time() - before) as f64 / WATCH.as_secs_f64();
        let (moves, slowest) = (times.len(), times.last().copied().unwrap_or(f64::NAN));
        println!(
            "| {level} | {moves} | {:.0} | {slowest:.0} | {idle:.1} |",
            median(times.into_iter())
        );
    }
    Vec::new()
}

/// With Follow, the plot and the minimap all on.
pub fn first_step(setup: &Setup) -> Vec<String> {
    let Some((desktop, gemini)) = Desktop::new().zip(gemini(setup)) else { return Vec::new() };
    let in_shell = || {
        let start = Instant::now();
        Command::new(&desktop.binary).args(["run", "--gens", "1"]).arg(&gemini).output().unwrap();
        start.elapsed().as_secs_f64()
    };
    let in_window = || {
        let window = desktop.open(&gemini, "--step 1");
        desktop.xdotool("key ctrl+t bracketright bracketright bracketright sleep 3");
        window.frames.try_iter().for_each(drop);
        let start = Instant::now();
        desktop.xdotool("key space");
        let shown = window.frames.iter().find(|frame| frame.generation > 0.0);
        shown.map_or(f64::NAN, |frame| (frame.ended - start).as_secs_f64())
    };
    let rounds = [(); 3].map(|()| [in_shell(), in_window()]);
    let [shell, window] = [0, 1].map(|i| median(rounds.iter().map(|round| round[i])));
    println!(
        "Gemini's first generation: {window:.2} s from key to frame, and {shell:.2} s for `run`: {:.2}x",
        window / shell
    );
    Vec::new()
}

pub fn themes(setup: &Setup) -> Vec<String> {
    const ROUNDS: usize = 5;
    let Some(desktop) = Desktop::new() else { return Vec::new() };
    print_heading(&["Soup", "classic, ms a frame", "neon", "Ratio", "Range"]);
    // Each opens fitted, and is zoomed in twice so that it fills the view.
    for side in [128, 512, 2048] {
        let soup = setup.soup(side, "B3/S23");
        let frame_time = |theme: &str| {
            let window = desktop.open(&soup, &format!("--sleep 0 --theme {theme}"));
            desktop.xdotool("key bracketright bracketright sleep 1 key Return sleep 1");
            window.frames.try_iter().for_each(drop);
            sleep(WATCH);
            let frames = Vec::from_iter(window.frames.try_iter());
            median(frames.windows(2).map(|pair| (pair[1].ended - pair[0].ended).as_secs_f64()))
        };
        let rounds = [(); ROUNDS].map(|()| ["classic", "neon"].map(frame_time));
        let [classic, neon] = [0, 1].map(|i| 1e3 * median(rounds.iter().map(|round| round[i])));
        // A machine's speed drifts, so each run is compared with the one just before it.
        let ratios = sorted(rounds.iter().map(|[classic, neon]| neon / classic));
        let [least, ratio, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|i| ratios[i]);
        println!(
            "| {side}² | {classic:.1} | {neon:.1} | {ratio:.2}x | {least:.2}x to {most:.2}x |"
        );
    }
    Vec::new()
}

/// Generations a second, over the steps that end from 12 to 20 seconds into a run.
fn rate(desktop: &Desktop, pattern: &Path, exponent: u32, keys: &str) -> f64 {
    let window = desktop.open(pattern, &format!("--sleep 0 --step 2^{exponent}"));
    desktop.xdotool(&format!("key {keys}"));
    let start = Instant::now();
    sleep(Duration::from_secs(20));
    let mut steps = Vec::from_iter(window.frames.try_iter());
    steps.dedup_by_key(|frame| frame.generation);
    let is_early = |frame: &&Frame| frame.ended < start + Duration::from_secs(12);
    match steps.iter().rfind(is_early).zip(steps.last()) {
        Some((from, to)) if to.generation > from.generation => {
            (to.generation - from.generation) / (to.ended - from.ended.max(start)).as_secs_f64()
        }
        _ => 0.0,
    }
}

pub fn max_speed(setup: &Setup) -> Vec<String> {
    let Some((desktop, gemini)) = Desktop::new().zip(gemini(setup)) else { return Vec::new() };
    print_heading(&["Pattern", "Fixed steps, generations a second", "Max speed", "Of the best"]);
    for (name, pattern, exponents) in [
        ("gemini", gemini, [10, 13, 16, 18]),
        ("Seeds, 3000²", setup.soup(3000, "B2/S"), [2, 4, 6, 8]),
    ] {
        let fixed =
            exponents.map(|exponent| (exponent, rate(&desktop, &pattern, exponent, "Return")));
        let best = fixed.iter().map(|(_, rate)| *rate).fold(0.0, f64::max);
        let listed = fixed.map(|(exponent, rate)| format!("2^{exponent}: {rate:.0}")).join(", ");
        let governed = rate(&desktop, &pattern, 0, "m Return");
        println!("| {name} | {listed} | {governed:.0} | {:.2}x |", governed / best);
    }
    Vec::new()
}
