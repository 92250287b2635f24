//! Finds out what the window lacks before Bevy would panic for want of it.

use std::{env, panic};

use crate::app::Abort;

const IS_FREE_DESKTOP: bool = cfg!(all(unix, not(target_os = "macos")));

/// What X11 loads at run time, each with the Debian package that has it.
const X11_LIBRARIES: [(&str, &str); 5] = [
    ("libX11.so.6", "libx11-6"),
    ("libX11-xcb.so.1", "libx11-xcb1"),
    ("libXcursor.so.1", "libxcursor1"),
    ("libXi.so.6", "libxi6"),
    ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
];

fn is_set(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| !value.is_empty())
}

pub(crate) fn has_display() -> bool {
    !IS_FREE_DESKTOP || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

fn missing(what: &str) -> Abort {
    Abort::Failed(format!(
        "cannot open a window: {what}. --console shows the pattern in the terminal instead"
    ))
}

pub(super) fn check() -> Result<(), Abort> {
    if !has_display() {
        return Err(missing("there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)"));
    }
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    match bevy::tasks::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions::default())) {
        Ok(_) => Ok(()),
        Err(_) if IS_FREE_DESKTOP => Err(missing(
            "no Vulkan driver was found (on Debian, install libvulkan1 and mesa-vulkan-drivers)",
        )),
        Err(_) => Err(missing("no graphics adapter was found")),
    }
}

/// Runs the part of the start that connects to the display, which panics if that fails.
pub(super) fn guard<T>(connect: impl FnOnce() -> T) -> Result<T, Abort> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(connect));
    panic::set_hook(hook);
    outcome.map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map_or("", String::as_str);
        let stem = |file: &'static str| file.split('.').next().unwrap_or(file);
        match X11_LIBRARIES
            .iter()
            .rev()
            .find(|(file, _)| cause.contains(&format!("{}.so", stem(file))))
        {
            Some((file, package)) => {
                missing(&format!("{} is missing (on Debian, install {package})", stem(file)))
            }
            None if IS_FREE_DESKTOP => {
                let name = ["WAYLAND_DISPLAY", "DISPLAY"]
                    .into_iter()
                    .find(|variable| is_set(variable))
                    .unwrap_or("DISPLAY");
                missing(&format!(
                    "the display does not answer ({name}={})",
                    env::var(name).unwrap_or_default()
                ))
            }
            None => missing(cause),
        }
    })
}
