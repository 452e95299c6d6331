"""Writes traced_truth.json: the type of each operator's results, and the FLOPs, from running TorchScript in PyTorch.

Usage: make_traced_truth.py FOLDER, where FOLDER holds the fixtures named below. It runs their code.
"""

import json
import sys
import zipfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode

INPUTS = {
    "bert_traced_torch2.10.pt": "int64[1,6]",
    "cnn_frozen_torch2.14.pt": "float32[2,3,19,23]",
    "cnn_traced_torch1.1.pt": "float32[1,3,16,16]",
    "cnn_traced_torch1.8.pt": "float32[1,3,16,16]",
    "cnn_traced_torch2.14.pt": "float32[1,3,16,16]",
    "lstm_traced_torch1.1.pt": "int64[1,4]",
    "lstm_traced_torch2.14.pt": "int64[1,4]",
    "quantized_traced_torch1.8.pt": "float32[1,3,16,16]",
    "quantized_traced_torch2.10.pt": "float32[1,3,16,16]",
    "resnet18_traced_torch1.1.pt": "float32[1,3,64,64]",
    "resnet18_traced_torch2.14.pt": "float32[1,3,64,64]",
}


def describe(tensor):
    return str(tensor.dtype).removeprefix("torch.") + json.dumps(list(tensor.shape), separators=(",", ":"))


def note(types, op, results):
    for result in results if isinstance(results, (list, tuple)) else [results]:
        if isinstance(result, torch.Tensor):
            types[op].append(describe(result))


def run_modern(path, example, types):
    """Makes every operator's result an output of the graph. Returns a function that runs the unchanged model."""
    module = torch.jit.load(path)
    graph = module.graph.copy()
    while graph.findAllNodes("prim::CallMethod") or graph.findAllNodes("prim::CallFunction"):
        torch._C._jit_pass_inline(graph)
    graph.eraseOutput(0)
    ops = []
    for node in graph.nodes():
        if not node.kind().startswith("prim::") or node.kind() == "prim::NumToTensor":
            for value in node.outputs():
                ops.append(node.kind())
                graph.registerOutput(value)
    for op, result in zip(ops, torch._C._jit_interpret_graph(graph, (module._c, example)), strict=True):
        note(types, op, result)
    return lambda: module(example)


def legacy_module(description, tensors):
    members = {each["name"]: tensors[int(each["tensorId"])] for each in description.get("parameters", [])}
    members |= {each["name"]: legacy_module(each, tensors) for each in description.get("submodules", [])}
    # Buffers are attributes, stored in another file; a batch norm's have the shape of its weight.
    members |= {each["name"]: members.get("weight") for each in description.get("attributes", [])}
    return SimpleNamespace(**members)


def run_legacy(archive, example, types):
    """PyTorch no longer loads these, but their source is Python that calls its operators."""
    root = archive.namelist()[0].split("/")[0]
    model = json.loads(archive.read(f"{root}/model.json"))
    tensors = [torch.ones([int(size) for size in each.get("dims", [])]) for each in model["tensors"]]

    class Operators:
        def __init__(self, space):
            self.space = space

        def __getattr__(self, name):
            def call(*args, **kwargs):
                results = getattr(getattr(torch.ops, self.space), name)(*args, **kwargs)
                note(types, f"{self.space}::{name}", results)
                return results

            return torch.device if name == "device" else call

    source = archive.read(f"{root}/{model['mainModule']['torchscriptArena']['key']}").decode()
    names = {"torch": Operators("aten"), "ops": SimpleNamespace(prim=Operators("prim")), "Tensor": torch.Tensor}
    exec(source.replace("dtype=6, layout=0", "dtype=None"), names)  # noqa: S102 (our own fixtures)
    names["forward"](legacy_module(model["mainModule"], tensors), example)


def truth_of(path, input_type):
    dtype, _, sizes = input_type.partition("[")
    example = torch.ones(json.loads("[" + sizes), dtype=getattr(torch, dtype))
    truth = {"input": input_type, "types": defaultdict(list)}
    archive = zipfile.ZipFile(path)
    with torch.no_grad(), torch.jit.optimized_execution(False):
        if any(name.endswith("/model.json") for name in archive.namelist()):
            run_legacy(archive, example, truth["types"])
            return truth
        run = run_modern(path, example, truth["types"])
        # The counter sees only unfused products of real numbers.
        if not any(op.startswith("quantized::") for op in truth["types"]):
            torch.backends.mkldnn.enabled = False
            with sdpa_kernel(SDPBackend.MATH), FlopCounterMode(display=False) as counter:
                run()
            truth["flops"] = counter.get_total_flops()
    return truth


if __name__ == "__main__":
    lines = [f'"{name}": {json.dumps(truth_of(Path(sys.argv[1]) / name, each))}' for name, each in INPUTS.items()]
    (Path(__file__).parent / "traced_truth.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
