"""Says where new results break the promise of old ones."""

import ast
import difflib

from release.records import Result, Results, Value, table


def faults(old: Results, new: Results, corrections: Results) -> list[str]:
    """A correction is the result that takes the place of an old one, with a `reason`."""
    found = []
    for name, released in old.items():
        if name not in new:
            found.append(f"{name}: it is gone\n")
        elif name in corrections:
            found += _correction_faults(name, released, new[name], corrections[name])
        elif not keeps(released, new[name]):
            found.append(difference(name, released, new[name]))
    return found


def _correction_faults(name: str, released: Result, today: Result, correction: Result) -> list[str]:
    corrected = {key: value for key, value in correction.items() if key != "reason"}
    if not correction.get("reason"):
        return [f"{name}: its correction gives no reason\n"]
    if keeps(_promised(released), _promised(today)):
        return [f"{name}: it is listed as corrected, but does not differ from the release\n"]
    if not keeps(corrected, _promised(today)):
        return [f"Not as corrected:\n{difference(name, corrected, _promised(today))}"]
    return []


def _promised(result: Result) -> Result:
    return {key: value for key, value in result.items() if key != "stderr"}


def difference(name: str, old: Result, new: Result) -> str:
    had, has = old.get("has"), new.get("has")
    if isinstance(had, list) and isinstance(has, list) and (lost := set(had) - set(has)):
        return f"{name}: it no longer has {', '.join(sorted(lost))}\n"
    lines = table(name, old).splitlines(keepends=True), table(name, new).splitlines(keepends=True)
    return "".join(line for line in difflib.ndiff(*lines) if not line.startswith("?"))


def keeps(old: Result, new: Result) -> bool:
    return old.keys() == new.keys() and all(_keeps_value(key, old[key], new[key]) for key in old)


def _keeps_value(key: str, old: Value, new: Value) -> bool:
    """What something `has`, and its `parameters`, may grow. All else stays as it is."""
    if key == "has" and isinstance(old, list) and isinstance(new, list):
        return set(old) <= set(new)
    if key == "parameters":
        return _binds(str(old), str(new))
    return old == new


def _binds(old: str, new: str) -> bool:
    """Whether each call that fits the old parameters fits the new ones, with the same defaults."""
    old_order, old_keywords, old_defaults = _parse(old)
    new_order, new_keywords, new_defaults = _parse(new)
    added = {*new_order, *new_keywords} - {*old_order, *old_keywords}
    return (
        new_order[: len(old_order)] == old_order
        and old_keywords <= new_keywords
        and old_defaults.items() <= new_defaults.items()
        and added <= new_defaults.keys()
    )


def _parse(parameters: str) -> tuple[list[str], set[str], dict[str, str]]:
    """The names that may be given by position, those that may be given by keyword, and the defaults."""
    function = ast.parse(f"lambda {parameters}: 0", mode="eval").body
    assert isinstance(function, ast.Lambda)
    given = function.args
    order = [argument.arg for argument in given.posonlyargs + given.args]
    keywords = {argument.arg for argument in given.args + given.kwonlyargs}
    defaults = dict(zip(reversed(order), map(ast.unparse, reversed(given.defaults)), strict=False))
    for argument, default in zip(given.kwonlyargs, given.kw_defaults, strict=True):
        if default is not None:
            defaults[argument.arg] = ast.unparse(default)
    return order, keywords, defaults
