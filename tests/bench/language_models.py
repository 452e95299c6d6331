"""Inputs and rows for the benchmark's parts on language models.

The models of 70 billion parameters are sparse files, which take a few megabytes of disk.

usage: language_models.py NETLENS     (times dequantized statistics; needs numpy and the gguf package)
"""

import json
import math
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

WIDTH, INNER, KEYS, LAYERS, TOKENS = 8192, 28672, 1024, 80, 250_000
F32, Q4_K, Q6_K = (0, 1, 4), (12, 256, 144), (14, 256, 210)  # ggml's number, and a block's elements and bytes
SHARD_BYTES = 5 * 10**9


def llama_70b() -> Iterator[tuple[str, str, tuple[int, ...]]]:
    """Each weight's name in GGUF and in Hugging Face's code, and its shape."""
    yield "token_embd", "model.embed_tokens", (TOKENS, WIDTH)
    for layer in range(LAYERS):
        for ours, theirs, shape in (
            ("attn_norm", "input_layernorm", (WIDTH,)),
            ("attn_q", "self_attn.q_proj", (WIDTH, WIDTH)),
            ("attn_k", "self_attn.k_proj", (KEYS, WIDTH)),
            ("attn_v", "self_attn.v_proj", (KEYS, WIDTH)),
            ("attn_output", "self_attn.o_proj", (WIDTH, WIDTH)),
            ("ffn_norm", "post_attention_layernorm", (WIDTH,)),
            ("ffn_gate", "mlp.gate_proj", (INNER, WIDTH)),
            ("ffn_up", "mlp.up_proj", (INNER, WIDTH)),
            ("ffn_down", "mlp.down_proj", (WIDTH, INNER)),
        ):
            yield f"blk.{layer}.{ours}", f"model.layers.{layer}.{theirs}", shape
    yield "output_norm", "model.norm", (WIDTH,)
    yield "output", "lm_head", (TOKENS, WIDTH)


def write_sparse(path: Path, head: bytes, hole: int) -> Path:
    with path.open("wb") as file:
        file.write(head)
        file.truncate(len(head) + hole)
    return path


def text(content: str) -> bytes:
    return struct.pack("<Q", len(content)) + content.encode()


def gguf_head(keys: dict[str, bytes], tensors: list[tuple[str, tuple[int, ...], int, int]]) -> bytes:
    """A tensor is its name, shape, type and offset."""
    head = b"GGUF" + struct.pack("<IQQ", 3, len(tensors), len(keys))
    head += b"".join(text(key) + value for key, value in keys.items())
    head += b"".join(
        text(name) + struct.pack(f"<I{len(shape)}QIQ", len(shape), *reversed(shape), kind, offset)
        for name, shape, kind, offset in tensors
    )
    return head + bytes(-len(head) % 32)


def write_gguf(path: Path) -> Path:
    strings = struct.pack("<IIQ", 9, 8, TOKENS)
    keys = {
        "general.architecture": struct.pack("<I", 8) + text("llama"),
        "llama.block_count": struct.pack("<II", 4, LAYERS),
        "tokenizer.ggml.tokens": strings + b"".join(text(f"t{index}") for index in range(TOKENS)),
        "tokenizer.ggml.token_type": struct.pack("<IIQ", 9, 5, TOKENS) + struct.pack("<i", 1) * TOKENS,
        "tokenizer.ggml.merges": strings + b"".join(text(f"t{index} s") for index in range(TOKENS)),
    }
    tensors, size = [], 0
    for name, _, shape in llama_70b():
        kind, elements, width = F32 if len(shape) == 1 else Q6_K if name.endswith(("down", "_v")) else Q4_K
        tensors.append((f"{name}.weight", shape, kind, size))
        size += math.prod(shape) // elements * width
    return write_sparse(path, gguf_head(keys, tensors), size)


def write_folder(folder: Path) -> Path:
    shards: list[dict] = [{}]
    end = 0
    for _, name, shape in llama_70b():
        size = 2 * math.prod(shape)
        if end + size > SHARD_BYTES:
            shards.append({})
            end = 0
        shards[-1][f"{name}.weight"] = {"dtype": "BF16", "shape": shape, "data_offsets": [end, end + size]}
        end += size
    folder.mkdir()
    places = {}
    for number, shard in enumerate(shards, 1):
        path, header = folder / f"model-{number:05}-of-{len(shards):05}.safetensors", json.dumps(shard).encode()
        size = max(entry["data_offsets"][1] for entry in shard.values())
        write_sparse(path, struct.pack("<Q", len(header)) + header, size)
        places |= dict.fromkeys(shard, path.name)
    (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": places}))
    (folder / "config.json").write_text(json.dumps({"model_type": "llama", "num_hidden_layers": LAYERS}))
    return folder


def best_time(work: Callable[[], object], turns: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(once() for _ in range(turns))


def time_statistics(netlens: str, path: Path) -> None:
    import gguf
    import numpy

    def with_numpy(blocks: numpy.ndarray, kind: gguf.GGMLQuantizationType) -> tuple:
        values = gguf.dequantize(blocks, kind)
        counts = (numpy.count_nonzero(each) for each in (values == 0, numpy.isnan(values), numpy.isinf(values)))
        return values.min(), values.max(), values.mean(), values.std(), *counts

    def seconds(*arguments: object) -> float:
        command = [netlens, *map(str, arguments)]
        return best_time(partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True), 5)

    print("| Type | gguf and numpy s | Statistics s | Faster | With health s | Faster |\n" + "|---" * 6 + "|")
    for name in ("Q8_0", "Q4_0", "Q4_K", "Q6_K", "IQ4_XS", "IQ2_XS"):
        kind = gguf.GGMLQuantizationType[name]
        shape = (WIDTH, WIDTH)
        # Any bytes are a block, and these make every scale a normal number.
        blocks = numpy.random.default_rng(1).integers(4, 48, gguf.quant_shape_to_byte_shape(shape, kind), numpy.uint8)
        path.write_bytes(gguf_head({}, [("w", shape, kind, 0)]) + blocks.tobytes())
        theirs = best_time(partial(with_numpy, blocks, kind), 2)
        start = seconds("info", path)
        ours = seconds("tensor", path, "w") - start, seconds("info", path, "--stats") - start
        print(f"| {name.lower()} | {theirs:.3f} |", *(f"{each:.3f} | {theirs / each:.0f}× |" for each in ours))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        time_statistics(sys.argv[1], Path(scratch, "one.gguf"))
