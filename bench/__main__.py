"""Runs tercet beside its peers, prints the figures as Markdown, and keeps them for the chart."""

import argparse
import importlib
import os
from pathlib import Path

from bench.harness import Setup

ROOT = Path(__file__).resolve().parent.parent

# Each is a module with a function `run(setup)`.
SECTIONS = [
    "puzzles",
    "dust",
    "islands",
    "earth",
    "maps",
    "microscopy",
    "route_proof",
    "route_roads",
    "route_search",
    "route_large",
    "plan",
    "roads",
    "scaling",
    "python_calls",
    "dask_labels",
    "chart",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument(
        "--data",
        type=Path,
        help="the folder that holds the public tsplib/, plans/, roads/, landcover/, nuclei/ and scans/",
    )
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/tercet", help="the tercet command")
    parser.add_argument("--work", type=Path, default=ROOT / "bench/work", help="where inputs and figures are kept")
    parser.add_argument("--only", default="", help="run only the jobs whose name has this text")
    parser.add_argument("--every", type=int, default=1, metavar="K", help="plan: run every K-th instance, by size")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(sorted(unknown))}")

    # Idle BLAS threads would disturb the one-thread figures.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    args.work.mkdir(parents=True, exist_ok=True)
    for section in args.sections or SECTIONS:
        print(f"\n## {section}", flush=True)
        setup = Setup(section, args.binary.resolve(), args.work.resolve(), args.data, args.only, args.every)
        importlib.import_module(f"bench.{section}").run(setup)


if __name__ == "__main__":
    main()
