"""Writes operator_calls.jsonl: calls of PyTorch's operators, with the types and FLOPs that PyTorch gives.

Usage: make_operator_calls.py [CALLS_FOR_EACH_OVERLOAD]. The calls are what PyTorch's own
operator samples dispatch to. Each line is [operator, overload, arguments, results, FLOPs or null], and a tensor is
{dtype: shape}.
"""

import itertools
import json
import math
import random
import re
import sys
import unittest
import warnings
from collections import defaultdict
from pathlib import Path

import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils.flop_counter import FlopCounterMode

HERE = Path(__file__).parent
RULES = "".join(path.read_text() for path in (HERE.parents[2] / "formats/pytorch/operators/rules").glob("*.cpp"))
WORDS = set(" ".join(re.findall(r'"([\w:* ]+)"', RULES)).split())
PRODUCTS = re.compile(r"^_?conv|mm$|matmul|^linear$|einsum|^scaled_dot")
calls = defaultdict(dict)


def encode(value):
    if isinstance(value, torch.Tensor):
        if value.layout != torch.strided:
            raise ValueError
        return {encode(value.dtype): list(value.shape)}
    if isinstance(value, (list, tuple)):
        return [encode(item) for item in value]
    if isinstance(value, complex) or (isinstance(value, float) and not math.isfinite(value)):
        raise ValueError
    return value if value is None or isinstance(value, (bool, int, float, str)) else str(value).removeprefix("torch.")


def count_flops(function, args, kwargs):
    """The counter knows no product with a vector and no fused attention on the CPU."""
    unfused = torch.nn.attention.sdpa_kernel(torch.nn.attention.SDPBackend.MATH)
    with torch.inference_mode(False), unfused, FlopCounterMode(display=False) as counter:
        function(*args, **kwargs)
    return counter.get_total_flops() or None


class Recorder(TorchDispatchMode):
    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        kwargs = kwargs or {}
        schema = function._schema
        name = schema.name.removeprefix("aten::")
        if name.removesuffix("_copy").removesuffix("_") not in WORDS and name not in WORDS:
            return function(*args, **kwargs)
        given = dict(zip((argument.name for argument in schema.arguments), args), **kwargs)
        arguments = {key: encode(value) for key, value in given.items()}
        result = function(*args, **kwargs)
        known = calls[schema.name, schema.overload_name]
        if json.dumps(arguments) not in known:
            flops = count_flops(function, args, kwargs) if PRODUCTS.search(name) else None
            known[json.dumps(arguments)] = arguments, encode(result), flops
            if not name.endswith("_"):
                with self:
                    function.decompose(*args, **kwargs)
        return result


def run_samples(info, dtype):
    for sample in itertools.islice(info.sample_inputs("cpu", dtype), 60):
        try:
            with Recorder():
                info(sample.input, *sample.args, **sample.kwargs)
        except (ValueError, RuntimeError, TypeError):
            continue


def run_others():
    """What the samples leave out: recurrent layers, operands of mixed dtypes and a few variants."""
    x = torch.ones(2, 3, 4)
    dtypes = [torch.bool, torch.uint8, torch.int8, torch.int64, torch.float16, torch.bfloat16, torch.float64]
    operands = [torch.ones(shape, dtype=dtype) for dtype in dtypes for shape in [(), (2,)]]
    with Recorder():
        for a, b in itertools.product(operands, operands + [True, 2, 2.5]):
            torch.mul(a, b)
            torch.true_divide(a, b)
        for kind, both, first in itertools.product([torch.nn.LSTM, torch.nn.GRU, torch.nn.RNN], *[[False, True]] * 2):
            kind(4, 5, 2, bidirectional=both, batch_first=first)(x)
        torch.nn.LSTM(4, 5, proj_size=2)(x)
        for cell in torch.nn.LSTMCell, torch.nn.GRUCell, torch.nn.RNNCell:
            cell(4, 5)(x[0])
        torch.nn.TransformerEncoderLayer(4, 2, 6, batch_first=True).eval()(x)
        x.clone().relu_().add_(x[0]).unsqueeze_(1).transpose_(0, 3).squeeze_()


def main():
    # The samples' module wants expecttest only as a base class.
    sys.modules.setdefault("expecttest", unittest)
    from torch.testing._internal.common_methods_invocations import op_db

    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    with torch.inference_mode():
        run_others()
        for info in op_db:
            name = info.name.removeprefix("nn.functional.").replace(".", "_")
            if name.removesuffix("_copy") in WORDS or info.name.startswith("nn.") or name == "__getitem__":
                for dtype in torch.float32, torch.int64:
                    if dtype in info.supported_dtypes("cpu"):
                        run_samples(info, dtype)
    most = int(sys.argv[1]) if len(sys.argv) > 1 else 4
    with open(HERE / "operator_calls.jsonl", "w") as out:
        for key, known in sorted(calls.items()):
            count = most * (10 if key == ("aten::mul", "Tensor") else 1)
            for call in random.Random(1).sample(list(known.values()), min(count, len(known))):
                print(json.dumps([*key, *call], separators=(",", ":")), file=out)


main()
