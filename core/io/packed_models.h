#pragma once

#include "core/io/format.h"

namespace netlens {

/// The model files that were packed into one archive, or lie in one folder. One is read, and the others become its
/// `Choice`.
class PackedModels {
public:
    /// `files` are all that the archive wraps. They and `context` must outlive this.
    PackedModels(std::span<const Archive::Entry> files, LoadContext& context) : m_files(files), m_context(context) {}

    /// `source` is that of `file`. A file that only might hold weights, such as a pickle, is read to see if it does.
    void add(const Archive::Entry& file, const Source& source, const Format& format);
    /// Adds an archive whose top folder is itself a model. It is preferred to the files that lie beside that folder.
    void addArchiveItself(const Source& source, const Format& format);
    [[nodiscard]] bool empty() const { return m_models.empty(); }

    /// Reads the one that the user picked, or else the first that can be read: by role, and then the one with the
    /// shortest name, which is "policy.pth" and not "policy.optimizer.pth". Throws `Error`.
    [[nodiscard]] ModelBuilder read() &&;

private:
    struct Packed {
        std::string name;
        Bytes bytes;
        const Format* format = nullptr;
        FileRole role = FileRole::Model;
        bool isArchiveItself = false;
    };

    [[nodiscard]] ModelBuilder readFirst() const;
    [[nodiscard]] ModelBuilder readOne(const Packed& model) const;
    /// Offers the models that are not shown as a `Choice`, and lists their files as unparsed.
    void addOthers(const Packed& shown, const LoadContext& context, ModelBuilder& builder) const;

    std::span<const Archive::Entry> m_files;
    LoadContext& m_context;
    std::vector<Packed> m_models;
};

} // namespace netlens
