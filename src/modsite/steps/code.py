"""Hashes of modsite's own code, so that a cache knows when a step has changed."""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import modsite

_PACKAGE = Path(modsite.__file__).parent


def code_version() -> str:
    return f"{modsite.__version__}+{_hash(_PACKAGE.rglob('*.py'))[:12]}"


def step_hash(step: str) -> str:
    """Of the step's module and of all that it imports from the package."""
    waiting, reached = [_PACKAGE / "steps" / f"{step}.py"], set()
    while waiting:
        if (file := waiting.pop()) not in reached:
            reached.add(file)
            waiting += _imports(file)
    return _hash(reached)


@cache
def _imports(file: Path) -> list[Path]:
    modules = [
        module
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ImportFrom) and str(node.module).startswith("modsite.")
        for module in (str(node.module), *(f"{node.module}.{each.name}" for each in node.names))
    ]
    files = (_PACKAGE.parent / f"{module.replace('.', '/')}.py" for module in modules)
    return [each for each in files if each.is_file()]


def _hash(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"".join(file.read_bytes() for file in sorted(files))).hexdigest()
