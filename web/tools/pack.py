"""Write `generated/`. Compiling is most of Python's start-up in a browser, so archives hold bytecode."""

import json
import marshal
import sys
from collections.abc import Iterable, Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

WEB = Path(__file__).parent.parent
OUT = WEB / "generated"
ON_DEMAND = ("networkx", "numpy")  # small puzzles do without these

Files = Iterable[tuple[str, bytes]]


def main() -> None:
    OUT.mkdir(exist_ok=True)
    wheels = {path.name.split("-")[0]: path for path in sorted((WEB / "wheels").glob("*.whl"))}
    stdlib = WEB / "node_modules/pyodide/python_stdlib.zip"
    for name, source in {"stdlib": stdlib, **{name: wheels.pop(name) for name in ON_DEMAND}}.items():
        made = OUT / f"{name}.zip"
        if not made.exists() or made.stat().st_mtime < max(s.stat().st_ctime for s in (source, stdlib)):
            _pack(name, _unpacked(source))
    bridge = [(f"bridge/{path.name}", path.read_bytes()) for path in sorted((WEB / "bridge").glob("*.py"))]
    _pack("engine", [*(file for wheel in wheels.values() for file in _unpacked(wheel)), *bridge])

    # The rest is made by the very code that was packed.
    for name in ("engine", *ON_DEMAND):
        ZipFile(OUT / f"{name}.zip").extractall("/packed")
    sys.path.insert(0, "/packed")
    from tools import content, typescript

    (OUT / "content.json").write_text(json.dumps(content.gather(WEB.parent)))
    (OUT / "bridge.ts").write_text(typescript.declarations(content.Content))


def _unpacked(archive: Path) -> Iterator[tuple[str, bytes]]:
    with ZipFile(archive) as source:
        for name in source.namelist():
            if not (
                name.endswith(("/", ".pyi", ".a", ".h")) or "/tests/" in name or ".data/scripts/" in name
            ):
                yield name, source.read(name)


def _pack(name: str, files: Files) -> None:
    """The same files give the same bytes, so a visitor downloads again only what has changed."""
    with ZipFile(partial := OUT / "partial", "w") as archive:
        for path, data in files:
            if path.endswith(".py"):
                code = compile(data, path, "exec", dont_inherit=True, optimize=2)
                path, data = f"{path}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(ZipInfo(path), data, ZIP_DEFLATED)
    partial.replace(OUT / f"{name}.zip")
