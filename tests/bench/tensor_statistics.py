#!/usr/bin/env python3
"""Times the statistics of one 1 GiB tensor, alone and with its health, against only reading it from the page cache.

usage: tensor_statistics.py NETLENS
Needs 1 GiB of room in the temporary folder. Each figure is the best of several turns, taken alternately.
"""

import json
import mmap
import os
import random
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

SIZE = 1 << 30
CHUNK = 1 << 17
TURNS = 9


def write_model(path: Path, dtype: str, width: int) -> None:
    header = json.dumps({"w": {"dtype": dtype, "shape": [SIZE // width], "data_offsets": [0, SIZE]}}).encode()
    header = header.ljust(4096 - 8)
    normal = random.Random(1).gauss
    piece = b"".join(struct.pack("<f", normal(0, 0.02))[4 - width :] for _ in range(CHUNK // width))
    with path.open("wb") as file:
        file.write(struct.pack("<Q", len(header)) + header)
        for _ in range(SIZE // CHUNK):
            file.write(piece)
        os.fsync(file)


def time_reading(path: Path, threads: int) -> tuple[float, float]:
    """Seconds on the clock, and of the processor."""

    def read_share(share: int) -> None:
        buffers = [mmap.mmap(-1, CHUNK)] * 32  # page-aligned, which is the quickest to copy to
        with path.open("rb") as file:
            for offset in range(share * CHUNK * len(buffers), SIZE, threads * CHUNK * len(buffers)):
                os.preadv(file.fileno(), buffers, offset)

    start, used = time.perf_counter(), time.process_time()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(read_share, range(threads)))
    return time.perf_counter() - start, time.process_time() - used


def run(command: list[str]) -> tuple[float, float, float]:
    """The same two, and the peak of resident memory in MiB."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{command} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    cores = len(os.sched_getaffinity(0))
    for dtype, width in (("F32", 4), ("BF16", 2)):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "one.safetensors")
            write_model(path, dtype, width)
            info = [sys.argv[1], "info", str(path)]
            trials = {
                "reading, one thread": partial(time_reading, path, 1),
                f"reading, {cores} threads": partial(time_reading, path, cores),
                "info": partial(run, info),
                "tensor": partial(run, [sys.argv[1], "tensor", str(path), "w"]),
                "info --stats": partial(run, [*info, "--stats"]),
            }
            turns = [[trial() for trial in trials.values()] for _ in range(TURNS)]
        for name, results in zip(trials, zip(*turns)):
            clock, processor, *memory = map(min, zip(*results))
            peak = f"  {memory[0]:.0f} MiB" if memory else ""
            print(f"{dtype:5} {name:20} {clock:.3f} s  {processor:.3f} s of processor{peak}")


if __name__ == "__main__":
    main()
