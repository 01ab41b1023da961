// What the Makefiles of both targets share.
#pragma once

#include "code/output.hpp"

namespace archec::c {

/// `NAME = a b c`, a path to a line, each as it is seen from the folder.
std::string make_variable(const std::string& assignment, const Paths& paths, const std::filesystem::path& folder = {});

/// A Makefile, with its first comment.
GeneratedFile makefile_in(const std::filesystem::path& folder, const std::string& text);
/// The name of the program that it builds.
std::string program_of(const GeneratedFile& makefile);

} // namespace archec::c
