"""Writes language-model weights with the libraries that define them, each beside what that library reads back.

usage: make_weight_fixtures.py FOLDER [SIZE [PART...]]     (tests/data was made with the size 1)
Needs torch, transformers, gguf, peft, bitsandbytes 0.48 or later, auto-gptq and autoawq; no GPU.
"""

import json
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

import torch
from safetensors.torch import save_file
from torch import Tensor, nn

Tensors = dict[str, Tensor]


def save_packed(folder: Path, config: dict, stored: Tensors, expected: Tensors) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "config.json").write_text(json.dumps({"quantization_config": config}) + "\n")
    for name, tensors in (("model", stored), ("expected", expected)):
        save_file({key: each.contiguous().clone() for key, each in tensors.items()}, folder / f"{name}.safetensors")


def prefixed(prefix: str, module: nn.Module) -> Tensors:
    return {f"{prefix}.{name}": tensor for name, tensor in module.state_dict().items()}


def group_terms(weight: Tensor, groups: Tensor, bits: int) -> tuple[Tensor, Tensor]:
    """Scales and zero points, by output and group, with which every weight has a code."""
    ranges = torch.stack([weight[:, groups == each].abs().amax(1) for each in groups.unique()], 1)
    zeros = torch.randint(2 ** (bits - 1) - 1, 2 ** (bits - 1) + 1, ranges.shape)
    return (ranges / (2 ** (bits - 1) - 1)).half().float(), zeros.float()


def gptq(root: Path, size: int) -> None:
    from auto_gptq.nn_modules.qlinear.qlinear_cuda import QuantLinear

    stored, expected = {}, {}
    for bits in (2, 3, 4, 8):
        linear = nn.Linear(64 * size, 32 * size, bias=False)
        groups = torch.arange(linear.in_features, dtype=torch.int32) // 32
        if bits != 2:
            groups = groups[torch.randperm(len(groups))]
        packed = QuantLinear(bits, 32, linear.in_features, linear.out_features, False, weight_dtype=torch.float32)
        scales, zeros = group_terms(linear.weight.data, groups, bits)
        packed.pack(linear, scales * 1.25, zeros, groups)
        packed.scales = packed.scales.half().float()
        expected[f"bits{bits}.weight"] = packed(torch.eye(linear.in_features)).T
        stored |= prefixed(f"bits{bits}", packed.half())
    del stored["bits2.g_idx"]
    save_packed(root / "safetensors/gptq", {"quant_method": "gptq", "bits": 4, "group_size": 32}, stored, expected)


def awq(root: Path, size: int) -> None:
    from awq.modules.linear.gemm import WQLinear_GEMM
    from awq.utils.packing_utils import dequantize_gemm

    linear = nn.Linear(64 * size, 32 * size, bias=False)
    scales, zeros = group_terms(linear.weight.data, torch.arange(linear.in_features) // 32, 4)
    packed = WQLinear_GEMM.from_linear(linear, 4, 32, scales=scales.T.contiguous(), zeros=zeros.T.contiguous())
    expected = dequantize_gemm(packed.qweight, packed.qzeros, packed.scales.float(), 4, 32).T
    config = {"quant_method": "awq", "bits": 4, "group_size": 32, "version": "GEMM"}
    save_packed(root / "safetensors/awq", config, prefixed("fc", packed), {"fc.weight": expected})


def bitsandbytes(root: Path, size: int) -> None:
    from bitsandbytes import functional

    stored, expected = {}, {}
    for kind, nested in (("nf4", False), ("nf4", True), ("fp4", True)):
        name = f"{kind}{'_nested' if nested else ''}.weight"
        weight = torch.randn(14 * size, 64 * size)
        stored[name], state = functional.quantize_4bit(weight, quant_type=kind, compress_statistics=nested)
        stored |= {f"{name}.{key}": each for key, each in state.as_dict(packed=True).items()}
        expected[name] = functional.dequantize_4bit(stored[name], state)
    codes, ranges, _ = functional.int8_vectorwise_quant(torch.randn(7 * size, 50 * size).half())
    stored |= {"int8.weight": codes, "int8.SCB": ranges, "int8.weight_format": torch.tensor(0, dtype=torch.uint8)}
    expected["int8.weight"] = functional.int8_vectorwise_dequant(codes, ranges)
    save_packed(root / "safetensors/bitsandbytes", {"quant_method": "bitsandbytes"}, stored, expected)


def float8(root: Path, size: int) -> None:
    from transformers import FineGrainedFP8Config
    from transformers.integrations.finegrained_fp8 import Fp8Dequantize, Fp8Quantize

    quantizer = SimpleNamespace(quantization_config=FineGrainedFP8Config(weight_block_size=(8, 16)))
    weights = {"fc.weight": torch.randn(16 * size, 48 * size), "experts.up_proj": torch.randn(2, 16, 32)}
    stored = Fp8Quantize(quantizer).convert(weights)
    dequantize = Fp8Dequantize(quantizer)._dequantize_one
    expected = {name: dequantize(stored[name], stored[f"{name}_scale_inv"], torch.float32) for name in weights}
    # The last blocks may be cut short, as they are in DeepSeek's weights.
    stored["cut.weight_scale_inv"] = stored["fc.weight_scale_inv"]
    stored["cut.weight"], expected["cut.weight"] = stored["fc.weight"][:-3, :-5], expected["fc.weight"][:-3, :-5]
    save_packed(root / "safetensors/float8", {"quant_method": "fp8", "weight_block_size": [8, 16]}, stored, expected)


def mxfp4(root: Path, size: int) -> None:
    from transformers.integrations.mxfp4 import convert_moe_packed_tensors

    blocks = torch.randint(0, 256, (2, 6 * size * 4, 2 * size, 16), dtype=torch.uint8)
    scales = torch.randint(118, 128, blocks.shape[:-1], dtype=torch.uint8)
    stored = {"experts.down_proj_blocks": blocks, "experts.down_proj_scales": scales}
    expected = {"experts.down_proj": convert_moe_packed_tensors(blocks, scales)}
    save_packed(root / "safetensors/mxfp4", {"quant_method": "mxfp4"}, stored, expected)


def blocks(root: Path, _size: int) -> None:
    """The last 256 values of each tensor of gguf/every_block.gguf, as the gguf package decodes them."""
    import gguf

    values = {
        each.name: torch.from_numpy(gguf.dequantize(each.data, each.tensor_type)).flatten()[-256:].clone()
        for each in gguf.GGUFReader(root / "gguf/every_block.gguf").tensors
    }
    save_file(values, root / "safetensors/last_blocks.safetensors")


def write_llama(path: Path, weights: Tensors, quantized: bool) -> None:
    import gguf

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_block_count(1)
    writer.add_embedding_length(32)
    writer.add_feed_forward_length(32)
    writer.add_head_count(4)
    writer.add_head_count_kv(2)
    writer.add_vocab_size(8)
    kind = gguf.GGMLQuantizationType.Q8_0
    for name, weight in weights.items():
        if quantized and weight.dim() == 2:
            writer.add_tensor(name, gguf.quantize(weight.numpy(), kind), raw_dtype=kind)
        else:
            writer.add_tensor(name, weight.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def llama(root: Path, _size: int) -> None:
    """A GGUF file, the checkpoint that transformers makes of its unrounded weights, and an adapter for that."""
    from peft import LoraConfig, get_peft_model
    from transformers import AutoModelForCausalLM

    shapes = {"token_embd": (8, 32), "output": (8, 32), "output_norm": (32,)}
    shapes |= {f"blk.0.{name}": (32,) for name in ("attn_norm", "ffn_norm")}
    shapes |= {f"blk.0.{name}": (16, 32) for name in ("attn_k", "attn_v")}
    shapes |= {f"blk.0.{name}": (32, 32) for name in ("attn_q", "attn_output", "ffn_gate", "ffn_up", "ffn_down")}
    weights = {f"{name}.weight": torch.randn(shape).bfloat16().float() for name, shape in shapes.items()}
    (root / "gguf").mkdir(exist_ok=True)
    write_llama(root / "gguf/llama_q8_0.gguf", weights, True)
    with tempfile.TemporaryDirectory() as scratch:
        write_llama(Path(scratch, "exact.gguf"), weights, False)
        model = AutoModelForCausalLM.from_pretrained(scratch, gguf_file="exact.gguf", dtype=torch.float32)
    (root / "safetensors/llama").mkdir(parents=True, exist_ok=True)
    model.config.to_json_file(root / "safetensors/llama/config.json")
    source = {name: each.bfloat16() for name, each in model.state_dict().items()}
    save_file(source, root / "safetensors/llama/model.safetensors")

    targets = ["q_proj", "k_proj", "embed_tokens"]
    config = LoraConfig(r=2, lora_alpha=3, alpha_pattern={"k_proj": 1}, target_modules=targets, init_lora_weights=False)
    adapted = get_peft_model(model, config)
    config.base_model_name_or_path = "llama"
    adapted.save_pretrained(root / "safetensors/lora", save_embedding_layers=True)
    (root / "safetensors/lora/README.md").unlink()
    merged = adapted.merge_and_unload().state_dict()
    changed = {name: each for name, each in merged.items() if name.split(".")[-2] in targets}
    save_file(changed, root / "safetensors/lora/merged.safetensors")


def save_rank(rank: int, folder: Path, meeting: str) -> None:
    from torch.distributed import checkpoint, device_mesh, init_process_group, tensor

    init_process_group("gloo", init_method=f"file://{meeting}", rank=rank, world_size=2)
    mesh = device_mesh.init_device_mesh("cpu", (2,))

    def split(axis: int, *shape: int) -> Tensor:
        whole = torch.arange(torch.Size(shape).numel(), dtype=torch.float32).reshape(shape)
        return tensor.distribute_tensor(whole, mesh, [tensor.Shard(axis)])

    model = {"rows": split(0, 5, 4), "columns": split(1, 3, 7), "middle": split(1, 2, 3, 4), "few": split(0, 1, 2)}
    checkpoint.save({"model": model, "scalar": torch.tensor(0.0), "step": 7}, checkpoint_id=folder)


def ranks(root: Path, _size: int) -> None:
    """Each tensor counts from 0 in row-major order."""
    with tempfile.TemporaryDirectory() as scratch:
        torch.multiprocessing.spawn(save_rank, (root / "checkpoint/ranks", f"{scratch}/meeting"), nprocs=2)


if __name__ == "__main__":
    for part in (gptq, awq, bitsandbytes, float8, mxfp4, blocks, llama, ranks):
        if len(sys.argv) <= 3 or part.__name__ in sys.argv[3:]:
            torch.manual_seed(1)
            part(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
