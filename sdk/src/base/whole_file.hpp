// Files that are held in memory whole, as all but logs and traces are.
#pragma once

#include <archec/location.hpp>

#include <cstdio>
#include <filesystem>
#include <string>

namespace archec {

inline constexpr std::size_t largest_whole_file = std::size_t{256} << 20U;

/// All the bytes of one of the run's inputs. Throws Unusable, at `named_at`, with the system's reason.
std::string read_file(const std::filesystem::path& path, Location named_at = {});

/// The same for a file that archec or one of its tools has made, which the journal does not take for an input.
std::string read_own_file(const std::filesystem::path& path, Location named_at = {});

/// All that is left of an open file, pipe or device. Throws Unusable, at `named_at`, if that is more than `most` bytes
/// or cannot be read.
std::string read_to_end(std::FILE* file, const std::string& name, Location named_at,
                        std::size_t most = largest_whole_file);

/// `read_file`, for a kind of file that has a lower limit.
std::string read_file_up_to(std::size_t most, const std::filesystem::path& path, Location named_at);

} // namespace archec
