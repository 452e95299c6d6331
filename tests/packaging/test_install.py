"""Installs a build into a temporary prefix and checks what arrives. usage: test_install.py CMAKE BUILD"""

import json
import os
import plistlib
import re
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"
OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
TYPES = {
    "pt": "x-pytorch",
    "pth": "x-pytorch",
    "ckpt": "x-pytorch",
    "pt2": "x-pytorch-export",
    "ptl": "x-pytorch-mobile",
    "pte": "x-executorch",
    "bpte": "x-executorch",
    "ptd": "x-executorch-data",
    "om": "x-huawei-om",
    "omc": "x-huawei-om",
    "onnx": "x-onnx",
    "caffemodel": "x-caffemodel",
    "safetensors": "x-safetensors",
    "npy": "x-numpy-array",
    "npz": "x-numpy-archive",
    "gguf": "x-gguf",
    "tflite": "x-tflite",
    "mlmodel": "x-coreml",
    "mlpackage": "x-coreml",
    "keras": "x-keras",
}


class Installation(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        prefix = cls.folder / "a $prefix für us"
        cls.share, cls.program = prefix / "share", prefix / "bin/netlens"
        cls.environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(cls.folder),
            "LC_ALL": "C.UTF-8",
            "XDG_DATA_DIRS": f"{cls.share}:/usr/share",
        }
        # Naming the component keeps install_manifest.txt, which a real installation may have left, as it is.
        cls.output(CMAKE, "--install", BUILD, "--prefix", prefix, "--component", "Unspecified")
        cls.verbs = re.findall(r"netlens ([a-z]+) [A-Z]", cls.output(cls.program, "--help"))

    @classmethod
    def output(cls, *command, **variables):
        if isinstance(command[0], str) and not shutil.which(command[0]):
            raise unittest.SkipTest(f"{command[0]} is not installed")
        run = subprocess.run(command, env=cls.environment | variables, cwd=cls.folder, capture_output=True, text=True)
        assert run.returncode == 0, f"{command}\n{run.stdout}{run.stderr}"
        return run.stdout

    def assert_options(self, offered):
        """`offered` gives the text that should name a verb's options, and no others."""
        self.assertIn("info", self.verbs)
        for verb in ["", *self.verbs]:
            with self.subTest(verb=verb):
                text = self.output(self.program, *verb.split(), "--help")
                options = OPTION.findall("\n".join(re.findall(r"(?m)^  (-\S+(?: -\S+)?)", text)))
                self.assertEqual(set(OPTION.findall(offered(verb))), set(options))

    def gio(self, *arguments):
        if not shutil.which("update-mime-database") or not shutil.which("update-desktop-database"):
            self.skipTest("this system has no desktop")
        return self.output("gio", *arguments)

    def type_of(self, path):
        return self.gio("info", "-a", "standard::content-type", path).split()[-1]

    def test_the_validators_pass(self):
        self.assertEqual(self.output("desktop-file-validate", self.share / "applications/netlens.desktop"), "")
        self.output("appstreamcli", "validate", "--no-net", *self.share.glob("metainfo/*.xml"))
        self.output("mandoc", "-T", "lint", "-W", "warning", self.share / "man/man1/netlens.1")
        self.assertTrue((self.share / "icons/hicolor/scalable/apps/netlens.svg").exists())

    def test_a_moved_installation_finds_its_layout_program(self):
        moved = shutil.copytree(self.share.parent, self.folder / "moved")
        command = [moved / "bin/netlens", "export", DATA / "onnx/if_in_loop.onnx", "-o", "geometry.json"]
        self.output(*command)
        self.assertGreater(len(json.loads((self.folder / "geometry.json").read_text())["edges"]), 5)
        (moved / "libexec/netlens/netlens-layout").unlink()
        self.assertRaisesRegex(AssertionError, "netlens-layout cannot be started", self.output, *command)

    def test_no_program_looks_for_libraries_in_the_working_folder(self):
        for program in [*Path(BUILD).glob("bin/netlens*"), self.program, *self.share.parent.glob("libexec/netlens/*")]:
            for folders in re.findall(r"R\w*PATH\).*\[(.*)\]", self.output("readelf", "--dynamic", program)):
                self.assertRegex(folders, r"^/[^:]*(:/[^:]*)*$", program)

    def test_each_extension_has_a_type_that_netlens_opens(self):
        metainfo = next(self.share.glob("metainfo/*.xml")).read_text()
        for extension, kind in TYPES.items():
            path = shutil.copy(DATA / "checkpoint/dtypes_torch2.14.pt", self.folder / f"model.{extension.upper()}")
            self.assertEqual(self.type_of(path), f"application/{kind}")
            self.assertIn("netlens.desktop", self.gio("mime", f"application/{kind}").splitlines()[0])
            self.assertIn(f">application/{kind}<", metainfo)

    def test_content_gives_the_type_of_a_file_with_no_extension(self):
        for name in [
            "checkpoint/dtypes_torch2.14.pt",
            "checkpoint/stream_format_torch2.14.pth",
            "export/cnn_torch2.8.pt2",
            "export/two_models_torch2.14.pt2",
            "executorch/et141_dynamic_shapes.pte",
            "executorch/et141_external_weights.ptd",
            "om/edges.om",
            "om/svp_layers.om",
            "safetensors/dtypes.safetensors",
            "numpy/scalar.npy",
            "gguf/plain_types.gguf",
            "tflite/metadata_zip.tflite",
        ]:
            path = shutil.copy(DATA / name, self.folder / "nameless")
            self.assertEqual(self.type_of(path), "application/" + TYPES[name.rpartition(".")[2]], name)

    def test_other_archives_are_left_alone(self):
        archive = Path(shutil.make_archive(self.folder / "other", "zip", DATA, "pickle"))
        self.assertEqual(self.type_of(archive.rename(self.folder / "other")), "application/zip")

    def test_the_desktop_entry_starts_the_installed_program(self):
        self.program.rename(self.folder / "kept")
        self.addCleanup((self.folder / "kept").replace, self.program)
        self.program.write_text('#!/bin/sh\nprintf "%s\\n" "$@"\n')
        self.program.chmod(0o755)
        model = shutil.copy(DATA / "om/edges.om", self.folder / "my model.om")
        self.assertEqual(self.gio("open", model).splitlines(), ["--reuse-window", str(model)])

    def start_window(self, *arguments, **variables):
        """Returns once the window has a mailbox."""
        runtime = Path(variables["XDG_RUNTIME_DIR"])
        earlier = set(runtime.glob("netlens-*/*/owner"))
        window = subprocess.Popen([self.program, *arguments], env=self.environment | variables)
        self.addCleanup(window.wait)
        self.addCleanup(window.kill)
        while set(runtime.glob("netlens-*/*/owner")) <= earlier:
            self.assertIsNone(window.poll())
            time.sleep(0.02)
        return window

    def test_only_reuse_window_on_the_same_display_hands_over(self):
        session = {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": tempfile.mkdtemp(dir=self.folder)}
        model, settings = DATA / "om/edges.om", self.folder / ".config/netlens"
        first = self.start_window(**session)
        self.output(self.program, "--reuse-window", model, "--screenshot", "window.png", **session)
        self.assertTrue((self.folder / "window.png").exists())
        other = DATA / "onnx/lstm.onnx"
        for arguments, variables in [([other], session), (["--reuse-window", other], session | {"DISPLAY": "other"})]:
            window = self.start_window(*arguments, **variables)
            window.kill()
            window.wait()

        self.output(self.program, "--reuse-window", model, **session)
        while not any("edges.om" in path.read_text() for path in settings.glob("*.conf")):
            self.assertIsNone(first.poll())
            time.sleep(0.05)

    def test_other_systems_get_the_same_extensions(self):
        bundle = plistlib.loads((Path(BUILD) / "packaging/macos/Info.plist").read_bytes())
        script = (Path(BUILD) / "packaging/windows/associate.cmd").read_text()
        claimed = re.findall(r'"\*\.(\w+)"', (self.share / "mime/packages/netlens.xml").read_text())
        self.assertLessEqual(set(TYPES), set(claimed))
        self.assertCountEqual(bundle["CFBundleDocumentTypes"][0]["CFBundleTypeExtensions"], claimed)
        self.assertCountEqual(re.search(r" in \((.*)\) do", script)[1].split(), claimed)

    def test_the_man_page_follows_the_help(self):
        page = (self.share / "man/man1/netlens.1").read_text().replace("\\-", "-")
        common, *parts = re.split(r"(?m)^\.SS netlens ?(.*)$", re.sub(r"\\f[BIR]", "", page))
        sections = dict(zip(parts[::2], parts[1::2], strict=True))
        self.assertCountEqual(sections, ["", *self.verbs])
        self.assert_options(lambda verb: " ".join(re.findall(r"\.TP\n(.*)", common + sections[verb])))

    def bash_offers(self, *words):
        script = 'source "$0"; COMP_WORDS=(netlens "$@"); COMP_CWORD=$#; _netlens; echo "${COMPREPLY[@]}"'
        return self.output("bash", "-c", script, self.share / "bash-completion/completions/netlens", *words)

    def test_bash_completion_follows_the_help(self):
        self.assert_options(lambda verb: self.bash_offers(*verb.split(), "-"))
        self.assertCountEqual(self.bash_offers("").split()[: len(self.verbs)], self.verbs)
        self.assertEqual(self.bash_offers("export", "--expand", "=", "n"), "none\n")

    def zsh_offers(self, *words):
        script = '_arguments() { print -rl -- "$@" }; words=(netlens "$@"); CURRENT=$#words; source $completion'
        completion = str(self.share / "zsh/site-functions/_netlens")
        return self.output("zsh", "-fc", script, "zsh", *words, completion=completion)

    def test_zsh_completion_follows_the_help(self):
        self.assert_options(lambda verb: self.zsh_offers(*verb.split(), "-"))
        self.assertCountEqual(re.search(r"command\\:\((.*?)\)", self.zsh_offers(""))[1].split(), self.verbs)


if __name__ == "__main__":
    CMAKE, BUILD = sys.argv[1:]
    unittest.main(argv=sys.argv[:1])
