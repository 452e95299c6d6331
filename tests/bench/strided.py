"""Writes a PyTorch checkpoint of one square weight, stored by rows or, as `w.t()` leaves it, by columns.

usage: strided.py FORM WIDTH OUT     (forms: plain, transposed)
"""

import sys
import zipfile
from pathlib import Path

from conversions import weight


def pickled(width: int, strides: tuple[int, int]) -> bytes:
    """`{"weight": tensor}`, in the text opcodes of the pickle protocol."""

    def numbers(*values: int) -> str:
        return "(" + "".join(f"I{value}\n" for value in values) + "t"

    storage = f"(Vstorage\nctorch\nFloatStorage\nV0\nVcpu\nI{width * width}\ntQ"
    arguments = f"({storage}I0\n{numbers(width, width)}{numbers(*strides)}I00\n}}t"
    return b"\x80\x02" + f"}}Vweight\nctorch._utils\n_rebuild_tensor_v2\n{arguments}Rs.".encode()


def write(form: str, width: int, path: Path) -> Path:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("archive/data.pkl", pickled(width, (1, width) if form == "transposed" else (width, 1)))
        archive.writestr("archive/data/0", weight(form, 0, width))
        archive.writestr("archive/version", "3\n")
    return path


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
