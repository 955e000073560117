"""Exports that are imported on first use, because imports are most of a small run's time."""

from collections.abc import Callable
from importlib import import_module


def exports(package: str, modules: dict[str, str]) -> Callable[[str], object]:
    """A module `__getattr__`. `modules` maps each submodule to the names that it exports."""
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find
