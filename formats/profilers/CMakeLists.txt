netlens_plugin(LINK netlens_runs)
