#include "readers.hpp"

namespace archec::ros {
namespace {

class MsgFrontend final : public FileFrontend {
public:
  model::File open(const Importing& file) const override { return read_msg_file(file); }
};

class BagFrontend final : public FileFrontend {
public:
  model::File open(const Importing& bag) const override { return read_bag(bag); }
  bool opens_folders() const override { return true; }
};

} // namespace
} // namespace archec::ros

ARCHEC_PLUGIN(archec::ros::MsgFrontend, archec::ros::BagFrontend)
