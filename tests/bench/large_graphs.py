"""Writes large ONNX graphs, wired in ways that are hard to lay out.

usage: large_graphs.py KIND SIZE OUT     (kinds: chain, scattered, recent, cells)
"""

import random
import sys
from collections.abc import Callable
from pathlib import Path

from conversions import FLOAT32, field, node, port

OPERATORS = ["Relu", "Tanh", "Sigmoid", "Neg", "Exp", "Sin", "Cos", "Abs"]

# Each node's scope and inputs: 0 is the graph's input, and n the result of the nth node.
Nodes = list[tuple[str, list[int]]]


def chain(size: int) -> Nodes:
    return [("", [index]) for index in range(size)]


def scattered(size: int) -> Nodes:
    """A chain with short skips, whose nodes each lie in one of 64 scopes, three deep, by chance."""
    chance = random.Random(1)
    scopes = ("/stage{}/block{}/layer{}/".format(*chance.choices(range(4), k=3)) for _ in range(size))
    return [(scope, [index, max(0, index - chance.randint(1, 8))]) for index, scope in enumerate(scopes)]


def recent(size: int) -> Nodes:
    """Each node reads two of the last 50."""
    chance = random.Random(1)
    return [("", [chance.randint(max(0, index - 49), index) for _ in range(2)]) for index in range(size)]


def cells(size: int) -> Nodes:
    """As an architecture search makes them, no two alike. A cell starts from the results of the two before it, and
    five times adds up two of its values, each after a few operations. Its result is the sums that nothing has read."""
    chance = random.Random(1)
    nodes: Nodes = []
    results = [0, 0]

    def add(inputs: list[int]) -> int:
        nodes.append((f"/cell{len(results) - 2}/", inputs))
        return len(nodes)

    def branch(value: int) -> int:
        for _ in range(chance.randint(1, 3)):
            value = add([value])
        return value

    while len(nodes) < size:
        values = [add([result]) for result in results[-2:]]
        read: set[int] = set()
        for _ in range(5):
            pair = chance.choices(values, k=2)
            read.update(pair)
            values.append(add([branch(value) for value in pair]))
        results.append(add([value for value in values if value not in read]))
    return nodes


KINDS: dict[str, Callable[[int], Nodes]] = {"chain": chain, "scattered": scattered, "recent": recent, "cells": cells}


def write(kind: str, size: int, path: Path) -> Path:
    chance, nodes = random.Random(2), KINDS[kind](size)
    names = ["x", *(f"{scope}v{index}" for index, (scope, _) in enumerate(nodes, 1))]
    parts = [field(2, kind), port(11, names[0], FLOAT32, 64), port(12, names[-1], FLOAT32, 64)]
    for name, (_, inputs) in zip(names[1:], nodes):
        operator = chance.choice(OPERATORS) if len(inputs) == 1 else "Add" if len(inputs) == 2 else "Sum"
        parts.append(node(operator, [names[each] for each in inputs], name))
    path.write_bytes(field(1, 8) + field(7, b"".join(parts)) + field(8, field(2, 17)))
    return path


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
