#include "ui/model/persistence/settings_format.hpp"

#include <algorithm>

#include "ui/model/editor/characters.hpp"

namespace kumiko::ui {
namespace {

constexpr std::size_t kLongestName = 200;
constexpr auto kDividers = {Divider::AfterSchema, Divider::AfterInput, Divider::AbovePipeline};

Json layout_json(const Settings& settings) {
  Json layout{{"schema", settings.shown_schema}};
  for (const Divider divider : kDividers)
    layout["dividers"].push_back(settings.layout.position(divider));
  layout["inspector"] = settings.layout.position(Divider::BeforeInspector);
  layout["open"] = Json::array();
  for (std::size_t stage = 0; stage < settings.pass_pipeline.columns().size(); ++stage) {
    const StageColumn& column = settings.layout.columns()[stage];
    const std::string& name = settings.pass_pipeline[stage].name;
    if (!column.folded) layout["open"].push_back(name);
    if (column.width) layout["widths"][name] = *column.width;
  }
  layout["current"] = settings.pass_pipeline[settings.layout.current_stage()].name;
  return layout;
}

void read_layout(const Json& json, Settings& settings) {
  Layout& layout = settings.layout;
  const PassPipeline& pass_pipeline = settings.pass_pipeline;
  settings.shown_schema = json.value("schema", 0U);
  if (json.contains("dividers")) {
    // Each divider stops at its neighbour, so the first is moved again once that has made room.
    for (const std::size_t index : {0, 1, 0, 2})
      layout.move_divider(static_cast<Divider>(index), json.at("dividers").at(index).get<float>());
  }
  if (json.contains("inspector"))
    layout.move_divider(Divider::BeforeInspector, json.at("inspector").get<float>());
  if (json.contains("open")) layout.set_all_folded(true);
  for (const Json& name : optional(json, "open"))
    if (const auto stage = pass_pipeline.find(string_of(name))) layout.set_folded(*stage, false);
  for (const auto& width : optional(json, "widths").items())
    if (const auto stage = pass_pipeline.find(width.key()))
      layout.resize_column(*stage, width.value().get<float>());
  layout.show_first_open_stage();
  if (const auto stage = pass_pipeline.find(json.value("current", ""))) layout.make_current(*stage);
}

Json passes_json(const PassPipeline& pass_pipeline) {
  Json passes = Json::array();
  for (const inspect::Step& step : pass_pipeline.steps()) {
    passes.push_back({{"pass", step.pass}, {"name", step.name}});
    if (!step.is_on) passes.back()["on"] = false;
  }
  return passes;
}

PassPipeline read_passes(const Json& json) {
  std::vector<inspect::Step> steps;
  for (const Json& step : json) {
    if (step.is_string()) {
      steps.push_back({string_of(step)});
    } else {
      steps.push_back({string_of(step.at("pass")), name_of(step.value("name", Json(""))),
                       step.value("on", true)});
    }
  }
  return PassPipeline(steps);
}

Json inspector_json(const InspectorSettings& view) {
  const ColumnOptions& columns = view.columns;
  Json json{{"inspector",
             view.tab ? kInspectorTabs.at(static_cast<std::size_t>(*view.tab)).name : "none"},
            {"diffs", columns.shows_diffs},
            {"idle", !view.hides_idle},
            {"counts", view.shows_counts}};
  if (!columns.declaration.empty()) json["declaration"] = columns.declaration;
  if (!columns.pinned.empty()) json["pinned"] = columns.pinned;
  if (columns.stepping)
    json["stepping"] = {{"stage", columns.stepping->stage},
                        {"rewrites", columns.stepping->rewrites}};
  if (columns.is_parallel) json["parallel"] = true;
  if (view.is_presenting) json["presenting"] = true;
  if (view.lesson) json["lesson"] = {{"name", view.lesson->name}, {"step", view.lesson->step}};
  return json;
}

InspectorSettings read_inspector(const Json& json) {
  InspectorSettings view{.columns = {.declaration = json.value("declaration", ""),
                                     .pinned = json.value("pinned", ""),
                                     .shows_diffs = json.value("diffs", true),
                                     .is_parallel = json.value("parallel", false)},
                         .hides_idle = !json.value("idle", false),
                         .shows_counts = json.value("counts", false),
                         .is_presenting = json.value("presenting", false)};
  if (json.contains("inspector")) view.tab.reset();
  for (const InspectorTabInfo& info : kInspectorTabs)
    if (json.value("inspector", "") == info.name) view.tab = info.tab;
  if (const Json& stepping = optional(json, "stepping"); !stepping.empty())
    view.columns.stepping = {name_of(stepping.at("stage")), stepping.value("rewrites", 0U)};
  if (const Json& lesson = optional(json, "lesson"); !lesson.empty())
    view.lesson = {name_of(lesson.at("name")), lesson.value("step", 0U)};
  return view;
}

Json results_json(const ViewChoice& choice) {
  Json results{{"grid", choice.grid}, {"x", choice.x}, {"y", choice.y}};
  if (choice.view) results["view"] = kViews.at(static_cast<std::size_t>(*choice.view)).name;
  if (choice.has_lines) results["lines"] = *choice.has_lines;
  return results;
}

ViewChoice read_results(const Json& json) {
  ViewChoice choice{.grid = json.value("grid", ""), .x = json.value("x", "")};
  for (const Json& name : optional(json, "y")) choice.y.push_back(string_of(name));
  for (const ViewInfo& view : kViews)
    if (json.value("view", "") == view.name) choice.view = view.view;
  if (json.contains("lines")) choice.has_lines = json.at("lines").get<bool>();
  return choice;
}

Json simulation_json(const Simulation& simulation) {
  Json json{{"speed", simulation.steps_per_second}, {"feeds", Json::array()}};
  for (const engine::Feed& feed : simulation.feeds) {
    json["feeds"].push_back({{"input", feed.field}});
    if (!feed.source.empty()) json["feeds"].back()["output"] = feed.source;
  }
  return json;
}

Simulation read_simulation(const Json& json) {
  Simulation simulation;
  simulation.steps_per_second =
      static_cast<int>(std::clamp(json.value("speed", 10.0), 0.0, 1000.0));
  for (const Json& feed : optional(json, "feeds"))
    simulation.feeds.push_back({string_of(feed.at("input")), feed.value("output", "")});
  return simulation;
}

}  // namespace

const std::string& string_of(const Json& json) { return json.get_ref<const std::string&>(); }

std::string name_of(const Json& json) {
  return std::string(start_of(string_of(json), kLongestName));
}

const Json& optional(const Json& object, const char* key) {
  static const Json none = Json::object();
  return object.contains(key) ? object.at(key) : none;
}

void write_settings(const Settings& settings, Json& object) {
  object["title"] = settings.title;
  if (!settings.pass_pipeline.is_standard()) object["passes"] = passes_json(settings.pass_pipeline);
  if (settings.pass_pipeline.is_mlir()) object["language"] = "mlir";
  if (!settings.function.empty()) object["function"] = settings.function;
  object["layout"] = layout_json(settings);
  object["study"] = inspector_json(settings.inspector);
  object["results"] = results_json(settings.results);
  object["simulation"] = simulation_json(settings.simulation);
}

void read_settings(const Json& object, Settings& settings) {
  if (object.contains("title")) settings.title = name_of(object.at("title"));
  if (object.contains("passes")) settings.change_pass_pipeline(read_passes(object.at("passes")));
  // This comes first, since setting the language corrects an inspector tab that MLIR lacks.
  settings.inspector = read_inspector(optional(object, "study"));
  if (object.value("language", "") == "mlir") settings.set_language(true);
  settings.function = object.value("function", "");
  read_layout(optional(object, "layout"), settings);
  settings.results = read_results(optional(object, "results"));
  settings.simulation = read_simulation(optional(object, "simulation"));
}

void write_subject(const Subject& subject, Json& object) {
  if (const auto* source = std::get_if<SourceSubject>(&subject))
    object["selection"] = {
        {"schema", source->tab}, {"from", source->range.begin}, {"to", source->range.end}};
  if (const auto* op = std::get_if<OpSubject>(&subject))
    object["selection"] = {{"stage", op->stage}, {"instruction", op->op}, {"register", op->reg}};
  if (const auto* cell = std::get_if<CellSubject>(&subject))
    object["selection"] = {{"output", cell->output}, {"position", cell->position}};
}

Subject read_subject(const Json& object) {
  const Json& json = optional(object, "selection");
  if (json.contains("schema")) {
    const std::size_t from = json.value("from", 0U);
    return SourceSubject{json.value("schema", 0U),
                         {from, std::max<std::size_t>(from, json.value("to", 0U))}};
  }
  if (json.contains("stage"))
    return OpSubject{name_of(json.at("stage")), json.value("instruction", 0U),
                     json.value("register", "")};
  if (!json.contains("output")) return {};
  CellSubject cell{string_of(json.at("output"))};
  for (const Json& index : optional(json, "position"))
    cell.position.push_back(index.get<unsigned>());
  return cell;
}

}  // namespace kumiko::ui
