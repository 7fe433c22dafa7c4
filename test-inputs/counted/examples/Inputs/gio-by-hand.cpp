// ../gio.cpp, counted by hand. Functions return +1, and containers and members own what they hold.
#include "gio-shared.h"
#include <functional>
#include <gio/gio.h>
#include <map>
#include <string>
#include <vector>

G_DECLARE_FINAL_TYPE(AppDocument, app_document, APP, DOCUMENT, GObject)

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
  g_clear_object(&self->links);
  g_clear_object(&self->info);
  g_clear_object(&self->file);
  G_OBJECT_CLASS(app_document_parent_class)->dispose(object);
}

static void app_document_class_init(AppDocumentClass *type) { G_OBJECT_CLASS(type)->dispose = app_document_dispose; }

static void app_document_init(AppDocument *self) { self->links = g_list_store_new(G_TYPE_FILE); }

namespace {

AppDocument *makeDocument(GFile *file, const char *name) {
  AppDocument *document = APP_DOCUMENT(g_object_new(app_document_get_type(), nullptr));
  track(document, "document", name);
  document->file = g_object_ref(file);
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
    g_object_unref(item);
  }
  return nullptr;
}

template <class Item, class Visit> void forEachItem(GListStore *store, Visit visit) {
  GListModel *model = G_LIST_MODEL(store);
  for (guint index = 0, count = g_list_model_get_n_items(model); index < count; ++index) {
    Item *item = static_cast<Item *>(g_list_model_get_item(model, index));
    visit(item);
    g_object_unref(item);
  }
}

GDataInputStream *openLines(const Source &source) {
  GInputStream *bytes = g_memory_input_stream_new_from_data(source.text, -1, nullptr);
  track(bytes, "bytes", source.path);
  GDataInputStream *lines = g_data_input_stream_new(bytes);
  track(lines, "lines", source.path);
  g_object_unref(bytes);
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
    g_weak_ref_init(&recent, nullptr);
  }

  Index(const Index &) = delete;
  Index &operator=(const Index &) = delete;

  ~Index() {
    g_weak_ref_clear(&recent);
    for (auto &entry : postings)
      for (AppDocument *document : entry.second) g_object_unref(document);
    g_object_unref(documents);
    g_object_unref(root);
  }

  /// False if the source is not for indexing. Throws if it is not UTF-8.
  bool add(const Source &source) {
    g_autoptr(GFile) file = g_file_resolve_relative_path(root, source.path);
    track(file, "file", source.path);
    if (!g_str_has_suffix(g_file_peek_path(file), ".txt")) return false;

    g_autoptr(AppDocument) document = makeDocument(file, source.path);
    g_autoptr(GDataInputStream) lines = openLines(source);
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
      if (found.empty() || found.back() != document) found.push_back(g_object_ref(document));
    }
    g_list_store_insert_sorted(documents, document, longestFirst, nullptr);
    return true;
  }

  void remove(AppDocument *document) {
    guint position;
    if (!g_list_store_find(documents, document, &position)) return;
    g_list_store_remove(documents, position);
    for (auto &entry : postings)
      if (std::erase(entry.second, document)) g_object_unref(document);
  }

  /// One at a time, since the order in which a store frees its items depends on their addresses.
  void clear() {
    while (AppDocument *first = APP_DOCUMENT(g_list_model_get_item(G_LIST_MODEL(documents), 0))) {
      remove(first);
      g_object_unref(first);
    }
  }

  AppDocument *documentAt(GFile *file) const {
    return findItem<AppDocument>(documents, [file](AppDocument *each) { return g_file_equal(each->file, file); });
  }

  AppDocument *open(const char *path) {
    g_autoptr(GFile) file = g_file_resolve_relative_path(root, path);
    track(file, "query", path);
    AppDocument *document = documentAt(file);
    if (document) g_weak_ref_set(&recent, document);
    return document;
  }

  void reportRecent() const {
    g_autoptr(AppDocument) document = static_cast<AppDocument *>(g_weak_ref_get(&recent));
    step("recent: %s", document ? nameOf(document) : "none");
    mix(document ? document->words : 0);
  }

  void checkLinks() const {
    forEachItem<AppDocument>(documents, [this](AppDocument *document) {
      g_autoptr(GFile) dead = findItem<GFile>(document->links, [this](GFile *link) {
        g_autoptr(AppDocument) target = documentAt(link);
        return !target;
      });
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
      g_autoptr(GMenuItem) item = g_menu_item_new(nameOf(document), "app.open");
      track(item, "item", nameOf(document));
      g_menu_append_item(section, item);
    }
    return section;
  }

private:
  static void addLink(AppDocument *document, const char *target) {
    g_autoptr(GFile) folder = g_file_get_parent(document->file);
    if (!folder) return;
    g_autoptr(GFile) link = g_file_resolve_relative_path(folder, target);
    track(link, "a link of", nameOf(document));
    g_list_store_append(document->links, link);
  }

  static gint longestFirst(gconstpointer left, gconstpointer right, gpointer) {
    return int(static_cast<const AppDocument *>(right)->words) - int(static_cast<const AppDocument *>(left)->words);
  }

  GFile *root;
  GListStore *documents = g_list_store_new(app_document_get_type());
  std::map<std::string, std::vector<AppDocument *>, std::less<>> postings;
  mutable GWeakRef recent;
};

void showResults(const Index &index, std::initializer_list<const char *> words) {
  g_autoptr(GMenu) menu = g_menu_new();
  track(menu, "menu", "of results");
  for (const char *word : words) {
    g_autoptr(GMenu) section = index.search(word);
    if (!section) continue;
    g_menu_append_section(menu, word, G_MENU_MODEL(section));
  }
  for (int place = 0; place < g_menu_model_get_n_items(G_MENU_MODEL(menu)); ++place) {
    g_autoptr(GMenuModel) section = g_menu_model_get_item_link(G_MENU_MODEL(menu), place, G_MENU_LINK_SECTION);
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
    g_autoptr(AppDocument) document = index.open(path);
    if (!document) continue;
    index.remove(document);
    // A std::function copies its closure, so the capture must count.
    std::shared_ptr<AppDocument> held(g_steal_pointer(&document), g_object_unref);
    history.push_back([held = std::move(held)] { step("history: removed %s", nameOf(held.get())); });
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
