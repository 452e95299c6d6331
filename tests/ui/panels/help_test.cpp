#include "tests/ui/panels/panel_fixture.h"
#include "ui/panels/properties/property_model.h"
#include "ui/panels/properties/property_tree.h"
#include "ui/panels/selection_panel.h"

#include <QDesktopServices>
#include <QTextBrowser>

namespace netlens::ui {
namespace {

class HelpPanel : public PanelFixture {
protected:
    void SetUp() override {
        show(document, test::loadBytes("ir_version: 8 opset_import { version: 13 } graph {"
                                       "initializer { name: 's' data_type: 1 dims: 4 float_data: [1, 1, 2, 2] }"
                                       "node { name: 'up' op_type: 'Resize' input: ['x', '', 's'] output: 'y'"
                                       "  attribute { name: 'mode' s: 'linear' } } }"));
        dock(panel);
        document.select({element("up")});
        tree = panel.findChild<PropertyTree*>();
        ASSERT_TRUE(eventually([&] { return rowOf(*tree, "Operator help").isValid(); }));
    }

    SelectionPanel panel;
    PropertyTree* tree = nullptr;
};

TEST_F(HelpPanel, ShowsValuesDefaultsAndALineForEachArgument) {
    using testing::HasSubstr;
    EXPECT_THAT(tree->allText().toStdString(),
                testing::AllOf(HasSubstr("scales: s  float32[4] = [1, 1, 2, 2]"),
                               HasSubstr("exclude_outside: 0 (default)"),
                               HasSubstr("scales: The factors by which the sizes change."),
                               testing::Not(HasSubstr("antialias")), testing::Not(HasSubstr("nearest (default)"))));
    EXPECT_TRUE(PropertyModel::at(rowOf(*tree, "exclude_outside: 0")).greyed);
    EXPECT_FALSE(PropertyModel::at(rowOf(*tree, "mode: linear")).greyed);
}

TEST_F(HelpPanel, ThePageOpensOnlyOnAClick) {
    // Stands in for the browser: any object with a slot that takes an address will do.
    class Browser : public QTextBrowser {
    public:
        void doSetSource(const QUrl& page, QTextDocument::ResourceType /*type*/) override { opened << page; }
        QList<QUrl> opened;
    } browser;
    QDesktopServices::setUrlHandler(QStringLiteral("https"), &browser, "setSource");
    document.select({});
    document.select({element("up")});
    ASSERT_TRUE(eventually([&] { return rowOf(*tree, "Documentation at onnx.ai").isValid(); }));
    const QModelIndex link = rowOf(*tree, "Documentation at onnx.ai");
    tree->scrollTo(link);
    EXPECT_TRUE(browser.opened.isEmpty());
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, {}, tree->valueRect(link).center());
    QDesktopServices::unsetUrlHandler(QStringLiteral("https"));
    EXPECT_THAT(browser.opened,
                testing::ElementsAre(QUrl(QStringLiteral("https://onnx.ai/onnx/operators/onnx__Resize.html"))));
}

} // namespace
} // namespace netlens::ui
