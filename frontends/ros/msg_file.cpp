#include "declarations.hpp"
#include "readers.hpp"

#include "base/text.hpp"
#include "base/whole_file.hpp"
#include "ros/msg.hpp"

#include <cstdlib>
#include <fmt/core.h>
#include <ranges>

namespace archec::ros {
namespace {

namespace fs = std::filesystem;

/// That of `PACKAGE/msg/Name.msg`, or else the folder's name.
std::string package_around(const fs::path& file) {
  const fs::path folder = fs::absolute(file).lexically_normal().parent_path();
  return (folder.filename() == "msg" ? folder.parent_path() : folder).filename().string();
}

/// Where the file of the type `wanted` may be, likeliest first, if the file `user` of the type `user_name` needs it.
std::vector<fs::path> places_for(std::string_view wanted, std::string_view user_name, const fs::path& user) {
  const fs::path package(package_of(wanted));
  const fs::path file = fmt::format("{}.msg", short_name(wanted));
  const fs::path folder = user.parent_path();
  std::vector<fs::path> places;
  if (package == package_of(user_name)) places.push_back(folder / file);
  // Packages lie side by side, and a workspace often groups them one level deeper.
  for (const char* up : {".", "..", "../..", "../../.."}) {
    places.push_back(folder / up / package / "msg" / file);
    places.push_back(folder / up / package / file);
  }
  const char* prefixes = std::getenv("AMENT_PREFIX_PATH");
  for (const auto prefix : std::views::split(std::string_view(prefixes != nullptr ? prefixes : ""), ':'))
    if (!prefix.empty()) places.push_back(fs::path(prefix.begin(), prefix.end()) / "share" / package / "msg" / file);
  // Files of several packages are also copied into one folder.
  if (package != "builtin_interfaces" && wanted != "std_msgs/Header" && file != user.filename())
    places.push_back(folder / file);
  return places;
}

class MsgFiles {
public:
  explicit MsgFiles(const Importing& import) : import_(import) {}

  model::File read() {
    const std::string name = import_.path.stem().string();
    Type& root = add(fmt::format("{}/{}", package_around(import_.path), name), import_.path);
    main_ = files_.at(&root).source;
    schema_.link(root, [&](const Type& user, const Field& field) { return find(user, field); });

    model::File file{.where = Location(*main_), .foreign = true, .shares_declarations = true};
    const std::size_t errors = import_.diagnostics.errors();
    for (const Type* type : schema_.used()) report_faults(*type);
    try {
      if (import_.diagnostics.errors() == errors) {
        const Placer placer = [&](const Type& type, std::uint32_t line) { return place(type, line); };
        file.messages.push_back(declare(schema_, placer, file).message);
        file.messages.back().name = {name, place(root, 0)};
      }
    } catch (const Unreadable& why) {
      import_.diagnostics.error("too-large", file.where, why.what());
    }
    file.unreadable = file.messages.empty();
    return file;
  }

private:
  struct File {
    fs::path path;
    const SourceFile* source = nullptr;
  };

  Type& add(std::string name, const fs::path& path) {
    const SourceFile& source = import_.sources.add(path, read_file(path, import_.named_at));
    if (source.text().find('\0') != std::string_view::npos)
      throw Unusable("encoding", import_.named_at,
                     fmt::format("{} has NUL bytes, so it is UTF-16 or no text at all", source.path()),
                     "save it as UTF-8");
    Type& type = schema_.add(read_msg(std::move(name), source.text()));
    files_[&type] = {path, &source};
    return type;
  }

  Type* find(const Type& user, const Field& field) {
    const auto file = files_.find(&user);
    if (file == files_.end()) return nullptr;
    std::error_code ignored;
    for (const fs::path& path : places_for(field.record_name, user.name, file->second.path))
      if (fs::is_regular_file(path, ignored)) return &add(field.record_name, path);
    return nullptr;
  }

  /// The standard types have no file, and stand at the imported one.
  Location place(const Type& type, std::uint32_t line) const {
    const auto file = files_.find(&type);
    if (file == files_.end()) return Location(*main_);
    if (line == 0) return Location(*file->second.source);
    const std::string_view text = file->second.source->line(line);
    const std::size_t start = text.find_first_not_of(" \t");
    const std::size_t end = text.substr(0, text.find('#')).find_last_not_of(" \t") + 1;
    return Location(*file->second.source, line, static_cast<std::uint32_t>(start + 1),
                    count_characters(text.substr(start, end - start)));
  }

  void report_faults(const Type& type) const {
    for (const Fault& fault : type.faults) {
      const Location where = place(type, fault.line);
      if (fault.missing_type.empty())
        import_.diagnostics.error("syntax", where, fault.message).suggest(fault.mend);
      else
        import_.diagnostics.error("unresolved", where, fault.message).suggest(how_to_find(fault.missing_type, type));
    }
    for (const Constant& constant : type.constants)
      if (const Location where = place(type, constant.line); !value_of(constant, where))
        import_.diagnostics.error("bad-constant", where,
                                  fmt::format("the value of `{}` is not of its type", constant.name));
  }

  static std::string how_to_find(std::string_view missing, const Type& user) {
    const std::string_view name = short_name(missing);
    if (std::islower(static_cast<unsigned char>(name.empty() ? 'a' : name[0])) != 0)
      return "the built-in types are bool, byte, char, int8 to uint64, float32, float64, string and wstring";
    if (package_of(missing) == package_of(user.name))
      return fmt::format("put {}.msg beside this file, or write the type with its package", name);
    return fmt::format("put {}.msg beside this file, or the package `{}` beside this one, or source the ROS "
                       "installation that has it, so that it is in AMENT_PREFIX_PATH",
                       name, package_of(missing));
  }

  const Importing& import_;
  Schema schema_;
  std::map<const Type*, File> files_;
  const SourceFile* main_ = nullptr;
};

} // namespace

model::File read_msg_file(const Importing& file) { return MsgFiles(file).read(); }

} // namespace archec::ros
