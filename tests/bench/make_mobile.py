"""Writes a large model for benchmarks: a stack of residual blocks, each a norm and two linear layers.

usage: make_mobile.py OUT [BLOCKS]     (400 by default, which is 800 MiB of weights)

The ending of OUT picks the format: .tflite (needs flatc), .mlmodel, .mlpackage or .h5 (needs h5py). The weights are
holes in a sparse file, so they take no disk and read as zeros.
"""

import json
import math
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from make_big_om import delimited, integer, varint

WIDTH, TOKENS = 512, 64
STATE = [1, TOKENS, WIDTH]
MATRIX, VECTOR = [WIDTH, WIDTH], [WIDTH]
SCHEMA = Path(__file__).parents[2] / "formats/tflite/tflite.fbs"


def size_of(shape: Sequence[int]) -> int:
    return 4 * math.prod(shape)


def write_tflite(path: Path, blocks: int) -> None:
    codes = {"ADD": 0, "FULLY_CONNECTED": 9, "L2_NORMALIZATION": 11, "MUL": 18, "GELU": 150}
    tensors: list[dict] = [{"name": "x", "shape": STATE[1:]}]
    buffers: list[dict] = [{}]
    operators = []
    end = 4096 * (blocks + 1)

    def weight(name: str, shape: list[int]) -> int:
        nonlocal end
        buffers.append({"offset": end, "size": size_of(shape)})
        end += size_of(shape)
        tensors.append({"name": name, "shape": shape, "buffer": len(buffers) - 1})
        return len(tensors) - 1

    def add(op: str, name: str, *inputs: int) -> int:
        tensors.append({"name": name, "shape": STATE[1:]})
        operators.append({"code": list(codes).index(op), "inputs": inputs, "outputs": [len(tensors) - 1]})
        return len(tensors) - 1

    def linear(name: str, x: int) -> int:
        return add("FULLY_CONNECTED", f"{name}/MatMul", x, weight(f"{name}/w", MATRIX), weight(f"{name}/b", VECTOR))

    x = 0
    for name in (f"model/block_{index}" for index in range(blocks)):
        norm = add("MUL", f"{name}/scale", add("L2_NORMALIZATION", f"{name}/norm", x), weight(f"{name}/gain", VECTOR))
        hidden = add("GELU", f"{name}/gelu", linear(f"{name}/up", norm))
        x = add("ADD", f"{name}/add", x, linear(f"{name}/down", hidden))
    model = {
        "version": 3,
        "operator_codes": [{"small_code": min(code, 127), "code": code} for code in codes.values()],
        "subgraphs": [{"tensors": tensors, "inputs": [0], "outputs": [x], "operators": operators}],
        "buffers": buffers,
    }
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "model.json").write_text(json.dumps(model))
        subprocess.run(["flatc", "--binary", "-o", scratch, SCHEMA, Path(scratch, "model.json")], check=True)
        path.write_bytes(Path(scratch, "model.bin").read_bytes())
    os.truncate(path, end)


def coreml_head(version: int, output: str) -> bytes:
    array = delimited(3, delimited(5, delimited(1, b"".join(map(varint, STATE))) + integer(2, 0x10020)))
    return integer(1, version) + delimited(
        2, delimited(1, delimited(1, "x") + array) + delimited(10, delimited(1, output) + array)
    )


def write_mlmodel(path: Path, blocks: int) -> None:
    """A message is a list of bytes and of the sizes of holes."""

    def nested(field: int, parts: list[bytes | int]) -> list[bytes | int]:
        size = sum(part if isinstance(part, int) else len(part) for part in parts)
        return [varint(field << 3 | 2) + varint(size), *parts]

    def weight(field: int, shape: list[int]) -> list[bytes | int]:
        return nested(field, nested(1, [size_of(shape)]))

    layers: list[bytes | int] = [integer(5, 1)]

    def add(kind: int, name: str, inputs: list[str], settings: list[bytes | int]) -> str:
        ends = delimited(1, name) + b"".join(delimited(2, each) for each in inputs) + delimited(3, name)
        layers.extend(nested(1, [ends, *nested(kind, settings)]))
        return name

    linear = [integer(1, WIDTH) + integer(2, WIDTH) + integer(10, 1), *weight(20, MATRIX), *weight(21, VECTOR)]
    x = "x"
    for name in (f"block_{index}" for index in range(blocks)):
        norm = add(1350, f"{name}/norm", [x], [integer(1, WIDTH), *weight(3, VECTOR), *weight(4, VECTOR)])
        hidden = add(795, f"{name}/gelu", [add(140, f"{name}/up", [norm], linear)], [])
        x = add(880, f"{name}/add", [x, add(140, f"{name}/down", [hidden], linear)], [])
    with path.open("wb") as file:
        for part in [coreml_head(4, x), *nested(500, layers)]:
            file.seek(part, os.SEEK_CUR) if isinstance(part, int) else file.write(part)
        file.truncate()


def write_mlpackage(path: Path, blocks: int) -> None:
    folder = path / "Data/com.apple.CoreML"
    (folder / "weights").mkdir(parents=True, exist_ok=True)
    entry = {"path": "com.apple.CoreML/model.mlmodel", "name": "model.mlmodel", "author": "com.apple.CoreML"}
    manifest = {"fileFormatVersion": "1.0.0", "itemInfoEntries": {"root": entry}, "rootModelIdentifier": "root"}
    (path / "Manifest.json").write_text(json.dumps(manifest))
    operations = []

    def typed(shape: list[int], dtype: int = 11) -> bytes:
        sizes = b"".join(delimited(3, delimited(1, integer(1, size))) for size in shape)
        return delimited(2, delimited(1, integer(1, dtype) + integer(2, len(shape)) + sizes))

    def pair(field: int, key: str, value: bytes) -> bytes:
        return delimited(field, delimited(1, key) + delimited(2, value))

    def constant(name: str, kind: bytes, content: bytes) -> str:
        result = delimited(3, delimited(1, name) + kind)
        operations.append(delimited(1, "const") + result + pair(5, "val", kind + content))
        return name

    def add(op: str, name: str, **inputs: str) -> str:
        arguments = b"".join(pair(2, key, delimited(1, delimited(1, value))) for key, value in inputs.items())
        operations.append(delimited(1, op) + arguments + delimited(3, delimited(1, name) + typed(STATE)))
        return name

    with (folder / "weights/weight.bin").open("wb") as file:
        file.write(struct.pack("<II56x", 6 * blocks, 2))

        def weight(name: str, shape: list[int]) -> str:
            place = file.tell()
            file.write(struct.pack("<IIQQ40x", 0xDEADBEEF, 2, size_of(shape), place + 64))
            file.seek(size_of(shape), os.SEEK_CUR)
            blob = delimited(1, "@model_path/weights/weight.bin") + integer(2, place)
            return constant(name, typed(shape), delimited(5, blob))

        def linear(name: str, x: str) -> str:
            return add("linear", name, x=x, weight=weight(f"{name}_w", MATRIX), bias=weight(f"{name}_b", VECTOR))

        x, last_axis = "x", delimited(3, delimited(1, delimited(2, integer(1, -1))))
        for name in (f"block_{index}" for index in range(blocks)):
            axes = constant(f"{name}_axes", typed([1], 23), last_axis)
            affine = {"gamma": weight(f"{name}_gamma", VECTOR), "beta": weight(f"{name}_beta", VECTOR)}
            norm = add("layer_norm", f"{name}_norm", x=x, axes=axes, **affine)
            hidden = add("gelu", f"{name}_gelu", x=linear(f"{name}_up", norm))
            x = add("add", f"{name}_add", x=x, y=linear(f"{name}_down", hidden))
        file.truncate()
    block = delimited(2, x) + b"".join(delimited(3, each) for each in operations)
    function = delimited(1, delimited(1, "x") + typed(STATE)) + delimited(2, "CoreML5") + pair(3, "CoreML5", block)
    (folder / "model.mlmodel").write_bytes(
        coreml_head(6, x) + delimited(502, integer(1, 1) + pair(2, "main", function))
    )


def write_h5(path: Path, blocks: int) -> None:
    import h5py

    layers: list[dict] = []
    with h5py.File(path, "w") as file:
        top = file.create_group("model_weights")

        def add(kind: str, name: str, inputs: list[str], weights: dict[str, list[int]], **config: object) -> str:
            calls = [[[each, 0, 0, {}] for each in inputs]] if inputs else []
            layers.append(
                {"class_name": kind, "name": name, "config": {"name": name, **config}, "inbound_nodes": calls}
            )
            group = top.create_group(name)
            group.attrs["weight_names"] = [f"{name}/{each}:0" for each in weights]
            for each, shape in weights.items():
                group.create_dataset(f"{name}/{each}:0", shape, "f4")[(-1,) * len(shape)] = 0
            return name

        dense = {"kernel": MATRIX, "bias": VECTOR}
        x = add("InputLayer", "x", [], {}, batch_input_shape=[None, *STATE[1:]], dtype="float32")
        for name in (f"block_{index}" for index in range(blocks)):
            norm = add("LayerNormalization", f"{name}_norm", [x], {"gamma": VECTOR, "beta": VECTOR}, epsilon=1e-5)
            up = add("Dense", f"{name}_up", [norm], dense, units=WIDTH)
            hidden = add("Activation", f"{name}_gelu", [up], {}, activation="gelu")
            x = add("Add", f"{name}_add", [x, add("Dense", f"{name}_down", [hidden], dense, units=WIDTH)], {})
        top.attrs["layer_names"] = [layer["name"] for layer in layers]
        config = {"name": "model", "layers": layers, "input_layers": [["x", 0, 0]], "output_layers": [[x, 0, 0]]}
        file.attrs["model_config"] = json.dumps({"class_name": "Functional", "config": config})
        file.attrs["keras_version"], file.attrs["backend"] = "2.15.0", "tensorflow"


if __name__ == "__main__":
    writers = {".tflite": write_tflite, ".mlmodel": write_mlmodel, ".mlpackage": write_mlpackage, ".h5": write_h5}
    out = Path(sys.argv[1])
    writers[out.suffix](out, int(sys.argv[2]) if len(sys.argv) > 2 else 400)
