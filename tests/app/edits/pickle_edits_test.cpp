#include "tests/support/bytes.h"
#include "tests/support/comparing.h"
#include "tests/support/files.h"

#include <gtest/gtest.h>

#include <random>

// Any one edit of what a pickle holds must keep it from being called the same.
namespace netlens::test {
namespace {

struct PythonValue {
    enum Kind { Integer, Text, Bytes, List, Tuple, Set, Dict, Object, Module, Array, Kinds };
    Kind kind = Integer;
    std::int32_t number = 0; ///< every kind stores it: in its text, its class name or its elements
    std::size_t length = 1;  ///< of the text or the bytes
    std::vector<PythonValue> items;
    std::vector<std::int32_t> keys;
    bool keysAreText = true;
};

std::string pickledInteger(std::int32_t number) {
    return "J" + rawBytes<std::int32_t>({number});
}

std::string pickled(const PythonValue& value) {
    std::string items;
    const bool hasKeys = value.kind >= PythonValue::Dict;
    for (std::size_t index = 0; index < value.items.size(); ++index) {
        const std::int32_t key = value.keys[index];
        if (hasKeys) items += value.keysAreText ? pickledText(std::to_string(key)) : pickledInteger(key);
        items += pickled(value.items[index]);
    }
    const std::string text = std::string(value.length, 'x') + std::to_string(value.number);
    const std::string instance = "cnet\nLayer" + std::to_string(value.number) + "\n)\x81";
    switch (value.kind) {
    case PythonValue::Text: return pickledText(text);
    case PythonValue::Bytes: return pickledText(text, 'B');
    case PythonValue::List: return "](" + items + pickledInteger(value.number) + "e";
    case PythonValue::Tuple: return "(" + items + pickledInteger(value.number) + "t";
    case PythonValue::Set: return "\x8f(" + items + pickledInteger(value.number) + "\x90";
    case PythonValue::Dict: return "}(" + items + pickledText("n") + pickledInteger(value.number) + "u";
    case PythonValue::Object: return instance + "}(" + items + pickledText("_n") + pickledInteger(value.number) + "ub";
    case PythonValue::Module: return instance + "}(" + pickledText("_modules") + "}(" + items + "uub";
    case PythonValue::Array:
        return "cnumpy._core.numeric\n_frombuffer\n(B" + pickledInteger(4).substr(1) +
               pickledInteger(value.number).substr(1) + "cnumpy\ndtype\n" + pickledText("i4") + "\x85RK\x01\x85" +
               pickledText("C") + "tR";
    default: return pickledInteger(value.number);
    }
}

class PickleEdits : public testing::Test {
protected:
    /// A random value, which now and then is longer or nested deeper than the panels show.
    PythonValue randomValue(int depth) {
        PythonValue value{.kind = static_cast<PythonValue::Kind>(m_random() % PythonValue::Kinds),
                          .number = static_cast<std::int32_t>(m_random() % 1000),
                          .length = m_random() % 4 == 0 ? 5000U : 3U,
                          .keysAreText = m_random() % 4 != 0};
        if (value.kind < PythonValue::List || value.kind == PythonValue::Array || depth <= 0) return value;
        const auto shape = m_random() % 12;
        for (std::int32_t key = 0; key < (shape == 0 ? 2100 : 3); ++key) {
            value.items.push_back(shape == 0 ? PythonValue{.number = key + 1000} : randomValue(depth - 1));
            value.keys.push_back(key);
        }
        for (int level = 0; shape == 1 && level < 30; ++level)
            value = {.kind = PythonValue::List, .items = {value}, .keys = {0}};
        return value;
    }

    void edit(PythonValue& value) {
        // Half of the edits go to the last item, because the reader cuts off the end of a long container.
        const std::size_t count = value.items.size();
        const std::size_t index = count == 0 || m_random() % 2 == 0 ? count - 1 : m_random() % count;
        if (count == 1 || (count > 0 && m_random() % 4 != 0)) return edit(value.items[index]);
        const bool hasKeys = value.kind >= PythonValue::Dict;
        const auto choice = count == 0 ? 0 : m_random() % 4;
        if (choice == 1) {
            value.items.pop_back();
        } else if (choice == 2 && hasKeys) {
            value.keys[index] += 5000;
        } else if (choice == 3 && hasKeys) {
            value.keysAreText = !value.keysAreText;
        } else {
            ++value.number;
        }
    }

private:
    std::mt19937 m_random{1};
};

TEST_F(PickleEdits, NoneIsCalledTheSame) {
    const auto fileOf = [](const PythonValue& content) {
        return "\x80\x04}(" + pickledText("w") + pickled({.kind = PythonValue::Array}) + pickledText("content") +
               pickled(content) + "u.";
    };
    for (int round = 0; round < 60; ++round) {
        const PythonValue original = randomValue(3);
        const std::shared_ptr<const Model> model = loadBytes(fileOf(original));
        ASSERT_TRUE(isCalledSame(model, fileOf(original))) << "round " << round;
        for (int attempt = 0; attempt < 4; ++attempt) {
            PythonValue edited = original;
            edit(edited);
            EXPECT_FALSE(isCalledSame(model, fileOf(edited))) << "round " << round << ", edit " << attempt;
        }
    }
}

} // namespace
} // namespace netlens::test
