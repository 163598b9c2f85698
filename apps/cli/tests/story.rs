//! `bh check`, `bh map`, `bh run` and `bh test`, on stories and tutorials.

mod support;

use bullet_heaven::BUNDLED_TUTORIAL;
use support::Folder;

const STORY: &str = r#"{
  "schema_version": 1, "name": "Q&A <script>\u0001", "start": "a", "end": "b", "regions": { "r": { "power": POWER } },
  "rooms": {
    "a": { "region": "r", "x": 0, "y": 0, "width": 8, "height": 8, "name": "</title>" },
    "b": { "region": "r", "x": 9, "y": 0, "width": 8, "height": 8, "encounter": { "waves": [{ "enemy": "tank" }] } }
  },
  "doors": { "d": { "rooms": ["a", "b"] } }
}"#;

fn with_story(power: &str) -> Folder {
    let folder = Folder::new();
    folder.write("s.json", STORY.replace("POWER", power));
    folder
}

#[test]
fn check_tells_a_story_from_content_and_reports_a_win_or_a_loss() {
    let folder = with_story("0.1");
    assert_eq!(folder.succeeds("check s.json"), "ok  s.json: a story of 2 rooms\n");
    assert!(folder.succeeds("check --play s.json").contains("the bot won it in 0:"));
    assert!(
        with_story("1000")
            .succeeds("check --play s.json")
            .contains("not proved winnable: the bot fell to `swarmer` in `b`")
    );
    assert!(
        with_story("-1")
            .fails(2, "check s.json")
            .starts_with("s.json:2: regions.r.power: expected")
    );
}

#[test]
fn a_map_keeps_names_as_text_and_replaces_only_a_map() {
    let folder = with_story("1");
    let map = folder.succeeds("map s.json");
    assert!(
        map.contains("Q&amp;A &lt;script&gt;")
            && map.contains("&lt;/title&gt;")
            && !map.contains('\u{1}')
    );
    assert_eq!(map.matches("<rect").count(), 4);
    (0..2).for_each(|_| _ = folder.succeeds("map --out m.svg"));
    assert!(folder.fails(2, "map --out s.json").contains("will not write over s.json"));
}

#[test]
fn a_story_run_is_recorded_and_replays_without_its_file() {
    let folder = with_story("0.1");
    assert!(
        folder
            .succeeds("run --mode story --story s.json --record r.replay")
            .starts_with("Victory at 0:")
    );
    assert!(folder.succeeds("replay r.replay").contains("Victory at 0:"));
    assert!(folder.fails(2, "run --story s.json").contains("need --mode story"));
}

#[test]
fn testing_a_tutorial_prints_each_lessons_start_and_end() {
    let folder = Folder::new();
    folder.write("tutorial.scn", BUNDLED_TUTORIAL);
    let output = folder.succeeds("test tutorial.scn");
    assert!(
        output.contains("lesson 1, Wake up: starts at tick 0\n")
            && output.contains("lesson 10, The Warden: ends at tick")
    );
    assert_eq!((output.matches("starts at").count(), output.matches("ends at").count()), (10, 10));
}
