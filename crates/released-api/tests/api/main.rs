//! A user's program that names every documented public item of the released engines.
//!
//! If it stops compiling, so may theirs: mend the engine, not this. `scripts/check-release` also
//! builds it against the release, so it can use only what was released.
#![expect(clippy::type_complexity, reason = "each signature is spelled out")]

/// Each item has the type beside it. For a function, that pins the arguments and the result.
macro_rules! typed {
    ($($item:expr => $type:ty;)*) => { $(let _: $type = $item;)* };
}

/// Each type has all the traits in the brackets.
macro_rules! implement {
    ([$($traits:tt)*] $($type:ty),*) => {{
        fn has<T: $($traits)*>() {}
        $(has::<$type>();)*
    }};
}

mod dust;
mod islands;
mod route;

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};

/// `Debug`, and the traits that a private field can take away unnoticed.
trait Ordinary: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}

impl<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Ordinary for T {}
