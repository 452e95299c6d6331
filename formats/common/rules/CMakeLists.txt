# Parts of operator tables that several formats share.
netlens_library(netlens_rules LINK netlens_glossary netlens_analysis)
