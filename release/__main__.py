"""Runs the corpus on builds that are already made: `python -m release --help`."""

import argparse
import sys
from pathlib import Path

from release import commands, compare, corpus, observe, records
from release.records import Results

CORRECTIONS = Path(__file__).parent / "corrections.toml"


def main() -> int:
    arguments = _parser().parse_args()
    cases = corpus.load()
    corrections = records.read(CORRECTIONS)

    if arguments.mode == "diff":
        old = _joined(observe.command(arguments.old, cases, with_stderr=True))
        new = _joined(observe.command(arguments.new, cases, with_stderr=True))
        return _report(len(old), compare.faults(old, new, corrections))

    if arguments.mode == "show":
        for call in arguments.calls:
            _print(records.table(call, commands.run(arguments.binary, call, cases.inputs, with_stderr=False)))
        return 0

    topics = observe.command(arguments.binary, cases) | observe.package(arguments.package, cases)
    new = _joined(topics)
    if arguments.mode == "record":
        if cases.skipped:
            sys.exit("Some calls do not run on this system: record on Linux.")
        records.save(topics)
        print(f"Recorded {len(new)} results.")
        return 0

    recorded = records.load()
    old = {name: result for name, result in recorded.items() if name not in cases.skipped}
    if arguments.mode == "verify":
        faults = [compare.difference(name, old[name], new.get(name, {})) for name in old if old[name] != new.get(name)]
        needed = list(new)
    else:
        faults = compare.faults(old, new, corrections)
        faults += [f"{name}: it is corrected, but is no call of the corpus\n" for name in corrections.keys() - recorded]
        needed = sum(cases.commands.values(), cases.python)
    faults += [f"{name}: it has no record; run scripts/check-release --record\n" for name in needed if name not in old]
    return _report(len(old), faults)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m release")
    modes = parser.add_subparsers(dest="mode", required=True)
    for name, purpose in [
        ("check", "hold a build to the records and the corrections"),
        ("record", "write the records, from a build of the release"),
        ("verify", "make sure that a build of the release gives just the records"),
    ]:
        mode = modes.add_parser(name, help=purpose)
        mode.add_argument("binary", type=_path, help="the tercet command")
        mode.add_argument("package", type=_path, help="the folder that holds the Python package, with its extension")
    mode = modes.add_parser("diff", help="compare two commands, on standard error too")
    mode.add_argument("old", type=_path)
    mode.add_argument("new", type=_path)
    mode = modes.add_parser("show", help="print what a command gives, in the form of a record or a correction")
    mode.add_argument("binary", type=_path)
    mode.add_argument("calls", nargs="+", metavar="call")
    return parser


def _path(text: str) -> Path:
    return Path(text).resolve()


def _joined(topics: dict[str, Results]) -> Results:
    return {name: result for results in topics.values() for name, result in results.items()}


def _report(count: int, faults: list[str]) -> int:
    _print("\n".join([*faults, f"Compared {count} results: {len(faults)} differ."]))
    return 1 if faults else 0


def _print(text: str) -> None:
    """In UTF-8 whatever the locale, since results hold names in many scripts."""
    sys.stdout.buffer.write(f"{text}\n".encode())


sys.exit(main())
