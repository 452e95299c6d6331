#pragma once

#include <string>
#include <vector>

namespace netlens {

/// What a plugin can say about one node, besides `OperatorInfo::description`. It is made when the node is selected.
struct OperatorHelp {
    struct Entry {
        std::string name;
        std::string text;
    };

    // One translated line for each port and attribute, including the attributes that the node leaves out.
    std::vector<Entry> inputs;
    std::vector<Entry> outputs;
    std::vector<Entry> attributes;
    /// The attributes that the node leaves out, each with its default value.
    std::vector<Entry> defaults;
    /// The address of the operator's official page, or nothing. No part of it comes from the file.
    std::string page;
};

} // namespace netlens
