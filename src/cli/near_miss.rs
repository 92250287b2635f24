//! Points to the right command when the arguments are not quite one.

use std::ffi::OsString;

use crate::source::Source;

/// Words that people try, and the usage that they mean. Each list starts with the real command.
const COMMANDS: [(&[&str], &str); 11] = [
    (
        &["run", "step", "advance", "evolve", "simulate", "sim", "info", "stats"],
        "run PATTERN --gens N",
    ),
    (&["run", "convert", "save", "export", "transform"], "run PATTERN -o FILE"),
    (&["identify", "analyse", "analyze", "classify", "period", "id"], "identify PATTERN"),
    (&["census", "count", "objects", "ash"], "census PATTERN"),
    (
        &["render", "draw", "image", "picture", "png", "gif", "screenshot"],
        "render PATTERN -o FILE.png",
    ),
    (&["patterns", "list", "ls", "library", "find"], "patterns [WORD]"),
    (&["search", "soups", "apgsearch"], "search --soups N"),
    (&["merge", "sum"], "merge HAUL..."),
    (&["script", "lua", "exec"], "script FILE.lua [PATTERN]"),
    (&["completions"], "completions SHELL"),
    (&["watch", "view", "show", "open", "play", "gui"], "PATTERN"),
];
/// Flags that watching lacks, and the usage that has them.
const FLAGS: [(&[&str], &str); 3] = [
    (
        &["--gens", "--generations", "--every", "--json", "--csv", "--region"],
        "run PATTERN --gens N",
    ),
    (
        &["-o", "--output", "--format"],
        "run PATTERN -o FILE` or `hashlife render PATTERN -o FILE.png",
    ),
    (&["--max-gens"], "identify PATTERN --max-gens N"),
];

/// `unexpected` is the argument that was refused, if one was.
pub(super) fn advice(arguments: &[OsString], unexpected: Option<&str>) -> Option<String> {
    let first = arguments.first()?.to_str()?;
    let is_flag = unexpected.is_some_and(|argument| argument.starts_with('-'));
    let is_pattern = match Source::named(first.as_ref()) {
        Source::File(path) => path.exists() || path.extension().is_some(),
        _ => true,
    };
    let usage = match first {
        "search" if unexpected.is_some() && !is_flag => {
            "patterns WORD` to search the library, or `hashlife search --soups N"
        }
        "render" if unexpected.is_some() && !is_flag => {
            return Some(format!(
                "to save, try `hashlife {first} PATTERN -o FILE`; --add joins two patterns"
            ));
        }
        "run" | "render" | "identify" | "census" | "search" | "merge" | "patterns"
        | "completions" => return None,
        _ if !is_pattern && !first.starts_with('-') => by_word(&first.to_lowercase())?,
        _ if is_flag => {
            FLAGS.iter().find(|(flags, _)| flags.contains(&unexpected.unwrap_or("")))?.1
        }
        _ => unexpected.map(|word| by_word(word).unwrap_or("run PATTERN -o FILE"))?,
    };
    Some(format!("try `hashlife {usage}`"))
}

fn by_word(word: &str) -> Option<&'static str> {
    // A slip of one letter, or of two in a long word.
    let is_near =
        |known: &&str| strsim::damerau_levenshtein(word, known) <= known.len().div_ceil(6);
    let exact = COMMANDS.iter().find(|(words, _)| words.contains(&word));
    let near = || COMMANDS.iter().find(|(words, _)| words.first().is_some_and(is_near));
    exact.or_else(near).map(|&(_, usage)| usage)
}
