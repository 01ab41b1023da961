#include "pipeline.hpp"

#include "base/whole_file.hpp"
#include "base/words.hpp"
#include "common_options.hpp"
#include "extension/absent.hpp"
#include "paths.hpp"
#include "pipeline_keys.hpp"
#include "plugin_options.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace archec::host {
namespace {

using Names = std::vector<std::string>;
using Type = Option::Type;

class PipelineReader {
public:
  PipelineReader(Plugins& plugins, Plan& plan, Diagnostics& problems)
      : folder_(plan.pipeline.parent_path()), plugins_(plugins), plan_(plan), problems_(problems) {}

  void read_plugins(const Yaml& top) {
    known_entries(top, "a pipeline", Names{"model", "system", "define", "output", "plugins", "steps", "reports"},
                  problems_);
    const Yaml* section = top.find("plugins");
    if (section == nullptr) return;
    known_entries(*section, "`plugins`", Names{"paths", "only", "options", "lock"}, problems_);
    if (section->find("lock") != nullptr) plugins_.trust_none(); // Even if its value is wrong.
    for (const Setting& lock : settings(*section, lock_key)) plan_.lock = lock;
    for (const Setting& path : settings(*section, paths_key)) plugins_.search(path.text, path.where, problems_);
    if (const Yaml* only = section->find("only")) {
      const std::size_t errors = problems_.errors();
      const std::vector<Setting> names = settings(*section, only_key);
      if (problems_.errors() == errors) plugins_.allow_only(names, only->key_where, problems_);
    }
  }

  void read_the_rest(const Yaml& top) {
    if (top.kind == Yaml::Kind::Text || top.kind == Yaml::Kind::List) return;
    if (const Yaml* section = top.find("plugins"); section != nullptr && section->find("options") != nullptr)
      read_plugin_options(*section->find("options"), folder_, plugins_, problems_);
    read_steps(top);
    read_model(top);
    const std::string output = text_of(read_key(top, output_key, problems_));
    plan_.output = resolve(folder_, output.empty() ? "out" : output);
    plan_.manifest = plan_.output / "manifest.json";
    if (const Yaml* section = top.find("reports")) read_reports(*section);
  }

private:
  void read_model(const Yaml& top) {
    ModelRequest& model = plan_.model;
    model.system = text_of(settings(top, system_option));
    for (const Setting& define : settings(top, define_option)) model.defines[define.key] = define.text;
    if (const Yaml* named = top.find("model")) {
      model.path = text_of(settings(top, model_key));
      model.named_at = named->where;
      return;
    }
    const auto step = std::ranges::find(plan_.steps, Manifest::ModelUse::Default,
                                        [](const PlannedStep& planned) { return planned.command.pass->model; });
    if (step == plan_.steps.end()) return;
    model.named_at = step->where;
    if (const std::string name = plugins_.default_model(); !name.empty())
      model.path = resolve(folder_, name);
    else
      problems_.error("missing-key", step->where, fmt::format("`{}` needs a model", step->command.name))
          .suggest("add `model: FILE` to the pipeline");
  }

  void read_steps(const Yaml& top) {
    const std::string mend = "under `steps:`, write each step on a line that starts with `- `";
    const Yaml* steps = top.find("steps");
    if (steps != nullptr && (steps->kind == Yaml::Kind::Text || steps->kind == Yaml::Kind::Map))
      report_wrong_type(*steps, "`steps`", "a list", problems_).suggest(mend);
    else if (steps == nullptr || steps->items.empty())
      problems_.error("no-steps", steps != nullptr ? steps->key_where : top.where, "the pipeline has no steps")
          .suggest(mend);
    else
      for (const Yaml& step : steps->items) read_step(step);
  }

  void read_step(const Yaml& step) {
    if (step.kind == Yaml::Kind::Text) {
      add_step(step.text, step.where, {});
    } else if (step.kind != Yaml::Kind::Map || step.items.empty()) {
      report_wrong_type(step, "a step", "the name of a pass", problems_)
          .suggest("write `- PASS`, or `- PASS: { OPTION: VALUE }`");
    } else {
      const Yaml& first = step.items.front();
      for (const Yaml& extra : std::span(step.items).subspan(1))
        problems_
            .error("bad-step", extra.key_where,
                   fmt::format("a step has one pass, but `{}` is beside `{}`", extra.key, first.key))
            .suggest(
                fmt::format("indent it further if it is an option of `{}`, or start a new step with `- `", first.key));
      add_step(first.key, first.key_where, first);
    }
  }

  void add_step(const std::string& name, Location where, const Yaml& body) {
    const std::size_t errors = problems_.errors();
    const std::optional<Command> command = command_named(name, plugins_);
    if (!command) {
      problems_.error("unknown-pass", where, fmt::format("there is no pass `{}`", name))
          .suggest(mend_for_absent(name, names_in(commands_of(plugins_))));
      return;
    }
    plugins_.require(*command->pass, "this step", where, problems_);

    const std::vector<Option> options = command->step_options();
    Given given = read_options(name, options, body);
    for (const Option& option : options) {
      const Yaml* value = body.find(option.name);
      const bool empty_list = value != nullptr && value->kind == Yaml::Kind::List && value->items.empty();
      if (option.required && (value == nullptr || empty_list))
        problems_.error("missing-option", where, fmt::format("`{}` needs `{}`", name, option.name))
            .suggest(fmt::format("write `- {}: {{ {}: {} }}`", name, option.name, option.value));
    }
    if (problems_.errors() > errors) return;
    plan_.add({.command = *command,
               .options = command->complete(given),
               .where = where,
               .continue_on_error = text_of(given[continue_option.name]) == "true",
               .fail_on = texts_of(given[fail_on_option.name])},
              plugins_, problems_);
  }

  Given read_options(const std::string& pass, const std::vector<Option>& options, const Yaml& body) {
    Given given;
    for (const Yaml* entry : entries(body, fmt::format("`{}`", pass), problems_)) {
      if (const auto option = std::ranges::find(options, entry->key, &Option::name); option != options.end())
        given[entry->key] = settings(body, *option);
      else
        problems_.error("unknown-option", entry->key_where, fmt::format("`{}` has no option `{}`", pass, entry->key))
            .suggest(did_you_mean(entry->key, names_in(options)));
    }
    return given;
  }

  void read_reports(const Yaml& section) {
    const std::vector<const Manifest*> reporters = plugins_.all("reporter");
    Names known;
    for (const Manifest* reporter : reporters) known.push_back(reporter->name);
    for (const Yaml* entry : entries(section, "`reports`", problems_)) {
      const auto reporter = std::ranges::find(reporters, entry->key, &Manifest::name);
      if (reporter == reporters.end())
        problems_.error("unknown-reporter", entry->key_where, fmt::format("there is no reporter `{}`", entry->key))
            .suggest(did_you_mean(entry->key, known));
      else
        for (const Setting& file : read_settings({.name = entry->key, .type = Type::Path}, *entry, problems_))
          plan_.reports.push_back({*reporter, resolve(plan_.output, file.text), entry->key_where});
    }
  }

  /// With paths as seen from the current folder.
  std::vector<Setting> settings(const Yaml& map, const Option& option) {
    return read_key_in(folder_, map, option, problems_);
  }

  std::filesystem::path folder_;
  Plugins& plugins_;
  Plan& plan_;
  Diagnostics& problems_;
};

Yaml read_document(const std::filesystem::path& file, Sources& sources, Diagnostics& problems) {
  const SourceFile& source = sources.add(file, read_file_up_to(largest_yaml_file, file, {}));
  std::vector<Yaml> documents = parse_yaml(source);
  std::erase_if(documents, [](const Yaml& document) { return document.kind == Yaml::Kind::Nothing; });
  if (documents.empty()) documents.push_back({.where = Location(source, 1)});
  if (documents.size() > 1)
    problems.error("bad-yaml", documents[1].where, "a pipeline is one YAML document, and a second one starts here")
        .suggest("remove the `---` before it, or move it to a file of its own");
  return std::move(documents.front());
}

} // namespace

void plan_pipeline(const std::filesystem::path& file, Sources& sources, Plugins& plugins, Plan& plan,
                   Diagnostics& problems) {
  plan.pipeline = file;
  const Yaml top = read_document(file, sources, problems);
  PipelineReader reader(plugins, plan, problems);
  reader.read_plugins(top);
  reader.read_the_rest(top);
}

void plan_plugins(const std::filesystem::path& file, Sources& sources, Plugins& plugins, Plan& plan,
                  Diagnostics& problems) {
  plan.pipeline = file;
  PipelineReader(plugins, plan, problems).read_plugins(read_document(file, sources, problems));
}

} // namespace archec::host
