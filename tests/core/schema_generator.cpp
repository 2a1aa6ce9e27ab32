#include "tests/core/schema_generator.hpp"

#include "core/sema/snast.hpp"

namespace kumiko::testing {
namespace {

constexpr std::string_view kImports =
    "import :scaled, :ranks, :gaps, from: Flat\nimport :totals, :above, from: Deep\n";

constexpr std::string_view kInputs = R"(
  integer :n; float :f; decimal :d; string :s; boolean :b; any :a; hash :bag
  hash :box do array :ys, index: :y do float :v end end
  array :grid, index: :r do array :row, index: :c do integer :v end end
  array :ps, index: :p do hash :p do
    integer :n; float :f; decimal :d; string :s; boolean :b
    array :qs, index: :q do hash :q do
      integer :n; float :f; string :s; array :zs do decimal :z end
    end end
    array :ts do boolean :t end
  end end)";

// The kinds: integer, float, decimal, string, boolean; n is any number, t a tuple or array of
// numbers, h a hash, x anything, and P the options of a shift.
struct Grammar {
  std::vector<std::string> leaves;
  std::vector<std::string> patterns;
};

const std::map<char, Grammar>& grammar() {
  static const std::map<char, Grammar> all{
      {'i',
       {{"0", "1", "2", "-3", "input.n", "input.grid.row.v", "input.ps.p.n", "input.ps.p.n",
         "input.ps.p.qs.q.n", "index(:r)", "index(:c)", "index(:p)", "index(:q)", "index(:y)"},
        {"($i + $i)",
         "($i - $i)",
         "($i * $i)",
         "($i % $i)",
         "($i ** 2)",
         "($i ** $i)",
         "-$i",
         "fn(:abs, $i)",
         "fn(:clamp, $i, -2, $i)",
         "fn(:sum, $i)",
         "fn(:sum, $i)",
         "fn(:min, $i)",
         "fn(:max, [$i, $i])",
         "fn(:count, $x)",
         "fn(:count_if, $x, $x)",
         "fn(:sum_if, $i, $b)",
         "fn(:size, $t)",
         "fn(:size, $s)",
         "to_integer($n)",
         "to_integer($s)",
         "to_integer($x)",
         "input.grid.row[$i]",
         "input.grid[$i][$i]",
         "fn(:sum, input.grid.row)",
         "totals(rows: input.grid, k: $i)",
         "above(rows: input.grid)"}}},
      {'f',
       {{"0.5", "-0.0", "2.25", "input.f", "input.box.ys.v", "input.ps.p.f", "input.ps.p.qs.q.f"},
        {"($f + $i)",
         "($f - $f)",
         "($f * $f)",
         "($i / $i)",
         "($f / $f)",
         "($f % $f)",
         "($f ** $i)",
         "($i ** -1)",
         "fn(:sqrt, $n)",
         "fn(:log, $n)",
         "fn(:tanh, $n)",
         "fn(:abs, $f)",
         "fn(:clamp, $f, $i, $f)",
         "fn(:sum, $f)",
         "fn(:max, $f)",
         "fn(:mean, $i)",
         "fn(:mean_if, $f, $b)",
         "fn(:sum_if, $f, $b)",
         "fn(:min, [$f, $i])",
         "fn(:sum, $t)",
         "fn(:mean, $t)",
         "$t[$i]",
         "select($b, $i, $f)",
         "to_float($n)",
         "to_float($s)",
         "ranks(xs: input.box.ys, k: $n)",
         "gaps(xs: input.grid.row)",
         "scaled(k: $n)"}}},
      {'d',
       {{"input.d", "input.ps.p.d", "input.ps.p.qs.q.zs.z"},
        {"($d + $n)", "($n - $d)", "($d * $n)", "($d / $n)", "($d % $n)", "($d ** 2)", "($d ** -1)",
         "fn(:abs, $d)", "fn(:clamp, $n, $d, $n)", "fn(:sum, $d)", "fn(:min, $d)", "fn(:mean, $d)",
         "fn(:mean_if, $d, $b)", "fn(:max, [$d, $n])", "select($b, $n, $d)", "to_decimal($n)",
         "fn(:max, input.ps.p.qs.q.zs)"}}},
      {'s',
       {{"\"\"", "\"é#{\\\"\"", ":a", "input.s", "input.ps.p.s", "input.ps.p.qs.q.s"},
        {"fn(:concat, $s, $n)", "fn(:concat, $b, $s)", "fn(:upcase, $s)", "fn(:downcase, $s)",
         "($s * ($i % 3))", "fn(:join, $s)", "fn(:max, $s)", "fn(:join, [$s, $s])",
         "to_string($x)"}}},
      {'b',
       {{"true", "false", "input.b", "input.ps.p.b", "input.ps.p.ts.t"},
        {"($n < $n)", "($i > $i)", "($f >= $n)", "($s <= $s)", "($n == $n)", "($x == $x)",
         "($s != $s)", "($b & $b)", "($b | $b)", "fn(:not, $b)", "fn(:any, $b)", "fn(:all, $b)",
         "fn(:any, [$b, $b])"}}},
      {'t',
       {{"[]", "[1, 2.5]", "input.grid.row", "input.box.ys"},
        {"[$n]", "[$i, $i]", "[$n, $n, $f]"}}},
      {'h',
       {{"{}", "input.bag", "input.ps.p", "input.ps.p.qs.q"},
        {"{ a: $x }", "{ a: $x, \"b, c\" => $x, a: $x }"}}},
      {'x',
       {{"input.a"},
        {"$i", "$f", "$d", "$s", "$b", "$t", "$h", "[$x, $x]", "[$x, $x][$i]", "[$x, $x][1]",
         "fn(:fetch, $h, $s)", "fn(:fetch, $h, \"a\")", "input.ps[$i]"}}},
  };
  return all;
}

}  // namespace

Modules SchemaGenerator::modules() {
  return {
      {"flat.kumi", schema("float :k; array :xs, index: :i do float :x end",
                           "value :scaled, input.k * 2\n"
                           "value :ranks, fn(:sum_if, input.xs.x, input.xs.x < input.k)\n"
                           "value :gaps, cross(input.xs.x) - shift(input.xs.x + index(:i), 1)")},
      {"deep.kumi", schema("integer :k; array :rows do array :cells do integer :v end end",
                           "value :totals, fn(:sum, input.rows.cells.v * input.k) - input.k\n"
                           "value :above, roll(input.rows.cells.v, 1, axis_offset: 1)")}};
}

std::string SchemaGenerator::fill(const std::string& pattern, int depth) {
  std::string text;
  for (std::size_t i = 0; i < pattern.size(); ++i)
    text += pattern[i] == '$' ? expression(pattern[++i], depth) : std::string(1, pattern[i]);
  return text;
}

std::string SchemaGenerator::expression(char kind, int depth) {
  if (kind == 'n') kind = "iifd"[below(4)];
  if (kind == 'P')
    return pick({"1", "-1", "2", "0", "-9223372036854775808"}) +
           pick({"", "", ", policy: :clamp", ", policy: :wrap"});
  const Grammar& rules = grammar().at(kind);
  const std::string same{'$', kind};
  if (depth > 0 && below(4) == 0)
    return fill(
        pick({"select($b, " + same + ", " + same + ")", "shift(" + same + ", $P)",
              "shift(" + same + ", $P, axis_offset: 1)", "shift(" + same + ", $P, axis_offset: 2)",
              "cross(" + same + ")", "outer(" + same + ")", "outer(" + same + ")"}),
        depth - 1);
  if ((depth > 0 && below(5) != 0) || (kind == 'x' && below(8) != 0 && depth >= 0))
    return fill(pick(rules.patterns), depth - 1);

  const std::map<char, TypeKind> types{{'i', TypeKind::Integer}, {'f', TypeKind::Float},
                                       {'d', TypeKind::Decimal}, {'s', TypeKind::String},
                                       {'b', TypeKind::Boolean}, {'t', TypeKind::Tuple},
                                       {'h', TypeKind::Hash},    {'x', TypeKind::Any}};
  std::vector<std::string> names;
  for (const Name& name : names_)
    if (name.type == types.at(kind)) names.push_back(name.text);
  return pick(names.empty() || below(3) == 0 ? rules.leaves : names);
}

std::string SchemaGenerator::make_schema() {
  const std::size_t wanted = 1 + below(8);
  std::string declarations;
  names_.clear();
  // The compiler is the judge of axes: a declaration that it refuses is thrown away.
  while (names_.size() < wanted) {
    const std::string name = "v" + std::to_string(names_.size());
    const bool is_output = names_.size() + 1 == wanted || below(3) == 0;
    const std::string kind{'$', "iiiffdsbx"[below(9)]};
    const std::string body = below(8) != 0 ? ", " + kind
                                           : " do on $b, $b, " + kind + "; on $b, " + kind +
                                                 (below(2) == 0 ? "; base " + kind : "") + " end";
    const std::string line = (is_output ? "value :" : "let :") + name +
                             fill(body, 1 + static_cast<int>(below(3))) + "\n";
    const auto compilation =
        compile(std::string(kImports) + schema(kInputs, declarations + line), modules());
    if (!compilation->ok()) continue;
    const snast::Schema& checked = compilation->schema();
    const snast::Declaration& made = checked[checked.find(name)];
    if (made.axes.size() > 5) continue;
    names_.push_back({name, checked[made.body].type.kind()});
    declarations += line;
  }
  return std::string(kImports) + schema(kInputs, declarations);
}

std::string SchemaGenerator::data(char kind) {
  const auto list = [&](char element) {
    std::string text;
    const bool is_long = kind == long_kind_ && below(8) != 0;
    for (std::size_t i = below(5) + (is_long ? long_length_ : 0); i > 0; --i)
      text += (text.empty() ? "" : ",") + data(element);
    return "[" + text + "]";
  };
  const auto object = [&](std::string_view keys) {
    const std::map<char, std::string> names{{'i', "n"},   {'Q', "qs"}, {'T', "ts"},
                                            {'Z', "zs"},  {'P', "ps"}, {'G', "grid"},
                                            {'B', "box"}, {'Y', "ys"}, {'H', "bag"}};
    std::string text;
    for (const char key : keys)
      text += (text.empty() ? "\"" : ",\"") +
              (names.contains(key) ? names.at(key) : std::string(1, key)) + "\":" + data(key);
    return "{" + text + "}";
  };
  const bool odd = oddness_ != 0 && below(oddness_) == 0;
  switch (kind) {
    case 'i':
      return odd ? pick({"null", "9223372036854775807", "-9223372036854775808", "9007199254740993",
                         "3037000500"})
                 : pick({"0", "1", "2", "3", "-1", "-7", "5"});
    case 'f':
      return odd ? pick({"null", "1e308", "-0.0", "5e-324", "9007199254740992.0"})
                 : pick({"0.0", "0.1", "2.0", "-1.5", "3.75"});
    case 'd':
      return odd ? pick({"null", "\"1e30\"", "0.000000000000000000001"})
                 : pick({"\"0.10\"", "2", "\"-12.345\"", "0"});
    case 's': return odd ? "null" : pick({"\"\"", "\"a\"", "\"n\"", "\" 4.5e1x\"", "\"straße\""});
    case 'b': return odd ? "null" : pick({"true", "false"});
    case 'a': return pick({"null", "1", "2.0", "\"a\"", "true", "[1,2.5]", "{\"a\":1}"});
    case 'H': return object("as");
    case 'B': return object("Y");
    case 'p': return object("ifdsbQTa");
    case 'q': return object("ifsZ");
    case 'Y': return list('f');
    case 'R': return list('i');
    case 'G': return list('R');
    case 'P': return list('p');
    case 'Q': return list('q');
    case 'T': return list('b');
    case 'Z': return list('d');
    default: return object("ifdsbaHBGP");
  }
}

std::string SchemaGenerator::make_input(std::size_t long_length) {
  oddness_ = below(3) == 0 ? 6 + long_length : 0;
  long_kind_ = "YRGPPPQQTZ"[below(10)];
  long_length_ = long_length;
  return data('*');
}

}  // namespace kumiko::testing
