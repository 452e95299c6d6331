"""Checks every #include against the table of folders in docs/architecture.md.

usage: check_layers.py ROOT QT_INCLUDE_FOLDER
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE_FOLDERS = ("app", "core", "formats", "ui")
PLUGIN_ROW = "formats/NAME"


def read_table(root: Path) -> dict[str, set[str]]:
    """For each folder, the folders and Qt modules that it may use: its own row's, and theirs in turn."""
    allowed: dict[str, set[str]] = {}
    text = (root / "docs/architecture.md").read_text(encoding="utf-8")
    for folder, uses in re.findall(r"(?m)^\| `((?:app|(?:core|formats|ui)/\w+))` \|[^|]*\|([^|]*)\|$", text):
        allowed[folder] = {folder, *("Qt" + module for module in re.findall(r"Qt (\w+)", uses))}
        # A row can only name rows above it, so the table has no circle.
        for other in re.findall(r"`([^`]+)`", uses):
            matching = [row for row in allowed if row == other or (other.endswith("/") and row.startswith(other))]
            if not matching:
                sys.exit(f"docs/architecture.md: {folder} uses {other}, which is no row above it")
            allowed[folder].update(*(allowed[row] for row in matching))
    return allowed


def folder_of(path: str) -> str:
    parts = path.split("/")
    return "app" if parts[0] == "app" else "/".join(parts[:2])


def allowed_in(folder: str, table: dict[str, set[str]], root: Path) -> set[str]:
    if folder in table or not folder.startswith("formats/"):
        return table.get(folder, set())
    declared = re.search(r"DEPENDS((?:\s+[a-z]\w*)+)", (root / folder / "CMakeLists.txt").read_text(encoding="utf-8"))
    return {folder, *table[PLUGIN_ROW], *(f"formats/{name}" for name in (declared[1].split() if declared else []))}


def violations(root: Path, qt_headers: Path) -> Iterator[str]:
    table = read_table(root)
    qt_modules = {header.name: header.parent.name for header in qt_headers.glob("Qt*/Q*")}
    for source in sorted(path for top in SOURCE_FOLDERS for path in (root / top).rglob("*")):
        if source.suffix not in (".cpp", ".h"):
            continue
        name = source.relative_to(root).as_posix()
        allowed = allowed_in(folder_of(name), table, root)
        for header in re.findall(r'(?m)^#include [<"]([^>"]+)', source.read_text(encoding="utf-8")):
            if header.split("/")[0] in (*SOURCE_FOLDERS, "tests"):
                used = folder_of(header)
            elif re.match(r"Q[A-Zt]", header):
                used = qt_modules.get(header, header.split("/")[0])
            else:
                continue
            if used not in allowed:
                yield f"{name} includes {header}, but {folder_of(name)} may not use {used}"


if __name__ == "__main__":
    found = list(violations(Path(sys.argv[1]), Path(sys.argv[2])))
    print("\n".join(found))
    sys.exit(bool(found))
