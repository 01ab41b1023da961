find_package(Boost REQUIRED COMPONENTS program_options)
find_package(nlohmann_json REQUIRED)
find_package(yaml-cpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(archec ${sources})
target_compile_definitions(archec PRIVATE ARCHEC_VERSION="${PROJECT_VERSION}" BOOST_DLL_USE_STD_FS)
target_link_libraries(archec PRIVATE archec::internal Boost::program_options nlohmann_json::nlohmann_json
                      $<IF:$<TARGET_EXISTS:yaml-cpp::yaml-cpp>,yaml-cpp::yaml-cpp,yaml-cpp> ${CMAKE_DL_LIBS})
archec_use_precompiled_header(archec)

# Until the SDK defines Workspace, every use of a model is refused.
if(NOT EXISTS ${PROJECT_SOURCE_DIR}/sdk/src/extension/workspace.cpp)
  file(CONFIGURE OUTPUT no_workspace.cpp CONTENT [[
#include "extension/workspace.hpp"
namespace archec {
struct Workspace::Loaded {};
Workspace::Workspace(ModelRequest r, Catalogue& p, Sources& s) : request_(std::move(r)), plugins_(p), sources_(s) {}
Workspace::~Workspace() = default;
bool Workspace::has_model() const { return !request_.path.empty(); }
const sys::System* Workspace::system(Findings&) { throw Unusable("unsupported", {}, "this build cannot read models"); }
}
]])
  target_sources(archec PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/no_workspace.cpp)
  set_target_properties(archec PROPERTIES ENABLE_EXPORTS ON DEFINE_SYMBOL "")
endif()
