#include "formats/tflite/metadata.h"

#include "core/base/words.h"
#include "core/io/appended_zip.h"
#include "core/io/attachments.h"
#include "core/io/optional_part.h"
#include "formats/tflite/records.h"

#include <array>

namespace netlens::tflite {
namespace {

constexpr std::string_view kModelMetadata = "name:string description:string version:string subgraphs:[Subgraph] "
                                            "author:string license:string associated_files:[File] "
                                            "min_parser_version:string";

/// The types inside the metadata, which is a flatbuffer of its own with the identifier M001.
constexpr auto kMetadataTypes = std::to_array<NamedType>({
    {"Subgraph", TypeKind::Table,
     "name:string description:string inputs:[Tensor] outputs:[Tensor] associated_files:[File] "
     "input_process_units:[Step] output_process_units:[Step] input_tensor_groups:[Group] "
     "output_tensor_groups:[Group] custom_metadata:[Custom]"},
    {"Tensor", TypeKind::Table,
     "name:string description:string dimension_names:[string] content:Content process_units:[Step] stats:Extremes "
     "associated_files:[File]"},
    {"File", TypeKind::Table, "name:string description:string type:FileType locale:string version:string"},
    {"FileType", TypeKind::ByteEnum,
     "UNKNOWN DESCRIPTIONS TENSOR_AXIS_LABELS TENSOR_VALUE_LABELS TENSOR_AXIS_SCORE_CALIBRATION VOCABULARY "
     "SCANN_INDEX_FILE"},
    {"Group", TypeKind::Table, "name:string tensor_names:[string]"},
    {"Custom", TypeKind::Table, "name:string data:bytes"},
    {"Extremes", TypeKind::Table, "max:[float] min:[float]"},
    {"Content", TypeKind::Table, "kind:ContentKind range:Range"},
    {"Range", TypeKind::Table, "min max"},
    {"ContentKind", TypeKind::Union, "features image bounding_box audio"},
    {"features", TypeKind::Table, ""},
    {"image", TypeKind::Table, "color_space:ColorSpace default_size:Size"},
    {"ColorSpace", TypeKind::ByteEnum, "UNKNOWN RGB GRAYSCALE"},
    {"Size", TypeKind::Table, "width height"},
    {"bounding_box", TypeKind::Table, "index:[int] type:BoxType coordinate_type:Coordinates"},
    {"BoxType", TypeKind::ByteEnum, "UNKNOWN BOUNDARIES UPPER_LEFT CENTER"},
    {"Coordinates", TypeKind::ByteEnum, "RATIO PIXEL"},
    {"audio", TypeKind::Table, "sample_rate channels"},
    {"Step", TypeKind::Table, "kind:StepKind"},
    {"StepKind", TypeKind::Union,
     "normalization score_calibration score_thresholding bert_tokenizer sentence_piece_tokenizer regex_tokenizer"},
    {"normalization", TypeKind::Table, "mean:[float] std:[float]"},
    {"score_calibration", TypeKind::Table, "score_transformation:Transformation default_score:float"},
    {"Transformation", TypeKind::ByteEnum, "IDENTITY LOG INVERSE_LOGISTIC"},
    {"score_thresholding", TypeKind::Table, "global_score_threshold:float"},
    {"bert_tokenizer", TypeKind::Table, "vocab_file:[File]"},
    {"sentence_piece_tokenizer", TypeKind::Table, "sentence_piece_model:[File] vocab_file:[File]"},
    {"regex_tokenizer", TypeKind::Table, "delim_regex_pattern:string vocab_file:[File]"},
});

constexpr std::uint64_t kLongestNote = 4096;
constexpr std::uint64_t kLongestLabels = 1U << 20U;

template <typename T>
const T& contentOrEmpty(const Datum* datum) {
    static const T kEmpty;
    return datum != nullptr && datum->as<T>() != nullptr ? *datum->as<T>() : kEmpty;
}

class MetadataReader {
public:
    MetadataReader(const File& file, const std::map<std::size_t, GraphId>& roots, ModelBuilder& builder)
        : m_file(file), m_roots(roots), m_builder(builder) {}

    void run() {
        Attachments attachments(m_builder);
        readOptionalPart(Text::tr("Extra files"), m_builder, [&] {
            for (const auto& [name, bytes] : appendedZipEntries(m_file.bytes())) {
                attachments.add(name, bytes);
                m_attached.emplace(name, bytes);
            }
        });
        Attributes summary{{Label::of("Schema version"), std::int64_t{m_file.root().version()}}};
        if (const std::string_view text = flat::text(m_file.root().description()); !text.empty())
            summary.emplace_back(Label::of("Description"), m_builder.intern(text));
        m_builder.addSection(Text::tr("Model"), std::move(summary));
        for (const fb::NamedIndex* entry : budgetedItems(m_file.root().metadata())) {
            const std::string_view name = flat::text(entry->name());
            readOptionalPart(name, m_builder, [&] { addEntry(name, m_file.contentOf(entry->index())); });
        }
        m_builder.addSection(Text::tr("Metadata"), std::move(m_entries));
        attachments.finishSection(Text::tr("Extra files"), true);
    }

private:
    void addEntry(std::string_view name, const Bytes& content) {
        if (content.head(8).ends_with("M001")) return addModelMetadata(content);
        // Text is padded with zeros.
        std::string text = content.head(kLongestNote);
        text.erase(text.find_last_not_of('\0') + 1);
        const bool isText = content.size() <= kLongestNote && printableLines(text) == text;
        const bool isNew = m_names.insert(name).second;
        if (isNew)
            m_entries.emplace_back(m_builder.intern(name),
                                   isText ? Datum(m_builder.intern(text)) : ByteCount{content.size()});
    }

    void addModelMetadata(const Bytes& content) {
        LoadBudget::spendOnObjects(content.size());
        const flat::Buffer buffer(content);
        RecordReader reader{buffer, kMetadataTypes, m_builder};
        for (Attribute& entry : reader.read(&buffer.root<fb::AnyTable>(), kModelMetadata)) {
            if (entry.name != "subgraphs") {
                m_entries.push_back(std::move(entry));
                continue;
            }
            const auto& subgraphs = contentOrEmpty<DatumList>(&entry.value);
            for (std::size_t index = 0; index < subgraphs.size(); ++index) {
                if (const auto root = m_roots.find(index); root != m_roots.end())
                    describeGraph(m_builder.graph(root->second), contentOrEmpty<Attributes>(&subgraphs[index]));
            }
        }
    }

    void describeGraph(Graph& graph, const Attributes& metadata) {
        for (const Attribute& entry : metadata) {
            if (entry.name != "inputs" && entry.name != "outputs") {
                graph.properties.push_back(entry);
                continue;
            }
            const std::vector<ValueId>& values = entry.name == "inputs" ? graph.inputs : graph.outputs;
            const auto& described = contentOrEmpty<DatumList>(&entry.value);
            for (std::size_t index = 0; index < std::min(values.size(), described.size()); ++index)
                describeValue(m_builder.value(values[index]).properties, contentOrEmpty<Attributes>(&described[index]));
        }
    }

    /// Adds the metadata of an input or an output to its properties, with the lines of its first file of labels.
    void describeValue(Attributes& properties, const Attributes& metadata) {
        properties.insert(properties.end(), metadata.begin(), metadata.end());
        for (const Datum& each : contentOrEmpty<DatumList>(findAttribute(metadata, "associated_files"))) {
            const auto& file = contentOrEmpty<Attributes>(&each);
            const auto found = m_attached.find(contentOrEmpty<Str>(findAttribute(file, "name")));
            const bool holdsLabels = contentOrEmpty<Str>(findAttribute(file, "type")).ends_with("_LABELS");
            if (!holdsLabels || found == m_attached.end() || found->second.size() > kLongestLabels) continue;
            std::string text = found->second.readAll();
            std::erase(text, '\r');
            DatumList labels;
            for (std::string_view rest = text; !rest.empty();)
                labels.emplace_back(m_builder.intern(takeUntil(rest, '\n')));
            LoadBudget::spendOnObjects(labels.size() * sizeof(Datum));
            properties.emplace_back(Label::of("Labels"), std::move(labels));
            return;
        }
    }

    const File& m_file;
    const std::map<std::size_t, GraphId>& m_roots;
    ModelBuilder& m_builder;
    std::map<std::string, Bytes, std::less<>> m_attached;
    Attributes m_entries;
    std::unordered_set<std::string_view> m_names; ///< of the entries, which converters repeat
};

} // namespace

void addMetadata(const File& file, const std::map<std::size_t, GraphId>& roots, ModelBuilder& builder) {
    MetadataReader(file, roots, builder).run();
}

} // namespace netlens::tflite
