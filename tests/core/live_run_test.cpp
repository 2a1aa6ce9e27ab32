// Feeding results back, and looking at values that are no outputs.

#include <doctest/doctest.h>

#include "core/sema/trees/snast.hpp"
#include "tests/core/support.hpp"

namespace kumiko::testing {
namespace {

driver::LiveRun start(const std::string& text, const std::string& json) {
  return {compile(text), std::make_shared<SourceFile>(SourceFile{"input.json", json})};
}

/// The outcome after some steps, or why one could not be taken.
std::string after(int steps, const std::string& text, const std::string& json,
                  const std::vector<engine::Feed>& feeds) {
  driver::LiveRun live = start(text, json);
  try {
    while (outcome(live).starts_with('{') && steps-- > 0) live.step(feeds);
  } catch (const engine::FeedError& error) {
    return error.what();
  }
  return outcome(live);
}

}  // namespace

TEST_CASE("all fields take their next values at once, and a counter goes up") {
  const std::string fibonacci =
      schema("integer :a; integer :b; integer :t",
             "value :a, input.b\nvalue :b, input.a + input.b\nvalue :t, input.t");
  CHECK(after(10, fibonacci, R"({"a": 0, "b": 1, "t": 5})", {{"a", "a"}, {"b", "b"}, {"t", ""}}) ==
        R"({"a":89,"b":144,"t":15})");
}

TEST_CASE("the next schema takes over a loaded input only if it would read the same") {
  const auto input = std::make_shared<SourceFile>(
      SourceFile{"input.json", R"({"n": 2, "m": "x", "xs": [1, null]})"});
  const std::string fields = "integer :n; integer :m; array :xs do integer :x, optional: true end";
  const std::string first = schema(fields, "value :r, input.n\nvalue :s, input.xs.x");
  const std::vector<engine::Feed> counting{{"n", ""}};
  const auto next = [&](const std::string& text, bool is_taken_over, int steps = 0) {
    auto earlier = std::make_unique<driver::LiveRun>(compile(first), input);
    while (outcome(*earlier).starts_with('{') && steps-- > 0) earlier->step(counting);
    driver::LiveRun live(compile(text), input, earlier.get());
    earlier.reset();
    INFO(text);
    CHECK(live.is_reading() == !is_taken_over);
    driver::LiveRun fresh(compile(text), input);
    CHECK(outcome(live) == outcome(fresh));
  };
  const std::string uses = "value :r, input.xs.x == input.n";
  next(schema(fields, uses), true);
  next(schema(fields, "value :r, input.xs.x + input.n"),
       true);  // The error names the null's place.
  next(schema(fields, uses), false, 1);
  next(schema(fields, uses + "\nvalue :m, input.m"), false);
  next(schema(fields, uses + "\nvalue :whole, input.xs"), false);
  next(schema("integer :n; integer :m; array :xs do integer :x, default: 2 end", uses), false);
  next(schema("integer :n; integer :m; array :xs do integer :x end", uses), false);
  next(schema("float :n; integer :m; array :xs do integer :x, optional: true end", uses), false);
  next(schema("integer :n, domain: 5..9; integer :m; array :xs do integer :x, optional: true end",
              uses),
       false);

  driver::LiveRun earlier(compile(first), input);
  outcome(earlier);
  const auto other = std::make_shared<SourceFile>(SourceFile{"input.json", R"({"n":3,"xs":[]})"});
  driver::LiveRun live(compile(first), other, &earlier);
  CHECK(outcome(live) == R"({"r":3,"s":[]})");
}

TEST_CASE("ragged columns, members of records, nulls and long values are fed back") {
  const std::string text = schema(
      "array :rows do array :row do hash :c do string :s; decimal :d; float :f, optional: true end "
      "end end",
      "value :next, { s: fn(:concat, input.rows.row.c.s, \"-step\"), d: input.rows.row.c.d / 3, "
      "n: fn(:length, input.rows.row.c.s) }\nvalue :f, input.rows.row.c.f");
  const std::string json = R"({"rows": [[], [{"s": "a", "d": 3, "f": null}]]})";
  const std::vector<engine::Feed> feeds{
      {"rows.row.c.s", "next.s"}, {"rows.row.c.d", "next.d"}, {"rows.row.c.f", "next.n"}};
  CHECK(after(2, text, json, feeds) ==
        R"({"next":[[],[{"s":"a-step-step-step","d":"0.1111111111111111111111111111111111",)"
        R"("n":11}]],"f":[[],[6.0]]})");
  CHECK(after(2, text, json, {{"rows.row.c.f", "f"}}).ends_with(R"("f":[[],[null]]})"));
}

TEST_CASE("an array that is used whole follows its elements, and keeps undeclared keys") {
  const std::string text =
      schema("array :ps do hash :p do integer :x; integer :y end end",
             "value :all, input.ps\nvalue :x, input.ps.p.x * 2\nvalue :y, input.ps.p.y + 1");
  CHECK(after(3, text, R"({"ps": [{"x": 1, "id": "a", "y": 0}, {"y": 5, "x": 2}]})",
              {{"ps.p.x", "x"}, {"ps.p.y", "y"}}) ==
        R"({"all":[{"x":8,"id":"a","y":3},{"y":8,"x":16}],"x":[16,32],"y":[4,9]})");
}

TEST_CASE("a null that is fed back is read as one in the input would be") {
  const auto fed = [](const std::string& field) {
    return after(1, schema(field, "value :n, input.n\nvalue :none, [1][input.n]"), R"({"n": 1})",
                 {{"n", "none"}});
  };
  CHECK(fed("integer :n") == doctest::Contains("`input.n` would get null"));
  CHECK(fed("integer :n, default: 0") == R"({"n":0,"none":1})");
}

TEST_CASE("a step that would break the input block is refused") {
  const std::string text =
      schema("integer :n, domain: 0..9; array :xs do integer :x end",
             "value :n, input.n * 2\nvalue :half, input.n / 2\nvalue :xs, input.xs.x");
  const std::string json = R"({"n": 3, "xs": [1]})";
  CHECK(after(2, text, json, {{"n", "n"}}) == doctest::Contains("12, which is outside its domain"));
  CHECK(after(1, text, json, {{"n", "half"}}) == doctest::Contains("no output `half` with"));
  CHECK(after(1, text, json, {{"n", "xs"}}) == doctest::Contains("no output `xs` with"));
  CHECK(after(1, text, json, {{"xs.x", ""}}) == doctest::Contains("to count the steps"));
  CHECK(after(1, text, json, {{"m", "n"}}) == doctest::Contains("does not read"));
  CHECK(after(99, schema("integer :n", "value :n, input.n * 2"), json, {{"n", "n"}}) ==
        doctest::Contains("error: in `n`"));
}

TEST_CASE("a let is worked out on the present input, failures and all") {
  const auto compilation = compile(
      schema("array :xs do integer :x end",
             "let :rest, 7 % input.xs.x\nlet :whole, input.xs\nvalue :next, input.xs.x - 1"));
  driver::LiveRun live(compilation,
                       std::make_shared<SourceFile>(SourceFile{"", R"({"xs":[1,5]})"}));
  const auto inspect = [&](const char* name) {
    outcome(live);
    live.inspect(engine::request_for(compilation->schema(), compilation->schema().find(name)));
    while (!live.advance_inspection(Budget(10))) continue;
    return live.inspected();
  };
  CHECK(inspect("rest")->results[0].values.at(1).as_integer() == 2);
  CHECK(inspect("whole")->results[0].values.at(0).items().size() == 2);
  live.step(std::vector<engine::Feed>{{"xs.x", "next"}});
  CHECK(inspect("rest")->results[0].values.at(0).is(ValueKind::Fault));
  CHECK(inspect("rest")->results[0].values.at(1).as_integer() == 3);
  CHECK(inspect("whole") == nullptr);
}

TEST_CASE("a position's indexes pass over empty arrays") {
  driver::LiveRun live = start(schema("array :a do array :b do array :c do integer :x end end end",
                                      "value :x, input.a.b.c.x"),
                               R"({"a": [[], [[], [1, 2]], [], [[3]], []]})");
  outcome(live);
  const engine::Shape& shape = *live.snapshot()->results[0].shape;
  CHECK(shape.indexes(1) == std::vector<std::size_t>{1, 1, 1});
  CHECK(shape.indexes(2) == std::vector<std::size_t>{3, 0, 0});
}

}  // namespace kumiko::testing
