# `cpack` writes a .deb and a tarball into `packages` in the build folder.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_CONTACT "The archec maintainers" CACHE STRING "Whom the .deb names as its maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "toolkit for models of embedded systems")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "archec lints a model, proves it, tests it under faults, generates its C and
Rust, and judges the real system's logs against it.")

# Nobody should take a build of chosen plugins for the whole, nor have one upgrade the other.
if(ARCHEC_PLUGINS)
  set(CPACK_PACKAGE_NAME archec-minimal)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS archec)
else()
  set(CPACK_PACKAGE_NAME archec)
endif()
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)

set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, gcc, make, graphviz") # For a plugin, generated C, or diagrams as SVG.

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "^${PROJECT_SOURCE_DIR}/(build[^/]*|\\.git|\\.venv)/")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
