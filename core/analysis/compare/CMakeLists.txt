netlens_library(netlens_compare FOLDERS . lifted LINK netlens_analysis netlens_terms)
