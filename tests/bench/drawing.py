"""Measures a drawing against Graphviz's dot given the whole graph at once, with the same boxes. Needs `dot`."""

import itertools
import json
import math
import subprocess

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
    width = max(x + w for x, _, w, _ in boxes) - min(x for x, _, _, _ in boxes)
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


def whole_graph_dot(geometry):
    """With our spacing, and without the edges that we draw as tags."""
    source = ['digraph { nodesep=0.33; ranksep=0.49; node [shape=box, fixedsize=true, label=""];']
    source += [
        f"{node['id']} [width={node['width'] / 72}, height={node['height'] / 72}];" for node in geometry["nodes"]
    ]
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


def compare(geometry_file):
    """Our figures and dot's."""
    geometry = json.loads(geometry_file.read_text())
    boxes = [(node["x"], node["y"], node["width"], node["height"]) for node in geometry["nodes"]]
    return figures(boxes, [(edge["from"], edge["points"]) for edge in geometry["edges"]]), whole_graph_dot(geometry)
