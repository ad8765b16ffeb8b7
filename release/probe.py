"""Describes the `tercet` package that it can import, in a process of its own.

It reads a JSON list of expressions, and prints the API and their results as JSON.
"""

import dataclasses
import inspect
import json
import subprocess
import sys
import warnings
from typing import Any

import dask
import dask.array as da
import numpy as np
import pandas as pd
import tercet
import tercet.dask

from release.records import Result, Results, Value


def command(*arguments: str, stdin: str = "") -> tuple[int, str]:
    """The command that the package installs."""
    done = subprocess.run([sys.executable, "-m", "tercet", *arguments], input=stdin, capture_output=True, text=True)
    return done.returncode, done.stdout


NAMES = {
    **{name: getattr(tercet, name) for name in tercet.__all__},
    **{"tercet": tercet, "np": np, "pd": pd, "dask": dask, "da": da, "command": command},
    "nan": float("nan"),
    "inf": float("inf"),
    "MAP": [[5, 0, 0, 2, 2], [0, 7, 0, 3, 0], [0, 0, 0, 0, 0], [4, 4, 0, 0, -1]],
    "CUBE": [[[1, 0, 0], [0, 0, 0]], [[0, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 0, 1]]],
    "COSTS": [[0, 1, 2, 30], [1, 0, 50, 17], [9, 50, 0, 41], [23, 4, 60, 0]],
    "STOPS": ["Depot", "Mill", "Café", "Quay"],
    "ROOM": [[9, 0, 40], [-1, 30, 0], [-1, 0, 0], [0, 17, 100]],
}


def describe_api() -> Results:
    results: Results = {}
    for module in (tercet, tercet.dask):
        results[module.__name__] = {"has": list(module.__all__)}
        for name in module.__all__:
            results[f"{module.__name__}.{name}"] = _describe(getattr(module, name))
    return results


def _describe(public: Any) -> Result:
    if inspect.isclass(public) and issubclass(public, BaseException):
        return {"has": [f"base {base.__module__}.{base.__name__}" for base in public.__mro__[1:-2]]}
    if not callable(public):
        return {"returns": _show(public)}
    result: Result = {"parameters": _parameters(public)}
    if dataclasses.is_dataclass(public):
        fields = [field.name for field in dataclasses.fields(public)]
        result["has"] = sorted({*fields, *(name for name in dir(public) if not name.startswith("_"))})
    return result


def _parameters(function: Any) -> Value:
    """As in a `def`, without the annotations."""
    parameters = inspect.signature(function).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return str(inspect.Signature(bare))[1:-1]


def evaluate(expression: str) -> Result:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result: Result = {"returns": _show(eval(expression, dict(NAMES)))}
        except Exception as error:
            result = {"raises": type(error).__name__}
    if caught:
        result["warns"] = sorted({warning.category.__name__ for warning in caught})
    return result


def _show(value: Any) -> str:
    """Like `repr`, but whole, with types, and the same in every version of NumPy."""
    if isinstance(value, np.ndarray | np.generic):
        return f"{value.dtype}{list(value.shape)} {value.tolist()}"
    if dataclasses.is_dataclass(value):
        return type(value).__name__ + _show(
            {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        )
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {_show(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_show, value)) + ")"
    return repr(value)


if __name__ == "__main__":
    calls = {expression: evaluate(expression) for expression in json.load(sys.stdin)}
    json.dump({"file": tercet.__file__, "signatures": describe_api(), "python": calls}, sys.stdout)
