netlens_plugin(FILTER Keras ALSO_OPENS h5 hdf5 FOLDERS . hdf5 rules
               LINK netlens_layers netlens_modules)

# The HDF5 library runs in a small program of its own, which netlens starts for such a file alone.
add_executable(netlens-hdf5 hdf5/worker/main.cpp hdf5/worker/driver.cpp hdf5/worker/objects.cpp hdf5/packet.cpp)
netlens_configure(netlens-hdf5)
target_compile_definitions(netlens-hdf5 PRIVATE H5_USE_110_API)
target_link_libraries(netlens-hdf5 PRIVATE netlens_system PkgConfig::Hdf5)
add_dependencies(netlens_keras netlens-hdf5)
