"""Runs a command of the corpus in a folder of its own."""

import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from release.records import Result, text_or_digest

# Nothing of the caller's terminal may shape the output.
TERMINAL = {"COLUMNS", "LINES", "TERM", "COLORTERM", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"}
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in TERMINAL}
SIDECARS = [".prj", ".tfw", ".pgw", ".jgw", ".bpw", ".wld"]
LONGEST_WAIT = 120
# What `tercet check` measures, and what it passes on from a compiler.
UNREPEATABLE = re.compile(rb'(?<=slowest took )[\d.]+|(?<=the largest )\d+(?= MB)|(?<="stderr":").+(?="}$)')


def run(binary: Path, call: str, inputs: dict[str, bytes], with_stderr: bool) -> Result:
    """The exit code, standard output, and every file that the call made, changed or removed."""
    arguments = shlex.split(call)
    stdin = b""
    if "<" in arguments:
        stdin = inputs[arguments[-1]]
        arguments = arguments[:-2]
    given = _files_for(arguments, inputs)
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for name, data in given.items():
            (folder / name).write_bytes(data)
        done = subprocess.run(
            [binary, *arguments], input=stdin, cwd=folder, env=ENVIRONMENT, capture_output=True, timeout=LONGEST_WAIT
        )
        left = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}

    result: Result = {"exit": done.returncode}
    if done.stdout:
        result["stdout"] = text_or_digest(UNREPEATABLE.sub(b"*", done.stdout))
    if with_stderr and done.stderr:
        result["stderr"] = done.stderr.decode(errors="backslashreplace")
    for name in sorted(given.keys() | left.keys()):
        if left.get(name) != given.get(name):
            result[f"./{name}"] = text_or_digest(left[name]) if name in left else "<removed>"
    return result


def _files_for(arguments: list[str], inputs: dict[str, bytes]) -> dict[str, bytes]:
    files = {}
    for argument in arguments:
        if argument in inputs:
            for name in [argument, *(Path(argument).stem + suffix for suffix in SIDECARS)]:
                if name in inputs:
                    files[name] = inputs[name]
    return files
