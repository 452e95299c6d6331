"""Measures the unfolded drawing against Graphviz's dot, given the whole graph at once with the same boxes and frames.

usage: drawing.py NETLENS     (a test: fails if the figures are past their limits; needs `dot`)

It measures some of the tests' own files, and with NETLENS_CORPUS the conversions too.
"""

import itertools
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"
OWN_FILES = [
    DATA / "torchscript/bert_traced_torch2.10.pt",
    DATA / "torchscript/resnet18_traced_torch2.14.pt",
    DATA / "executorch/et141_transformer_named_buffers.pte",
    DATA / "executorch/et060_transformer_kv_cache.pte",
    DATA / "export/joint_torch2.14.pt2",
    DATA / "onnx/lstm.onnx",
]
SKIPPED = 77
CELL = 100


def cross(a, b, c, d):
    def side(p, q, r):
        return (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def figures(boxes, lines):
    """Crossings, line length and area. `lines` are (source, points); what two lines share counts once."""
    strokes = {(source, tuple(a), tuple(b)) for source, points in lines for a, b in itertools.pairwise(points)}
    cells = {}
    for stroke in strokes:
        low, high = sorted((stroke[1][1], stroke[2][1]))
        for cell in range(int(low // CELL), int(high // CELL) + 1):
            cells.setdefault(cell, []).append(stroke)
    crossings = {
        frozenset((first, second))
        for cell in cells.values()
        for first, second in itertools.combinations(cell, 2)
        if first[0] != second[0] and cross(*first[1:], *second[1:])
    }
    xs = [x + side for x, _, w, _ in boxes for side in (0, w)] + [a[0] for _, a, _ in strokes]
    width = max(xs) - min(xs)
    height = max(y + h for _, y, _, h in boxes) - min(y for _, y, _, _ in boxes)
    return len(crossings), sum(math.dist(a, b) for _, a, b in strokes), width * height


def bezier(controls):
    points = [controls[0]]
    for start in range(0, len(controls) - 1, 3):
        for step in range(1, 9):
            t = step / 8
            shares = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3]
            part = controls[start : start + 4]
            points.append([sum(share * point[axis] for share, point in zip(shares, part)) for axis in (0, 1)])
    return points


def whole_graph_dot(geometry, exported):
    """Without labels, and without the edges that we draw as tags. `exported` is the DOT export, for its clusters."""
    sizes = {node["id"]: (node["width"] / 72, node["height"] / 72) for node in geometry["nodes"]}
    source = ['digraph { newrank=true; nodesep=0.33; ranksep=0.49; node [shape=box, fixedsize=true, label=""];']
    for cluster, closing, box in re.findall(r"^(?:(subgraph \w+ \{)|(\})$|(n\d+) \[)", exported, re.MULTILINE)[:-1]:
        if box:
            source.append(f"{box} [width={sizes[box][0]}, height={sizes[box][1]}];")
        else:
            source.append(closing or f'{cluster} label="x"; margin=12;')
    source += [f"{edge['from']} -> {edge['to']};" for edge in geometry["edges"] if edge["points"]]
    run = subprocess.run(
        ["dot", "-Tplain"], input="\n".join([*source, "}"]), capture_output=True, text=True, check=True
    )
    boxes, lines = [], []
    for kind, *words in map(str.split, run.stdout.splitlines()):
        if kind == "node":
            x, y, width, height = (72 * float(word) for word in words[1:5])
            boxes.append((x - width / 2, y - height / 2, width, height))
        elif kind == "edge":
            numbers = [72 * float(word) for word in words[3 : 3 + 2 * int(words[2])]]
            lines.append((words[0], bezier(list(zip(numbers[::2], numbers[1::2])))))
    return figures(boxes, lines)


def compare(netlens, model, view):
    """Our crossings and dot's, and our line length and area divided by dot's."""
    with tempfile.TemporaryDirectory() as folder:
        exports = [Path(folder, "a.json"), Path(folder, "a.dot")]
        for path in exports:
            subprocess.run([netlens, "export", model, "--view", view, "-o", path], check=True)
        geometry, exported = json.loads(exports[0].read_text()), exports[1].read_text()
    boxes = [(node["x"], node["y"], node["width"], node["height"]) for node in geometry["nodes"]]
    ours = figures(boxes, [(edge["from"], edge["points"]) for edge in geometry["edges"]])
    dots = whole_graph_dot(geometry, exported)
    return ours[0], dots[0], ours[1] / dots[1], ours[2] / dots[2]


def totals(netlens, models, view):
    """The crossings are added up, and the ratios are geometric means."""
    ours, dots, lengths, areas = zip(*(compare(netlens, model, view) for model in models))
    return sum(ours), sum(dots), statistics.geometric_mean(lengths), statistics.geometric_mean(areas)


def conversions(corpus, families=("llama", "unet", "vit")):
    forms = ("model.pt2", "legacy.onnx", "xnnpack.pte")
    return [Path(corpus, "conversions", family, form) for family in families for form in forms]


def main():
    if not shutil.which("dot"):
        return SKIPPED
    # Each has a name, files, a view, the crossings that it may have beyond dot's, and the most length and area.
    # They leave room for dot's own drawing, which differs a little between Graphviz 2.42 and 14.
    checks = [("the tests' files", OWN_FILES, "stored", 8, 1.15, 0.8)]
    if corpus := os.environ.get("NETLENS_CORPUS"):
        checks += [
            ("the conversions", conversions(corpus), "stored", 0, 1.15, 0.8),
            ("the conversions", conversions(corpus), "simple", 2, 1.18, 0.8),
        ]
    failed = False
    for name, models, view, more_crossings, most_length, most_area in checks:
        ours, dots, length, area = totals(sys.argv[1], models, view)
        print(f"{name}, {view}: crossings {ours} (dot {dots}), length {length:.2f}×, area {area:.2f}×")
        failed |= ours > dots + more_crossings or length > most_length or area > most_area
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
