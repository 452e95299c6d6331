# Builds with ccache and links with mold, each only if it is there. The presets include this.
find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX "-fuse-ld=mold;LINKER:--as-needed" NETLENS_HAS_MOLD)
if(NETLENS_HAS_MOLD)
  add_link_options(-fuse-ld=mold LINKER:--as-needed)
endif()
