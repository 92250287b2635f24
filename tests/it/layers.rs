//! Imports go one way.

use std::{fs, path::Path};

/// Each module may name only those in later rows.
const LAYERS: [&[&str]; 9] = [
    &["cli"],
    &["app", "batch"],
    &["game"],
    &["source", "picture", "analysis"],
    &["library", "count"],
    &["format"],
    &["engine"],
    &["rule"],
    &["platform"],
];

/// Each file under a folder with its code, leaving out comments and tests.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        return Vec::new();
    }
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text
        .split("mod tests {")
        .next()
        .unwrap()
        .lines()
        .filter(|line| !line.trim().starts_with("//"));
    vec![(path.display().to_string(), code.collect::<Vec<_>>().join("\n"))]
}

fn assert_never_named(module: &str, forbidden: &[&str]) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let path = if path.exists() { path } else { path.with_extension("rs") };
    for (file, code) in sources(&path) {
        // That crate has an `engine` of its own.
        let code: String =
            code.split_inclusive(';').filter(|item| !item.contains("use base64")).collect();
        let paths = code.split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'));
        let mut segments = paths
            .filter(|path| path.contains("::"))
            .flat_map(|path| path.split("::").take(path.matches("::").count()));
        assert_eq!(segments.find(|segment| forbidden.contains(segment)), None, "in {file}");
    }
}

#[test]
fn no_module_names_one_above_it_or_beside_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let mut forbidden: Vec<&str> = LAYERS[..=depth].concat();
            forbidden.retain(|other| other != module);
            forbidden.extend((*module != "app").then_some("bevy"));
            assert_never_named(module, &forbidden);
        }
    }
}

#[test]
fn the_front_ends_know_the_simulation_but_not_each_other() {
    assert_never_named("app/simulation", &["console", "window", "bevy_egui", "crossterm"]);
    assert_never_named("app/console", &["window", "bevy_egui"]);
    assert_never_named("app/window", &["console", "crossterm"]);
}
