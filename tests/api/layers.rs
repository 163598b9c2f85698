//! The library's modules import only from rows below their own.

use std::fs;
use std::path::Path;

/// From the bottom up, as the manual's page on architecture has them.
const ROWS: [&[&str]; 7] = [
    &["base"],
    &["content"],
    &["run"],
    &["world"],
    &["survival", "story", "dungeon"],
    &["sim", "meta"],
    &["bot", "save"],
];

fn row(module: &str) -> Option<usize> {
    ROWS.iter().position(|row| row.contains(&module))
}

/// The first name of each `crate::` path in the code under a folder.
fn imports(folder: &Path) -> Vec<String> {
    let in_file = |file: &Path| {
        let text = fs::read_to_string(file).unwrap();
        let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let paths = code.flat_map(|line| line.split("crate::").skip(1));
        paths.map(|path| path.chars().take_while(char::is_ascii_alphabetic).collect()).collect()
    };
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { imports(&path) } else { in_file(&path) }).collect()
}

#[test]
fn no_module_imports_from_its_own_row_or_above() {
    for module in ROWS.concat() {
        let imports = imports(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module));
        assert!(!imports.is_empty());
        for import in imports.iter().filter(|&import| import != module) {
            // The bot uses the crate's exports, and nothing else does.
            let is_allowed = match module {
                "bot" => row(import).is_none(),
                _ => row(import).is_some_and(|below| Some(below) < row(module)),
            };
            assert!(is_allowed, "`{module}` imports `crate::{import}`");
        }
    }
}
