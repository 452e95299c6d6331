# OpenVINO's intermediate representation. Neither of its extensions is its alone.
netlens_plugin(FILTER OpenVINO ALSO_OPENS xml FOLDERS . rules LINK netlens_layers PkgConfig::PugiXml)
