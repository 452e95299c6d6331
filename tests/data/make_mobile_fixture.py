#!/usr/bin/env python3
"""Writes mobile/annotated_bytecode_torch2.10.ff and mobile/annotated_torch2.10.ff, without and with sources."""

import enum
from pathlib import Path

import torch

FOLDER = Path(__file__).parent / "mobile"


class Mode(enum.Enum):
    FAST = 1
    EXACT = 2


class Annotated(torch.nn.Module):
    names: list[str]
    offsets: dict[str, int]

    def __init__(self, with_enum: bool) -> None:
        super().__init__()
        self.names = ["cat", "dog"]
        self.offsets = {"cat": 1}
        if with_enum:
            self.mode = Mode.EXACT

    def forward(self, x: torch.Tensor, scale: float = 2.5, tag: str = "cat") -> list[torch.Tensor]:
        return [torch.relu(x) * scale, x + self.offsets[tag]]


def main() -> None:
    scripted = torch.jit.script(Annotated(with_enum=True).eval())
    scripted._save_for_lite_interpreter(str(FOLDER / "annotated_torch2.10.ff"), _use_flatbuffer=True)
    # The lite interpreter's zip cannot hold an enum.
    scripted = torch.jit.script(Annotated(with_enum=False).eval())
    saved = scripted._save_to_buffer_for_lite_interpreter(_save_mobile_debug_info=True)
    module = torch._C._load_for_lite_interpreter_from_buffer(saved, None)
    torch._C._save_mobile_module(module, str(FOLDER / "annotated_bytecode_torch2.10.ff"), {})


if __name__ == "__main__":
    main()
