//! Which columns of a list hold what.
