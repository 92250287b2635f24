//! Opens the real window under Xvfb, and reads its log of frames. `HASHLIFE` names another binary.

use std::{
    ffi::OsString,
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver},
    thread,
    time::Instant,
};

use tempfile::TempDir;

pub struct Frame {
    pub ended: Instant,
    /// Of work on the main thread.
    pub milliseconds: f64,
    pub is_computing: bool,
    pub generation: f64,
    /// How many forecasts and verdicts it asked for, and how many it showed.
    pub asked: usize,
    pub answered: usize,
}

impl Frame {
    /// `earlier` is the log since the last frame.
    fn parse(line: &str, earlier: &str) -> Option<Self> {
        let field = |name| line.split(' ').skip_while(|word| !word.ends_with(name)).nth(1);
        Some(Self {
            ended: Instant::now(),
            milliseconds: field("work")?.parse().ok()?,
            is_computing: field("computing")? == "true",
            generation: field("generation")?.parse().ok()?,
            asked: earlier.matches("asked").count(),
            answered: earlier.matches("answered").count(),
        })
    }
}

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Desktop {
    pub binary: OsString,
    display: String,
    _server: Process,
}

pub struct Window {
    pub frames: Receiver<Frame>,
    process: Process,
    _home: TempDir,
}

impl Desktop {
    /// Says why, if there can be none.
    pub fn new() -> Option<Self> {
        let own = cfg!(feature = "window").then(|| env!("CARGO_BIN_EXE_hashlife").into());
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"]);
        server.stdout(Stdio::piped()).stderr(Stdio::null());
        let binary = std::env::var_os("HASHLIFE").or(own);
        let Some((binary, Ok(mut server))) = binary.map(|binary| (binary, server.spawn())) else {
            println!("skipped: it needs the default features and Xvfb");
            return None;
        };
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Some(Self { binary, display: format!(":{}", number.trim()), _server: Process(server) })
    }

    pub fn xdotool(&self, words: &str) {
        let mut command = Command::new("xdotool");
        command.args(words.split(' ')).env("DISPLAY", &self.display).status().unwrap();
    }

    pub fn open(&self, pattern: &Path, flags: &str) -> Window {
        let (mut command, home) = (Command::new(&self.binary), TempDir::new().unwrap());
        command.arg(pattern).arg("--window").args(flags.split(' '));
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, home.path())));
        command.env("RUST_LOG", "frame=debug").stderr(Stdio::piped());
        let mut process = Process(command.spawn().unwrap());
        let (log, (sender, frames)) =
            (BufReader::new(process.0.stderr.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            let mut earlier = String::new();
            let frames = log.lines().map_while(Result::ok).filter_map(|line| {
                let frame = Frame::parse(&line, &earlier);
                earlier = if frame.is_some() { String::new() } else { earlier.clone() + &line };
                frame
            });
            frames.into_iter().all(|frame| sender.send(frame).is_ok())
        });
        self.xdotool("search --sync --onlyvisible --name population windowfocus sleep 2");
        Window { frames, process, _home: home }
    }
}

impl Window {
    /// In hundredths of a second.
    pub fn processor_time(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.process.0.id())).unwrap();
        status.split(' ').skip(13).take(2).map(|field| field.parse::<u64>().unwrap()).sum()
    }
}
