"""The sources keep to the table of folders, and the check sees it if they do not.

usage: test_layers.py QT_INCLUDE_FOLDER
"""

import shutil
import sys
import tempfile
import unittest
from pathlib import Path

from check_layers import violations

ROOT = Path(__file__).parents[2]


class Layers(unittest.TestCase):
    def test_the_sources_keep_to_the_table(self):
        self.assertEqual(list(violations(ROOT, QT_HEADERS)), [])

    def test_an_include_against_the_table_is_found(self):
        wrong = {
            "core/base/a.cpp": '"core/report/report.h"',
            "core/model/a.cpp": '"core/io/archive.h"',
            "core/analysis/a.cpp": '"core/report/report.h"',
            "core/io/a.cpp": "<QString>",
            "core/unlisted/a.cpp": '"core/base/text.h"',
            "formats/common/a.cpp": '"formats/onnx/types.h"',
            "formats/onnx/a.cpp": '"formats/om/types.h"',
            "ui/picture/a.cpp": "<QWidget>",
            "ui/document/a.cpp": "<QApplication>",
            "ui/panels/a.cpp": '"formats/onnx/types.h"',
        }
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            for name, header in wrong.items():
                (root / name).parent.mkdir(parents=True)
                (root / name).write_text(f"#include {header}\n")
            (root / "docs").mkdir()
            for name in ("docs/architecture.md", "formats/onnx/CMakeLists.txt"):
                shutil.copy(ROOT / name, root / name)
            self.assertCountEqual([line.split()[0] for line in violations(root, QT_HEADERS)], wrong)


if __name__ == "__main__":
    QT_HEADERS = Path(sys.argv[1])
    unittest.main(argv=sys.argv[:1])
