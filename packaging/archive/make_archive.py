"""Packs a conda-forge build with its libraries and their licences into an archive that runs from any folder.

usage: make_archive.py BUILD ENVIRONMENT OUTPUT_FOLDER
"""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAMS = ["netlens", "netlens-layout", "netlens-hdf5"]
# What Qt loads while it runs, which no linker sees.
PLUGINS = [
    "platforms/libqxcb.so",
    "platforms/libqwayland.so",
    "platforms/libqoffscreen.so",
    "wayland-shell-integration/libxdg-shell.so",
    "wayland-decoration-client/libbradient.so",
    "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "platforminputcontexts/libibusplatforminputcontextplugin.so",
    "platformthemes/libqxdgdesktopportal.so",
    "iconengines/libqsvgicon.so",
    "imageformats/libqsvg.so",
]
# Packages whose licence comes with another package of the same sources.
LICENSED_WITH = {"libfreetype6": "freetype"}
C_LIBRARY = re.compile(r"lib(c|m|dl|rt|pthread|resolv|util)\.so")


@dataclass(frozen=True, order=True)
class Package:
    name: str
    version: str
    build: str
    licence: str
    folder: Path
    """The package as it was published. The environment's copies of its files may hold this machine's paths."""


class Bundle:
    """Copies files of the environment into the archive's folder, and keeps track of the packages that they are from."""

    def __init__(self, environment: Path, folder: Path) -> None:
        self.environment, self.folder = environment, folder
        self.used: set[Package] = set()
        self.owners: dict[Path, Package] = {}
        for path in environment.glob("conda-meta/*.json"):
            record = json.loads(path.read_text())
            package = Package(
                record["name"], record["version"], record["build"], record["license"], Path(record["link"]["source"])
            )
            self.owners |= dict.fromkeys(map(Path, record["files"]), package)

    def add(self, name: Path, target: Path | None = None) -> None:
        real = (self.environment / name).resolve().relative_to(self.environment)
        self.used.add(self.owners[real])
        copy(self.owners[real].folder / real, self.folder / (target or name))

    def libraries_of(self, binary: Path) -> set[Path]:
        listing = output("ldd", binary)
        found = set()
        for name, place in re.findall(r"(?m)^\s*(\S+) => (.*?)(?: \(0x\w+\))?$", listing):
            path = Path(os.path.normpath(place))
            if path.is_relative_to(self.environment):
                found.add(path.relative_to(self.environment))
            elif not C_LIBRARY.match(name) and "ld-linux" not in name:
                sys.exit(f"{binary.name} needs {name}, which is not in the environment: {place}")
        return found

    def add_licences(self) -> None:
        folder = self.folder / "share/licenses"
        named = {package.name: package for package in self.owners.values()}
        for package in self.used:
            holder = named[LICENSED_WITH.get(package.name, package.name)].folder
            texts = holder / "info/licenses" if (holder / "info/licenses").exists() else holder / "share/licenses"
            shutil.copytree(texts, folder / package.name)
        # The licences of Qt and of GCC's libraries are additions to this one, which their packages leave out.
        binutils = self.owners[(self.environment / "bin/strip").resolve().relative_to(self.environment)]
        copy(binutils.folder / "info/licenses/COPYING3", folder / "GPL-3.0.txt")
        rows = [f"{each.name} {each.version} (build {each.build}): {each.licence}\n" for each in sorted(self.used)]
        heading = "netlens comes with files of these conda-forge packages, whose recipes name their sources.\n\n"
        (folder / "README").write_text(heading + "".join(rows))


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def install(build: Path, folder: Path) -> None:
    """Installs netlens itself, with a launcher in the program's place."""
    # Naming the component keeps install_manifest.txt, which a real installation may have left, as it is.
    command = ["cmake", "--install", str(build), "--prefix", "/.", "--strip", "--component", "Unspecified"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | {"DESTDIR": str(folder)})
    private = folder / "libexec/netlens"
    (folder / "bin/netlens").rename(private / "netlens")
    copy(HERE / "netlens", folder / "bin/netlens")
    copy(HERE / "associate", folder / "associate")
    copy(HERE / "qt.conf", private / "qt.conf")
    copy(HERE / "fonts.conf", folder / "etc/fonts/fonts.conf")
    copy(ROOT / "packaging/linux/register.sh", private / "register.sh")
    for program in PROGRAMS:
        # Unlike RUNPATH, RPATH comes before the LD_LIBRARY_PATH that many machines have for CUDA or conda.
        output("patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../../lib", private / program)


def add_dependencies(build: Path, bundle: Bundle) -> None:
    plugins = {Path("lib/qt6/plugins", plugin) for plugin in PLUGINS}
    binaries = [build / "bin" / program for program in PROGRAMS] + [bundle.environment / each for each in plugins]
    for name in plugins.union(*map(bundle.libraries_of, binaries)):
        bundle.add(name)
        output("strip", "--strip-debug", bundle.folder / name)
    for catalogue in (ROOT / "translations").glob("netlens_*.ts"):
        bundle.add(Path("share/qt6/translations", catalogue.stem.replace("netlens", "qtbase") + ".qm"))
    bundle.add(Path("fonts/DejaVuSans.ttf"), Path("share/fonts/DejaVuSans.ttf"))
    # Their code is in the programs, as they have only headers.
    for header in ["nlohmann/json.hpp", "flatbuffers/flatbuffers.h"]:
        bundle.used.add(bundle.owners[Path("include", header)])
    bundle.add_licences()


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def main() -> None:
    build, environment, destination = (Path(argument).resolve() for argument in sys.argv[1:])
    version = output(build / "bin/netlens", "--version").split()[-1]
    name = f"netlens-{version}-linux-{platform.machine()}"
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=build) as staging:
        folder = Path(staging, name)
        install(build, folder)
        add_dependencies(build, Bundle(environment, folder))
        with tarfile.open(destination / f"{name}.tar.gz", "w:gz", compresslevel=6) as archive:
            archive.add(folder, name, filter=without_owner)
    print(destination / f"{name}.tar.gz")


if __name__ == "__main__":
    main()
