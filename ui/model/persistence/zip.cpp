#include "ui/model/persistence/zip.hpp"

#include <array>
#include <cstdint>

namespace kumiko::ui {
namespace {

std::uint32_t crc32(std::string_view bytes) {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t index = 0; index < table.size(); ++index) {
    std::uint32_t entry = index;
    for (int bit = 0; bit < 8; ++bit) entry = (entry >> 1U) ^ ((entry & 1U) * 0xEDB88320U);
    table[index] = entry;
  }
  std::uint32_t crc = ~0U;
  for (const char byte : bytes)
    crc = (crc >> 8U) ^ table[(crc ^ static_cast<std::uint8_t>(byte)) & 0xFFU];
  return ~crc;
}

/// Little-endian.
std::string number(std::uint64_t value, std::size_t bytes) {
  std::string text;
  for (; text.size() < bytes; value >>= 8U) text += static_cast<char>(value & 0xFFU);
  return text;
}

/// The fields that a file's own header and its entry in the directory have in common.
std::string description(const SourceFile& file) {
  constexpr std::uint32_t kVersion = 10;
  constexpr std::uint32_t kNamesAreUtf8 = 0x800;
  constexpr std::uint32_t kFirstDayOf1980 = 0x21;
  return number(kVersion, 2) + number(kNamesAreUtf8, 2) + number(0, 4) +
         number(kFirstDayOf1980, 2) + number(crc32(file.text), 4) + number(file.text.size(), 4) +
         number(file.text.size(), 4) + number(file.name.size(), 2) + number(0, 2);
}

}  // namespace

std::string zip(std::span<const SourceFile> files) {
  constexpr std::uint32_t kMadeOnUnix = 0x030A;
  constexpr std::uint32_t kPlainFile = 0100644U << 16U;
  std::string archive;
  std::string directory;
  for (const SourceFile& file : files) {
    const std::string described = description(file);
    directory += "PK\1\2" + number(kMadeOnUnix, 2) + described + number(0, 6) +
                 number(kPlainFile, 4) + number(archive.size(), 4) + file.name;
    archive += "PK\3\4" + described + file.name;
    archive += file.text;
  }
  const std::string end = "PK\5\6" + number(0, 4) + number(files.size(), 2) +
                          number(files.size(), 2) + number(directory.size(), 4) +
                          number(archive.size(), 4) + number(0, 2);
  return std::move(archive) + directory + end;
}

}  // namespace kumiko::ui
