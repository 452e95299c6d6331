"""Writes a stack of linear layers as ONNX, in the ways that exporters and converters store it.

usage: conversions.py FORM LAYERS WIDTH OUT     (forms: plain, transposed, half)
"""

import array
import random
import struct
import sys
from pathlib import Path

FLOAT32, FLOAT16 = 1, 10


def varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def field(number: int, content: int | str | bytes) -> bytes:
    if isinstance(content, int):
        return varint(number << 3) + varint(content)
    data = content.encode() if isinstance(content, str) else content
    return varint(number << 3 | 2) + varint(len(data)) + data


def node(operator: str, inputs: list[str], output: str, attributes: bytes = b"") -> bytes:
    ends = b"".join(field(1, name) for name in inputs) + field(2, output)
    return field(1, ends + field(3, output) + field(4, operator) + attributes)


def port(number: int, name: str, dtype: int, width: int) -> bytes:
    shape = field(1, field(1, 2)) + field(1, field(1, width))
    return field(number, field(1, name) + field(2, field(1, field(1, dtype) + field(2, shape))))


def weight(form: str, layer: int, width: int) -> bytes:
    """Each row is the one before, moved on by two elements, so that both orders are quick to write."""
    chance = random.Random(layer)
    numbers = array.array("f", (chance.uniform(-1, 1) for _ in range(3 * width)))
    if form == "transposed":
        return b"".join(numbers[column : column + 2 * width : 2].tobytes() for column in range(width))
    size = 2 if form == "half" else 4
    packed = struct.pack(f"<{len(numbers)}e", *numbers) if form == "half" else numbers.tobytes()
    return b"".join(packed[2 * row * size : (2 * row + width) * size] for row in range(width))


def write(form: str, layers: int, width: int, path: Path) -> Path:
    dtype = FLOAT16 if form == "half" else FLOAT32
    parts = [field(2, "layers"), port(11, "x0", dtype, width), port(12, f"x{layers}", dtype, width)]
    for layer in range(layers):
        inputs, product, result = [f"x{layer}", f"w{layer}"], f"p{layer}", f"x{layer + 1}"
        if form == "transposed":
            parts.append(node("MatMul", inputs, product))
        else:
            parts.append(node("Gemm", inputs, product, field(5, field(1, "transB") + field(3, 1) + field(20, 2))))
        parts += [node("Tanh", [product], f"t{layer}"), node("Add", [f"t{layer}", inputs[0]], result)]
        sizes = 2 * field(1, width)
        parts.append(field(5, sizes + field(2, dtype) + field(8, inputs[1]) + field(9, weight(form, layer, width))))
    path.write_bytes(field(1, 8) + field(7, b"".join(parts)) + field(8, field(2, 17)))
    return path


if __name__ == "__main__":
    write(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), Path(sys.argv[4]))
