//! Finds the shortest way through all stops, with a proof or a bound.
