//! Properties of the parser and the formatter, on generated files.

use arbtest::arbitrary::{Result, Unstructured};
use bullet_heaven_dsl::{Dialect, Options};

const STATEMENTS: [&str; 22] = [
    "spawn N tank at ( N , N ) as it",
    "spawn swarmer at it power N hp N",
    "shoot hostile from ( N , N ) toward pilot life 2s pierce 1",
    "let n = N",
    "expect C",
    "always C",
    "until C within 1.5s",
    "pin N = 0x00ff",
    "wait 30t",
    "refuse pick N because no_offer",
    "pilot 2 : refuse skip",
    "damage it - N",
    "set enemies.tank.hp = N",
    "set weapons.nova.levels.2 = {\"size\":{\"add\":1}}",
    "set ships.wisp.weapons = [ nova , \"blade\" , ]",
    "store \"a#{\\\"b\\\\c\"",
    "helper ( N , tank )",
    "helper",
    "lock all",
    "repeat 2 { B }",
    "pilot 1 : repeat N { B }",
    "reload",
];
const NUMBERS: [&str; 14] = [
    "1",
    "2",
    ".5",
    "1_000",
    "1e-3",
    "kills",
    "pilot.hp",
    "$v",
    "enemies ( tank )",
    "enemies in ( 0 , 0 , N , 9 )",
    "- N",
    "( N )",
    "N + N",
    "N * N",
];
const CONDITIONS: [&str; 8] =
    ["true", "it.alive", "N == N", "N <= N", "N ~= N +- N", "not C", "C and C", "( C or C )"];
const ITEMS: [&str; 4] = [
    "scenario \"T\" { B }",
    "scenario \"T\" for v in 1 ..= 2 , w in [ a , - 1 ] { B }",
    "define helper ( v , w ) { B }",
    "include \"a.scn\"",
];

/// Writes a template out with any spacing, letter case, blank lines and comments.
fn write(u: &mut Unstructured<'_>, template: &str, depth: u32, text: &mut String) -> Result<()> {
    for word in template.split(' ') {
        let simple = |all: &'static [&'static str], count: usize| {
            if depth > 4 { &all[..count] } else { all }
        };
        match word {
            "N" => write_one(u, simple(&NUMBERS, 9), depth, text)?,
            "C" => write_one(u, simple(&CONDITIONS, 2), depth, text)?,
            "B" => lines(u, simple(&STATEMENTS, 19), depth, text)?,
            "\"T\"" => text.push_str(&format!("\"case {}\"", text.len())),
            _ if !word.contains('"') && u.ratio(1, 5)? => text.push_str(&word.to_uppercase()),
            _ => text.push_str(word),
        }
        text.push_str(u.choose(if word.ends_with(['(', ',', '[']) {
            &["", " "]
        } else {
            &[" ", " \t "]
        })?);
    }
    Ok(())
}

fn write_one(
    u: &mut Unstructured<'_>,
    templates: &[&str],
    depth: u32,
    text: &mut String,
) -> Result<()> {
    let template = *u.choose(templates)?;
    write(u, template, depth + 1, text)
}

fn lines(
    u: &mut Unstructured<'_>,
    templates: &[&str],
    depth: u32,
    text: &mut String,
) -> Result<()> {
    const ENDS: [&str; 6] = ["\n", "\r\n", "\n\n\n", "# note\n", "#{ \"odd  \n\n", "\n  # alone\n"];
    for _ in 0..u.int_in_range(0..=5)? {
        text.push_str(u.choose(&ENDS)?);
        write_one(u, templates, depth, text)?;
    }
    text.push_str(u.choose(&["", "\n", "# last\n\n"])?);
    Ok(())
}

fn for_files(cases: u64, mut property: impl FnMut(&mut Unstructured<'_>, String) -> Result<()>) {
    for case in 1..=cases {
        let check = |u: &mut Unstructured<'_>| {
            let mut text = String::new();
            lines(u, &ITEMS, 0, &mut text)?;
            property(u, text)
        };
        arbtest::arbtest(check).seed(case.wrapping_mul(0x9e37_79b9) << 32 | 4_000).run();
    }
}

/// Checks both properties if the text parses, and says whether it did.
fn round_trips(dialect: &Dialect, text: &str) -> bool {
    let Ok(tree) = dialect.parse("a.scn", text) else { return false };
    let formatted = tree.to_string();
    let again = dialect.parse("a.scn", &formatted).unwrap();
    assert!(again == tree, "{text}\nbecame\n{formatted}");
    assert_eq!(again.to_string(), formatted);
    assert_eq!(formatted.matches('#').count(), text.matches('#').count(), "{text}");
    true
}

#[test]
fn format_then_parse_gives_the_same_tree_and_formatting_twice_changes_nothing() {
    let dialect = Dialect::default();
    for_files(1_500, |_, text| {
        assert!(round_trips(&dialect, &text), "{:?}", dialect.parse("a.scn", &text));
        Ok(())
    });
}

#[test]
fn a_damaged_file_is_explained_or_else_still_formats_and_runs() {
    let (dialect, mut parsed, mut refused) = (Dialect::default(), 0, 0);
    for_files(4_000, |u, text| {
        let mut letters: Vec<char> = text.chars().collect();
        let place = u.int_in_range(0..=letters.len())?;
        let end = letters.len().min(place + u.int_in_range(0..=3)?);
        letters.splice(
            place..end,
            u.choose(&[
                "", "{", "}", "(", "\"", "\\", "#", "\n", "\r", ".", "-", "$", "é", "İ", "“", "1",
                ":",
            ])?
            .chars(),
        );
        let text: String = letters.into_iter().collect();
        *(if round_trips(&dialect, &text) { &mut parsed } else { &mut refused }) += 1;
        if let Ok(suite) =
            crate::support::load_with(&dialect, &[("main.scn", text.as_bytes()), ("a.scn", b"")])
        {
            crate::support::run_all(&suite, Options::default());
        }
        Ok(())
    });
    assert!(parsed > 500 && refused > 500, "{parsed} parsed, {refused} refused");
}

#[test]
fn the_layout_is_the_documented_one() {
    let text = "\n\n#Top\nSCENARIO \"A\" FOR n IN 1 ..= 3\n{  #why\n\n\tPilot 2 :Move(1,-0.5)\n\n\n  repeat $N{wait 1S}}\ndefine x(){}";
    let expected = "#Top\nscenario \"A\" for n in 1..=3 { #why\n    pilot 2: move (1, -0.5)\n\n    repeat $n {\n        wait 1s\n    }\n}\n\ndefine x() {\n}\n";
    assert_eq!(Dialect::default().parse("a.scn", text).unwrap().to_string(), expected);
}

#[test]
fn the_hosts_keys_keep_their_letter_case() {
    let formatted =
        Dialect::default().parse("a.scn", "SET Enemies.Tank.Extra.spriteSheet = 1").unwrap();
    assert_eq!(formatted.to_string(), "set enemies.tank.extra.spriteSheet = 1\n");
}
