//! The flags of every command that searches: its threads, and its statistics.

use crate::terminal::remark;
use std::time::Duration;

#[derive(clap::Args)]
#[group(id = "work")]
pub struct Options {
    /// The most threads to use [default: one a core]
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    pub threads: usize,
    /// Print statistics to standard error
    #[arg(long)]
    pub stats: bool,
}

impl Options {
    /// Prints the statistics, if they were asked for.
    pub fn report(&self, values: &[(&str, String)], time: Duration) {
        if self.stats {
            values.iter().for_each(|(name, value)| remark(format_args!("{name}: {value}")));
            remark(format_args!("seconds: {:.6}", time.as_secs_f64()));
        }
    }
}
