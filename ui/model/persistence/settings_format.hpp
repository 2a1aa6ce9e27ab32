#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "ui/model/workspace/workspace.hpp"

// These functions read and write the JSON members that hold a workspace's settings. Examples and
// lessons set up their views with the same ones. The readers throw a Json::exception for a member
// of the wrong type.

namespace kumiko::ui {

using Json = nlohmann::ordered_json;

void write_settings(const Settings& settings, Json& object);
/// What the object does not have is left as it is, or takes its usual value.
void read_settings(const Json& object, Settings& settings);

void write_subject(const Subject& subject, Json& object);
Subject read_subject(const Json& object);

const std::string& string_of(const Json& json);
/// A string, cut to a length that any name should have.
std::string name_of(const Json& json);
/// An absent member reads as an empty object, which also has no items.
const Json& optional(const Json& object, const char* key);

}  // namespace kumiko::ui
