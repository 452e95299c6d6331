#include "ui/base/qt_strings.h"
#include "ui/common/plain_text.h"

#include <QLabel>
#include <QTextDocument>

#include <gtest/gtest.h>

#include <memory>

namespace netlens::ui {
namespace {

TEST(PlainText, MarkupStaysText) {
    const QString text = QStringLiteral("Tensor<i> &amp; <img src=x>");
    QTextDocument tip;
    tip.setHtml(plainToolTip(text));
    EXPECT_TRUE(Qt::mightBeRichText(plainToolTip(text)));
    EXPECT_EQ(tip.toPlainText(), text);
    EXPECT_EQ(std::unique_ptr<QLabel>(plainLabel(text))->textFormat(), Qt::PlainText);
    EXPECT_EQ(toQString("é\n\xff"), QStringLiteral("é\\x0a\\xff"));
    EXPECT_EQ(withoutMnemonics(QStringLiteral("a&b")), QStringLiteral("a&&b"));
}

} // namespace
} // namespace netlens::ui
