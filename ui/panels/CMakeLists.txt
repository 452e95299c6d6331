netlens_library(netlens_ui_panels QT FOLDERS . cost properties search
                LINK netlens_ui_common netlens_ui_document netlens_ui_profile netlens_report netlens_search)
