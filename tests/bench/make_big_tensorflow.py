#!/usr/bin/env python3
"""Writes a large frozen TensorFlow graph for benchmarks: a residual network with 440 MiB of weights.

usage: make_big_tensorflow.py OUT [BLOCKS]     (250 by default, each of 7 operators and 10 weights)

As in a graph that was frozen from variables, each weight is a Const and an Identity. The filters are holes in a sparse
file, so they take no disk and read as zeros.
"""

import math
import os
import struct
import sys
from collections.abc import Sequence
from typing import BinaryIO

from make_big_om import delimited, integer, packed, varint

CHANNELS = 160
BLOCKS_PER_STAGE = 25
FLOAT = integer(6, 1)


def shape(sizes: Sequence[int]) -> bytes:
    return b"".join(delimited(2, integer(1, size)) for size in sizes)


def before_hole(field: int, content: bytes, hole: int) -> bytes:
    """The start of a field whose payload goes on for `hole` more bytes."""
    return varint(field << 3 | 2) + varint(len(content) + hole) + content


class Graph:
    def __init__(self, out: BinaryIO) -> None:
        self.out = out

    def node(self, name: str, op: str, inputs: Sequence[str], hole: int = 0, **attributes: bytes) -> str:
        """The last attribute may end in a hole."""
        fields = [delimited(1, name), delimited(2, op), *(delimited(3, each) for each in inputs)]
        for index, (key, value) in enumerate(attributes.items(), 1):
            rest = hole if index == len(attributes) else 0
            fields.append(before_hole(5, delimited(1, key) + before_hole(2, value, rest), rest))
        self.out.write(before_hole(1, b"".join(fields), hole))
        self.out.seek(hole, os.SEEK_CUR)
        return name

    def weight(self, name: str, *sizes: int) -> str:
        size = 4 * math.prod(sizes)
        tensor = integer(1, 1) + delimited(2, shape(sizes)) + before_hole(4, b"", size)
        self.node(name, "Const", [], size, dtype=FLOAT, value=before_hole(8, tensor, size))
        return self.node(f"{name}/read", "Identity", [name], T=FLOAT)

    def convolution(self, scope: str, x: str) -> str:
        inputs = [x, self.weight(f"{scope}/kernel", 3, 3, CHANNELS, CHANNELS)]
        strides = delimited(1, packed(3, [1] * 4))
        x = self.node(f"{scope}/Conv2D", "Conv2D", inputs, T=FLOAT, strides=strides, padding=delimited(2, "SAME"))
        vectors = [
            self.weight(f"{scope}/{each}", CHANNELS) for each in ("gamma", "beta", "moving_mean", "moving_variance")
        ]
        epsilon = varint(4 << 3 | 5) + struct.pack("<f", 1e-3)
        return self.node(
            f"{scope}/FusedBatchNormV3",
            "FusedBatchNormV3",
            [x, *vectors],
            T=FLOAT,
            epsilon=epsilon,
            is_training=integer(5, 0),
        )

    def block(self, scope: str, x: str) -> str:
        y = self.node(f"{scope}/conv1/Relu", "Relu", [self.convolution(f"{scope}/conv1", x)], T=FLOAT)
        y = self.node(f"{scope}/add", "AddV2", [x, self.convolution(f"{scope}/conv2", y)], T=FLOAT)
        return self.node(f"{scope}/Relu", "Relu", [y], T=FLOAT)


def main(path: str, blocks: str = "250") -> None:
    with open(path, "wb") as out:
        graph = Graph(out)
        x = graph.node("image", "Placeholder", [], dtype=FLOAT, shape=delimited(7, shape([1, 14, 14, CHANNELS])))
        for index in range(int(blocks)):
            stage, block = divmod(index, BLOCKS_PER_STAGE)
            x = graph.block(f"stage{stage}/block{block}", x)
        out.write(delimited(4, integer(1, 1205)))


if __name__ == "__main__":
    main(*sys.argv[1:])
