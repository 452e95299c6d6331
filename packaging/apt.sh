# Sourced by ./dev: the Debian packages that each job needs, and installing them.

build_packages=(g++ cmake ninja-build ccache mold pkg-config qt6-base-dev qt6-svg-dev qt6-qpa-plugins libgl-dev
    libgraphviz-dev libprotobuf-dev protobuf-compiler libflatbuffers-dev flatbuffers-compiler libarchive-dev zlib1g-dev
    libsimdjson-dev nlohmann-json3-dev libfmt-dev libhwy-dev libxxhash-dev libgtest-dev libpugixml-dev
    libsnappy-dev libhdf5-dev libgmock-dev librapidcheck-dev fonts-dejavu-core qt6-tools-dev qt6-l10n-tools
    qt6-translations-l10n python3)
least_versions='g++ (>= 4:12), cmake (>= 3.25), qt6-base-dev (>= 6.4), python3 (>= 3.11)'
# A test skips if its tool is missing.
test_packages=(graphviz xz-utils shared-mime-info desktop-file-utils appstream libglib2.0-bin mandoc zsh weston
    qt6-wayland xvfb xauth poppler-utils)
bench_packages=(graphviz xvfb xauth xz-utils time python3-h5py)
fuzz_packages=(clang libclang-rt-dev llvm)
deb_packages=(dpkg-dev file)
lint_packages=(git clang-format mypy g++-mingw-w64-x86-64-posix)

missing_packages() {
    local package
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || printf '%s ' "$package"
    done
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

install_missing() {
    command -v apt-get >/dev/null || return 0
    local missing
    missing=$(missing_packages "$@")
    [[ -n $missing ]] || return 0
    echo "Installing with apt-get: $missing" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >&2
}

# Whether apt has, or can fetch, everything that building needs, in versions that are new enough.
apt_has_libraries() {
    command -v apt-get >/dev/null || return 1
    local ask=(apt-get satisfy --simulate "$least_versions" "${build_packages[@]}")
    "${ask[@]}" >/dev/null 2>&1 || { ((EUID == 0)) && apt-get update -qq >&2 && "${ask[@]}" >/dev/null 2>&1; }
}
