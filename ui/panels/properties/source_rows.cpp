#include "ui/panels/properties/source_rows.h"

#include "core/model/stack_trace.h"
#include "ui/common/plain_text.h"
#include "ui/panels/item_views.h"
#include "ui/panels/properties/editor.h"
#include "ui/panels/properties/model_rows.h"

#include <QProcess>
#include <QWidget>

#include <algorithm>

namespace netlens::ui {
namespace {

class SourceRows {
    Q_DECLARE_TR_FUNCTIONS(SourceRows)

public:
    explicit SourceRows(SourceLinks links) : m_links(std::move(links)) {}

    /// Adds a link with the file's name and line, which opens the editor, and a row with the line's code.
    void addFrame(const SourceFrame& frame, Properties& rows) const {
        const std::string_view name = frame.file.substr(frame.file.find_last_of("/\\") + 1);
        QStringList details{nameText(frame.function), nameText(frame.file.substr(0, frame.file.size() - name.size()))};
        details.removeAll(QString());
        rows.push_back({.value = nameText(name) + u':' + QString::number(frame.line),
                        .detail = details.join(QStringLiteral(" · ")),
                        .follow = [*this, frame] { open(frame); },
                        .wholeValue = [frame] { return toQString(frame.location()); }});
        if (!frame.code.empty()) rows.push_back({.value = nameText(frame.code), .style = Property::Style::Code});
    }

    void addActions(const SourceFrame& frame, Properties& rows) const {
        const std::string location = frame.location();
        // A quoted term ends at the next quote.
        const QString query = QStringLiteral("source:\"%1\"").arg(QString::fromStdString(location).section(u'"', -1));
        rows.push_back(
            {.value = tr("Find this line's nodes"), .follow = [search = m_links.search, query] { search(query); }});
        rows.push_back({.value = tr("Copy file and line"), .follow = [location] { copyText(toQString(location)); }});
    }

    [[nodiscard]] Property section(std::string_view trace) const {
        std::vector<SourceFrame> frames = framesOf(trace);
        if (frames.empty()) return heading(tr("Source"), {});
        Properties rows;
        // The innermost frame of the user's, or else of a package, or else of the framework.
        const auto lead = std::ranges::min_element(frames, {}, &SourceFrame::owner);
        addFrame(*lead, rows);
        addActions(*lead, rows);
        // The user's line may do no more than call a model from a package, so the package's line is shown too.
        const auto inPackage = std::ranges::find(frames, SourceFrame::Owner::Package, &SourceFrame::owner);
        const bool showsPackage = inPackage < lead;
        if (showsPackage) addFrame(*inPackage, rows);

        const auto others = std::make_shared<Properties>();
        std::size_t count = 0;
        for (auto frame = frames.begin(); frame != frames.end(); ++frame) {
            if (frame == lead || (showsPackage && frame == inPackage)) continue;
            addFrame(*frame, *others);
            ++count;
        }
        if (count > 0) {
            rows.push_back({.name = tr("Other frames: %L1").arg(count),
                            .style = Property::Style::Summary,
                            .wholeValue = [trace] { return toQStringLines(trace); },
                            .childCount = others->size(),
                            .child = [others](std::size_t index) { return (*others)[index]; }});
        }
        return heading(tr("Source"), std::move(rows));
    }

private:
    /// Opens the frame in an editor. The path comes from the model, so it is looked up only after the user's click.
    void open(const SourceFrame& frame) const {
        const auto fail = [&](const QString& message) { showFailure(m_links.panel, tr("Not opened"), message); };
        const QString file = findSourceFile(frame.file, m_links.modelFolder);
        if (file.isEmpty()) return fail(tr("%1 is no Python file on this computer.").arg(nameText(frame.file)));
        const QStringList command = editorCommand(file, frame.line);
        if (command.isEmpty() || !QProcess::startDetached(command.front(), command.mid(1)))
            fail(tr("No editor could be started. Name one in the environment variable NETLENS_EDITOR."));
    }

    SourceLinks m_links;
};

} // namespace

Attributes withoutSourceFrames(const Node& node) {
    Attributes properties = node.properties;
    if (!framesOf(stackTraceOf(node)).empty())
        std::erase_if(properties, [](const Attribute& property) { return property.name == kStackTrace.key; });
    return properties;
}

Property sourceSection(std::string_view trace, const SourceLinks& links) {
    return SourceRows(links).section(trace);
}

} // namespace netlens::ui
