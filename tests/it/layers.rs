//! Imports go one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// Each module may name only those in later rows.
const LAYERS: [&[&str]; 10] = [
    &["cli"],
    &["app", "batch"],
    &["game", "script"],
    &["workspace", "search"],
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

/// The paths that a path with braces, such as `a::{b, c::{d, e}}`, stands for. It is cut from the
/// front of `tokens`.
fn take_paths<'a>(tokens: &mut &[&'a str], mut path: Vec<&'a str>, paths: &mut Vec<Vec<&'a str>>) {
    while let [name, "::", rest @ ..] = *tokens {
        path.push(name);
        *tokens = rest;
    }
    match tokens.split_off_first() {
        Some(&"{") => loop {
            take_paths(tokens, path.clone(), paths);
            let end = tokens.iter().position(|token| [",", "}"].contains(token)).unwrap();
            let is_last = tokens[end] == "}" || tokens[end + 1] == "}";
            *tokens = &tokens[end + 1 + usize::from(is_last && tokens[end] == ",")..];
            if is_last {
                break;
            }
        },
        name => paths.push(path.into_iter().chain(name.copied()).collect()),
    }
}

/// Each file of a module, with each path that it names. The project's own paths start at `crate`.
fn paths_in(module: &str) -> Vec<(String, Vec<String>)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let path = src.join(module);
    let mut found = Vec::new();
    for (file, code) in sources(&if path.exists() { path } else { path.with_extension("rs") }) {
        let own = Path::new(&file).strip_prefix(&src).unwrap().with_extension("");
        let own = own.iter().map(|name| name.to_str().unwrap()).filter(|&name| name != "mod");
        let spaced = code.replace("::", " \0 ").chars().fold(String::new(), |text, c| match c {
            '\0' => text + "::",
            _ if c.is_alphanumeric() || c == '_' => text + c.encode_utf8(&mut [0; 4]),
            _ => text + " " + c.encode_utf8(&mut [0; 4]) + " ",
        });
        let (tokens, mut paths) = (Vec::from_iter(spaced.split_whitespace()), Vec::new());
        let mut tokens = &tokens[..];
        while let Some(separator) = tokens.iter().skip(1).position(|&token| token == "::") {
            tokens = &tokens[separator..];
            take_paths(&mut tokens, Vec::new(), &mut paths);
        }
        for mut path in paths {
            let ups = path.iter().take_while(|&&name| name == "super").count();
            if ups > 0 {
                let kept = own.clone().take(own.clone().count() - ups);
                path.splice(..ups, ["crate"].into_iter().chain(kept));
            }
            found.push((file.clone(), path.into_iter().map(String::from).collect()));
        }
    }
    found
}

/// Each of `forbidden` is the start of a path.
fn assert_never_named(module: &str, forbidden: &[impl AsRef<str>]) {
    let paths = paths_in(module);
    assert!(!paths.is_empty(), "{module} names nothing");
    for (file, path) in paths {
        let path = path.join("::") + "::";
        let is_named = |start: &&_| path.starts_with(&format!("{}::", AsRef::<str>::as_ref(start)));
        assert_eq!(forbidden.iter().find(is_named).map(AsRef::as_ref), None, "in {file}");
    }
}

#[test]
fn no_module_names_one_above_it_or_beside_it() {
    for (depth, layer) in LAYERS.iter().enumerate() {
        for module in *layer {
            let others = LAYERS[..=depth].concat().into_iter().filter(|other| other != module);
            assert_never_named(
                module,
                &Vec::from_iter(others.map(|name| format!("crate::{name}"))),
            );
        }
    }
}

#[test]
fn only_the_applications_name_bevy() {
    for module in LAYERS.concat().into_iter().filter(|&module| module != "app") {
        assert_never_named(module, &["bevy", "bevy_egui", "bevy_pancam"]);
    }
}

#[test]
fn the_front_ends_know_the_simulation_but_not_each_other() {
    let [console, window] =
        [["crate::app::console", "crossterm"], ["crate::app::window", "bevy_egui"]];
    assert_never_named("app/simulation", &[console, window].concat());
    assert_never_named("app/console", &window);
    assert_never_named("app/window", &console);
}

#[test]
fn the_windows_features_do_not_use_each_other_in_a_circle() {
    let window = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app/window");
    let mut uses: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for entry in fs::read_dir(window).unwrap().map(Result::unwrap) {
        let feature = entry.file_name().into_string().unwrap();
        if feature == "mod.rs" || feature == "tests" {
            continue;
        }
        assert!(entry.path().is_dir(), "{feature} is in no feature's folder");
        let used =
            paths_in(&format!("app/window/{feature}")).into_iter().filter_map(|(_, path)| {
                path.starts_with(&["crate", "app", "window"].map(String::from))
                    .then(|| path.get(3).cloned())?
            });
        uses.insert(feature.clone(), used.filter(|other| *other != feature).collect());
    }
    assert!(uses["editor"].contains("shell"), "no import was found");
    // Features that use none of those that are left are taken away, until only circles remain.
    while let Some((free, _)) =
        uses.iter().find(|(_, used)| used.iter().all(|other| !uses.contains_key(other)))
    {
        uses.remove(&free.clone());
    }
    assert!(uses.is_empty(), "these are in a circle, or use one: {uses:#?}");
}
