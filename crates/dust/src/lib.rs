//! Simulates dust in a room with an air purifier, exactly.
