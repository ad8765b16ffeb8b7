//! Why a job has no report.

use std::convert::Infallible;

use tercet_io::{Error, Input, message};

/// The result of a step of a job.
pub type Result<T> = std::result::Result<T, Failure>;

/// Why a job has no report.
#[derive(Debug)]
pub enum Failure {
    /// The input, an option or an output cannot be used.
    Bad(Error),
    /// It is proven that no route exists, for this reason.
    NoRoute(String),
    /// The time ran out before there was any answer.
    OutOfTime(Error),
    /// The front end asked to stop.
    Cancelled,
}

impl Failure {
    /// For an `error` that reads as `cause`. Only a proof that there is no route is the answer no.
    pub(crate) fn of_route(error: &tercet_route::Error, cause: String) -> Self {
        match error {
            tercet_route::Error::NoRoute(_) => Self::NoRoute(cause),
            tercet_route::Error::Cancelled => Self::Cancelled,
            tercet_route::Error::OutOfTime => {
                Self::OutOfTime(Error::unplaced(cause).hint(message!("raise {time_limit}")))
            }
            tercet_route::Error::OutOfMemory { .. } => {
                Error::unplaced(cause).for_lack_of_memory().into()
            }
            _ => Error::unplaced(cause).into(),
        }
    }

    /// Blames the input file, if there is one and no other file is to blame.
    pub(crate) fn in_file(self, input: Option<&Input>) -> Self {
        match (self, input.map(Input::name)) {
            (Self::Bad(error), Some(file)) => Self::Bad(error.in_file(file)),
            (Self::OutOfTime(error), Some(file)) => Self::OutOfTime(error.in_file(file)),
            (failure, _) => failure,
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Bad(error)
    }
}

impl From<Infallible> for Failure {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

impl<E: Into<Self> + std::error::Error> From<tercet_islands::Error<E>> for Failure {
    fn from(error: tercet_islands::Error<E>) -> Self {
        match error {
            tercet_islands::Error::Source(error) => error.into(),
            tercet_islands::Error::Cancelled => Self::Cancelled,
            tercet_islands::Error::OutOfMemory => {
                Error::unplaced(error).for_lack_of_memory().into()
            }
            _ => Error::unplaced(error).into(),
        }
    }
}

impl From<tercet_roads::Failure> for Failure {
    fn from(failure: tercet_roads::Failure) -> Self {
        match failure {
            tercet_roads::Failure::Bad(error) => Self::Bad(error),
            tercet_roads::Failure::Cancelled => Self::Cancelled,
        }
    }
}

impl From<tercet_dust::Error> for Failure {
    fn from(error: tercet_dust::Error) -> Self {
        match error {
            tercet_dust::Error::Cancelled => Self::Cancelled,
            tercet_dust::Error::OutOfMemory => Error::unplaced(error).for_lack_of_memory().into(),
            _ => Error::unplaced(error).into(),
        }
    }
}
