//! Counts, labels and measures the connected regions of a grid or a volume.
