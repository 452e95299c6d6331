"""Writes graphs of shapes that are hard to lay out, as torch.export JSON, and a checkpoint of many tensors.

usage: awkward.py KIND SIZE OUT
"""

import json
import random
import struct
import sys
from pathlib import Path

OPERATORS = ["relu", "tanh", "sigmoid", "neg", "exp", "sin", "cos", "abs"]


def chain(size):
    return [[index] for index in range(size)]


def parallel(size):
    branches = [inputs for index in range(size) for inputs in ([0], [3 * index + 1], [3 * index + 2])]
    return [*branches, list(range(3, 3 * size + 1, 3))]


def fan(size):
    return [[index, 0] for index in range(size)]


def skips(size):
    """Dense blocks of 32 nodes, each of which reads all the earlier ones."""
    return [list(range(index - index % 32, index + 1)) for index in range(size)]


def unlike(size):
    """Blocks of 20 to 60 nodes, each wired by chance."""
    chance, nodes = random.Random(1), []
    while len(nodes) < size:
        start = len(nodes)
        for index in range(start, start + chance.randint(20, 60)):
            nodes.append([chance.randint(max(start, index - 5), index) for _ in range(chance.randint(1, 2))])
        read = {each for inputs in nodes[start:] for each in inputs}
        nodes.append([each for each in range(start, len(nodes) + 1) if each not in read])
    return nodes


def write_graph(nodes, path):
    """`nodes` lists each node's inputs: 0 is the graph's input, and n the result of the nth node."""
    chance = random.Random(2)

    def tensor(index):
        return {"as_tensor": {"name": f"v{index}"}}

    def node(index, inputs):
        target = chance.choice(OPERATORS) if len(inputs) == 1 else "cat"
        argument = {"name": "tensors", "arg": {"as_tensors": [{"name": f"v{each}"} for each in inputs]}}
        return {"target": f"torch.ops.aten.{target}.default", "inputs": [argument], "outputs": [tensor(index)]}

    meta = {"dtype": 7, "sizes": [{"as_int": 1}, {"as_int": 64}]}
    graph = {
        "inputs": [tensor(0)],
        "outputs": [tensor(len(nodes))],
        "nodes": [node(index, inputs) for index, inputs in enumerate(nodes, 1)],
        "tensor_values": {f"v{index}": meta for index in range(len(nodes) + 1)},
    }
    signature = {
        "input_specs": [{"user_input": {"arg": tensor(0)}}],
        "output_specs": [{"user_output": {"arg": tensor(len(nodes))}}],
    }
    path.write_text(json.dumps({"graph_module": {"graph": graph, "signature": signature}}))


def write_tensors(size, path):
    names = (
        f"layers.{index // 100}.parts.{index % 100 // 2}.{'weight' if index % 2 else 'bias'}" for index in range(size)
    )
    header = {
        name: {"dtype": "F32", "shape": [4], "data_offsets": [16 * index, 16 * index + 16]}
        for index, name in enumerate(names)
    }
    text = json.dumps(header).encode()
    path.write_bytes(struct.pack("<Q", len(text)) + text + bytes(16 * size))


GRAPHS = {"chain": chain, "parallel": parallel, "fan": fan, "skips": skips, "unlike": unlike}


def write(kind, size, path):
    if kind == "tensors":
        write_tensors(size, path)
    else:
        write_graph(GRAPHS[kind](size), path)


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), Path(sys.argv[3]))
