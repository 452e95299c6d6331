"""Writes the PyTorch fixtures that no ordinary save gives. Needs PyTorch 2.9 or later; run it in this folder."""

import io
import pathlib
import pickle
import tempfile
import zipfile

import numpy
import torch
from torch.export.pt2_archive._package import package_pt2
from torch.testing._internal.two_tensor import TwoTensor


def big_endian(path):
    """As a big-endian machine saves it; torch.load confirms the values."""
    state = {
        "float": torch.tensor([1.5, -2.0, 300.0]),
        "half": torch.tensor([0.5, 8.0], dtype=torch.float16),
        "long": torch.tensor([1, -(2**40)]),
    }
    saved = io.BytesIO()
    torch.save(state, saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(path, "w") as out:
        changed = {f"archive/data/{key}": each.numpy().byteswap().tobytes() for key, each in enumerate(state.values())}
        changed["archive/byteorder"] = b"big"
        for name in source.namelist():
            out.writestr(zipfile.ZipInfo(name), changed.get(name, source.read(name)))
    assert all(torch.equal(each, state[name]) for name, each in torch.load(path).items())


def aotinductor(path):
    """PyTorch's own packaging, around stand-ins for the compiler's output."""
    files = {"abc.wrapper.so": b"\x7fELF" + bytes(60), "abc.wrapper_metadata.json": b'{"AOTI_DEVICE_KEY": "cpu"}'}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            pathlib.Path(folder, name).write_bytes(content)
        package_pt2(path, aoti_files=[f"{folder}/{name}" for name in files])


big_endian("checkpoint/big_endian.pt")
aotinductor("export/aotinductor.pt2")
torch.save({"w": TwoTensor(torch.ones(2), torch.zeros(2))}, "checkpoint/subclass.pt")
z = torch.tensor([1 + 2j, 3 - 4j])
signs = {"plain": z, "conj": z.conj(), "imag": z.clone().conj().imag, "both": z.conj()._neg_view()}
signs["ints"] = torch.tensor([1, -2, 0, 256], dtype=torch.int16)._neg_view()
torch.save(signs, "checkpoint/lazy_signs.pt")
quantized = torch.ao.quantization.quantize_dynamic(torch.nn.Sequential(torch.nn.Linear(3, 2)))
torch.save(quantized, "checkpoint/quantized_module.pt")
plain = {"w": torch.arange(4.0)[1:], "swapped": numpy.array([1, 2], ">i4"), "labels": numpy.array(["cat", "猫"])}
pathlib.Path("checkpoint/plain.pkl").write_bytes(pickle.dumps(plain, 4))
