"""Keeps the .ts files of this folder in step with the sources.

usage: catalogue.py update [TABLE]   add new strings, drop unused ones, and take translations from TABLE
       catalogue.py check            change nothing

Both list what is left to do, and fail if there is any. A line of TABLE is a source text and its translations, in the
order of the files' names, with " ||| " between them and \\n for a line break.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import xml.etree.ElementTree as ET
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
SOURCE_FOLDERS = ["app", "core", "formats", "ui"]
SEPARATOR = " ||| "


class Message(NamedTuple):
    source: str
    comment: str  # tells two meanings of one text apart


Translations = dict[Message, str]  # empty while unfinished


def read(path: Path) -> Translations:
    found = {}
    for element in ET.parse(path).iter("message"):
        message = Message(element.findtext("source", ""), element.findtext("comment", ""))
        finished = element.find("translation[@type]") is None
        found[message] = element.findtext("translation", "") if finished else ""
    return found


def write(path: Path, translations: Translations) -> None:
    """In one context, sorted and without locations, so that moving code changes nothing here."""
    root = ET.Element("TS", version="2.1", language=path.stem.removeprefix("netlens_"), sourcelanguage="en")
    context = ET.SubElement(root, "context")
    ET.SubElement(context, "name").text = "netlens"
    for message, text in sorted(translations.items()):
        element = ET.SubElement(context, "message")
        ET.SubElement(element, "source").text = message.source
        if message.comment:
            ET.SubElement(element, "comment").text = message.comment
        ET.SubElement(element, "translation", {} if text else {"type": "unfinished"}).text = text
    ET.indent(root)
    body = ET.tostring(root, encoding="unicode")
    path.write_text(f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{body}\n', encoding="utf-8")


def collect() -> set[Message]:
    """What lupdate finds in the sources."""
    # Debian keeps Qt 6's tools off the PATH, where Qt 5's may be.
    lupdate = os.environ.get("LUPDATE") or shutil.which("lupdate", path="/usr/lib/qt6/bin") or "lupdate"
    with tempfile.TemporaryDirectory() as folder:
        found = Path(folder) / "found.ts"
        command = [lupdate, *SOURCE_FOLDERS, "-extensions", "cpp,h", "-locations", "none", "-ts", str(found)]
        command += ["-tr-function-alias", "tr+=of"]  # Label::of
        # Its remarks are about contexts, which are not used.
        subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
        return set(read(found))


def overlooked(messages: set[Message]) -> Iterator[str]:
    """lupdate does not parse all of C++, and says nothing of a call that it skips."""
    known = "\0" + "\0".join(message.source for message in messages)
    for folder in SOURCE_FOLDERS:
        for path in sorted([*(ROOT / folder).rglob("*.cpp"), *(ROOT / folder).rglob("*.h")]):
            for start in re.findall(r'\b(?:tr|Label::of)\(\s*"([^"\\]*)', path.read_text(encoding="utf-8")):
                if "\0" + start not in known:
                    yield f"{path.relative_to(ROOT)}: lupdate does not see: {start}"


def placeholders(text: str) -> list[str]:
    """fmt's fields and stray braces, Qt's markers, a file dialog's patterns, and the mark of a menu's key."""
    return sorted(re.findall(r"\{[^{}]*\}|[{}]|%L?\d+|%n|\*\.\w+|;;|&", text))


def faults(messages: set[Message], translations: Translations) -> Iterator[tuple[str, Message]]:
    for message in sorted(messages | set(translations)):
        if message not in translations:
            yield "missing", message
        elif message not in messages:
            yield "unused", message
        elif not translations[message]:
            yield "unfinished", message
        elif placeholders(translations[message]) != placeholders(message.source):
            yield "other placeholders", message


def read_table(path: Path, languages: int) -> dict[str, list[str]]:
    table = {}
    for line in filter(None, path.read_text(encoding="utf-8").split("\n")):
        source, *texts = line.replace("\\n", "\n").split(SEPARATOR)
        if len(texts) != languages:
            sys.exit(f"{path}: not a source text and {languages} translations: {line}")
        table[source] = texts
    return table


def update(catalogues: list[Path], messages: set[Message], table: dict[str, list[str]]) -> None:
    for column, path in enumerate(catalogues):
        old = read(path)
        write(path, {m: table[m.source][column] if m.source in table else old.get(m, "") for m in messages})


def main(arguments: list[str]) -> int:
    catalogues = sorted((ROOT / "translations").glob("*.ts"))
    messages = collect()
    match arguments:
        case ["update"]:
            update(catalogues, messages, {})
        case ["update", table]:
            update(catalogues, messages, read_table(Path(table), len(catalogues)))
        case ["check"]:
            pass
        case _:
            sys.exit(__doc__)

    files: dict[tuple[str, Message], list[str]] = {}
    for path in catalogues:
        for fault in faults(messages, read(path)):
            files.setdefault(fault, []).append(path.name)
    problems = [f"{kind} in {', '.join(names)}: {message.source}" for (kind, message), names in files.items()]
    problems += overlooked(messages)
    for problem in problems:
        print(problem.replace("\n", "\\n"))
    print(f"{len(messages)} strings, {len(problems)} problems" + ("; see docs/translating.md" if problems else ""))
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
