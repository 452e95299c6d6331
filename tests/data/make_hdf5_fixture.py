"""Writes keras/storage_and_links.h5: the ways of storing and linking that HDF5 has and Keras does not use."""

from pathlib import Path

import h5py
import numpy

with h5py.File(Path(__file__).parent / "keras/storage_and_links.h5", "w") as file:
    elements = numpy.arange(12, dtype="f4").reshape(3, 4)
    file.create_dataset("chunked", data=elements, chunks=(2, 2), compression="gzip", shuffle=True)
    file.create_dataset("big_endian", data=numpy.arange(3, dtype=">i2"))
    file["external_link"] = h5py.ExternalLink("other.h5", "/")
    file["soft_link"] = h5py.SoftLink("/chunked")
    file.create_dataset("external_data", (2,), "f4", external=[("other.bin", 0, 8)])
    loop = file.create_group("loop")
    loop["again"] = loop
    virtual = h5py.VirtualLayout((3,), "i2")
    virtual[:] = h5py.VirtualSource("other.h5", "big_endian", shape=(3,))
    file.create_virtual_dataset("virtual", virtual)
