"""Runs the recipes of docs/activations.md and docs/profiles.md, and gives what they write to netlens.

usage: test_recipes.py NETLENS. Exits with 77 where PyTorch or onnxruntime is not installed.
"""

import importlib
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

try:
    torch: Any = importlib.import_module("torch")
    importlib.import_module("onnx")
    importlib.import_module("onnxruntime")
except ImportError:
    sys.exit(77)

NETLENS = sys.argv[1]
DOCS = Path(__file__).resolve().parents[2] / "docs"


def read_recipes() -> dict[str, Any]:
    recipes: dict[str, Any] = {}
    for page in ("activations.md", "profiles.md"):
        for code in re.findall(r"(?s)```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8")):
            exec(code, recipes)
    return recipes


class Net(torch.nn.Module):
    """Its ReLU is one module, called twice."""

    def __init__(self, epsilon: float) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.layers = torch.nn.Sequential(torch.nn.Linear(8, 16), torch.nn.Linear(16, 16))
        self.relu = torch.nn.ReLU(inplace=True)
        self.norm = torch.nn.LayerNorm(16, epsilon)

    def forward(self, x: Any) -> Any:
        return self.relu(self.norm(self.relu(self.layers(x))))


def netlens(*arguments: str | Path) -> Any:
    result = subprocess.run([NETLENS, *arguments, "--json"], capture_output=True, text=True, check=False)
    assert result.stdout, result.stderr
    return json.loads(result.stdout)


def expect_divergence(models: list[Path], recordings: list[Path], node: str) -> None:
    found = netlens("diff", *models, "--activations", *recordings)
    assert found["first_divergence"] == {"a": node, "b": node}, found
    for side in "ab":
        assert found["activations"][side]["matched"] == found["activations"][side]["tensors"] >= 5, found


def expect_times(model: Path, profile: Path, runs: int) -> None:
    found = netlens("info", model, "--profile", profile)["profile"]
    assert found["matched"] >= 5 and found["runs"] == runs and found["total"] > 0, found


def main(folder: Path) -> None:
    recipes = read_recipes()
    inputs = (torch.randn(2, 3, 8),)
    arrays = {"x": inputs[0].numpy()}
    for name, epsilon in (("a", 1e-5), ("b", 1e-2)):
        model = Net(epsilon).eval()
        torch.export.save(torch.export.export(model, inputs), folder / f"{name}.pt2")
        torch.onnx.export(model, inputs, folder / f"{name}.onnx", dynamo=False, opset_version=17, input_names=["x"])
        recipes["record_program"](torch.export.load(folder / f"{name}.pt2"), inputs, folder / f"{name}.nodes.npz")
        recipes["record_modules"](model, inputs, folder / f"{name}.modules.pt")
        recipes["record_onnx"](folder / f"{name}.onnx", arrays, folder / f"{name}.ort.npz")

    def both(ending: str) -> list[Path]:
        return [folder / f"{name}.{ending}" for name in "ab"]

    expect_divergence(both("pt2"), both("nodes.npz"), "layer_norm")
    expect_divergence(both("pt2"), both("modules.pt"), "layer_norm")
    expect_divergence(both("onnx"), both("ort.npz"), "/norm/LayerNormalization")
    for name, expected in (("a", None), ("b", {"a": "layer_norm", "b": "/norm/LayerNormalization"})):
        runs = folder / "a.nodes.npz", folder / f"{name}.ort.npz"
        converted = netlens("diff", folder / "a.pt2", folder / f"{name}.onnx", "--activations", *runs)
        assert converted["first_divergence"] == expected, converted
    mixed = netlens("diff", *[folder / "a.pt2"] * 2, "--activations", folder / "a.nodes.npz", folder / "a.modules.pt")
    assert mixed["first_divergence"] is None and len(mixed["activations"]["values"]) == 5, mixed

    recipes["profile_torch"](Net(1e-5).eval(), inputs, str(folder / "trace.json"))
    expect_times(folder / "a.pt2", folder / "trace.json", 10)
    expect_times(folder / "a.onnx", recipes["profile_onnx"](str(folder / "a.onnx"), arrays, str(folder / "ort")), 10)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
