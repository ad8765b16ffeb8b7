"""The rules that keep the command and Python thin fronts over one library."""

import inspect
import re

import tercet
import tomllib
from support import ROOT, command

FRONTS = {"cli", "python"}
TERMINAL_CRATES = {"clap", "console", "indicatif", "signal-hook", "terminal_size"}


def dependencies_of(root):
    packages = tomllib.loads((ROOT / "Cargo.lock").read_text(encoding="utf-8"))["package"]
    found, waiting = set(), [root]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found.add(name)
            entries = [entry for each in packages if each["name"] == name for entry in each.get("dependencies", [])]
            waiting += [entry.split()[0] for entry in entries]
    return found


def code_below_the_fronts():
    """Without comments, and without the check's compilers, whose flags are their own."""
    for path in ROOT.glob("crates/*/src/**/*.rs"):
        if path.relative_to(ROOT).parts[1] not in FRONTS and "program" not in path.parts[-2]:
            yield path, re.sub(r"(?m)^\s*//.*", "", path.read_text(encoding="utf-8"))


def test_the_jobs_know_no_terminal():
    assert dependencies_of("tercet") >= TERMINAL_CRATES
    assert dependencies_of("tercet-jobs") & TERMINAL_CRATES == set()


def test_nothing_below_the_fronts_spells_a_flag():
    assert [path for path, code in code_below_the_fronts() if re.search(r"--[a-z]", code)] == []


def test_each_option_that_a_message_names_is_a_flag_and_a_keyword():
    code = "".join(code for _, code in code_below_the_fronts())
    sentences = " ".join(re.findall(r'message!\(\s*"([^"]*)"', code))
    options = set(re.findall(r"\{(\w+)[=}]", sentences))
    helps = "".join(command(job, "--help").stdout for job in ("islands", "route", "plan", "dust"))
    functions = (tercet.measure_islands, tercet.shortest_route, tercet.plan_routes, tercet.simulate_dust)
    assert len(options) > 15
    assert options <= {flag.replace("-", "_") for flag in re.findall(r"--([a-z-]+)", helps)}
    assert options <= {name for function in functions for name in inspect.signature(function).parameters}
