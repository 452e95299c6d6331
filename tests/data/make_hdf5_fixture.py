"""Writes three fixtures of tests/data/keras.

storage_and_links.h5  the ways of storing and linking that HDF5 has and Keras does not use
zeros_cut_off.h5      a file that ends in 4 MiB of weights, without them
sharded/              k3_shared.keras, unpacked, with its weights in two shards as `max_shard_size` lays them out
"""

import io
import json
import zipfile
from pathlib import Path

import h5py
import numpy

with h5py.File(Path(__file__).parent / "keras/storage_and_links.h5", "w") as file:
    elements = numpy.arange(12, dtype="f4").reshape(3, 4)
    file.create_dataset("chunked", data=elements, chunks=(2, 2), compression="gzip", shuffle=True)
    file.create_dataset("big_endian", data=numpy.arange(3, dtype=">i2"))
    file.create_dataset("lzf", data=numpy.zeros(64, "f4"), compression="lzf")
    file["external_link"] = h5py.ExternalLink("other.h5", "/")
    file["soft_link"] = h5py.SoftLink("/chunked")
    file.create_dataset("external_data", (2,), "f4", external=[("other.bin", 0, 8)])
    loop = file.create_group("loop")
    loop["again"] = loop
    virtual = h5py.VirtualLayout((3,), "i2")
    virtual[:] = h5py.VirtualSource("other.h5", "big_endian", shape=(3,))
    file.create_virtual_dataset("virtual", virtual)

large = Path(__file__).parent / "keras/zeros_cut_off.h5"
with h5py.File(large, "w") as file:
    file["zeros"] = numpy.zeros(1 << 20, "f4")
large.write_bytes(large.read_bytes()[: -(4 << 20)])

folder = Path(__file__).parent / "keras/sharded"
folder.mkdir(exist_ok=True)
archive = zipfile.ZipFile(folder.parent / "k3_shared.keras")
(folder / "config.json").write_bytes(archive.read("config.json"))
whole = h5py.File(io.BytesIO(archive.read("model.weights.h5")))
paths: list[str] = []
whole.visit(paths.append)
paths = [path for path in paths if path.startswith("layers/") and isinstance(whole[path], h5py.Dataset)]
places: dict[str, list[str]] = {}
# The first layer's kernel and bias lie in different shards.
for number, part in enumerate((paths[:1], paths[1:])):
    name = f"model_{number:05}.weights.h5"
    with h5py.File(folder / name, "w") as shard:
        for path in part:
            shard[path] = whole[path][()]
    for group in dict.fromkeys(whole[path].parent.name for path in part):
        places.setdefault(group, []).append(name)
index = {
    "metadata": {"total_size": sum(int(whole[path].nbytes) for path in paths)},
    "weight_map": {group: names if len(names) > 1 else names[0] for group, names in places.items()},
}
(folder / "model.weights.json").write_text(json.dumps(index, indent=4))
