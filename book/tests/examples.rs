//! The manual's examples that are not Rust.

use bullet_heaven::{Content, Document};
use bullet_heaven_book::{PAGES, blocks};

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
                "json,broken" => (patched(), Some(blocks[index + 1].1)),
                _ => panic!("{file}: say what sort of JSON this is: {text}"),
            };
            assert_eq!(result.err().map(|error| error.to_string()).as_deref(), expected, "{file}");
            checked += 1;
        }
    }
    assert!(checked >= 5);
}
