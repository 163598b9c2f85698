//! The horde does the work that its times are compared on. Nothing here is timed.

use std::process::Command;

use serde_json::Value;

#[test]
fn the_horde_does_the_reference_work_without_allocating() -> anyhow::Result<()> {
    for (enemies, kills, gap) in [("1000", 471.0, 11.9), ("10000", 4540.0, 16.5)] {
        let output = Command::new(env!("CARGO_BIN_EXE_bh-bench"))
            .args(["horde", "--json", "--enemies", enemies])
            .output()?;
        let report: Value = serde_json::from_slice(&output.stdout)?;
        let figure = |key: &str| report[key].as_f64().unwrap_or(f64::NAN);
        assert!((figure("kills") / kills - 1.0).abs() <= 0.05, "{report}");
        assert!(figure("median_gap") >= 0.95 * gap, "{report}");
        assert_eq!(report["allocations"], 0);
    }
    Ok(())
}
