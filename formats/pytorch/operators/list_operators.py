#!/usr/bin/env python3
"""Rewrites operators.tsv from the operator registry of the installed PyTorch and torchvision.

Building netlens does not need this; run it to pick up a new PyTorch's operators. One line is one overload:

    name <tab> overload <tab> argument ... <tab> -> <tab> result ...

An argument is `Type name` or `Type name=default`, with `!` after the type if the operator writes to it. `*` comes
before the keyword-only arguments, and `...` stands for any number of further arguments or results. Lines are sorted by
name, and one name's overloads keep the registry's order, in which TorchScript tries them.
"""

import importlib
import re
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(__file__).parent

# Importing these registers their operators.
MODULES = ["torch.ao.quantization.fx._decomposed", "torch.distributed._functional_collectives", "torchvision"]
NAMESPACES = {
    "_c10d_functional",
    "_quantized",
    "aten",
    "mkldnn",
    "mkldnn_prepacked",
    "prim",
    "prims",
    "quantized",
    "quantized_decomposed",
    "torchvision",
}

ALIAS = re.compile(r"\((?:[a-z*](?:\|[a-z])*)(!?)(?: -> [^)]*)?\)(?=[\[?]| |$)")
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|.')


def split_outside_brackets(text: str, separator: str) -> list[str]:
    parts, depth = [""], 0
    for token in TOKEN.findall(text):
        depth += (token in "([") - (token in ")]")
        if token == separator and depth == 0:
            parts.append("")
        else:
            parts[-1] += token
    return [part.strip() for part in parts if part.strip()]


def simplify(argument: str) -> str:
    """Drops what a viewer has no use for: alias sets, list lengths, and that a number may be symbolic."""
    declaration, equals, default = argument.partition("=")
    kind, *name = split_outside_brackets(declaration, " ")
    written = "!" if "!" in kind else ""
    kind = re.sub(r"\[\d+\]", "[]", ALIAS.sub("", kind)).replace(" ", "")
    kind = re.sub(r"Sym(Int|Bool|Float)", lambda match: match[1].lower(), kind)
    if re.fullmatch(r"-?\d+\.\d*(e-?\d+)?", default):
        default = repr(float(default))
    return " ".join([kind + written, *name]) + equals + default


def fields_of(schema: str) -> list[str]:
    head, _, rest = schema.partition("(")
    name, _, overload = head.partition(".")
    arguments, _, *returned = split_outside_brackets("(" + rest, " ")
    results = " ".join(returned)
    if results.startswith("(") and results.endswith(")"):
        results = results[1:-1]
    return [
        name,
        overload,
        *map(simplify, split_outside_brackets(arguments[1:-1], ",")),
        "->",
        *map(simplify, split_outside_brackets(results, ",")),
    ]


def schemas() -> Iterator[str]:
    torch = importlib.import_module("torch")
    for module in MODULES:
        importlib.import_module(module)
    for schema in torch._C._jit_get_all_schemas():
        if schema.name.split("::")[0] in NAMESPACES and "::_test_" not in schema.name:
            yield str(schema)
    lines = (FOLDER / "other_operators.txt").read_text().splitlines()
    yield from (line for line in lines if line and not line.startswith("#"))


def main() -> None:
    overloads: dict[tuple[str, str], list[str]] = {}
    for fields in map(fields_of, schemas()):
        overloads.setdefault((fields[0], fields[1]), fields)
    rows = sorted(overloads.values(), key=lambda fields: fields[0])
    (FOLDER / "operators.tsv").write_text("".join("\t".join(fields) + "\n" for fields in rows))


if __name__ == "__main__":
    main()
