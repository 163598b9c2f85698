//! The statistics. Every interval is at 95%.

const Z: f64 = 1.96;

/// A figure, and the least and the most of its interval.
pub(super) type Estimate = [f64; 3];

/// A share of some trials, with Wilson's interval, which holds up for few trials and near 0 and 1.
pub(super) fn rate(outcomes: impl Iterator<Item = bool>) -> Option<Estimate> {
    let (hits, count) =
        outcomes.fold((0.0, 0.0), |(hits, count), is_hit| (hits + f64::from(is_hit), count + 1.0));
    let (share, weight) = (hits / count, Z * Z / count);
    let middle = (share + weight / 2.0) / (1.0 + weight);
    let spread = Z * (share * (1.0 - share) / count + weight / count / 4.0).sqrt() / (1.0 + weight);
    (count > 0.0)
        .then(|| [share, (middle - spread).clamp(0.0, share), (middle + spread).clamp(share, 1.0)])
}

/// The mean of some differences, with Student's interval. One alone has none.
pub(super) fn mean(values: &[f64]) -> Option<Estimate> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance =
        values.iter().map(|value| (value - mean) * (value - mean)).sum::<f64>() / (count - 1.0);
    // Student's t, by degrees of freedom; past the table, this is within 0.01 of it.
    let small =
        [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26].get(values.len().checked_sub(2)?);
    let spread = small.copied().unwrap_or(Z + 2.6 / (count - 1.0)) * (variance / count).sqrt();
    Some([mean, mean - spread, mean + spread])
}

/// Kaplan and Meier's curve, from each run's length and whether it ended in death. One that did not
/// counts for as long as it was watched.
pub(super) fn survival(runs: impl Iterator<Item = (f64, bool)>) -> Vec<(f64, f64)> {
    let mut runs: Vec<_> = runs.collect();
    runs.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    let (mut alive, mut steps) = (1.0, vec![(0.0, 1.0)]);
    for (place, &(time, has_died)) in runs.iter().enumerate() {
        if has_died {
            steps.push((time, alive));
            alive *= 1.0 - 1.0 / (runs.len() - place) as f64;
            steps.push((time, alive));
        }
    }
    steps.extend(runs.last().map(|&(time, _)| (time, alive)));
    steps
}
