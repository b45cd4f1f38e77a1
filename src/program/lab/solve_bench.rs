//! Benchmarks `solve` against `gentb`, the table generator of the project clausecker/dobutsu. Each is timed from its
//! start until its table file is written.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::rig::{self, measure, median, print_row};
use crate::rules::RuleSet;

pub(super) fn run(gentb: &Path) -> Result<()> {
    rig::in_new_folder(|folder| compare(gentb, folder))
}

fn compare(gentb: &Path, folder: &Path) -> Result<()> {
    println!("| measure | result |\n|---|---|");
    let (peers, memory) = measure(Command::new(gentb).args(["-j", "2"]).arg(folder.join("peer.tb")))?;
    print_row("`gentb -j 2`", format!("{peers:.1?}, peak memory {}", rig::memory_text(memory)));
    for (rules, flags) in RuleSet::ALL.iter().flat_map(|rules| [(rules, ""), (rules, " --portable")]) {
        let line = format!("solve --force --threads 2 --variant {rules}{flags}");
        let mut solve = Command::new(std::env::current_exe()?);
        solve.args(line.split(' ')).env("ZLAPMY_LWA_CACHE", folder);
        let runs = (0..5).map(|_| measure(&mut solve)).collect::<Result<Vec<_>>>()?;
        let ours = median(runs.iter().map(|run| run.0).collect());
        let memory = rig::memory_text(runs[0].1);
        print_row(
            &format!("`{line}`"),
            format!("{ours:.2?}: {:.0}×, peak memory {memory}", peers.div_duration_f64(ours)),
        );
    }
    smaller_sets(folder)
}

/// Solves all sets of pieces in one run, and reads each set's time from the output of `solve`.
fn smaller_sets(folder: &Path) -> Result<()> {
    let mut solve = Command::new(std::env::current_exe()?);
    let out = solve.args("solve --all --force --threads 2".split(' ')).env("ZLAPMY_LWA_CACHE", folder).output()?.stdout;
    let out = String::from_utf8(out)?;
    let figures = |label| -> Vec<f64> {
        out.lines().filter_map(|line| line.strip_prefix(label)?.split(' ').next()?.parse().ok()).collect()
    };
    let times = figures("Time: ");
    let (full, smaller) = times.split_first().context("solve printed no time")?;
    let largest = smaller.iter().copied().fold(0.0, f64::max);
    let all = smaller.iter().sum::<f64>();
    let shares = format!("{:.0}% and {:.0}% of the full set's time", 100.0 * largest / full, 100.0 * all / full);
    print_row("the slowest smaller set, and all 26", shares);
    print_row("all 27 files", format!("{:.1} MB", figures("Size: ").iter().sum::<f64>() / 1e6));
    Ok(())
}
