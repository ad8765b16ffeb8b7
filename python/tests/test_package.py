"""What the package shows of itself: names, types and examples."""

import doctest
import importlib
import pickle
import re
from pathlib import Path

import pytest
import tercet
from support import ROOT, python


def test_every_public_name_is_there_and_documented():
    assert set(tercet.__all__) <= set(dir(tercet))
    assert [name for name in tercet.__all__ if not getattr(tercet, name).__doc__] == []
    assert not hasattr(tercet, "no_such_name")
    assert (Path(tercet.__file__).parent / "py.typed").exists()


def test_exceptions_have_their_kinds_and_travel_between_processes():
    assert issubclass(tercet.InputError, ValueError) and issubclass(tercet.InputTypeError, TypeError)
    assert not issubclass(tercet.NoRouteError, ValueError)
    for kind in (tercet.InputError, tercet.InputTypeError, tercet.NoRouteError, tercet.OutOfTimeError):
        copy = pickle.loads(pickle.dumps(kind("why")))
        assert isinstance(copy, tercet.TercetError) and (type(copy), str(copy)) == (kind, "why")


def test_a_missing_dask_is_explained():
    done = python("-c", "import sys; sys.modules['dask'] = None; import tercet.dask")
    assert "pip install 'tercet[dask]'" in done.stderr


@pytest.mark.parametrize(
    "module",
    [
        "tercet",
        "tercet._dust",
        "tercet._islands",
        "tercet._maps",
        "tercet._plan",
        "tercet._points",
        "tercet._route",
        "tercet.dask",
    ],
)
def test_docstring_examples_run(module):
    failed, attempted = doctest.testmod(importlib.import_module(module))
    assert failed == 0 and attempted > 0


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    """Every `pycon` block is run. Those of one page share their variables."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        text = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL))
        runner.run(doctest.DocTestParser().get_doctest(text, {}, page.name, None, None))
    assert runner.failures == 0 and runner.tries > 10


def test_the_stubs_match_the_extension():
    done = python("-m", "mypy.stubtest", "--mypy-config-file", "pyproject.toml", "tercet._native", cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_type_checker_sees_the_api(tmp_path):
    """Strict mypy also fails on an `ignore` that silences nothing."""
    program = """
import tercet
count: int = tercet.label_islands([[1]], wrap="x", equals=[1, 2.5])[1]
walk: list[int] = tercet.shortest_route([[0]], start="Home").walk
load: float = tercet.plan_routes({"name": ["Home"]}, [[0]]).routes[0].timetable[0].load
total: str = tercet.simulate_dust([[0]]).total  # type: ignore[assignment]
tercet.count_islands([[1]], wrap="z")  # type: ignore[arg-type]
tercet.no_such_name  # type: ignore[attr-defined]
"""
    (tmp_path / "program.py").write_text(program)
    done = python("-m", "mypy", tmp_path / "program.py", cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
