#include "assets.hpp"
#include "chapters.hpp"

#include "diagrams/runs.hpp"
#include "extension/backend.hpp"
#include "extension/places.hpp"

#include <archec/html.hpp>

#include <fmt/core.h>

namespace archec::doc {
namespace {

struct Chapter {
  const char* name;
  Articles articles;
};

std::vector<Chapter> chapters_of(const Design& design, Step& step) {
  std::vector<Chapter> chapters{
      {"Architecture", architecture_of(design)}, {"Requirements", requirements_of(design, step.jobs)},
      {"Components", components_of(design)},     {"Interfaces", interfaces_of(design)},
      {"Messages", messages_of(design)},         {"Types and constants", data_of(design)},
      {"Test cases", tests_of(design, step)},    {"Failure modes", failure_modes_of(design)}};
  std::erase_if(chapters, [](const Chapter& chapter) { return chapter.articles.empty(); });
  std::map<std::string, Markup> satisfied = satisfied_in(design);
  for (Chapter& chapter : chapters)
    for (Article& article : chapter.articles)
      article.body += part("Satisfies", element("p", satisfied[article.anchor]));
  return chapters;
}

Markup heading_of(const Article& article) {
  return joined({article.name, element("span", article.title, "title")}, " ");
}

Markup contents_of(const std::vector<Chapter>& chapters) {
  Markup contents;
  for (const Chapter& chapter : chapters) {
    Markup entries;
    for (const Article& article : chapter.articles) entries += element("li", link(article.anchor, heading_of(article)));
    contents += element("section", element("h4", chapter.name) + element("ul", entries));
  }
  return contents;
}

Markup text_of(const std::vector<Chapter>& chapters, const Workspace& workspace) {
  Markup text;
  for (const Chapter& chapter : chapters) {
    Markup articles;
    for (const Article& article : chapter.articles)
      articles += Markup::raw(fmt::format("\n<article class=\"card\" id=\"{}\">", html_text(article.anchor))) +
                  element("code", place_in_model(article.where, workspace), "place") +
                  element("h3", heading_of(article)) + article.body + Markup::raw("</article>");
    text += element("section", element("h2", chapter.name) + articles);
  }
  return text;
}

std::string origin_of(Workspace& workspace) {
  std::string words = fmt::format("Written by archec from {}, digest {}", workspace.request().path.filename().string(),
                                  workspace.digest());
  for (const auto& [name, value] : workspace.request().defines) words += fmt::format(", with {} = {}", name, value);
  return words + ". It says what the model asks for, and is no evidence that this holds.";
}

class Specification final : public ModelBackend {
public:
  std::vector<std::string_view> options() const override { return {"html"}; }

  std::vector<GeneratedFile> translate(Step& step) const override {
    const Design design(step.workspace);
    const std::vector<Chapter> chapters = chapters_of(design, step);
    const bool has_a_name = design.systems.size() == 1 && !design.systems[0]->name.empty();
    const std::string title = "Specification of " + (has_a_name ? design.systems[0]->name
                                                                : step.workspace.request().path.filename().string());
    const std::string body =
        fmt::format("<nav><input id=\"search\" type=\"search\" placeholder=\"Search\" aria-label=\"Search\"><p "
                    "id=\"found\" class=\"faint\" role=\"status\"></p>{}</nav>\n"
                    "<main>{}{}{}</main>\n<script>\n{}</script>\n",
                    contents_of(chapters).html(), element("h1", title).html(),
                    element("p", origin_of(step.workspace), "faint").html(), text_of(chapters, step.workspace).html(),
                    assets().at("search.js"));
    return {{.path = "index.html", .text = html_page(title, assets().at("doc.css"), body)}};
  }

  void load_needs(Step& step) const override {
    const Design design(step.workspace);
    const diagrams::CaseRuns loaded(design, step.plugins);
  }
};

} // namespace
} // namespace archec::doc

ARCHEC_PLUGIN(archec::doc::Specification)
