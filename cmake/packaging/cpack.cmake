# One archive with everything. The simulator's build also makes two Debian packages, so that the headers come without
# the simulator's dependencies.
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The lanewise developers")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_VERBATIM_VARIABLES ON)

if(LANEWISE_BACKEND STREQUAL sim)
  list(APPEND CPACK_GENERATOR DEB)
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

  set(CPACK_DEBIAN_DEV_PACKAGE_ARCHITECTURE all)
  set(CPACK_DEBIAN_DEV_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_DEV_DESCRIPTION "The header-only library for HIP and CUDA, and its CMake package.")

  set(CPACK_DEBIAN_TOOLS_DESCRIPTION "The simulator, lanewise-run, lanewise-hipcc and the properties.")
  set(CPACK_DEBIAN_TOOLS_PACKAGE_SHLIBDEPS ON)
  set(boost ${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR})
  string(JOIN ", " CPACK_DEBIAN_TOOLS_PACKAGE_DEPENDS "lanewise-dev (= ${PROJECT_VERSION})"
    clang-19 g++ libboost-context${boost}-dev libboost-fiber${boost}-dev libdw-dev libfmt-dev librapidcheck-dev
    "libopenblas-serial-dev | libopenblas-dev" pkgconf)
  set(CPACK_DEBIAN_TOOLS_PACKAGE_SUGGESTS "libamdhip64-dev, libclang-rt-19-dev, lld-19, llvm-19-dev, rocm-device-libs, gdb")
endif()

include(CPack)
