#include "core/emit/script/javascript.hpp"

#include <algorithm>
#include <emit_texts.hpp>

#include "core/base/quote.hpp"
#include "core/emit/script/body.hpp"
#include "core/emit/script/runtime_helpers.hpp"
#include "core/emit/script/targets.hpp"
#include "core/kernels/value_text.hpp"
#include "core/syntax/parser.hpp"

namespace kumiko::emit::script {
namespace {

/// Also safe inside an HTML script element, which `</script>` or `<!--` would upset.
std::string quoted(std::string_view text) {
  std::string safe;
  for (const char c : json_quoted(text)) {
    if (safe.ends_with('<') && (c == '/' || c == '!')) safe.replace(safe.size() - 1, 1, "\\u003c");
    safe += c;
  }
  return safe;
}

std::string literal(const Value& value) {
  if (value.is(ValueKind::Null)) return "null";
  if (!value.is(ValueKind::Decimal)) return literal_text(value);
  std::string digits = value.as_decimal().text();
  const std::size_t point = digits.find('.');
  if (point == std::string::npos) return "new Decimal(" + digits + "n, 0)";
  const std::size_t places = digits.erase(point, 1).size() - point;
  const std::size_t start = digits.starts_with('-') ? 1 : 0;
  digits.erase(start, digits.find_first_not_of('0', start) - start);
  return fill("new Decimal($0n, -$1)", {digits, std::to_string(places)});
}

/// Without the brackets, the key `__proto__` would set the prototype.
std::string pair(std::string_view key, std::string_view value) {
  return fill(key == "__proto__" ? "[$0]: $1" : "$0: $1", {quoted(key), value});
}

bool asks_for_streaming(const driver::Compilation& compilation) {
  constexpr FileId kFile = driver::Compilation::kSchemaFile;
  Diagnostics none;
  return syntax::parse(compilation.sources()[kFile].text, kFile, none).streaming;
}

void check_stream_names(const Program& program, Diagnostics& diagnostics) {
  std::unordered_set<std::string> stream_names;
  for (const lir::DeclarationId id : program.outputs)
    stream_names.insert(program.module[id].name + "_stream");
  for (const lir::DeclarationId id : program.outputs) {
    const lir::Declaration& output = program.module[id];
    if (!stream_names.contains(output.name)) continue;
    report(diagnostics, "stream-name", output.span,
           fill("`$0` and the streaming form of `$1` would both be the function `_$0`",
                {output.name, output.name.substr(0, output.name.rfind('_'))}))
        .help("rename one of them");
  }
}

Operand write_function(Program& program, lir::DeclarationId id, Purpose purpose, Listing& listing) {
  const lir::Declaration& declaration = program.module[id];
  const auto line = [&](std::size_t depth, Phrase phrase,
                        std::initializer_list<std::string_view> pieces) {
    listing.add_line(depth, fill(phrase, pieces), declaration.span);
  };
  listing.add_line(0, "");
  if (purpose == Purpose::Shared) {
    line(0, "function $0($1) {", {program.shared[id].function, program.parameters(id)});
  } else if (purpose == Purpose::Output) {
    line(0, "export function _$0(input) {", {declaration.name});
  } else {
    line(0, "export function _$0_stream(input, target) {", {declaration.name});
    line(1, "prepareTarget(input, target, $0, $1);",
         {quoted(declaration.name), std::to_string(declaration.axes.size())});
  }
  Operand element = write_body(program, id, purpose, listing, 1);
  line(0, "}", {});
  return element;
}

}  // namespace

constexpr Dialect kJavaScript{
    .quoted = quoted,
    .literal = literal,
    .pair = pair,
    .has_only_doubles = true,
    .has_symbol_keys = false,

    .constant = "const $0 = $1;",
    .variable = "let $0 = $1;",
    .assignment = "$0 = $1;",
    .throw_if = "if ($0) throw $1;",
    .loop = "for (let $0 = 0; $0 < $1.length; $0++) {",
    .end = "}",
    .result = "return $0;",
    .new_array = "new Array($0)",

    .null = "null",
    .is_null = "$0 == null",
    .is_error = "$0 instanceof Error",
    .run_error = "runError($w, $0)",
    .null_error = "nullError($w, $0)",
    .null_error_at = "nullError($w, $0, `$1`)",
    .path_position = "[${$0}]",
    .attempt = "attempt(() => $0)",
    .error_in = "errorIn($0)",
    .is_too_large = "!Number.isSafeInteger($0)",
    .overflow = "overflow($w)",

    .field = "$0.$1",
    .field_or_null = "$0?.$1 ?? null",
    .any_field = "Object.hasOwn($0 ?? {}, $1) ? $0[$1] : null",
    .element_or_null = "?.[$0]",
    .or_null = "$0 ?? null",
    .read_integer = "readInteger($0)",
    .read_float = "$0",
    .read_decimal = "readDecimal($0)",
    .read_whole = "readWhole($0, $1)",
    .length = "$0.length",
    .at = "$0.at($1) ?? null",
    .fetch = "Object.hasOwn($0, $1) ? $0[$1] : null",

    .truth = "($0 ?? false)",
    .same = "$0 === $1",
    .different = "$0 !== $1",
    .compare_strings = "compareStrings($0, $1)",
    .compare_numbers = "compareNumbers($0, $1)",

    .abs = "Math.abs($0)",
    .integer_modulo = "integerModulo($0, $1)",
    .integer_power = "integerPower($0, $1, $w)",
    .float_modulo = "floatModulo($0, $1)",
    .float_power = "floatPower($0, $1)",
    .sqrt = "Math.sqrt($0)",
    .log = "Math.log($0)",
    .decimal_add = "decimalAdd($0, $1, $w)",
    .decimal_subtract = "decimalSubtract($0, $1, $w)",
    .decimal_multiply = "decimalMultiply($0, $1, $w)",
    .decimal_divide = "decimalDivide($0, $1, $w)",
    .decimal_average = "decimalAverage($0, $1, $w)",
    .decimal_modulo = "decimalModulo($0, $1, $w)",
    .decimal_power = "decimalPower($0, $1, $w)",
    .decimal_abs = "decimalAbs($0)",
    .decimal_clamp = "decimalClamp($0, $1, $2, $w)",

    .upcase = "$0.toUpperCase()",
    // JavaScript would give a capital sigma at the end of a word a letter of its own.
    .downcase = R"($0.replaceAll("\u03a3", "\u03c3").toLowerCase())",
    .string_length = "Array.from($0).length",
    .empty_buffer = R"("")",
    .append = "$0 + $1",

    .integer_as_float = "$0",
    .member_as_float = "Number($0)",
    .integer_or_zero = "$0 ?? 0",
    .float_or_zero = "$0 ?? 0.0",
    .to_integer = "toInteger($0, $w)",
    .to_float = "toFloat($0, $w)",
    .to_decimal = "toDecimal($0, $w)",
    .to_text = "toText($0, $w)",
    .simple_text = R"(String($0 ?? ""))",
    .float_text = "floatText($0)",
    .decimal_text = R"(String($0 ?? ""))",
};

Exports write_module(const driver::Compilation& compilation, Program& program, Code& code) {
  Exports exports{.streams = asks_for_streaming(compilation)};
  if (exports.streams) check_stream_names(program, code.diagnostics);
  if (!code.ok()) return exports;

  Listing& listing = code.listing;
  listing.add_line(
      0, "// Generated by Kumiko. Each exported function takes the whole input, as plain data.");
  for (const lir::DeclarationId id : program.shared_order)
    write_function(program, id, Purpose::Shared, listing);
  if (program.calculates_all) {
    listing.add_line(0, "");
    listing.add_line(0, fill("function $0(input) {", {kCalculateAll}));
    write_body_calculating_all(program, listing, 1);
    listing.add_line(0, "}");
  }
  for (const lir::DeclarationId id : program.outputs) {
    exports.may_hold_null.push_back(write_function(program, id, Purpose::Output, listing).may.null);
    if (exports.streams) write_function(program, id, Purpose::Stream, listing);
  }
  if (program.outputs.empty()) listing.add_line(0, "export {};");
  for (const std::string_view line :
       helpers_called(listing, embedded::kJavaScriptRuntime, program.has_decimals))
    listing.add_line(0, line);
  return exports;
}

void write_javascript(const driver::Compilation& compilation, const lir::Module& module,
                      Code& code) {
  Program program(kJavaScript, compilation, module);
  write_module(compilation, program, code);
}

}  // namespace kumiko::emit::script
