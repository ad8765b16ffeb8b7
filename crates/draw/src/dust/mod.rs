//! A room of dust in words, as a picture, as an animation and on a terminal.

mod animation;
mod explain;
mod heat;
mod picture;
mod scale;
mod terminal;

pub use animation::Animation;
pub use explain::{explain, explain_briefly, shows_steps};
pub use picture::write_png;
pub use scale::Scale;
use tercet_dust::Run;
use tercet_io::grouped;
pub use terminal::{Screen, terminal_frame};

/// The time and the dust left, in ASCII.
fn caption(run: &Run) -> String {
    let left = grouped(run.total());
    match run.settled_at() {
        Some(second) => format!("settled at second {}: {left} left", grouped(second)),
        None => format!("second {}: {left} left", grouped(run.seconds())),
    }
}
