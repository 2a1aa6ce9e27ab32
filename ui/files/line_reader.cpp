#include "ui/files/line_reader.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <utility>

#include "core/base/encoding.hpp"
#include "core/base/limits.hpp"
#include "ui/files/files.hpp"

namespace kumiko {

LineReader::LineReader(const std::string& path)
    : name_(path == "-" ? "<stdin>" : path),
      descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY)) {
  if (descriptor_ < 0) throw FileError::from_errno("cannot read " + path);
}

LineReader::~LineReader() {
  if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

std::optional<std::string> LineReader::next() {
  if (!std::exchange(has_started_, true)) decode_start();
  std::size_t end = buffer_.find('\n', taken_);
  while (end == std::string::npos) {
    buffer_.erase(0, std::exchange(taken_, 0));
    const std::size_t searched = buffer_.size();
    if (read_more()) {
      end = buffer_.find('\n', searched);
    } else {
      if (buffer_.empty()) return std::nullopt;
      return std::exchange(buffer_, "");
    }
  }
  const std::size_t start = std::exchange(taken_, end + 1);
  return buffer_.substr(start, end - start);
}

bool LineReader::read_more() {
  if (has_ended_) return false;
  if (buffer_.size() > limits::kInputBytes)
    throw FileError(name_ + " has a line of more than " +
                    std::to_string(limits::kInputBytes >> 20) + " MiB");
  std::array<char, 1 << 16> chunk{};
  const ssize_t size = read(descriptor_, chunk.data(), chunk.size());
  if (size < 0) throw FileError::from_errno("cannot read " + name_);
  buffer_.append(chunk.data(), static_cast<std::size_t>(size));
  has_ended_ = size == 0;
  return !has_ended_;
}

/// UTF-16 has no byte that ends a line, so such a file is read whole.
void LineReader::decode_start() {
  constexpr std::size_t kLongestMark = 3;
  while (buffer_.size() < kLongestMark && read_more()) {
  }
  if (is_utf16(encoding_of(buffer_)))
    while (read_more()) {
    }
  buffer_ = decode_text(std::move(buffer_));
}

}  // namespace kumiko
