//! The manual's examples that are not Rust.

use bullet_heaven::{Content, Document, SaveFormat};
use bullet_heaven_book::{PAGES, blocks};
use bullet_heaven_dsl::{Dialect, Options};

#[test]
fn every_page_is_tested() {
    let listed = include_str!("../src/SUMMARY.md")
        .lines()
        .filter_map(|line| line.split_once("](")?.1.strip_suffix(')'));
    assert_eq!(listed.collect::<Vec<_>>(), PAGES.iter().map(|&(file, _)| file).collect::<Vec<_>>());
}

#[test]
fn every_json_example_loads_or_fails_as_it_says() {
    let mut checked = 0;
    for (file, page) in PAGES {
        let blocks = blocks(page);
        for (index, &(fence, text)) in
            blocks.iter().enumerate().filter(|(_, (fence, _))| fence.starts_with("json"))
        {
            let patched = || Content::bundled().patched([Document::new("patch.json", text)]);
            let (result, expected) = match fence {
                "json,content" => (Content::from_json(text), None),
                "json,patch" => (patched(), None),
                "json,story" => {
                    (Content::bundled().with_story(Document::new("story.json", text)), None)
                }
                "json,save" => {
                    let loaded = SaveFormat::default().decode(text.as_bytes());
                    assert_eq!(loaded.map(|loaded| loaded.dropped), Ok(vec![]), "{file}");
                    continue;
                }
                // An example's own file, which that example loads.
                "json,ignore" if text.starts_with("{{#include ") => continue,
                "json,broken" => (patched(), Some(blocks[index + 1].1)),
                _ => panic!("{file}: say what sort of JSON this is: {text}"),
            };
            assert_eq!(result.err().map(|error| error.to_string()).as_deref(), expected, "{file}");
            checked += 1;
        }
    }
    assert!(checked >= 5);
}

#[test]
fn every_scenario_example_passes_or_fails_as_it_says() {
    let (dialect, mut checked) = (Dialect::default(), 0);
    for (file, page) in PAGES.iter().chain(&[("README.md", include_str!("../../README.md"))]) {
        for (fence, text) in blocks(page).into_iter().filter(|(fence, _)| fence.starts_with("scn"))
        {
            let suite = dialect.compile(file, text).unwrap();
            let failure = suite
                .cases()
                .iter()
                .find_map(|case| case.run(Options::default()).failure().cloned());
            assert!(!suite.cases().is_empty());
            assert_eq!(failure.is_some(), fence == "scn,fails", "{text}\n{failure:?}");
            assert_eq!(dialect.parse(file, text).unwrap().to_string().trim_end(), text);
            checked += 1;
        }
    }
    assert!(checked >= 5);
}

#[test]
fn the_reference_has_every_statement_and_value() {
    let reference = include_str!("../src/scenario-reference.md").replace("\\|", "|");
    let dialect = Dialect::default();
    assert_eq!(
        dialect.usages().filter(|usage| !reference.contains(usage)).collect::<Vec<_>>(),
        [""; 0]
    );
}

#[test]
fn the_textmate_grammar_knows_every_statement() {
    let grammar = include_str!("../../dsl/scn.tmLanguage.json");
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(grammar).unwrap()["scopeName"],
        "source.scn"
    );
    let words: Vec<&str> = grammar.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let dialect = Dialect::default();
    let statements = dialect.usages().take_while(|&usage| usage != "tick");
    assert_eq!(
        statements
            .filter_map(|usage| usage.split(' ').next())
            .filter(|head| !words.contains(head))
            .collect::<Vec<_>>(),
        [""; 0]
    );
}
