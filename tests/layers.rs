//! Checks that no import runs up a layer. `docs/architecture.md` says what each layer is for.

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
