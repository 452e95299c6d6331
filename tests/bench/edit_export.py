#!/usr/bin/env python3
"""Writes an edited copy of a PT2 archive that holds a stack of layers, to measure `netlens diff` with.

usage: edit_export.py IN OUT

The copy has four differences: a layer with new weights is inserted in the middle of the stack, an operator is replaced
before it, an attribute is changed after it, and one weight is doubled. As in a real export, the later layers and every
value are renumbered.
"""

import json
import random
import re
import struct
import sys
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator

LAYER = re.compile(r"(?<=layers[._])\d+")


def name_holders(item) -> Iterator[dict]:
    """The objects in part of a program whose "name" is a value's."""
    if isinstance(item, list):
        for each in item:
            yield from name_holders(each)
    elif isinstance(item, dict):
        if list(item) == ["name"]:
            yield item
        else:
            yield from name_holders(list(item.values()))


def names_in(item) -> list[str]:
    return [holder["name"] for holder in name_holders(item)]


def rename(item, new_names: dict[str, str]) -> None:
    for holder in name_holders(item):
        holder["name"] = new_names.get(holder["name"], holder["name"])


def layer_of(text: str) -> int | None:
    found = LAYER.search(text)
    return int(found[0]) if found else None


def node_layer(node: dict) -> int | None:
    return layer_of(node["metadata"].get("nn_module_stack", ""))


def renumbered(item, number: Callable[[int], int]):
    """A copy of any JSON, with the layers' numbers mapped."""
    return json.loads(LAYER.sub(lambda found: str(number(int(found[0]))), json.dumps(item)))


def insert_layer(module: dict, at: int) -> None:
    """Fills the free number `at` with a copy of the layer before it."""
    graph, specs = module["graph"], module["signature"]["input_specs"]
    places = [index for index, node in enumerate(graph["nodes"]) if node_layer(node) == at - 1]
    before, end = graph["nodes"][places[0] - 1], places[-1] + 1
    layer = renumbered(graph["nodes"][places[0] : end], lambda _: at)
    result = names_in(layer[-1]["outputs"])[0]

    fresh = {name: f"{name}_0" for node in layer for name in names_in(node["outputs"])}
    graph["tensor_values"] |= {new: graph["tensor_values"][old] for old, new in fresh.items()}
    rename(layer, fresh | {names_in(before["outputs"])[0]: result})
    rename(graph["nodes"][end:], {result: fresh[result]})
    graph["nodes"][end:end] = layer

    weights = [index for index, given in enumerate(graph["inputs"]) if layer_of(json.dumps(given)) == at - 1]
    for name in names_in([graph["inputs"][index] for index in weights]):
        graph["tensor_values"][renumbered(name, lambda _: at)] = graph["tensor_values"][name]
    for entries in (graph["inputs"], specs):
        entries[weights[-1] + 1 : weights[-1] + 1] = renumbered([entries[index] for index in weights], lambda _: at)


def renumber_values(module: dict) -> None:
    graph = module["graph"]
    # Names that subgraphs use stay as they are.
    kept = set(names_in([node for node in graph["nodes"] if any("as_graph" in each["arg"] for each in node["inputs"])]))
    counts: Counter[str] = Counter()
    new_names = {}
    for name in names_in([node["outputs"] for node in graph["nodes"]]):
        stem = re.sub(r"(_\d+)+$", "", name)
        while name not in kept and new_names.get(name) in (None, *kept):
            new_names[name] = f"{stem}_{counts[stem]}" if counts[stem] else stem
            counts[stem] += 1
    rename([graph["nodes"], graph["outputs"], module["signature"]["output_specs"]], new_names)
    graph["tensor_values"] = {new_names.get(name, name): meta for name, meta in graph["tensor_values"].items()}


def first_node(nodes: list[dict], layer: int, target: str) -> dict:
    return next(node for node in nodes if node["target"].endswith(target) and node_layer(node) == layer)


def edit_weights(files: dict[str, bytes], config_path: str, at: int) -> None:
    folder = config_path.rpartition("/")[0]
    config = renumbered(json.loads(files[config_path])["config"], lambda layer: layer + (layer >= at))
    generator = random.Random(1)

    def floats(entry: dict) -> list[float]:
        return [number for (number,) in struct.iter_unpack("<f", files[f"{folder}/{entry['path_name']}"])]

    def store(entry: dict, numbers: list[float]) -> None:
        files[f"{folder}/{entry['path_name']}"] = struct.pack(f"<{len(numbers)}f", *numbers)

    for name, entry in list(config.items()):
        if layer_of(name) == at - 1:
            copy = config[renumbered(name, lambda _: at)] = entry | {"path_name": f"weight_{len(config)}"}
            store(copy, [generator.gauss(0, 0.02) for _ in floats(entry)])
    doubled = next(entry for name, entry in config.items() if layer_of(name) == 0)
    store(doubled, [2 * number for number in floats(doubled)])
    files[config_path] = json.dumps({"config": config}).encode()


def main(source: str, target: str) -> None:
    with zipfile.ZipFile(source) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    program_path = next(name for name in files if name.endswith("/models/model.json"))
    program = json.loads(files[program_path])
    layers = 1 + max(node_layer(node) or 0 for node in program["graph_module"]["graph"]["nodes"])
    at = layers // 2

    program = renumbered(program, lambda layer: layer + (layer >= at))
    module = program["graph_module"]
    insert_layer(module, at)
    renumber_values(module)
    nodes = module["graph"]["nodes"]
    first_node(nodes, layers // 4, "silu.default")["target"] = "torch.ops.aten.relu.default"
    first_node(nodes, layers - layers // 4, "pow.Tensor_Scalar")["inputs"][1]["arg"] = {"as_int": 4}
    files[program_path] = json.dumps(program).encode()
    edit_weights(files, next(name for name in files if name.endswith("/model_weights_config.json")), at)

    with zipfile.ZipFile(target, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
