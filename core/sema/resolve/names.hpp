#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/syntax/ast.hpp"

namespace kumiko::sema {

/// The names that a schema declares or imports.
class Names {
 public:
  struct Entry {
    bool is_import = false;
    std::size_t index = 0;  ///< Into the schema's imports or its declarations.
    Span span;
  };

  /// Reports each name that is given twice; the first keeps it.
  Names(const ast::Schema& schema, Diagnostics& diagnostics);

  const Entry* find(std::string_view name) const;
  /// The declared or the imported names, in source order.
  const std::vector<std::string_view>& declared() const { return declared_; }
  const std::vector<std::string_view>& imported() const { return imported_; }

 private:
  void add(const ast::Name& name, bool is_import, std::size_t index, Diagnostics& diagnostics);

  std::unordered_map<std::string_view, Entry> entries_;
  std::vector<std::string_view> declared_;
  std::vector<std::string_view> imported_;
};

/// The nodes of one declaration, children before parents and leaves in source order.
std::vector<ast::NodeId> nodes_of(const ast::Schema& schema, std::size_t declaration);

}  // namespace kumiko::sema
