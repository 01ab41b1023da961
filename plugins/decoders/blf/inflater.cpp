#include "inflater.hpp"

namespace archec::blf {

Inflater::Inflater(Window& file, std::uint64_t offset, std::uint64_t limit)
    : file_(file), offset_(offset), limit_(limit) {
  if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
}

Bytes Inflater::next() {
  const Bytes input = file_.view(offset_, std::min<std::uint64_t>(limit_ - offset_, part_.size()));
  stream_.next_in = const_cast<std::uint8_t*>(input.data());
  stream_.avail_in = static_cast<uInt>(input.size());
  stream_.next_out = part_.data();
  stream_.avail_out = static_cast<uInt>(part_.size());
  switch (inflate(&stream_, Z_NO_FLUSH)) {
  case Z_OK: break;
  case Z_STREAM_END: state_ = State::Ended; break;
  case Z_BUF_ERROR: state_ = State::OutOfInput; break;
  case Z_MEM_ERROR: throw std::bad_alloc();
  default: state_ = State::Corrupt;
  }
  offset_ += input.size() - stream_.avail_in;
  return Bytes(part_).first(part_.size() - stream_.avail_out);
}

} // namespace archec::blf
