//! The gameplay tests: each case of each `.scn` file under `tests/scenarios` is a cargo test.

bullet_heaven_dsl::scenario_tests!("tests/scenarios");
