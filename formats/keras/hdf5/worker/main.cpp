// netlens-hdf5: lists the objects of one HDF5 file for its parent, or reads one dataset.
// The library is not thread-safe, crashes on damaged files and is slow to load, so it runs here and not in netlens.

#include "core/system/this_process.h"
#include "formats/keras/hdf5/worker/driver.h"
#include "formats/keras/hdf5/worker/objects.h"

#include <cstdlib>

int main() {
    using namespace netlens::keras;
    PacketStream parent(netlens::Channel::toParent());
    const std::optional<Packet> start = parent.take();
    if (!start || start->numbers.empty()) return 1;
    netlens::allowProcessorTime(kAllowanceForAnObject);
    const hid_t file = openParentsFile(parent, start->numbers[0]);
    if (file >= 0 && (start->texts.empty() ? sendObjects(file, parent) : sendElements(file, start->texts[0], parent))) {
        parent.put({Packet::Kind::Done});
        parent.flush();
    }
    // Closing the library takes time, and gains nothing.
    std::_Exit(0);
}
