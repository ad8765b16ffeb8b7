"""Reads the corpus.

Each TOML file in `corpus/` is a topic, with any of:

- `commands`: arguments for `tercet`, quoted as for a shell, with `< NAME` at the end to pipe an input in.
- `only.PLATFORM`: commands that run only where `sys.platform` is one of the names, joined by `-`.
- `python`: expressions; `probe.py` has the names that they may use.
- `[inputs]`: a file's name and its text, or a table of `text` and any of `encoding` and `gzip`.

Binary inputs lie in `corpus/files`. Every topic may use every input. A call is also the name of its result.
"""

import gzip
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomllib

FOLDER = Path(__file__).parent / "corpus"


@dataclass
class Corpus:
    inputs: dict[str, bytes] = field(default_factory=dict)
    commands: dict[str, list[str]] = field(default_factory=dict)
    python: list[str] = field(default_factory=list)
    skipped: set[str] = field(default_factory=set)


def load() -> Corpus:
    corpus = Corpus()
    for path in (FOLDER / "files").iterdir():
        corpus.inputs[path.name] = path.read_bytes()
    for path in sorted(FOLDER.glob("*.toml")):
        topic = tomllib.loads(path.read_text(encoding="utf-8"))
        if unknown := topic.keys() - {"commands", "only", "python", "inputs"}:
            raise ValueError(f"{path}: unknown keys {unknown}")
        for name, content in topic.get("inputs", {}).items():
            if name in corpus.inputs:
                raise ValueError(f"{path}: there already is an input {name}")
            corpus.inputs[name] = _encode(content)
        commands = topic.get("commands", [])
        for platforms, calls in topic.get("only", {}).items():
            if sys.platform in platforms.split("-"):
                commands += calls
            else:
                corpus.skipped.update(calls)
        corpus.commands[path.stem] = commands
        corpus.python += topic.get("python", [])
    return corpus


def _encode(content: str | dict[str, Any]) -> bytes:
    if isinstance(content, str):
        return content.encode()
    data: bytes = content["text"].encode(content.get("encoding", "utf-8"))
    return gzip.compress(data, mtime=0) if content.get("gzip") else data
