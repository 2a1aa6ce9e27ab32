#include "core/emit/handout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <emit_texts.hpp>

#include "core/base/ascii.hpp"
#include "core/base/utf8.hpp"

namespace kumiko::emit {
namespace {

/// Escapes text for use between HTML tags. What HTML cannot hold becomes U+FFFD.
std::string escaped(std::string_view text) {
  std::string html;
  for (std::size_t at = 0; at < text.size();) {
    const utf8::Decoded next = utf8::decode(text, at);
    at += next.size;
    switch (next.code) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      default: utf8::append(html, next.code < ' ' && next.code != '\t' ? U'\uFFFD' : next.code);
    }
  }
  return html;
}

struct Token {
  std::size_t size = 1;
  std::string_view style;
};

/// One rough rule serves every language on the page; at worst a colour is missing.
Token first_token(std::string_view text, bool follows_word) {
  const auto end_of_word = [&](std::size_t from, bool with_points) {
    while (from < text.size() &&
           (is_word_character(text[from]) || (with_points && text[from] == '.')))
      ++from;
    return from;
  };
  if (text.starts_with("# ") || text.starts_with("// ")) return {text.size(), "comment"};
  if (text.starts_with('"')) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return {std::min(end + 1, text.size()), "string"};
  }
  if (text[0] >= '0' && text[0] <= '9') return {end_of_word(0, true), "number"};
  const bool is_sigil = text[0] == '%' || (text[0] == ':' && !follows_word);
  if (is_sigil && end_of_word(1, false) > 1) return {end_of_word(1, false), "symbol"};
  return {std::max(end_of_word(0, false), utf8::decode(text, 0).size), ""};
}

std::string coloured(std::string_view line) {
  std::string html;
  for (std::size_t at = 0; at < line.size();) {
    const bool follows_word = at > 0 && (is_word_character(line[at - 1]) || line[at - 1] == ':');
    const Token token = first_token(line.substr(at), follows_word);
    const std::string text = escaped(line.substr(at, token.size));
    html += token.style.empty() ? text
                                : fmt::format(R"(<span class="{}">{}</span>)", token.style, text);
    at += token.size;
  }
  return html;
}

std::string prose(std::string_view text) {
  // With an odd number, one backtick is itself being quoted, and there is no telling which.
  if (std::ranges::count(text, '`') % 2 == 1) return escaped(text);
  std::string html;
  for (bool is_code = false; !text.empty(); is_code = !is_code) {
    const std::string_view part = text.substr(0, text.find('`'));
    html += is_code ? "<code>" + escaped(part) + "</code>" : escaped(part);
    text.remove_prefix(std::min(part.size() + 1, text.size()));
  }
  return html;
}

class Page {
 public:
  explicit Page(const SourceSet& sources) : sources_(sources), line_starts_(sources.size()) {}

  void add_source(FileId file) {
    const std::string& text = sources_[file].text;
    line_starts_[file] = {0};
    for (std::size_t at = 0; at + 1 < text.size(); ++at)
      if (text[at] == '\n') line_starts_[file].push_back(at + 1);
    const Listing listing = plain_listing(text);
    open_section({.title = sources_[file].name});
    body_ += "<div class=\"code\">\n";
    for (std::size_t i = 0; i < listing.lines().size(); ++i)
      body_ += fmt::format("<div id=\"{}\"><code>{}</code></div>\n", anchor(file, i + 1),
                           coloured(listing.line(i)));
    body_ += "</div>\n</section>\n";
  }

  void add_section(const HandoutSection& section) {
    open_section(section);
    if (!section.listing.lines().empty()) add_listing(section);
    for (const std::string& remark : section.remarks)
      body_ += "<p class=\"remark\">" + prose(remark) + "</p>\n";
    body_ += "</section>\n";
  }

  std::string html(std::string_view title) const {
    return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{0}</title>
<style>
{1}</style>
</head>
<body>
<h1>{0}</h1>
<nav aria-label="Contents"><ol>
{2}</ol></nav>
<main>
{3}</main>
</body>
</html>
)",
                       escaped(title), embedded::kHandoutStyle, contents_, body_);
  }

 private:
  static std::string anchor(FileId file, std::size_t line) {
    return fmt::format("file{}-line{}", file.index + 1, line);
  }

  std::string link_to(const Span& span) const {
    if (!span.file || span.file.index >= sources_.size()) return "";
    const std::vector<std::size_t>& starts = line_starts_[span.file];
    const auto line =
        static_cast<std::size_t>(std::ranges::upper_bound(starts, span.begin) - starts.begin());
    const std::string file =
        span.file.index == 0 ? "line " : escaped(sources_[span.file].name) + ":";
    return fmt::format(R"(<a href="#{}">{}{}</a>)", anchor(span.file, line), file, line);
  }

  void open_section(const HandoutSection& section) {
    const std::string title = escaped(section.title);
    if (section.is_subsection) {
      body_ +=
          "<section class=\"sub\">\n<header>" + (title.empty() ? "" : "<h3>" + title + "</h3>");
    } else {
      contents_ += fmt::format("<li><a href=\"#section{}\">{}</a></li>\n", ++sections_, title);
      body_ += fmt::format("<section id=\"section{}\">\n<header><h2>{}</h2>", sections_, title);
    }
    for (const std::string& paragraph : section.paragraphs)
      if (!paragraph.empty()) body_ += "<p>" + prose(paragraph) + "</p>";
    body_ += "</header>\n";
  }

  void add_listing(const HandoutSection& section) {
    body_ += section.marks.empty() ? "<div class=\"code\">\n" : "<div class=\"code diff\">\n";
    for (std::size_t i = 0; i < section.listing.lines().size(); ++i) {
      const HandoutMark mark = section.marks.empty() ? HandoutMark{} : section.marks[i];
      body_ += mark.kind.empty() ? "<div>" : fmt::format("<div class=\"{}\">", mark.kind);
      if (!section.marks.empty()) body_ += fmt::format("<b>{}</b>", mark.sign);
      body_ += "<code>" + coloured(section.listing.line(i)) + "</code>";
      if (!mark.note.empty()) body_ += "<i>" + escaped(mark.note) + "</i>";
      body_ += link_to(section.listing.lines()[i].source) + "</div>\n";
    }
    body_ += "</div>\n";
  }

  const SourceSet& sources_;
  IdVector<FileId, std::vector<std::size_t>> line_starts_;
  std::size_t sections_ = 0;
  std::string contents_;
  std::string body_;
};

}  // namespace

std::string handout(std::string_view title, const SourceSet& sources,
                    std::span<const HandoutSection> sections) {
  Page page(sources);
  for (std::size_t i = 0; i < sources.size(); ++i) page.add_source(FileId::at(i));
  for (const HandoutSection& section : sections) page.add_section(section);
  return page.html(title);
}

}  // namespace kumiko::emit
