//! Work in a process of its own, so that the peak memory is that of the work alone.

use crate::peers::hilbert;
use crate::race::{Run, Side};
use crate::scene::{Scene, count_points, segments};
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;
use std::process::{Command, Stdio};

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Task {
    /// Counts the points as they come.
    Stream,
    /// Keeps all rows.
    Collect,
    /// Writes each point's two floats to a pipe.
    Pipe,
    Hilbert,
}

impl Task {
    pub fn on(self, workload: &str, size: usize) -> Side<'_> {
        Side::measuring(move || {
            let mut child = Command::new(std::env::current_exe()?)
                .args(["--child", &format!("{self:?}"), workload, &size.to_string()])
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()?;
            io::copy(&mut child.stdout.take().expect("it is piped"), &mut io::sink())?;
            let output = child.wait_with_output()?;
            let said = String::from_utf8_lossy(&output.stderr);
            let words: Vec<_> = said.split_whitespace().collect();
            ensure!(output.status.success(), "{}: {}", output.status, words.join(" "));
            let [count, seconds, peak] = words[..] else { bail!("the child said {said:?}") };
            Ok(Run { count: count.parse()?, seconds: seconds.parse()?, peak_bytes: peak.parse()? })
        })
    }
}

/// The child's part. It answers on standard error, since the output is the pipe.
pub fn perform(task: &str, workload: &str, size: usize) -> Result<()> {
    let on_scene = |work: fn(&Scene) -> usize| {
        let scene = Scene::named(workload, size);
        Run::of(|| work(&scene))
    };
    let Run { count, seconds, .. } = match Task::from_str(task, true).map_err(anyhow::Error::msg)? {
        Task::Stream => on_scene(|scene| count_points(scene.search())),
        Task::Collect => {
            on_scene(|scene| scene.search().run().expect("nothing cancels it").points().len())
        }
        Task::Pipe => on_scene(write_points),
        Task::Hilbert => {
            let lines = hilbert::lines(segments(workload, size).context("it takes only segments")?);
            Run::of(|| hilbert::count_points(&lines))
        }
    };
    eprintln!("{count} {seconds} {}", peak_bytes()?);
    Ok(())
}

fn write_points(scene: &Scene) -> usize {
    let (mut pipe, mut count) = (BufWriter::with_capacity(1 << 16, io::stdout().lock()), 0);
    let finished = scene.search().stream(|batch| {
        count += batch.points().len();
        let written = batch.points().try_for_each(|row| {
            pipe.write_all(<[f64; 2]>::from(row.point()).map(f64::to_ne_bytes).as_flattened())
        });
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(finished.is_ok() && pipe.flush().is_ok(), "the pipe was closed");
    count
}

fn peak_bytes() -> Result<usize> {
    let status = std::fs::read_to_string("/proc/self/status").context("peak memory needs Linux")?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
    Ok(1024 * line.trim_end_matches("kB").trim().parse::<usize>()?)
}
