# rattler-build build --recipe packaging/conda --channel conda-forge --output-dir build/conda-package
package:
  name: netlens
  version: 0.2.0

source:
  path: ../..

build:
  skip: not linux
  script:
    - cmake -B _build -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib
      -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DCMAKE_UNITY_BUILD=ON
      -DCMAKE_UNITY_BUILD_BATCH_SIZE=24 -DNETLENS_TESTS=OFF
    - cmake --build _build --parallel "$CPU_COUNT"
    # With DESTDIR, the desktop's caches stay out of the package.
    - DESTDIR=/ cmake --install _build --strip

requirements:
  build:
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cmake >=3.25
    - ninja
    - pkg-config
  host:
    - qt6-main
    - libgl-devel
    - graphviz
    - libprotobuf
    - libabseil
    - flatbuffers
    - libarchive * lgpl*
    - zlib
    - simdjson
    - nlohmann_json
    - fmt
    - libhwy
    - xxhash
    - pugixml
    - snappy
    - hdf5

tests:
  - files:
      source:
        - resources/samples/sample.pt2
        - tests/data/keras/
    script:
      - netlens info --stats resources/samples/sample.pt2
      - netlens export resources/samples/sample.pt2 -o sample.png
      - QT_QPA_PLATFORM=offscreen netlens resources/samples/sample.pt2 --screenshot window.png
      - netlens info "$(ls tests/data/keras/*.h5 | head -n 1)"

about:
  summary: A viewer for neural-network model files
  license: MIT
  license_file: LICENSE
