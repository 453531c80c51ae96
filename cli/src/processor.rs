//! `--threads` and `--kernel`: how much of the processor a command uses.

use std::num::NonZero;
use std::thread;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use nqueens::Kernel;

use crate::failure::Failure;

const MAX_THREADS: u32 = 4096;

/// The threads and the instruction set of a command. Neither changes its result.
#[derive(Args)]
pub struct ProcessorArgs {
    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u32>,
    /// The instruction set to use
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = kernel_parser())]
    kernel: Kernel,
}

fn kernel_parser() -> impl TypedValueParser<Value = Kernel> {
    PossibleValuesParser::new(Kernel::ALL.iter().map(|kernel| kernel.name())).map(|name| {
        Kernel::ALL.iter().copied().find(|kernel| kernel.name() == name).unwrap_or_default()
    })
}

impl ProcessorArgs {
    /// The most threads to start.
    pub fn threads(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.map_or_else(cores, |threads| threads as usize).min(MAX_THREADS as usize)
    }

    /// The kernel that was asked for, unless this processor lacks it.
    pub fn kernel(&self) -> Result<Kernel, Failure> {
        if self.kernel.is_available() {
            return Ok(self.kernel);
        }
        let available = Kernel::ALL.iter().filter(|kernel| kernel.is_available());
        let names: Vec<_> = available.map(|kernel| kernel.name()).collect();
        Err(Failure::Input(format!(
            "this processor cannot run the {} kernel; choose from {}",
            self.kernel.name(),
            names.join(", ")
        )))
    }
}
