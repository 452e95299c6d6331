# Sourced by ./dev: the conda-forge environment, which lives in the build folder with the packages that it is made of.

conda_folder=$root/build/conda-forge
# conda-forge's programs do not run from a path with a space in it.
case $root in
*[[:space:]]*) downloads=${XDG_CACHE_HOME:-$HOME/.cache}/netlens/conda-forge ;;
*) downloads=$conda_folder ;;
esac
environment=$downloads/environment

conda_program() {
    local program
    for program in "${MAMBA_EXE:-micromamba}" mamba "${CONDA_EXE:-conda}"; do
        command -v "$program" && return
    done
    echo "Install micromamba, mamba or conda, none of which needs root, and run this again: see docs/install.md." >&2
    return 1
}

# Makes the environment, or makes it anew if its lists of packages have changed.
create_environment() {
    local program wanted lists=("$root/packaging/conda/environment.txt")
    [[ $(uname) != Linux ]] || lists+=("$root/packaging/conda/environment-linux.txt")
    wanted=$(grep -hv '^#' "${lists[@]}")
    [[ $(uname -m) != aarch64 ]] || wanted=${wanted//linux-64/linux-aarch64}
    [[ $wanted != "$(cat "$environment/netlens-packages" 2>/dev/null)" ]] || return 0
    echo "Fetching a compiler and the libraries from conda-forge into $downloads (400 MB, 3 GB unpacked)." >&2
    program=$(conda_program)
    rm -rf "$environment" "$conda_folder"/*/CMakeCache.txt "$conda_folder"/*/build.ninja
    CONDA_PKGS_DIRS=$downloads/packages "$program" create --quiet --yes --prefix "$environment" \
        --override-channels --channel conda-forge $wanted >&2
    echo "$wanted" >"$environment/netlens-packages"
}

# The system's own libraries, and those of an environment that the user has active, must not get into the build.
use_environment() {
    if [[ $preset == sanitize ]]; then
        echo "The sanitize preset needs the system's libraries: it gives false alarms inside protobuf 7." >&2
        return 1
    fi
    create_environment
    unset CC CFLAGS CPPFLAGS CXXFLAGS LDFLAGS PKG_CONFIG_PATH LD_LIBRARY_PATH QT_PLUGIN_PATH
    export PATH=$environment/bin:$PATH CXX=c++ CONDA_PREFIX=$environment CMAKE_PREFIX_PATH=$environment
    export PKG_CONFIG_LIBDIR=$environment/lib/pkgconfig:$environment/share/pkgconfig
    cmake_options+=('-DCMAKE_IGNORE_PREFIX_PATH=/;/usr;/usr/local;/opt/homebrew' "-DNETLENS_CONDA_ENVIRONMENT=$environment")
}
