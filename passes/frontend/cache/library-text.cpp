#include "frontend/cache/library-text.h"

#include <llvm/ADT/StringExtras.h>

using llvm::StringRef;

namespace arc::rewriter {
namespace {

/// The standard lets these be included in any order. Large ones that few files use, such as <regex> and <random>, are
/// parsed where they are included. So is <cassert>, which means something else each time.
constexpr StringRef precompiledHeaders =
    "arc/arc.h arc/foundation.h algorithm any array atomic bitset cctype cerrno cfloat chrono cinttypes climits cmath "
    "compare concepts condition_variable cstdarg cstddef cstdint cstdio cstdlib cstring ctime deque exception fstream "
    "functional initializer_list iomanip iostream iterator limits list map memory mutex new numeric optional queue set "
    "span sstream stack stdexcept string string_view thread tuple type_traits typeindex typeinfo unordered_map "
    "unordered_set utility variant vector";

/// glibc declares these in whichever header comes first, and each header has a spelling of its own.
constexpr StringRef otherSpellings = R"(#if defined __GLIBC__ && defined _UNISTD_H && defined __USE_LARGEFILE64
extern "C" {
typedef __intptr_t intptr_t;
extern int lockf(int __fd, int __cmd, off_t __len);
extern int lockf64(int __fd, int __cmd, off64_t __len);
}
#endif
)";

/// Instantiates what most programs do, so that each parse finds it done. No file ever gets to see these names.
constexpr StringRef commonUses = R"(namespace __arc_common_uses {
template <class T> void sequence(std::vector<T> &items, const T &item) {
  std::vector<T> empty, sized(1), filled(1, item), listed{item}, copied(items), moved(std::move(items));
  items = copied, items = std::move(moved);
  items.push_back(item), items.push_back(T()), items.emplace_back(), items.pop_back();
  items.reserve(1), items.resize(1), items.clear(), items.erase(items.begin());
  items[0] = items.front() = items.back() = copied.at(0);
  for (T &each : items) each = item;
  for (const T &each : std::as_const(items)) items[items.size()] = each;
}
template <class Set, class Key> void keyed(Set &set, const Key &key) {
  Set empty;
  if (set.find(key) != set.end() && set.count(key)) set.erase(key);
}
inline void all(std::string text, const std::string &other, std::string_view view) {
  std::string empty, literal("a"), repeated(1, 'a'), viewed(view), moved(std::move(text));
  text = other, text = "a", text = std::move(moved), text += other, text += "a", text += 'a';
  text = other + other + other + "a" + 'a' + (other + "a") + ("a" + other) + ("a" + (other + 'a'));
  text = other + other.substr(other.find("a") + other.find('a') + other.find(other) + other.rfind('a'));
  if (text == other || text != other || text == "a" || text != "a" || text < other || view == other) text.clear();
  for (char each : other) text.back() = text[0] = each;
  std::vector<int> numbers;
  std::vector<std::size_t> sizes;
  std::vector<double> reals;
  std::vector<std::string> texts;
  sequence(numbers, 0), sequence(sizes, sizes[0]), sequence(reals, 0.0), sequence(texts, other);
  std::set<int> numberSet{0};
  std::set<std::string> textSet{other};
  std::map<std::string, int> counts;
  std::map<std::string, std::string> names;
  keyed(numberSet, 0), keyed(textSet, other), keyed(counts, other), keyed(names, other);
  numberSet.insert(counts[other]), textSet.insert(names[other]);
  std::optional<int> number = 0;
  std::optional<std::string> optionalText = other;
  std::function<void()> action;
}
}
)";

} // namespace

std::string libraryText(Syntax syntax, const Options &options) {
  std::string text;
  // The output begins with these.
  if (syntax == Syntax::Plain) text += "#define ARC_REWRITTEN\n";
  if (syntax == Syntax::Plain && options.exceptions == ExceptionModel::Sjlj) text += "#define ARC_SJLJ\n";
  for (StringRef header : llvm::split(precompiledHeaders, ' '))
    text += ("#if __has_include(<" + header + ">)\n#include <" + header + ">\n#endif\n").str();
  return (text + otherSpellings + commonUses).str();
}

} // namespace arc::rewriter
