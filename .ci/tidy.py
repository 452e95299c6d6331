"""Runs clang-tidy on all our code, a unity batch at a time: parsing Qt once a file would take over an hour.

usage: tidy.py BUILD_FOLDER [PATH...]     (with PATHs, only the batches that hold a source below one of them)
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def our_sources(unit: Path, build: Path) -> list[Path]:
    """The files of ours that a translation unit consists of."""
    sources = [unit]
    if unit.parent.name == "Unity":
        sources = [Path(name) for name in re.findall(r'#include "(.*)"', unit.read_text())]
    return [source for source in sources if not source.is_relative_to(build)]


def tidy(unit: Path, build: Path) -> bool:
    ours = f"--header-filter=^{re.escape(str(ROOT))}/(app|core|formats|ui|tests)/"
    command = ["clang-tidy", "--quiet", "-p", str(build), f"--config-file={ROOT}/.clang-tidy", ours, str(unit)]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    print(f"clang-tidy {os.path.relpath(unit, build)}\n{run.stdout}", end="", flush=True)
    if run.returncode != 0 and not run.stdout:
        print(run.stderr)
    return run.returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    wanted = [Path(path).resolve() for path in sys.argv[2:]] or [ROOT]
    units = {Path(entry["file"]) for entry in json.loads((build / "compile_commands.json").read_text())}
    chosen = [
        unit
        for unit in sorted(units)
        if any(source.is_relative_to(path) for source in our_sources(unit, build) for path in wanted)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: tidy(unit, build), chosen))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
