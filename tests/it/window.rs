//! The real window, each test on an Xvfb of its own, driven with xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use tempfile::TempDir;

use crate::program::{command, eventually, finish};

/// The middle of the board in a window of the default size, where cells are 16 pixels.
const MIDDLE: (i32, i32) = (640, 400);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    program: Option<Process>,
    display: String,
    home: TempDir,
    _server: Process,
}

impl Desktop {
    fn new() -> Self {
        let arguments = ["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .unwrap();
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Self {
            program: None,
            display: format!(":{}", number.trim()),
            home: TempDir::new().unwrap(),
            _server: server,
        }
    }

    fn hashlife(&self, arguments: &str) -> Command {
        let mut command = command(self.home.path(), arguments);
        command.env("DISPLAY", &self.display).env_remove("RUST_LOG");
        command.envs(
            ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
                .map(|name| (name, self.home.path())),
        );
        command
    }

    /// Kills any window that is open, and opens another.
    fn open(&mut self, arguments: &str) {
        self.program = None;
        eventually(|| if self.title().is_empty() { Ok(()) } else { Err("open".into()) });
        self.program = Some(Process(self.hashlife(arguments).spawn().unwrap()));
        self.wait_for_pixel((280, 779), "srgb(255,214,64)");
        self.xdotool("search --name hashlife windowfocus");
        self.pause();
    }

    fn shell(&self, script: &str) -> String {
        let output = Command::new("sh")
            .args(["-c", script])
            .env("DISPLAY", &self.display)
            .current_dir(&self.home)
            .output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().into()
    }

    fn xdotool(&self, arguments: &str) -> String {
        self.shell(&format!("xdotool {arguments}"))
    }

    /// Waits until the screen has stopped changing, for what the title cannot show.
    fn pause(&self) {
        let mut last = String::new();
        eventually(|| {
            sleep(Duration::from_millis(700));
            let picture = self.shell("import -window root rgb:- | cksum");
            if std::mem::replace(&mut last, picture) == last {
                Ok(())
            } else {
                Err("changing".into())
            }
        });
    }

    fn title(&self) -> String {
        self.xdotool("search --name hashlife getwindowname")
    }

    #[track_caller]
    fn wait_for_title(&self, end: &str) {
        eventually(|| Some(self.title()).filter(|title| !title.ends_with(end)).map_or(Ok(()), Err));
    }

    #[track_caller]
    fn wait_for_pixel(&self, (x, y): (i32, i32), colour: &str) {
        let look = || {
            self.shell(&format!(
                "import -window root -crop 1x1+{x}+{y} -depth 8 -format '%[pixel:p{{0,0}}]' info:"
            ))
        };
        eventually(|| Some(look()).filter(|seen| seen != colour).map_or(Ok(()), Err));
    }

    /// Draws a row of ten cells, 80 pixels below the middle.
    fn draw_row(&self) {
        let (x, y) = (MIDDLE.0, MIDDLE.1 + 80);
        self.xdotool(&format!(
            "mousemove {x} {y} mousedown 1 mousemove {} {y} mouseup 1 mousemove 900 20",
            x + 9 * 16
        ));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn frames_run_exactly_and_cells_are_drawn_where_the_view_is_dragged() {
    let mut desktop = Desktop::new();
    desktop.open("tub --frames 25 --step 10 --sleep 0 --theme classic");
    desktop.wait_for_title("generation 25, population 4");
    desktop.wait_for_pixel((MIDDLE.0 + 16, MIDDLE.1), "srgb(255,214,64)");
    desktop.xdotool("mousemove 500 200 mousedown 3");
    for step in 1..=4 {
        desktop.xdotool(&format!("mousemove {} {}", 500 + 25 * step, 200 + 20 * step));
        desktop.pause();
    }
    desktop.xdotool("mouseup 3");
    desktop.wait_for_pixel((MIDDLE.0 + 116, MIDDLE.1 + 80), "srgb(255,214,64)");
    desktop.xdotool("key ctrl+q");
    let mut program = desktop.program.take().unwrap();
    assert!(program.0.wait().unwrap().success());
    assert_eq!(std::io::read_to_string(program.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
#[ignore = "needs Xvfb"]
fn draw_run_reset() {
    let mut desktop = Desktop::new();
    desktop.open("tub --sleep 0");
    desktop.xdotool("key ctrl+n");
    desktop.draw_row();
    desktop.wait_for_title("generation 0, population 10");
    desktop.xdotool("key space Tab");
    desktop.wait_for_title("generation 2, population 18");
    desktop.xdotool("mousemove 330 779 click 1");
    eventually(|| {
        Some(desktop.title()).filter(|title| title.contains("generation 2,")).map_or(Ok(()), Err)
    });
    desktop.xdotool("key ctrl+r");
    desktop.wait_for_title("generation 0, population 10");
}

#[test]
#[ignore = "needs Xvfb"]
fn paste_rotate_drop_copy_out_and_undo() {
    let mut desktop = Desktop::new();
    desktop.open("tub");
    desktop.shell("printf 'x = 3, y = 2\\n3o$o!' | xclip -selection clipboard >/dev/null 2>&1");
    desktop.xdotool("mousemove 600 200 key ctrl+n ctrl+v greater");
    desktop.pause();
    desktop.xdotool("click 1");
    desktop.wait_for_title("population 4");
    desktop.xdotool("key ctrl+a ctrl+c");
    let copied = || desktop.shell("xclip -o -selection clipboard");
    eventually(|| {
        Some(copied())
            .filter(|text| text != "x = 2, y = 3, rule = B3/S23\n2o$bo$bo!")
            .map_or(Ok(()), Err)
    });
    desktop.xdotool("key ctrl+z");
    desktop.wait_for_title("population 0");
}

#[test]
#[ignore = "needs Xvfb"]
fn cells_have_whole_physical_pixels_at_any_scale_factor() {
    for (scale, side) in [("1", 16), ("1.5", 24), ("2", 32)] {
        let mut desktop = Desktop::new();
        // In the middle of the screen it can rest on the hotbar, whose tooltip would hide the cell.
        desktop.xdotool("mousemove 0 0");
        let mut command = desktop.hashlife("xs1_1 --theme classic --size 640x400");
        desktop.program =
            Some(Process(command.env("WINIT_X11_SCALE_FACTOR", scale).spawn().unwrap()));
        // The grid's lines take the cell's first row and column.
        let inside = side - scale[..1].parse::<i32>().unwrap();
        let cell = format!(
            "import -window root -depth 8 png:- | convert - -crop 100x100+{}+{} +repage -fill black +opaque 'srgb(255,214,64)' -trim -format %wx%h info: 2>/dev/null",
            20 * side - 50,
            25 * side / 2 - 50,
        );
        eventually(|| {
            Some(desktop.shell(&cell))
                .filter(|size| *size != format!("{inside}x{inside}"))
                .map_or(Ok(()), Err)
        });
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_minimap_shows_its_cells_on_every_frame_of_a_run() {
    let mut desktop = Desktop::new();
    desktop.open("--soup 140x140 --seed 1 --rule B/S012345678 --sleep 0 --theme classic");
    desktop.xdotool("key bracketright bracketright bracketright");
    desktop.pause();
    let map = || desktop.shell("import -window root -crop 100x100+1140+550 rgb:- | cksum");
    let paused = map();
    desktop.xdotool("key Return");
    eventually(|| {
        Some(desktop.title()).filter(|title| title.contains("generation 0,")).map_or(Ok(()), Err)
    });
    assert_eq!([(); 5].map(|()| map()).to_vec(), vec![paused; 5]);
}

#[test]
#[ignore = "needs Xvfb"]
fn save_and_reopen() {
    let mut desktop = Desktop::new();
    desktop.open("acorn --step 100");
    desktop.xdotool("key Tab");
    desktop.wait_for_title("generation 100, population 76");
    for keys in ["key ctrl+s", "type kept", "key Return"] {
        desktop.xdotool(keys);
        desktop.pause();
    }
    eventually(|| {
        fs::metadata(desktop.home.path().join("kept.rle")).map_err(|error| error.to_string())
    });
    desktop.xdotool("key ctrl+n");
    desktop.wait_for_title("generation 0, population 0");
    for keys in ["key ctrl+o", "type kept", "key Down", "key Return"] {
        desktop.xdotool(keys);
        desktop.pause();
    }
    desktop.wait_for_title("kept.rle - hashlife - generation 100, population 76");
}

#[test]
#[ignore = "needs Xvfb"]
fn three_tabs_come_back_after_a_kill() {
    let mut desktop = Desktop::new();
    desktop.open("tub");
    desktop.draw_row();
    desktop.wait_for_title("population 14");
    for (stamp, population) in [(1, "population 5"), (2, "population 9")] {
        desktop.xdotool(&format!("key ctrl+shift+n {stamp} mousemove 600 400"));
        desktop.pause();
        desktop.xdotool("click 1");
        desktop.wait_for_title(population);
    }
    let count = "for file in hashlife/recovery/*.mc; do \"$0\" run $file; done | wc -l";
    let backups = || desktop.shell(&count.replace("$0", crate::program::BINARY));
    eventually(|| Some(backups()).filter(|count| count != "3").map_or(Ok(()), Err));
    desktop.open("--gun");
    // The window has gone to sleep by the time of the press on Restore All.
    desktop.xdotool("mousemove 662 108 sleep 2 mousedown 1 sleep 0.2 mouseup 1");
    for population in [9, 14, 5] {
        desktop.wait_for_title(&format!(
            "*Untitled - hashlife - generation 0, population {population}"
        ));
        desktop.xdotool("key ctrl+Tab");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_driver_or_display_is_named_and_a_window_of_one_pixel_works() {
    let mut desktop = Desktop::new();
    let no_driver = finish(
        desktop.hashlife("").env("VK_ICD_FILENAMES", "none").env("VK_DRIVER_FILES", "none"),
        b"",
    );
    no_driver.fails_with(1, "no Vulkan driver");
    finish(desktop.hashlife("").env("DISPLAY", "unix:9999"), b"").fails_with(1, "--console");
    desktop.program =
        Some(Process(desktop.hashlife("--size 1x1 --frames 9 --sleep 0").spawn().unwrap()));
    desktop.wait_for_title("generation 9, population 5");
}
