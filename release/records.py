"""Results, and the TOML in which they are kept."""

import hashlib
import json
import re
from pathlib import Path

import tomllib

Value = int | str | list[str]
Result = dict[str, Value]
Results = dict[str, Result]

FOLDER = Path(__file__).parent / "records"
LONGEST_TEXT = 1500


def text_or_digest(data: bytes) -> str:
    if len(data) <= LONGEST_TEXT and b"\0" not in data:
        try:
            return data.decode()
        except UnicodeDecodeError:
            pass
    return f"<{len(data)} bytes, SHA-256 {hashlib.sha256(data).hexdigest()[:16]}>"


def read(path: Path) -> Results:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def load() -> Results:
    results: Results = {}
    for path in sorted(FOLDER.glob("*.toml")):
        results |= read(path)
    return results


def save(topics: dict[str, Results]) -> None:
    for path in FOLDER.glob("*.toml"):
        path.unlink()
    for topic, results in topics.items():
        tables = [table(name, result) for name, result in results.items()]
        text = "\n".join(["# Written by scripts/check-release --record.\n", *tables])
        (FOLDER / f"{topic}.toml").write_text(text, encoding="utf-8", newline="\n")


def table(name: str, result: Result) -> str:
    text = f"[{_quoted(name)}]\n"
    for key, value in result.items():
        text += f"{key if key.isidentifier() else _quoted(key)} = {_toml(value)}\n"
    return text


def _toml(value: Value) -> str:
    if not isinstance(value, str):
        return json.dumps(value, ensure_ascii=False)
    has_lines = "\n" in value[:-1] or ("\n" in value and '"' in value)
    if has_lines and value.endswith("\n") and not re.search(r"'''|[\x00-\x08\x0b-\x1f\x7f]", value):
        return f"'''\n{value}'''"
    return _quoted(value)


def _quoted(text: str) -> str:
    if '"' in text and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False)
