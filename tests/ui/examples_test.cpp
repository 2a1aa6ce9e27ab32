#include "ui/model/examples.hpp"

#include <doctest/doctest.h>

#include <map>

#include "tests/ui/fixtures.hpp"

namespace kumiko::ui {
namespace {

// Worked out from each example's meaning, not copied from the compiler's output.
const std::map<std::string_view, std::string> kExpected{
    {"bakery", R"({"bulk":[false,true,false,true],"due":[9.0,27.0,14.0,75.0],"takings":125.0,)"
               R"("percent":[7.2,21.6,11.2,60.0]})"},
    {"invoice",
     R"({"rows":[{"item":"Cedar strip","amount":"0.3"},{"item":"Rice glue","amount":"14.7"},)"
     R"({"item":"Pull saw","amount":"42.99"}],"net":"57.99","vat":"11.02","total":"69.01"})"},
    {"tax", R"({"by_band":[[0.0,0.0,0.0],[0.0,5000.0,0.0],[0.0,9500.0,35000.0]],)"
            R"("tax":[0.0,5000.0,44500.0],"burden":["none","light","heavy"]})"},
    {"zscores", R"({"mean":[5.0,7.0,7.0],"spread":[2.0,1.0,2.0],)"
                R"("z":[[-1.5,-0.5,-0.5,-0.5,0.0,0.0,1.0,2.0],[-1.0,1.0],[-2.0,0.5,0.5,0.5,0.5]],)"
                R"("unusual":[[true,false,false,false,false,false,false,true],[false,false],)"
                R"([true,false,false,false,false]]})"},
    {"race", R"({"best":305,"table":[{"name":"Hare","place":2,"behind":7},)"
             R"({"name":"Tortoise","place":1,"behind":0},{"name":"Fox","place":2,"behind":7},)"
             R"({"name":"Crane","place":4,"behind":35}]})"},
    {"life", R"({"picture":[". . . . . . ",". . . . . . ",". # . # . . ",". . # # . . ",)"
             R"(". . # . . . ",". . . . . . "],"population":5})"},
};

TEST_CASE("every example compiles, prints every stage and gives its values") {
  for (std::size_t index = 0; index < examples().size(); ++index) {
    CAPTURE(std::string(examples()[index].name));
    Playground model(example_origin(index));
    finish_work(model);
    CHECK(model.session().diagnostics_json() == "[]");
    CHECK(model.session().outputs_json().value_or("") == kExpected.at(examples()[index].name));
    CHECK(model.workspace().example() == index);
    for (std::size_t stage = 0; stage < driver::stages().size(); ++stage) {
      CHECK(model.document(Pane::of_stage(stage)).buffer().line_count() > 1);
    }
  }
}

}  // namespace
}  // namespace kumiko::ui
