#include "code/imports.hpp"

#include "code/words.hpp"

namespace archec::embassy {

void import_names(Source& out, const Items& items, const std::string& module, const Texts& kept) {
  const std::string own = module.substr(module.rfind(':') + 1);
  const std::string path = own + "::";
  for (std::size_t line = 0; line < out.size(); ++line) {
    const std::string text = out[line];
    const std::vector<Word> words = words_of(text);
    for (std::size_t i = words.size(); i-- > 1;) {
      const std::string& name = words[i].text;
      const bool is_its = words[i - 1].is_free() && words[i - 1].text == own && words[i].before.ends_with(path);
      if (!is_its || items.module_of(name) != nullptr || std::ranges::count(kept, name) > 0) continue;
      out[line].erase(words[i - 1].start, path.size());
      out.use(joined({module, name}, "::"));
    }
  }
}

} // namespace archec::embassy
