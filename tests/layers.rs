//! Checks that no import runs up a layer, or in a circle among the formats.
//! `docs/architecture.md` says what each layer is for.

use std::path::{Path, PathBuf};

/// From the bottom up. A folder may use itself and the layers before its own.
const LAYERS: &[&[&str]] = &[
    &["rules"],
    &["engine"],
    &["game"],
    &["ai", "formats"],
    &["coach"],
    &["store"],
    &["net"],
    &["session"],
    &["text"],
    &["tui", "plain", "gomocup"],
    &["cli"],
    &["internals"],
];

fn layer(folder: &str) -> Option<usize> {
    LAYERS.iter().position(|layer| layer.contains(&folder))
}

/// The sources in a folder, but for its tests, which may use any layer.
fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.file_stem().unwrap() != "tests")
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// What the code names after `crate::`, and `folder` may not use. A group in braces could hide
/// anything, so it is refused too.
fn upward_imports<'a>(folder: &str, source: &'a str) -> Vec<&'a str> {
    let code = source.split("mod tests {").next().unwrap().lines();
    code.filter(|line| !line.trim_start().starts_with("//"))
        .flat_map(|line| line.split("crate::").skip(1))
        .map(|path| path.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        .filter(|&used| {
            used != folder && layer(used).is_none_or(|used| Some(used) >= layer(folder))
        })
        .collect()
}

#[test]
fn no_import_runs_up_a_layer() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut faults = Vec::new();
    for entry in root
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_dir())
    {
        let folder = entry.file_name().into_string().unwrap();
        assert!(layer(&folder).is_some(), "{folder} has no layer");
        for file in sources(&entry.path()) {
            let source = std::fs::read_to_string(&file).unwrap();
            let used = upward_imports(&folder, &source);
            faults.extend(
                used.iter()
                    .map(|used| format!("{} uses {used}", file.display())),
            );
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn an_upward_import_is_noticed() {
    let source = "use crate::rules::Cell;\nuse crate::ai;\nfn f() { crate::game::g() }";
    assert_eq!(upward_imports("engine", source), ["ai", "game"]);
}

/// The words of each `use` that begins so.
fn imports<'a>(source: &'a str, start: &'a str) -> impl Iterator<Item = Vec<&'a str>> {
    let words = |rest: &'a str| {
        let words = rest
            .split(';')
            .next()
            .unwrap()
            .split(|c: char| !c.is_alphanumeric() && c != '_');
        words.filter(|word| !word.is_empty()).collect()
    };
    source.split(start).skip(1).map(words)
}

/// The modules that lie on a circle of imports, or lead to one.
fn tangled(mut uses: Vec<(String, Vec<String>)>) -> Vec<String> {
    loop {
        let left: Vec<String> = uses.iter().map(|(module, _)| module.clone()).collect();
        uses.retain(|(module, used)| {
            used.iter()
                .any(|used| used != module && left.contains(used))
        });
        if uses.len() == left.len() {
            return left;
        }
    }
}

#[test]
fn the_formats_import_each_other_in_no_circle() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/formats");
    let index = std::fs::read_to_string(folder.join("mod.rs")).unwrap();
    let home = |word: &str| {
        let export = imports(&index, "use ").find(|words| words[1..].contains(&word));
        export.map_or(word, |words| words[0]).to_owned()
    };
    let uses = |file: PathBuf| {
        let module = file.strip_prefix(&folder).unwrap().iter().next().unwrap();
        let module = Path::new(module)
            .file_stem()
            .unwrap()
            .to_string_lossy()
            .into_owned();
        let source = std::fs::read_to_string(&file).unwrap();
        let used = imports(&source, "use super::").chain(imports(&source, "use crate::formats::"));
        (module, used.flatten().map(home).collect())
    };
    let mut modules: Vec<(String, Vec<String>)> = sources(&folder).into_iter().map(uses).collect();
    modules.retain(|(module, _)| module != "mod");
    assert!(
        modules
            .iter()
            .any(|(module, used)| module == "psq" && used.contains(&"error".into()))
    );
    assert_eq!(tangled(modules), [""; 0]);
    let edge = |from: &str, to: &str| (from.to_owned(), vec![to.to_owned()]);
    assert_eq!(
        tangled(vec![edge("a", "b"), edge("b", "a"), edge("c", "d")]),
        ["a", "b"]
    );
}

#[test]
fn a_part_that_another_is_built_on_does_not_name_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for (part, user) in [
        ("tui/frame.rs", "screens"),
        ("tui/widgets", "screens"),
        ("store/disk.rs", "studies"),
        ("net/listener.rs", "network"),
        ("engine/board", "search"),
    ] {
        let path = root.join(part);
        for file in if path.is_dir() {
            sources(&path)
        } else {
            vec![path]
        } {
            let source = std::fs::read_to_string(&file).unwrap();
            let mut used = imports(&source, "\nuse ").flatten();
            assert!(
                !used.any(|word| word == user),
                "{} uses {user}",
                file.display()
            );
        }
    }
}
