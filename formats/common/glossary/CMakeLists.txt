# Operator names that mean the same in every format that uses them.
netlens_library(netlens_glossary LINK netlens_operations)
