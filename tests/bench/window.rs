//! The real window under Xvfb, in a build that has it: `cargo bench -- window`. `HASHLIFE`
//! names another binary to measure.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    sync::mpsc,
    thread::{self, sleep},
    time::{Duration, Instant},
};

use crate::workloads::Setup;

const WATCH: Duration = Duration::from_secs(6);

/// A line of the window's own log.
struct Frame {
    ended: Instant,
    milliseconds: f64,
    is_computing: bool,
}

fn frame(line: &str) -> Option<Frame> {
    let (milliseconds, computing) = line.split_once("work ")?.1.split_once(" computing ")?;
    Some(Frame {
        ended: Instant::now(),
        milliseconds: milliseconds.parse().ok()?,
        is_computing: computing.starts_with("true"),
    })
}

/// In hundredths of a second.
fn processor_time(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/stat")).unwrap();
    status.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
}

pub fn responsiveness(setup: &Setup) -> Vec<String> {
    let gemini = setup.conformance.join("giants/gemini.mc.gz");
    let own = cfg!(feature = "window").then(|| env!("CARGO_BIN_EXE_hashlife").into());
    let binary = std::env::var_os("HASHLIFE").or(own).filter(|_| gemini.exists());
    let mut server = Command::new("Xvfb");
    server
        .args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let Some((binary, Ok(mut server))) = binary.map(|binary| (binary, server.spawn())) else {
        println!("skipped: it needs the default features, Xvfb and {}", gemini.display());
        return Vec::new();
    };
    let mut number = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    let display = format!(":{}", number.trim());
    let xdotool = |words: &str| {
        Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &display).status().unwrap()
    };

    let mut command = Command::new(binary);
    command
        .arg(gemini)
        .args(["--window", "--step", "2^20"])
        .env("DISPLAY", &display)
        .env_remove("WAYLAND_DISPLAY");
    command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, setup.scratch.path())));
    let mut window = command.env("RUST_LOG", "frame=debug").stderr(Stdio::piped()).spawn().unwrap();
    let (log, (sender, frames)) = (BufReader::new(window.stderr.take().unwrap()), mpsc::channel());
    thread::spawn(move || {
        log.lines()
            .map_while(Result::ok)
            .filter_map(|line| frame(&line))
            .all(|frame| sender.send(frame).is_ok())
    });

    xdotool("search --sync --onlyvisible --name population windowfocus");
    sleep(WATCH);
    let before = processor_time(window.id());
    sleep(WATCH);
    let idle = (processor_time(window.id()) - before) as f64 / WATCH.as_secs_f64();
    println!("Paused and untouched: {idle:.1}% of a core");

    xdotool("key Return");
    sleep(WATCH);
    let mut work: Vec<f64> = frames
        .try_iter()
        .filter(|frame| frame.is_computing)
        .map(|frame| frame.milliseconds)
        .collect();
    work.sort_by(f64::total_cmp);
    let pressed = Instant::now();
    xdotool("key Escape");
    let stopped =
        frames.iter().find(|frame| !frame.is_computing).map(|frame| frame.ended - pressed);
    for process in [&mut window, &mut server] {
        process.kill().and_then(|()| process.wait()).unwrap();
    }
    let (Some(slowest), Some(stopped)) = (work.last(), stopped) else {
        return vec!["gemini's step was not seen".into()];
    };
    println!(
        "During a 2^20 step of gemini, the main thread's work over {} frames: median {:.1} ms, slowest {slowest:.1} ms",
        work.len(),
        work[work.len() / 2],
    );
    println!("Esc acted in {} ms", stopped.as_millis());
    Vec::new()
}
