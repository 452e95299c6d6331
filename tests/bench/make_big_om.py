#!/usr/bin/env python3
"""Writes a large Ascend offline model for benchmarks: a residual network with 2 GiB of weights.

usage: make_big_om.py OUT [OPERATORS]     (20,000 by default; constants, inputs and outputs come on top)

The operators carry about as many compiler notes as ATC leaves, under compressed names. The weights are a hole in a
sparse file, so they take no disk and read as zeros.
"""

import math
import struct
import sys
from collections.abc import Iterable, Sequence

WEIGHT_BYTES = 2 << 30
BLOCKS_PER_STAGE = 24
BLOCK_OPERATORS = 8
FLOAT32, FLOAT16 = 1, 2
SIDE = 14


def varint(number: int) -> bytes:
    number %= 1 << 64
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    return bytes(out) + bytes([number])


def integer(field: int, number: int) -> bytes:
    return varint(field << 3) + varint(number)


def delimited(field: int, content: bytes | str) -> bytes:
    body = content.encode() if isinstance(content, str) else content
    return varint(field << 3 | 2) + varint(len(body)) + body


def packed(field: int, numbers: Iterable[int]) -> bytes:
    return delimited(field, b"".join(map(varint, numbers)))


def plain_value(value: object) -> bytes:
    """An AttrDef. Bytes are one already."""
    match value:
        case bytes():
            return value
        case bool():
            return integer(5, value)
        case int():
            return integer(3, value)
        case str():
            return delimited(2, value)
        case [bool(), *_]:
            return delimited(1, packed(5, value) + integer(20, 4))
        case [int(), *_]:
            return delimited(1, packed(3, value) + integer(20, 2))
        case list():
            return delimited(1, b"".join(delimited(2, each) for each in value) + integer(20, 1))
    raise TypeError(value)


class Network:
    def __init__(self, channels: int) -> None:
        self.channels = channels
        self.ops: list[bytes] = []
        self.operators = 0
        self.weight_bytes = 0
        self.names: dict[str, tuple[bytes, bool]] = {}
        self.strings: dict[str, int] = {}
        plain = [1, channels, SIDE, SIDE]
        self.image = self.descriptor(FLOAT32, plain, "NCHW", plain)
        self.half_image = self.descriptor(FLOAT16, plain, "NCHW", plain)
        self.blocked = self.descriptor(FLOAT16, [1, channels // 16, SIDE, SIDE, 16], "NC1HWC0", plain)

    def attributes(self, field: int, attributes: dict[str, object]) -> bytes:
        out = []
        for name, value in attributes.items():
            is_text = isinstance(value[0] if isinstance(value, list) else value, str)
            if name not in self.names:
                index, key = len(self.names), b"\0"
                while key == b"\0" or index:
                    index, digit = divmod(index, 127)
                    key += bytes([digit + 1])
                self.names[name] = (delimited(1, key), is_text)
            if is_text:
                texts = value if isinstance(value, list) else [value]
                numbers = [self.strings.setdefault(each, len(self.strings)) for each in texts]
                value = numbers if isinstance(value, list) else numbers[0]
            out.append(delimited(field, self.names[name][0] + delimited(2, plain_value(value))))
        return b"".join(out)

    def descriptor(self, dtype: int, shape: Sequence[int], layout: str, original: list[int]) -> bytes:
        notes = {
            "origin_format": "NCHW",
            "origin_shape": original,
            "origin_data_type": "DT_FLOAT",
            "origin_shape_initialized": True,
            "origin_format_is_set": True,
            "format_for_int": 3,
            "origin_format_for_int": 0,
            "placement": 0,
        }
        described = integer(2, dtype) + delimited(3, packed(1, shape)) + delimited(4, layout)
        return described + self.attributes(5, notes) + integer(10, 2 * math.prod(shape)) + delimited(14, "NPU")

    def add(self, name: str, kind: str, inputs: Sequence[str], descriptors: bytes, attributes: dict) -> str:
        edges = b"".join(delimited(5, each) for each in inputs)
        head = delimited(1, name) + delimited(2, kind) + edges + self.attributes(10, attributes)
        self.ops.append(delimited(6, head + integer(21, len(self.ops)) + descriptors))
        return f"{name}:0"

    def constant(self, name: str, shape: list[int], layout: str, original: list[int]) -> str:
        size = 2 * math.prod(shape)
        described = self.descriptor(FLOAT16, shape, layout, original)
        value = delimited(12, delimited(1, described + integer(11, size) + integer(18, self.weight_bytes)))
        self.weight_bytes += size + -size % 512
        return self.add(name, "Const", [], delimited(34, described), {"value": value, "_output_name_key": ["y"]})

    def operator(self, name: str, kind: str, ports: dict[str, str], types: Sequence[bytes] = (), **arguments) -> str:
        """`types` are those of the inputs and of the output; both are blocked unless given."""
        self.operators += 1
        source, result = types or (self.blocked, self.blocked)
        kernel = f"te_{kind.lower()}_{'5f' * 32}__kernel0"
        notes = {
            "_input_name_key": sorted(ports),
            "_input_name_value": [list(ports).index(each) for each in sorted(ports)],
            "_output_name_key": ["y"],
            "_output_name_value": [0],
            "_ir_inputs_key": list(ports),
            "_ir_inputs_value": [0] * len(ports),
            "_datadump_original_op_names": [name],
            "_engine_type": "AIcoreEngine",
            "_ge_attr_op_kernel_lib_name": "AIcoreEngine",
            "_kernelname": kernel,
            "_graph_name": "partition0_rank1_new_sub_graph1",
            "_op_read_write_index": self.operators,
            "_unknown_shape": False,
            f"{name}_pattern": "Convolution" if kind == "Conv2D" else "ElemWise",
            "INPUT_IS_VAR": [False] * len(ports),
            "OUTPUT_IS_VAR": [False],
            "is_input_const": [each in ("filter", "bias") for each in ports],
            "continuous_input": False,
            "continuous_output": False,
            "imply_type": 1,
            "tvm_blockdim": 8,
            "tvm_magic": "RT_DEV_BINARY_MAGIC_ELF",
            "ub_atomic_params": [0] * (len(ports) + 1),
            **{f"_note_{index}": index for index in range(20)},
        }
        descriptors = delimited(33, source) * len(ports) + delimited(34, result)
        return self.add(name, kind, list(ports.values()), descriptors, {**notes, **arguments})

    def convolution(self, scope: str, x: str, side: int, **arguments) -> str:
        size, blocks = self.channels, self.channels // 16
        stored = [blocks * side * side, blocks, 16, 16]
        ports = {
            "x": x,
            "filter": self.constant(f"{scope}/weight", stored, "FRACTAL_Z", [size, size, side, side]),
            "bias": self.constant(f"{scope}/bias", [size], "ND", [size]),
        }
        geometry = {"strides": [1] * 4, "pads": [side // 2] * 4, "dilations": [1] * 4, "groups": 1}
        return self.operator(f"{scope}/Conv", "Conv2D", ports, data_format="NCHW", **geometry, **arguments)

    def block(self, scope: str, x: str) -> str:
        fused = [f"{scope}/conv1/Conv", f"{scope}/bn1/BatchNormalization"]
        y = self.convolution(f"{scope}/conv1", x, 3, _datadump_original_op_names=fused)
        y = self.operator(f"{scope}/relu1/Relu", "Relu", {"x": y})
        y = self.convolution(f"{scope}/conv2", y, 3)
        gate = self.convolution(f"{scope}/gate/fc", y, 1)
        gate = self.operator(f"{scope}/gate/Sigmoid", "Sigmoid", {"x": gate})
        y = self.operator(f"{scope}/gate/Mul", "Mul", {"x1": y, "x2": gate})
        y = self.operator(f"{scope}/Add", "Add", {"x1": y, "x2": x})
        return self.operator(f"{scope}/relu2/Relu", "Relu", {"x": y})

    def model(self) -> bytes:
        attributes = {
            "soc_version": "Ascend310B4",
            "atc_version": "7.6",
            "framework_type": "Onnx",
            "stream_num": 1,
            "weight_size": self.weight_bytes,
            "om_compress_version": 1,
            "attr_name_enum": list(self.names),
            "attr_value_enum": list(self.strings),
            "attrs_use_string_value": [is_text for _, is_text in self.names.values()],
        }
        entries = (delimited(1, name) + delimited(2, plain_value(value)) for name, value in attributes.items())
        graph = delimited(7, delimited(1, "big") + b"".join(self.ops))
        return delimited(1, "big") + graph + b"".join(delimited(11, each) for each in entries)


def build(operators: int) -> Network:
    blocks = max(1, (operators - 4) // BLOCK_OPERATORS)
    # A block has 19 float16 filter elements for each pair of channels.
    net = Network(16 * math.ceil(math.sqrt(WEIGHT_BYTES / blocks / 38) / 16))
    x = net.add("image", "Data", [""], delimited(34, net.image), {"index": 0})
    x = net.operator("trans_Cast_0", "Cast", {"x": x}, (net.image, net.half_image), dst_type=1)
    x = net.operator("trans_TransData_1", "TransData", {"src": x}, (net.half_image, net.blocked), dst_format="NC1HWC0")
    for index in range(blocks):
        stage, place = divmod(index, BLOCKS_PER_STAGE)
        x = net.block(f"/stage{stage}/stage{stage}.{place}", x)
    while net.operators < operators - 2:
        x = net.operator(f"/head/Tanh_{net.operators}", "Tanh", {"x": x})
    x = net.operator("trans_TransData_2", "TransData", {"src": x}, (net.blocked, net.half_image), dst_format="NCHW")
    x = net.operator("trans_Cast_3", "Cast", {"x": x}, (net.half_image, net.image), dst_type=0)
    net.add("Node_Output", "NetOutput", [x], delimited(33, net.image), {})
    return net


def write(path: str, net: Network) -> None:
    model = net.model()
    table = struct.pack("<I4x" + "I4xQQ" * 2, 2, 0, 0, len(model), 1, len(model), net.weight_bytes)
    length = len(table) + len(model) + net.weight_bytes
    header = bytearray(256)
    struct.pack_into("<4sII", header, 0, b"IMOD", len(header), 0x20000000)
    struct.pack_into("<II20sB3xQ", header, 152, 2, 1, b"1.11.z.0", 1, length)
    with open(path, "wb") as file:
        file.write(header + table + model)
        file.truncate(len(header) + length)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    write(sys.argv[1], build(int(sys.argv[2]) if len(sys.argv) == 3 else 20_000))
