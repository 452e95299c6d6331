#!/usr/bin/env python3
"""Times `netlens diff --activations` against loading both models and reading both recordings, from the page cache.

usage: recordings.py NETLENS
Needs 2 GiB of room in the temporary folder. Each figure is the best of several turns.
"""

import random
import struct
import sys
import tempfile
import zipfile
from pathlib import Path

from tensor_statistics import run

TURNS = 3


def write_model(path: Path, nodes: int) -> None:
    """An ONNX model as text: a row of nodes from v0 on."""
    row = (f"node {{ name: 'n{i}' op_type: 'Relu' input: 'v{i}' output: 'v{i + 1}' }}" for i in range(nodes))
    path.write_text(f"ir_version: 10 graph {{ input {{ name: 'v0' }} {' '.join(row)} output {{ name: 'v{nodes}' }} }}")


def write_recording(path: Path, nodes: int, elements: int, seed: int) -> None:
    normal = random.Random(seed).gauss
    piece = b"".join(struct.pack("<f", normal(0, 1)) for _ in range(min(elements, 1 << 16)))
    header = f"{{'descr': '<f4', 'fortran_order': False, 'shape': ({elements},), }}\n".encode()
    with zipfile.ZipFile(path, "w") as archive:
        for index in range(nodes):
            with archive.open(f"v{index + 1}.npy", "w", force_zip64=True) as member:
                member.write(b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header)
                for _ in range(4 * elements // len(piece)):
                    member.write(piece)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    netlens = sys.argv[1]
    print("| Recordings | Loading and reading | Comparing | Ratio | Memory |\n|---|---|---|---|---|")
    for title, nodes, elements in (("4 values of 256 MiB", 4, 1 << 26), ("50,000 values of 4 KiB", 50_000, 1 << 10)):
        with tempfile.TemporaryDirectory() as folder:
            model, a, b = (Path(folder, name) for name in ("model.onnx", "a.npz", "b.npz"))
            write_model(model, nodes)
            for seed, recording in enumerate((a, b)):
                write_recording(recording, nodes, elements, seed)

            def best(*arguments: str | Path) -> tuple[float, float, float]:
                return min(run([netlens, *map(str, arguments)]) for _ in range(TURNS))

            reading = sum(best("info", file, "--stats")[0] for file in (model, model, a, b))
            clock, _, memory = best("diff", model, model, "--activations", a, b, "--tolerance", "10")
        print(f"| {title} | {reading:.2f} s | {clock:.2f} s | {clock / reading:.1f}× | {memory:.0f} MiB |")


if __name__ == "__main__":
    main()
