// A document indexer on GIO: it reads streams into a list model, searches it, and offers the results as a menu.
// Inputs/gio-by-hand.cpp is the same program, counted by hand.
//
// RUN: %behaves -- %gio
// RUN: g++ -std=c++20 -Wall -Wextra -Werror -fsanitize=address %S/Inputs/gio-by-hand.cpp %gio -o %t/by-hand
// RUN: env G_SLICE=always-malloc %t/by-hand > %t/by-hand.out
// RUN: diff %root/expected/counted/examples/gio.out %t/by-hand.out
#include "Inputs/gio-shared.h"
#include <arc/gio.h>
#include <functional>
#include <map>
#include <string>
#include <vector>

G_DECLARE_FINAL_TYPE(AppDocument, app_document, APP, DOCUMENT, GObject)
ARC_COUNTED_LIKE(GObject, AppDocument);

struct _AppDocument {
  GObject parent;
  GFile *file;
  GFileInfo *info;
  GListStore *links; // Of files, since documents that link to each other would be a cycle.
  guint words;
};

G_DEFINE_TYPE(AppDocument, app_document, G_TYPE_OBJECT)

static void app_document_dispose(GObject *object) {
  AppDocument *self = APP_DOCUMENT(object);
  self->links = nullptr;
  self->info = nullptr;
  self->file = nullptr;
  G_OBJECT_CLASS(app_document_parent_class)->dispose(object);
}

static void app_document_class_init(AppDocumentClass *type) { G_OBJECT_CLASS(type)->dispose = app_document_dispose; }

static void app_document_init(AppDocument *self) { self->links = g_list_store_new(G_TYPE_FILE); }

namespace {

AppDocument *makeDocument(GFile *file, const char *name) {
  AppDocument *document = APP_DOCUMENT(g_object_new(app_document_get_type(), nullptr));
  track(document, "document", name);
  document->file = file;
  document->info = g_file_info_new();
  track(document->info, "info", name);
  g_file_info_set_display_name(document->info, name);
  return document;
}

const char *nameOf(AppDocument *document) { return g_file_info_get_display_name(document->info); }

/// The first item that passes the test, or null.
template <class Item, class Test> Item *findItem(GListStore *store, Test test) {
  GListModel *model = G_LIST_MODEL(store);
  for (guint index = 0, count = g_list_model_get_n_items(model); index < count; ++index) {
    Item *item = static_cast<Item *>(g_list_model_get_item(model, index));
    if (test(item)) return item;
  }
  return nullptr;
}

template <class Item, class Visit> void forEachItem(GListStore *store, Visit visit) {
  GListModel *model = G_LIST_MODEL(store);
  for (guint index = 0, count = g_list_model_get_n_items(model); index < count; ++index) {
    Item *item = static_cast<Item *>(g_list_model_get_item(model, index));
    visit(item);
  }
}

GDataInputStream *openLines(const Source &source) {
  GInputStream *bytes = g_memory_input_stream_new_from_data(source.text, -1, nullptr);
  track(bytes, "bytes", source.path);
  GDataInputStream *lines = g_data_input_stream_new(bytes);
  track(lines, "lines", source.path);
  return lines;
}

Text readLine(GDataInputStream *lines, const char *name) {
  GError *error = nullptr;
  Text line(g_data_input_stream_read_line_utf8(lines, nullptr, nullptr, &error));
  throwIfSet(error, name);
  return line;
}

class Index {
public:
  explicit Index(const char *path) : root(g_file_new_for_path(path)) {
    track(root, "folder", path);
    track(documents, "store", "of documents");
  }

  /// False if the source is not for indexing. Throws if it is not UTF-8.
  bool add(const Source &source) {
    GFile *file = g_file_resolve_relative_path(root, source.path);
    track(file, "file", source.path);
    if (!g_str_has_suffix(g_file_peek_path(file), ".txt")) return false;

    AppDocument *document = makeDocument(file, source.path);
    GDataInputStream *lines = openLines(source);
    std::vector<std::string> words;
    while (Text line = readLine(lines, source.path)) {
      if (g_str_equal(line.get(), "DRAFT")) return false;
      if (*line == '>')
        addLink(document, line.get() + 1);
      else
        forEachWord(line.get(), [&](std::string_view word) { words.emplace_back(word); });
    }
    document->words = words.size();
    for (const std::string &word : words) {
      std::vector<AppDocument *> &found = postings[word];
      if (found.empty() || found.back() != document) found.push_back(document);
    }
    g_list_store_insert_sorted(documents, document, longestFirst, nullptr);
    return true;
  }

  void remove(AppDocument *document) {
    guint position;
    if (!g_list_store_find(documents, document, &position)) return;
    g_list_store_remove(documents, position);
    for (auto &entry : postings) std::erase(entry.second, document);
  }

  /// One at a time, since the order in which a store frees its items depends on their addresses.
  void clear() {
    while (AppDocument *first = APP_DOCUMENT(g_list_model_get_item(G_LIST_MODEL(documents), 0))) remove(first);
  }

  AppDocument *documentAt(GFile *file) const {
    return findItem<AppDocument>(documents, [file](AppDocument *each) { return g_file_equal(each->file, file); });
  }

  AppDocument *open(const char *path) {
    GFile *file = g_file_resolve_relative_path(root, path);
    track(file, "query", path);
    AppDocument *document = documentAt(file);
    if (document) recent = document;
    return document;
  }

  void reportRecent() const {
    AppDocument *document = recent;
    step("recent: %s", document ? nameOf(document) : "none");
    mix(document ? document->words : 0);
  }

  void checkLinks() const {
    forEachItem<AppDocument>(documents, [this](AppDocument *document) {
      GFile *dead = findItem<GFile>(document->links, [this](GFile *link) { return !documentAt(link); });
      step("%s: %u words, dead link: %s", nameOf(document), document->words, dead ? g_file_peek_path(dead) : "none");
      mix(document->words + (dead != nullptr));
    });
  }

  /// Null if no document has the word.
  GMenu *search(const char *word) const {
    const auto found = postings.find(word);
    if (found == postings.end() || found->second.empty()) return nullptr;
    GMenu *section = g_menu_new();
    track(section, "section", word);
    for (AppDocument *document : found->second) {
      GMenuItem *item = g_menu_item_new(nameOf(document), "app.open");
      track(item, "item", nameOf(document));
      g_menu_append_item(section, item);
    }
    return section;
  }

private:
  static void addLink(AppDocument *document, const char *target) {
    GFile *folder = g_file_get_parent(document->file);
    if (!folder) return;
    GFile *link = g_file_resolve_relative_path(folder, target);
    track(link, "a link of", nameOf(document));
    g_list_store_append(document->links, link);
  }

  static gint longestFirst(gconstpointer left, gconstpointer right, gpointer) {
    return int(static_cast<const AppDocument *>(right)->words) - int(static_cast<const AppDocument *>(left)->words);
  }

  GFile *root;
  GListStore *documents = g_list_store_new(app_document_get_type());
  std::map<std::string, std::vector<AppDocument *>, std::less<>> postings;
  AppDocument *__weak recent;
};

void showResults(const Index &index, std::initializer_list<const char *> words) {
  GMenu *menu = g_menu_new();
  track(menu, "menu", "of results");
  for (const char *word : words) {
    GMenu *section = index.search(word);
    if (!section) continue;
    g_menu_append_section(menu, word, G_MENU_MODEL(section));
  }
  for (int place = 0; place < g_menu_model_get_n_items(G_MENU_MODEL(menu)); ++place) {
    GMenuModel *section = g_menu_model_get_item_link(G_MENU_MODEL(menu), place, G_MENU_LINK_SECTION);
    const int hits = g_menu_model_get_n_items(section);
    step("section %d has %d documents", place, hits);
    mix(hits);
  }
}

void indexOnce(int) {
  Index index("/library");
  for (const Source &source : sources) {
    try {
      const bool isAdded = index.add(source);
      step("%s %s", isAdded ? "indexed" : "skipped", source.path);
      mix(isAdded);
    } catch (const ReadError &error) {
      step("cannot read %s", error.what());
    }
  }
  index.checkLinks();
  showResults(index, {"objects", "garbage", "weak", "pools"});

  // A removed document lives for as long as the history can speak of it.
  std::vector<std::function<void()>> history;
  for (const char *path : {"notes/pools.txt", "notes/lost.txt", "guide/weak.txt"}) {
    AppDocument *document = index.open(path);
    if (!document) continue;
    index.remove(document);
    history.push_back([document] { step("history: removed %s", nameOf(document)); });
  }
  index.reportRecent();
  for (const auto &entry : history) entry();
  history.clear();
  index.reportRecent();

  index.checkLinks();
  showResults(index, {"weak", "pools"});
  step("closing the index");
  index.clear();
}

} // namespace

int main(int argc, char **argv) {
  g_setenv("GIO_USE_VFS", "local", TRUE);
  return example::run(argc, argv, indexOnce);
}
