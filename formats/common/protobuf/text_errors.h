#pragma once

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/stubs/common.h>

#include <string_view>

namespace netlens::protobuf {

/// Collects the errors in protobuf text. Protobuf 22 renamed the virtual functions of `ErrorCollector`, so this class
/// overrides whichever there are.
class TextErrors : public google::protobuf::io::ErrorCollector {
protected:
    /// Lines count from 1.
    virtual void onError(int line, std::string_view message) = 0;
    virtual void onWarning() {}

private:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
    void RecordError(int line, int /*column*/, absl::string_view message) final {
        onError(line + 1, {message.data(), message.size()});
    }
    void RecordWarning(int /*line*/, int /*column*/, absl::string_view /*message*/) final {
        onWarning();
    }
#else
    void AddError(int line, int /*column*/, const std::string& message) final {
        onError(line + 1, message);
    }
    void AddWarning(int /*line*/, int /*column*/, const std::string& /*message*/) final {
        onWarning();
    }
#endif
};

} // namespace netlens::protobuf
