"""Writes onnx_cases.jsonl: small ONNX graphs, with the types that onnxruntime gives their results.

usage: python make_onnx_cases.py    (needs onnx and onnxruntime)

A case is its inputs, its nodes in ONNX's textual syntax, and perhaps its operator set. $3, $0.5 and $[1,2] are
constants, and $3i is an int32. The results whose names start with "open" depend on data.
"""

import ast
import json
import re
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from google.protobuf import text_format

SIZES = {"n": 2, "h": 13, "w": 10, "len": 5, "past": 3, "total": 8}
IMAGE = "float[n,4,h,w] x"
TOKENS = "float[n,len,16] x"
CODES = "uint8[n,4,h,w] x, uint8 z"
CACHE = "float[n,2,past,4] pk, float[n,2,past,4] pv"

CASES = [
    (IMAGE + ", float[6,2,3,3] f", "y = Conv<group=2, strides=[2,2], pads=[1,0,1,2], dilations=[1,2]>(x, f)"),
    (IMAGE + ", float[6,4,3,3] f", 'y = Conv<strides=[2,3], auto_pad="SAME_LOWER">(x, f)', 7),
    (IMAGE + ", float[4,3,3,3] f", "y = ConvTranspose<group=2, strides=[2,2], output_padding=[1,0]>(x, f)"),
    (IMAGE + ", float[4,3,3,3] f", 'y = ConvTranspose<strides=[2,2], auto_pad="SAME_UPPER">(x, f)'),
    (IMAGE + ", float[4,3,3,3] f", "y = ConvTranspose<strides=[2,2], output_shape=[26,20]>(x, f)"),
    (IMAGE + ", float[6,4,1,1] f", 'y = com.microsoft.FusedConv<activation="Relu">(x, f)'),
    (IMAGE, "y, i = MaxPool<kernel_shape=[2,3], strides=[2,2], pads=[1,1,1,1], ceil_mode=1>(x)", 22),
    (IMAGE, "y = AveragePool<kernel_shape=[3,3], strides=[2,2]>(x) g = GlobalMaxPool(y) f = Flatten(g)", 9),
    (IMAGE, "y = MaxPool<kernel_shape=[2,2], strides=[3,3], pads=[0,0,1,1], ceil_mode=1>(x)", 18),
    (IMAGE + ", float[4,3,2,2] f", 'y = ConvTranspose<strides=[3,3], auto_pad="SAME_UPPER">(x, f)'),
    (IMAGE, "y = Range($0.1, $1.1, $0.25) s = Slice(x, $[-20], $[-30], $[1], $[-1])"),
    (IMAGE, 'y = Resize<mode="linear">(x, , $[1.0,1.0,0.5,2.0]) s = Resize<axes=[3]>(x, , , $[7])'),
    ("float[1,1,10,10] x", "y = Resize(x, $[1.0,1.0,0.7,1.7])", 10),
    ("float[1,1,4,9] x", 'y = Resize<axes=[2,3], keep_aspect_ratio_policy="not_larger">(x, , , $[6,6])'),
    (IMAGE, "y = Upsample<scales=[1.0,1.0,2.0,3.0]>(x)", 7),
    (
        IMAGE,
        "s = Shape<start=2>(x) f = Cast<to=1>(s) d = Mul(f, $2.0) r = Floor(d) i = Cast<to=7>(r) "
        "y = Resize<axes=[2,3]>(x, , , i)",
    ),
    (IMAGE, "y = DepthToSpace<blocksize=2>(x) z = SpaceToDepth<blocksize=2>(y)"),
    (IMAGE + ", float[n,3,5,2] g", "y = GridSample(x, g)"),
    (IMAGE + ", float[7,4] r, int64[7] b", "y = RoiAlign<output_height=2, output_width=3>(x, r, b)", 16),
    (IMAGE, 'y = Pad(x, $[0,0,1,-2,0,1,3,0]) z = Pad<mode="edge">(x, $[1,2], , $[-1])'),
    (IMAGE, "y = Pad<pads=[0,0,1,2,0,0,3,4]>(x) s = Slice<starts=[1], ends=[-1], axes=[2]>(x)", 9),
    # How PyTorch's exporter reorders the paddings.
    (
        IMAGE,
        "zeros = ConstantOfShape<value=int64[1]{0}>($[4]) all = Concat<axis=0>($[1,2,3,4], zeros) "
        "pairs = Reshape(all, $[-1,2]) back = Slice(pairs, $[-1], $[-9223372036854775807], $[0], $[-1]) "
        "t = Transpose(back) pads = Reshape(t, $[-1]) y = Pad(x, pads)",
    ),
    (IMAGE, "y = Slice(x, $[1,-3,0], $[9223372036854775807,9223372036854775807,4], $[1,2,3], $[2,1,1])"),
    (IMAGE, "y = Slice(x, $[-2], $[-9223372036854775808], $[2], $[-3])"),
    (IMAGE, "a, b = Split<axis=1>(x, $[1,3]) c, d, e = Split<axis=2, num_outputs=3>(x)"),
    (IMAGE, "a, b = Split<axis=3>(x) y = Concat<axis=-1>(a, x, b)", 11),
    (IMAGE, "y = Reshape(x, $[0,2,-1]) u = Unsqueeze(y, $[0,-1]) s = Squeeze(u, $[0]) t = Transpose(s)"),
    (IMAGE, "u = Unsqueeze<axes=[1]>(x) s = Squeeze<axes=[1]>(u) r = ReduceMean<axes=[2,3]>(s)", 11),
    (IMAGE, "a = ReduceSum<keepdims=0>(x, $[-1]) b = ReduceL2(x) c = ReduceMax<noop_with_empty_axes=1>(x)"),
    (IMAGE, "a = ArgMax<axis=1, keepdims=0>(x) v, i = TopK(x, $[3]) t = Tile(x, $[1,2,1,3]) c = CumSum(x, $1)"),
    (IMAGE, "y, mask = Dropout(x) nan = IsNaN(y) w = Where(nan, $0.0, x) half = Cast<to=10>(w) l = CastLike(x, half)"),
    (IMAGE + ", int64[n,2,3] i", "y = GatherND(x, i) e = Gather<axis=2>(x, i) hot = OneHot(i, $7, $[0.0,1.0])"),
    (IMAGE, "open = NonZero(x) open2 = Compress<axis=1>(x, $[True,False])"),
    (
        TOKENS,
        "s = Shape(x) b = Gather(s, $0) t = Gather(s, $1) rows = Mul(b, t) r = Unsqueeze(rows, $[0]) "
        "to = Concat<axis=0>(r, $[-1,4]) y = Reshape(x, to) positions = Range($1, t, $2) count = Size(x)",
    ),
    # How PyTorch's exporter writes `expand(batch, -1, -1)`.
    (
        TOKENS + ", float[1,1,16] c",
        "b = Shape<end=1>(x) s = Concat<axis=0>(b, $[-1,-1]) keep = Equal(s, $-1) to = Where(keep, $1, s) "
        "e = Expand(c, to) y = Concat<axis=1>(e, x)",
    ),
    (TOKENS + ", float[1,64,16] table", "t = Shape<start=1, end=2>(x) p = Slice(table, $[0], t, $[1]) y = Add(x, p)"),
    (TOKENS + ", float[16,8] m", 'y = MatMul(x, m) e = Einsum<equation="bqd,bkd->bqk">(x, x)'),
    ("float[16,n] a, float[8,16] b", "y = Gemm<transA=1, transB=1>(a, b)"),
    (TOKENS + ", float[16] g", "y, mean, inverse = LayerNormalization(x, g) r = RMSNormalization(x, g)"),
    (
        TOKENS + ", float[2,12,16] a, float[2,12,3] b",
        'y, , c = LSTM<hidden_size=3, direction="bidirectional">(x, a, b)',
    ),
    (TOKENS + ", float[1,9,16] a, float[1,9,3] b", '"", last = GRU<hidden_size=3>(x, a, b)', 7),
    (
        TOKENS + ", float[n,len,8] k, " + CACHE,
        "y, keys, values = Attention<q_num_heads=4, kv_num_heads=2>(x, k, k, , pk, pv)",
    ),
    ("float[n,4,len,4] q, float[n,2,h,4] k, float[n,2,h,6] v", "y = Attention(q, k, v)"),
    (
        "float[n,len,8] x, " + CACHE,
        "y, keys, values = com.microsoft.MultiHeadAttention<num_heads=2>(x, x, x, , , , pk, pv)",
    ),
    (
        "float[1,len,32] q, float[1,len,16] k, float[1,2,past,8] p, float[1,total] mask",
        "s = Shape(mask) t = Gather(s, $1) total = Cast<to=6>(t) "
        "y, keys, values = com.microsoft.GroupQueryAttention<num_heads=4, kv_num_heads=2>(q, k, k, p, p, $[7]i, total)",
    ),
    (
        TOKENS + ", float[16,24] m, float[24] b, float[2,n,2,past,4] p",
        "y, cache = com.microsoft.Attention<num_heads=2, unidirectional=1>(x, m, b, , p)",
    ),
    (
        TOKENS + ", float[16] g",
        "y, , , sum = com.microsoft.SkipLayerNormalization(x, x, g, g) r = SimplifiedLayerNormalization(x, g) "
        "a = com.microsoft.BiasGelu(x, g) q = com.microsoft.QuickGelu(x) m = com.microsoft.FusedMatMul<transB=1>(x, x)",
    ),
    (
        "int32[n,len] ids, float[9,16] table, float[16] g",
        "y, lengths = com.microsoft.EmbedLayerNormalization(ids, , table, table, , g, g)",
    ),
    (
        TOKENS + ", uint8[6,1,8] m, float[6] s",
        "y = com.microsoft.MatMulNBits<K=16, N=6, bits=4, block_size=16>(x, m, s)",
    ),
    (TOKENS + ", int8[16,6] m", "y = com.microsoft.DynamicQuantizeMatMul(x, m, $0.5)"),
    (
        TOKENS + ", uint8[16,6] m",
        "q, s, z = DynamicQuantizeLinear(x) i = MatMulInteger(q, m, z) l = QLinearMatMul(q, s, z, m, s, z, s, z) "
        "f = com.microsoft.MatMulIntegerToFloat(q, m, s, s, z) y = DequantizeLinear(l, s, z) u = QuantizeLinear(y, s)",
    ),
    (
        CODES + ", uint8[6,4,3,3] f",
        "y = QLinearConv<strides=[2,2]>(x, $0.5, z, f, $0.5, z, $0.5, z) i = ConvInteger(x, f)",
    ),
    (
        CODES,
        "p = com.microsoft.QLinearGlobalAveragePool(x, $0.5, z, $0.5, z) "
        "a = com.microsoft.QLinearAdd(p, $0.5, z, x, $0.5, z, $0.5, z) "
        "c = com.microsoft.QLinearConcat<axis=1>($0.5, z, x, $0.5, z, a, $0.5, z)",
    ),
    (
        "uint8[n,4] a, uint8[6,4] b, uint8 z",
        "f = com.microsoft.QGemm<transB=1>(a, $0.5, z, b, $0.5, z) "
        "q = com.microsoft.QGemm<transB=1>(a, $0.5, z, b, $0.5, z, , $0.5, z)",
    ),
    ("float[n,64,1] x", "y = STFT(x, $8, , $16) f = DFT<onesided=1>(x) w = HannWindow($9)"),
    (
        TOKENS,
        "s = Shape(x) last = Gather(s, $2) c = Equal(last, $16) y = If<then_branch=a () => (float[] t) "
        "{ t = Concat<axis=1>(x, x) }, else_branch=b () => (float[] e) { e = Flatten(x) }>(c)",
    ),
    (
        TOKENS,
        "rounds = Shape<start=1, end=2>(x) count = Squeeze(rounds) y, rows = Loop<body=b (int64 i, bool go, float[] s) "
        "=> (bool on, float[] t, float[] row) { on = Identity(go) t = Relu(s) row = Gather<axis=1>(s, i) }>"
        "(count, $True, x)",
    ),
    (
        TOKENS,
        "y = Loop<body=b (int64 i, bool go, float[] s) => (bool on, float[] t) "
        "{ on = Less(i, $2) t = Concat<axis=1>(s, x) }>(, $True, x)",
    ),
    (
        TOKENS + ", float[n,16] start",
        "y, all = Scan<num_scan_inputs=1, scan_input_axes=[1], scan_output_axes=[-1], body=b (float[] s, float[] r) "
        "=> (float[] t, float[] o) { t = Add(s, r) o = Identity(t) }>(start, x)",
    ),
    (
        TOKENS,
        "parts = SplitToSequence<axis=2>(x, $5) last = SequenceAt(parts, $-1) more = SequenceInsert(parts, x, $0) "
        "fewer = SequenceErase(more) y = ConcatFromSequence<axis=2>(fewer) count = SequenceLength(fewer)",
    ),
    (
        TOKENS,
        "none = SequenceEmpty() all = Loop<body=b (int64 i, bool go, seq(float[]) s) => (bool on, seq(float[]) t) "
        "{ on = Identity(go) t = SequenceInsert(s, x) }>($3, $True, none) "
        "y = ConcatFromSequence<axis=0, new_axis=1>(all)",
    ),
    (TOKENS, "y = local.Twice(x, $[-1,4]) z = local.Twice(y, $[2,-1])"),
]

FUNCTION = (
    '<domain: "local", opset_import: ["": 23]> Twice (x, s) => (y) { r = Reshape(x, s) y = Concat<axis=0>(r, r) }'
)


def build(inputs, nodes, opset=23):
    constants = []

    def add_constant(match):
        array = np.array(ast.literal_eval(match[1]))
        array = array.astype(np.int32 if match[2] else np.float32 if array.dtype == np.float64 else array.dtype)
        constants.append(onnx.numpy_helper.from_array(array, f"c{len(constants)}"))
        return constants[-1].name

    nodes = re.sub(r"\$(\[.*?\]|True|-?[\d.]+)(i?)", add_constant, nodes).replace("(, ", '("", ')
    header = f'<ir_version: 10, opset_import: ["": {opset}, "com.microsoft": 1, "local": 1]>'
    model = onnx.parser.parse_model(f"{header} g ({inputs}) => () {{ {nodes} }} {FUNCTION * ('local.' in nodes)}")
    model.graph.initializer.extend(constants)
    model.graph.output.extend(
        onnx.ValueInfoProto(name=name) for node in model.graph.node for name in node.output if name
    )
    return model


def type_text(array):
    return f"{array.dtype}[{','.join(map(str, array.shape))}]"


def record(case):
    model = build(*case)
    feeds = {}
    for value in model.graph.input:
        tensor = value.type.tensor_type
        shape = [SIZES.get(dim.dim_param, dim.dim_value) for dim in tensor.shape.dim]
        feeds[value.name] = np.ones(shape, onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    results = onnxruntime.InferenceSession(model.SerializeToString(), options).run(None, feeds)
    outputs = zip(model.graph.output, results, strict=True)
    return {
        "nodes": case[1],
        "sizes": SIZES,
        "inputs": [f"{name}={type_text(array)}" for name, array in feeds.items()],
        "types": {value.name: type_text(result) for value, result in outputs if isinstance(result, np.ndarray)},
        "model": text_format.MessageToString(model, as_one_line=True, use_short_repeated_primitives=True),
    }


if __name__ == "__main__":
    lines = [json.dumps(record(case), separators=(",", ":")) + "\n" for case in CASES]
    Path(__file__).with_name("onnx_cases.jsonl").write_text("".join(lines))
