//! Medians, and printing them side by side.

use std::time::{Duration, Instant};

pub(crate) fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub(crate) fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub(crate) fn median_ms(times: Vec<Duration>) -> f64 {
    median(times.iter().map(|time| time.as_secs_f64() * 1e3).collect())
}

pub(crate) fn heading(title: &str, [ours, theirs]: [&str; 2]) {
    println!("\n{title}\n");
    println!(
        "{:<44}{ours:>14}{theirs:>14}{:>9}{:>9}",
        "", "ratio", "target"
    );
}

/// Prints one row of the comparison. `target` is the greatest passing ratio of our result to theirs.
pub(crate) fn row(name: &str, unit: &str, [ours, theirs]: [f64; 2], target: Option<f64>) {
    let ratio = ours / theirs;
    let verdict = target.map_or_else(String::new, |target| {
        let word = if ratio <= target { "met" } else { "MISSED" };
        format!("{:>9}  {word}", figure(target))
    });

    let [ours, theirs] = [ours, theirs].map(|value| format!("{} {unit}", figure(value)));
    println!(
        "{name:<44}{ours:>14}{theirs:>14}{:>9}{verdict}",
        figure(ratio)
    );
}

/// Formats a value to three significant figures.
pub(crate) fn figure(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 6.0) as usize;
    format!("{value:.decimals$}")
}
