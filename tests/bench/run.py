"""The benchmark: prints the tables of docs/performance.md. Run it through `./dev bench [PART...]`.

usage: run.py BIN_FOLDER [PART...]
The parts are those of PARTS, and by default all run.

NETLENS_CORPUS   the corpus, with its tools in ../tools
NETLENS_MODELS   optional: a folder that make_models.py has filled
NETRON           for netron, mobile and, if set, weights: Netron's source folder, with playwright-core on NODE_PATH
GGUF_PYTHON      for dequantized: a Python that has numpy and the gguf package, if this one does not
"""

import json
import lzma
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import awkward
import conversions
import drawing
import language_models
import large_graphs
import strided

HERE = Path(__file__).parent
TURNS = 5
PARTS = (
    "floor netron mobile growth graphs features drawing statistics weights dequantized conversions strided recordings"
)
MEDIUM_MODELS = "resnet152_traced.pt", "densenet201.pt2", "llama_2k.pt2", "et141_large_transformer.pte"
NETRON_HEADER = "File", "netlens s", "Netron s", "Faster", "netlens MiB", "Netron MiB", "Memory"


def table(title, header, rows):
    print(f"\n### {title}\n")
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


class Benchmark:
    def __init__(self, programs, scratch):
        self.programs, self.scratch = programs, scratch
        self.netlens = programs / "netlens"
        self.corpus = Path(os.environ["NETLENS_CORPUS"])
        self.tools = self.corpus.parent / "tools"
        self.small = self.corpus / "made/export/resnet18_torch2.14.pt2"

    def measure(self, *command, turns=TURNS, status=0):
        """The median of the seconds, and the peak MiB, from GNU time: our own child would count our memory too."""
        seconds, report = [], self.scratch / "time.txt"
        for _ in range(turns):
            start = time.perf_counter()
            run = subprocess.run(["/usr/bin/time", "-o", report, "-f", "%M", *command], stdout=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
            if run.returncode != status:
                sys.exit(f"{command} gave {run.returncode}")
        return statistics.median(seconds), int(report.read_text().split()[-1]) / 1024

    def show(self, model, turns=TURNS):
        return self.measure(self.netlens, model, "--expand", "all", "--screenshot", self.scratch / "a.png", turns=turns)

    def large(self, name):
        path = self.scratch / name
        if not path.exists():
            with lzma.open(self.corpus / "large" / f"{name}.xz") as packed, path.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        return path

    def made_by(self, script, name, *arguments, source=()):
        subprocess.run(
            [sys.executable, script, *source, self.scratch / name, *arguments], check=True, stdout=sys.stderr
        )
        return self.scratch / name

    def floor(self) -> None:
        """The empty window is timed again beside each model, as the machine's speed drifts."""

        def over_empty(model: Path) -> tuple[float, list[str]]:
            empty, seconds = self.measure(self.programs / "empty_window")[0], self.show(model)[0]
            return seconds / empty, [model.name, f"{seconds:.3f}", f"{empty:.3f}", f"{seconds / empty:.2f}×"]

        made = [self.made_by(HERE / "make_mobile.py", f"blocks.{ending}") for ending in ("tflite", "mlmodel")]
        ratios, rows = zip(*map(over_empty, [*map(self.large, MEDIUM_MODELS), *made]))
        mean = ["geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}×"]
        large = over_empty(self.large("llama_50k.pt2"))[1]
        table("Beside an empty window", ("File", "netlens s", "Empty window s", "Ratio"), [*rows, mean, large])

    def beside_netron(self, model):
        seconds, mib = self.show(model)
        run = subprocess.run(["node", self.tools / "time_netron.mjs", model], capture_output=True, text=True)
        peer = json.loads(run.stdout)
        if "error" in peer:
            return None, [model.name, f"{seconds:.3f}", "no graph", "", f"{mib:.0f}", "", ""]
        ratio = peer["seconds"] / seconds
        figures = f"{seconds:.3f}", f"{peer['seconds']:.1f}", f"{ratio:.0f}×", f"{mib:.0f}", peer["peak_mib"]
        return ratio, [model.name, *figures, f"1/{peer['peak_mib'] / mib:.0f}"]

    def netron(self):
        ours = sorted(Path(os.environ["NETLENS_MODELS"]).glob("*.pt2")) if "NETLENS_MODELS" in os.environ else []
        ratios, rows = zip(*map(self.beside_netron, [*map(self.large, MEDIUM_MODELS), *ours]))
        checkpoint = self.beside_netron(self.made_by(self.tools / "make_big_checkpoint.py", "checkpoint_8GiB.pt"))[1]
        mean = ["geometric mean", "", "", f"{statistics.geometric_mean(filter(None, ratios)):.0f}×", "", "", ""]
        table("Beside Netron", NETRON_HEADER, [*rows, mean, checkpoint])

    def mobile(self):
        """Netron takes one file, and so the package is timed alone."""
        models = [self.made_by(HERE / "make_mobile.py", f"blocks.{ending}") for ending in ("tflite", "mlmodel", "h5")]
        models.append(self.made_by(HERE / "make_big_tensorflow.py", "frozen_resnet.pb"))
        rows = [self.beside_netron(model)[1] for model in models]
        for name, (seconds, mib) in (
            ("blocks.mlpackage", self.show(self.made_by(HERE / "make_mobile.py", "blocks.mlpackage"))),
            ("an empty Qt window", self.measure(self.programs / "empty_window")),
        ):
            rows.append([name, f"{seconds:.3f}", "", "", f"{mib:.0f}", "", ""])
        table("TensorFlow Lite, Core ML, Keras and TensorFlow beside Netron", NETRON_HEADER, rows)

    def growth(self):
        def row(what, small, large):
            cells = [f"{seconds:.3f} s, {mib:.0f} MiB" for seconds, mib in (small, large)]
            return [what, *cells, f"{large[0] / small[0]:.1f}×", f"{large[1] / small[1]:.1f}×"]

        def generated(kind, size):
            awkward.write(kind, size, self.scratch / kind)
            return self.show(self.scratch / kind, turns=3)

        llamas = [self.show(self.large(f"llama_{size}.pt2")) for size in ("10k", "50k")]
        oms = [self.show(self.made_by(HERE / "make_big_om.py", "big.om", count), 3) for count in ("2000", "20000")]
        rows = [
            row("an empty Qt window; ResNet-18", self.measure(self.programs / "empty_window"), self.show(self.small)),
            row("llama_10k; llama_50k", *llamas),
            row(".om with 2 GiB of weights: 2,000 operators; 20,000", *oms),
        ]
        for kind, size, what in (
            ("chain", 100_000, "a chain of {} nodes"),
            ("parallel", 5_000, "{} parallel branches"),
            ("fan", 10_000, "one value with {} consumers"),
            ("skips", 10_000, "dense skips, {} nodes"),
            ("unlike", 20_000, "no two blocks alike, {} nodes"),
            ("tensors", 100_000, "a checkpoint of {} tensors"),
        ):
            rows.append(
                row(what.format(f"{size // 10:,}; {size:,}"), generated(kind, size // 10), generated(kind, size))
            )
        table("Growth", ("Inputs", "First", "Second", "Time", "Memory"), rows)

    def graphs(self) -> None:
        figures = {}
        for kind in large_graphs.KINDS:
            model = large_graphs.write(kind, 100_000, self.scratch / "graph.onnx")
            export = self.measure(self.netlens, "export", model, "-o", self.scratch / "a.svg", turns=3)
            figures[kind] = export[0], self.show(model, turns=3)[0]
        rows = [
            [kind, *(f"{own:.2f} s, {own / chain:.1f}×" for own, chain in zip(seconds, figures["chain"]))]
            for kind, seconds in figures.items()
        ]
        table("100,000 ONNX nodes, against a chain", ("Graph", "SVG", "Window"), rows)
        empty, _ = self.measure(self.programs / "empty_window")
        seconds, mib = self.show(large_graphs.write("chain", 1_000_000, self.scratch / "graph.onnx"), turns=3)
        row = [f"{seconds:.2f}", f"{seconds / empty:.0f}×", f"{mib * 2**20 / 1_000_000:.0f}"]
        table("A chain of a million nodes", ("Seconds", "Of the empty window's", "Bytes a node"), [row])

    def window_times(self, model: Path) -> dict[str, str]:
        run = subprocess.run([self.programs / "window_timing", model], stdout=subprocess.PIPE, text=True, check=True)
        return dict(line.split("\t") for line in run.stdout.splitlines())

    def command_times(self, model: Path, png_scale: str) -> dict[str, str]:
        commands: dict[str, list[str | Path]] = {
            f"info {option}".strip(): ["info", model, *option.split()]
            for option in ("", "--json", "--stats", "--infer")
        }
        for ending in ("svg", "pdf", "dot", "json", "png"):
            scale = png_scale if ending == "png" else "1"
            commands[f"export .{ending}"] = ["export", model, "-o", self.scratch / f"a.{ending}", "--scale", scale]
        commands["export .svg --view simple"] = [*commands["export .svg"], "--view", "simple"]
        if model.suffix == ".pt2":
            edited = self.made_by(HERE / "edit_export.py", "edited.pt2", source=[model])
            commands["diff with an edited copy"] = ["diff", model, edited]
        if model.suffix == ".onnx":
            commands["extract half of it"] = ["extract", model, "--to", "x8500", "-o", self.scratch / "part.onnx"]
        times = {}
        for what, arguments in commands.items():
            seconds, _ = self.measure(self.netlens, *arguments, turns=3, status=int(arguments[0] == "diff"))
            times[what] = f"{1000 * seconds:.0f}"
        return times

    def features(self) -> None:
        models = {
            "Llama, 2 layers": (self.corpus / "made/export/llama_torch2.14.pt2", "1"),
            "The large .pte": (self.large("et141_large_transformer.pte"), "0.1"),
            "llama_50k": (self.large("llama_50k.pt2"), "0.1"),
            "51,000 ONNX nodes": (conversions.write("plain", 17_000, 16, self.scratch / "plain.onnx"), "0.1"),
        }
        for title, columns in (
            ("Features of the window", [self.window_times(model) for model, _ in models.values()]),
            ("Commands", [self.command_times(model, scale) for model, scale in models.values()]),
        ):
            features = dict.fromkeys(what for times in reversed(columns) for what in times)
            rows = [[what, *(times.get(what, "") for times in columns)] for what in features]
            table(title, ("Milliseconds", *models), rows)

    def drawing(self):
        rows = []
        for family in ("llama", "unet", "vit"):
            for view in ("stored", "simple"):
                ours, dots, length, area = drawing.totals(
                    self.netlens, drawing.conversions(self.corpus, [family]), view
                )
                rows.append([family, view, ours, dots, f"{length:.2f}×", f"{area:.2f}×"])
        table("The drawing, against dot", ("Model", "View", "Crossings", "dot's", "Line length", "Area"), rows)

    def statistics(self):
        print("\n### Tensor statistics\n", flush=True)
        subprocess.run([sys.executable, HERE / "tensor_statistics.py", self.netlens], check=True)

    def conversions(self) -> None:
        def row(what: str, a: Path, b: Path, status: int = 0) -> list[str]:
            floor = sum(self.measure(self.netlens, "info", "--stats", model, turns=3)[0] for model in (a, b))
            seconds, mib = self.measure(self.netlens, "diff", "--lifted", a, b, turns=3, status=status)
            return [what, f"{floor:.2f}", f"{seconds:.2f}", f"{seconds / floor:.1f}×", f"{mib:.0f}"]

        def layers(what: str, form: str, count: int, width: int) -> list[str]:
            a, b = (conversions.write(each, count, width, self.scratch / f"{each}.onnx") for each in ("plain", form))
            return row(what, a, b)

        vit, llama = self.corpus / "conversions/vit", self.large("llama_50k.pt2")
        edited = self.made_by(HERE / "edit_export.py", "edited.pt2", source=[llama])
        rows = [
            row("a small ViT: .pt2 and .pte", vit / "model.pt2", vit / "xnnpack.pte"),
            row("llama_50k and an edited copy", llama, edited, status=1),
            layers("51,000 ONNX nodes, transposed", "transposed", 17_000, 16),
            layers("512 MiB of weights, transposed", "transposed", 8, 4096),
            layers("512 MiB of weights, as float16", "half", 8, 4096),
        ]
        table("Conversions", ("Models", "info --stats of both s", "diff s", "Ratio", "MiB"), rows)

    def strided(self) -> None:
        def row(width: int) -> list[str]:
            forms = {"a.pt": "plain", "b.pt": "plain", "c.pt": "transposed"}
            first, *others = (strided.write(form, width, self.scratch / name) for name, form in forms.items())
            plain, transposed = (self.measure(self.netlens, "diff", first, other)[0] for other in others)
            mib = 4 * width * width / 2**20
            return [f"{mib:.0f}", f"{plain:.3f}", f"{transposed:.3f}", f"{transposed / plain:.1f}×"]

        table("A transposed weight", ("MiB", "Plain s", "Transposed s", "Ratio"), [row(6476), row(2 * 6476)])

    def recordings(self):
        print("\n### Recordings\n", flush=True)
        subprocess.run([sys.executable, HERE / "recordings.py", self.netlens], check=True)

    def weights(self) -> None:
        empty, _ = self.measure(self.programs / "empty_window")
        file = language_models.write_gguf(self.scratch / "llama_70b.gguf")
        folder = language_models.write_folder(self.scratch / "llama_70b")
        rows = []
        for model in (file, folder):
            seconds, mib = self.measure(self.netlens, model, "--screenshot", self.scratch / "a.png")
            rows.append([model.name, f"{seconds:.3f}", f"{seconds / empty:.1f}×", f"{mib:.0f}"])
        table("70 billion parameters", ("Model", "Seconds", "Of the empty window's", "MiB"), rows)
        if "NETRON" in os.environ:
            # Netron is given one file, so of the folder both open the first shard.
            rows = [self.beside_netron(model)[1] for model in (file, min(folder.glob("*.safetensors")))]
            table("Beside Netron", NETRON_HEADER, rows)

    def dequantized(self) -> None:
        print("\n### Dequantized statistics\n", flush=True)
        python = os.environ.get("GGUF_PYTHON", sys.executable)
        subprocess.run([python, HERE / "language_models.py", self.netlens], check=True)


def main():
    with tempfile.TemporaryDirectory() as scratch:
        benchmark = Benchmark(Path(sys.argv[1]).resolve(), Path(scratch))
        for part in sys.argv[2:] or PARTS.split():
            getattr(benchmark, part)()


if __name__ == "__main__":
    main()
