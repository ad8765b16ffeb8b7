"""The subcommands and flags that help, completions and man pages offer. Their words are free to change."""

import re
import subprocess
import tempfile
from pathlib import Path

from release.commands import ENVIRONMENT
from release.records import Results

SHELLS = ["bash", "elvish", "fish", "powershell", "zsh"]


def describe(binary: Path) -> Results:
    top = _output(binary, "--help")
    subcommands = re.findall(r"^  ([a-z]+)  ", top, re.MULTILINE)
    results: Results = {"--help": {"has": subcommands + _flags(top)}}
    words = set(subcommands)
    for subcommand in subcommands:
        if subcommand != "help":
            flags = _flags(_output(binary, subcommand, "--help"))
            results[f"{subcommand} --help"] = {"has": flags}
            words.update(flag.strip("-=") for flag in flags if flag.startswith("--"))

    for shell in SHELLS:
        script = _output(binary, "completions", shell)
        results[f"completions {shell}"] = {"has": sorted(words.intersection(re.findall(r"\w[\w-]*", script)))}
    results["man"] = {"has": re.findall(r"^\.SH \w+", _output(binary, "man"), re.MULTILINE)}
    with tempfile.TemporaryDirectory() as folder:
        _output(binary, "man", "--out", folder)
        results["man --out DIR"] = {"has": sorted(page.name for page in Path(folder).iterdir())}
    results["--version"] = {"stdout": re.sub(r"\d+\.\d+\.\d+\S*", "X.Y.Z", _output(binary, "--version"))}
    return results


def _flags(help_text: str) -> list[str]:
    """A flag that takes a value ends in `=`."""
    flags = []
    for short, long, value in re.findall(r"^  (?:(-\w), |    )(--[\w-]+)( <)?", help_text, re.MULTILINE):
        if short:
            flags.append(short)
        flags.append(f"{long}=" if value else long)
    return flags


def _output(binary: Path, *arguments: str) -> str:
    done = subprocess.run([binary, *arguments], env=ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return done.stdout
