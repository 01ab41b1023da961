// What is C's own in tracing a finding to the model.
#pragma once

#include "codegen/tools/report.hpp"

namespace archec::c::tools {

using codegen::Analysis;
using codegen::Breakdown;
using codegen::Finding;
using codegen::Report;

Report report_on(const Generation& request, std::span<const GeneratedFile> files);

} // namespace archec::c::tools
