"""Makes the relocatable archive, and uses it as a colleague would. usage: test_archive.py BUILD ENVIRONMENT"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests/data"


class Archive(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.home = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        maker = ROOT / "packaging/archive/make_archive.py"
        subprocess.run([sys.executable, "-B", maker, BUILD, ENVIRONMENT, cls.home], check=True)
        subprocess.run(["tar", "-xf", *cls.home.glob("*.tar.gz")], cwd=cls.home, check=True)
        cls.root = next(cls.home.glob("netlens-*/")).rename(cls.home / "my bin für 100%")
        cls.program = cls.home / "link"
        cls.program.symlink_to(cls.root / "bin/netlens")

    def output(self, *command, **variables):
        environment = {"PATH": "/usr/bin:/bin", "HOME": str(self.home), "LC_ALL": "C.UTF-8"} | variables
        run = subprocess.run(command, env=environment, cwd=self.home, capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stderr), (0, ""), command)
        return run.stdout

    def test_only_the_c_library_comes_from_the_system(self):
        binaries = [*self.root.glob("libexec/netlens/netlens*"), *self.root.glob("lib/qt6/plugins/*/*.so")]
        self.assertGreater(len(binaries), 10)
        for binary in binaries:
            for name, place in re.findall(r"(\S+) => (.*)", self.output("ldd", binary)):
                if not place.startswith(str(self.root)):
                    self.assertRegex(name, r"^lib(c|m|dl|rt|pthread|resolv|util)\.so", binary)

    def test_no_file_names_the_folder_that_it_was_built_in(self):
        files = [path for path in self.root.rglob("*") if path.is_file()]
        self.assertEqual([path for path in files if ENVIRONMENT.encode() in path.read_bytes()], [])

    def test_each_package_has_its_licence(self):
        names = re.findall(r"(?m)^(\S+) \S+ \(build", (self.root / "share/licenses/README").read_text())
        self.assertLessEqual({"qt6-main", "graphviz", "libprotobuf", "libstdcxx", "hdf5"}, set(names))
        for name in names:
            self.assertTrue(any((self.root / "share/licenses" / name).iterdir()), name)

    def test_the_verbs_and_the_window_run_beside_another_qt(self):
        other = {"QT_PLUGIN_PATH": "/nowhere", "LD_LIBRARY_PATH": "/usr/lib:/usr/lib/x86_64-linux-gnu"}
        self.assertIn("Keras", self.output(self.program, "info", DATA / "keras/k2_nested.h5", **other))
        self.output(self.program, "export", DATA / "onnx/if_in_loop.onnx", "-o", "geometry.json", **other)
        self.assertGreater(len(json.loads((self.home / "geometry.json").read_text())["edges"]), 5)
        self.output(self.program, DATA / "om/edges.om", "--screenshot", "a.png", QT_QPA_PLATFORM="offscreen", **other)
        self.assertGreater((self.home / "a.png").stat().st_size, 10_000)

    @unittest.skipUnless(all(map(shutil.which, ["update-mime-database", "update-desktop-database"])), "no desktop")
    def test_one_command_adds_the_file_associations_and_removes_them(self):
        share = self.home / ".local/share"
        self.output(self.root / "associate")
        self.assertIn("application/x-onnx=netlens.desktop", (share / "applications/mimeinfo.cache").read_text())
        self.assertIn("application/x-onnx:*.onnx", (share / "mime/globs2").read_text())
        command = f'Exec="{self.home}/my bin für 100%%/bin/netlens" --reuse-window %F\n'
        self.assertIn(command, (share / "applications/netlens.desktop").read_text())
        self.output(self.root / "associate", "--remove")
        self.assertEqual(list(share.rglob("netlens*")), [])
        self.assertNotIn("onnx", (share / "mime/globs2").read_text())


if __name__ == "__main__":
    BUILD, ENVIRONMENT = sys.argv[1:]
    unittest.main(argv=sys.argv[:1])
