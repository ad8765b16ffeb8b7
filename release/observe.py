"""Gathers what one build gives, by topic."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from release import commands, flags
from release.corpus import Corpus
from release.records import Results


def command(binary: Path, corpus: Corpus, with_stderr: bool = False) -> dict[str, Results]:
    topics = {"flags": flags.describe(binary)}
    run = partial(commands.run, binary, inputs=corpus.inputs, with_stderr=with_stderr)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for topic, calls in corpus.commands.items():
            if calls:
                topics[topic] = dict(zip(calls, pool.map(run, calls), strict=True))
    return topics


def package(folder: Path, corpus: Corpus) -> dict[str, Results]:
    """`folder` holds the package `tercet`, with its extension built."""
    done = subprocess.run(
        [sys.executable, "-m", "release.probe"],
        input=json.dumps(corpus.python).encode(),
        cwd=Path(__file__).parent.parent,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdout=subprocess.PIPE,
        check=True,
    )
    answer = json.loads(done.stdout)
    # Without this, a wrong folder would compare the installed package with itself.
    if not Path(answer["file"]).is_relative_to(folder):
        raise ValueError(f"tercet was imported from {answer['file']}, not from {folder}")
    return {"signatures": answer["signatures"], "python": answer["python"]}
