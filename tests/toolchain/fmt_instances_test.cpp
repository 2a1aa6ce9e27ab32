#include <doctest/doctest.h>
#include <fmt/format.h>

TEST_CASE("the compiled part of fmt writes numbers") {
  CHECK(fmt::format("{} {} {:.2f} {:>4}", 0.1, 0.1F, 2.675, 42) == "0.1 0.1 2.67   42");
  CHECK(fmt::format("{:L} {:L}", 1234, 1234.5) == "1234 1234.5");
}
