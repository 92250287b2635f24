//! The page around the canvas: what it reports, and what it can be asked for.

use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum PageEvent {
    /// The name of a file.
    Dropped(String),
    /// The answer to `pick_file`.
    Picked(Option<String>),
    /// Text to put on the board.
    Pasted(String),
    /// Text to open as a pattern.
    Opened(String),
    /// The address's fragment, without its `#`.
    Link(String),
    /// The browser's Back has led to this depth, in the sense of `set_depth`.
    WentBack(usize),
    /// Two fingers on a touchpad zoomed by this many doublings.
    Pinched(f32),
    /// Whether the browser allowed `write_clipboard`.
    Copied(bool),
    /// The answer to `read_clipboard`, if the browser allowed that.
    Clipboard(Option<String>),
    /// Whether any of an embedded frame can be seen.
    InSight(bool),
    /// Only a frame is needed: bevy_egui has text from a phone's keyboard, a file has changed,
    /// or a task that had paused has ended.
    Woken,
    Complaint(String),
}

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    /// Each event comes as JSON.
    #[wasm_bindgen(js_name = listen)]
    fn listen_to_json(listener: JsValue);
    /// Without the fragment.
    pub(crate) fn address() -> String;
    #[wasm_bindgen(js_name = hasLink)]
    pub(crate) fn has_link() -> bool;
    #[wasm_bindgen(js_name = isEmbedded)]
    pub(crate) fn is_embedded() -> bool;
    #[wasm_bindgen(js_name = isApple)]
    pub(crate) fn is_apple() -> bool;
    #[wasm_bindgen(js_name = pickFile)]
    pub(crate) fn pick_file();
    #[wasm_bindgen(js_name = readClipboard)]
    pub(crate) fn read_clipboard();
    #[wasm_bindgen(js_name = writeClipboard)]
    pub(crate) fn write_clipboard(text: &str);
    pub(crate) fn announce(notice: &str);
    /// How many screens lie behind the present one, for the browser's Back to go through.
    #[wasm_bindgen(js_name = setDepth)]
    pub(crate) fn set_depth(depth: usize);
    /// The left, top, right and bottom of each text field.
    #[wasm_bindgen(js_name = placeFields)]
    pub(crate) fn place_fields(edges: Vec<f32>);
    /// Takes the loading bar away.
    #[wasm_bindgen(js_name = showGame)]
    pub(crate) fn show_game();
    #[wasm_bindgen(js_name = showFailure)]
    pub(crate) fn show_failure(cause: &str);
}

pub(crate) fn listen(listener: impl Fn(PageEvent) + 'static) {
    let decode = move |json: String| {
        listener(
            serde_json::from_str(&json)
                .unwrap_or_else(|error| PageEvent::Complaint(error.to_string())),
        )
    };
    listen_to_json(Closure::<dyn Fn(String)>::new(decode).into_js_value());
}
