//! Compiling and running: the program under test, and the helpers of a problem.

mod cache;
mod executable;
mod interface;
mod java;
mod language;
#[cfg(unix)]
mod process;
mod run;
mod source;
pub(crate) mod tokens;
mod tools;
#[cfg(unix)]
mod usage;
mod workshop;

pub use cache::Cache;
pub use executable::{Executable, Prepared};
pub use interface::Program;
pub use language::Language;
pub(crate) use language::Profile;
pub use run::{Ending, Limits, MEGABYTE, Run, Stop};
pub use source::Source;
pub use tools::is_executable;
pub(crate) use workshop::{DRAFT_NAME, Prelude, line_number, messages, temporary_folder};

#[cfg(not(unix))]
mod process {
    use super::run::{Launch, Limits, Run, Stop};
    use crate::Error;

    pub(super) fn run(_: &Launch, _: &str, _: Limits, _: Stop) -> Result<Run, Error> {
        Err(std::io::Error::other("this needs Linux or macOS; on Windows, use WSL").into())
    }
}
