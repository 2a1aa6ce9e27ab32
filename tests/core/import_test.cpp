#include <doctest/doctest.h>

#include "core/sema/module_loader.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

Modules modules() {
  return {
      {"shop/tax.kumi",
       schema("decimal :net; float :rate; integer :parts; hash :fees do float :flat end",
              "value :vat, input.net * 0.2\n"
              "let :rest, 7 % input.parts\n"
              "value :with_fee, input.net + input.fees.flat")},
      {"stats.kumi",
       schema("integer :limit; array :all do hash :one do float :size end end",
              "value :smaller, fn(:count_if, input.all.one.size < input.limit, true)\n"
              "value :over, input.all.one.size - input.limit\n"
              "value :doubled, input.all.one.size * 2")},
      {"layered.kumi", "import :doubled, from: Stats\n" +
                           schema("array :rows do hash :row do float :size end end",
                                  "value :total, fn(:sum, doubled(all: input.rows))")},
      {"ping.kumi", "import :b, from: Pong\n" + schema("", "value :a, 1")},
      {"pong.kumi", "import :a, from: Ping\n" + schema("", "value :b, 1")},
      {"broken.kumi", schema("", "value :a, oops")},
  };
}

std::string caller(const std::string& expression) {
  return "import :vat, :rest, :with_fee, from: Shop::Tax; import :smaller, :over, :doubled, from: "
         "Stats; "
         "import :total, from: Layered; " +
         schema(
             "integer :n; string :s; array :ks do integer :k end; "
             "array :items do hash :item do integer :size; string :unread end end",
             "value :r, " + expression);
}

std::string imported_value(const std::string& expression) {
  return run(caller(expression), R"({"n": 10, "ks": [2, 9], "items": [{"size": 3}, {"size": 1}]})",
             modules());
}

}  // namespace

TEST_CASE("a module's name gives its path") {
  CHECK(module_path("Rates::RetailTax") == "rates/retail_tax.kumi");
  CHECK(module_path("US::USTax2024") == "us/us_tax2024.kumi");
}

TEST_CASE("arguments are converted, and the call is applied at each of their positions") {
  CHECK(imported_value("vat(net: input.n)") == R"({"r":"2"})");
  CHECK(imported_value("fn(:vat, net: input.ks.k + 0.5)") == R"({"r":["0.5","1.9"]})");
  CHECK(imported_value("vat(net: 5, rate: input.ks.k)") == R"({"r":["1","1"]})");
  CHECK(imported_value("with_fee(net: 1, fees: { flat: input.ks.k })") == R"({"r":["3","10"]})");
}

TEST_CASE("a container is never passed on with numbers that were not converted") {
  const auto call = [](const std::string& body, const std::string& element) {
    return run("import :f, from: M\n" +
                   schema("array :a do " + element + " :x end", "value :r, f(xs: input.a)"),
               R"({"a": [1, 2]})",
               {{"m.kumi", schema("array :xs do decimal :x end",
                                  "let :all, input.xs\n"
                                  "value :f, " +
                                      body)}});
  };
  CHECK(call("all", "decimal") == R"({"r":["1","2"]})");
  CHECK(call("[all[0], fn(:sum, all), fn(:size, all)]", "integer") == R"({"r":["1","3",2]})");
  for (const char* body : {"all", "{ v: input.xs }", "all == [1, 2]"})
    CHECK(call(body, "integer") ==
          doctest::Contains("cannot convert `xs.x` from integer to decimal"));
}

TEST_CASE("the import's axes are the caller's arrays") {
  CHECK(imported_value("doubled(all: input.items) + input.items.item.size") ==
        R"({"r":[9.0,3.0]})");
  CHECK(imported_value("total(rows: input.items)") == R"({"r":8.0})");
}

TEST_CASE("the import's axes follow those of the arguments") {
  CHECK(imported_value("over(all: input.items, limit: input.ks.k)") ==
        R"({"r":[[1.0,-1.0],[-6.0,-8.0]]})");
  CHECK(imported_value("smaller(all: input.items, limit: input.items.item.size)") ==
        R"({"r":[1,0]})");
}

TEST_CASE("a run error names the declaration in whose text it stands") {
  CHECK(imported_value("rest(parts: 0)") == "error: in `rest`: modulo by zero");
  CHECK(imported_value("rest(parts: 1 % 0)") == "error: in `r`: modulo by zero");
}

TEST_CASE("mistakes in a call") {
  const auto error = [](const std::string& call) { return errors(caller(call), modules()); };
  CHECK(error("vat()") == "2:11: `vat` needs the argument `net` [add `net: ...` to the call]");
  CHECK(error("vat(nett: 1)") == "2:15: `vat` has no input `nett` [did you mean `net`?]");
  CHECK(error("vat(net: 1, net: 2)") == "2:23: `vat` is given the label `net` twice");
  CHECK(error("vat(net: input.s)") == "2:20: `vat` takes a decimal for `net`, but got a string");
  CHECK(error("rest(parts: 1.0)") ==
        "2:23: `rest` takes an integer for `parts`, but got a float [cut it yourself, with "
        "to_integer]");
  CHECK(error("doubled(all: input.ks)") ==
        "2:11: `doubled` takes a hash for `all.one`, but got an integer");
  CHECK(error("with_fee(net: 1, fees: {})").starts_with("2:11: `with_fee` reads `fees.flat`, but"));
  CHECK(error("vat(1)").starts_with("2:11: the arguments of the imported `vat` need labels"));
  CHECK(error("vat").starts_with("2:11: `vat` is imported, so it must be called"));
}

TEST_CASE("mistakes in an import are reported once") {
  const auto error = [](const std::string& import) {
    return errors(import + "\n" + schema("", "value :r, a() + a()"), modules());
  };
  CHECK(error("import :a, from: Missing")
            .starts_with("1:18: unknown module `Missing` [it would be the file missing.kumi"));
  CHECK(error("import :a, from: Stats") == "1:8: `Stats` does not declare `a`");
  CHECK(error("import :a, from: Broken") == "broken.kumi:2:11: unknown name `oops`");
  CHECK(error("import :a, from: Ping") ==
        "pong.kumi:1:18: schemas import each other in a circle: Ping -> Pong -> Ping");
}

}  // namespace kumiko::testing
