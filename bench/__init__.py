"""Runs tercet beside its peers. Start it with `bench/run`."""
