// An outline editor that reads commands from standard input. commands.txt has a sample.
#include <outline/clipboard.h>
#include <outline/document.h>
#include <outline/word-counter.h>

#include <cstdio>

struct Announcer : Observer {
  void changed(const char *how, Node *node) override { std::printf("%s '%s'\n", how, node->title.c_str()); }
};

class Editor {
public:
  Editor() { watch(true); }
  ~Editor() { Clipboard::clear(); }

  /// False if the line is not a command that can be carried out.
  bool execute(const char *line) {
    char verb[16] = "", text[200] = "";
    int number = 0;
    if (std::sscanf(line, "%15s %d %199[^\n]", verb, &number, text) >= 2)
      return edit(verb, document->nodeAt(number), text);
    std::sscanf(line, "%15s %199s", verb, text);
    return perform(verb, text);
  }

private:
  bool edit(const std::string &verb, Node *node, const char *text) {
    if (!node) return false;
    if (verb == "add") {
      document->add(node, new Node(text));
    } else if (verb == "rename") {
      document->rename(node, text);
    } else if (verb == "remove" && node->parent()) {
      document->remove(node);
    } else if (verb == "copy") {
      Clipboard::put(node);
    } else if (Node *pasted = verb == "paste" ? Clipboard::contents() : nullptr) {
      document->add(node, pasted);
    } else {
      return false;
    }
    return true;
  }

  bool perform(const std::string &verb, const std::string &argument) {
    if (verb == "print")
      print();
    else if (verb == "count")
      count();
    else if (verb == "forget")
      document->forgetHistory();
    else if (verb == "watch")
      watch(argument != "off");
    else
      return verb == "undo" && document->undo();
    return true;
  }

  void print() {
    __block int line = 0;
    document->root()->walk(^(Node *node, int depth) {
      std::printf("%2d %*s%s\n", line++, 2 * depth, "", node->title.c_str());
    });
  }

  void count() {
    arc::RunLoop *loop = arc::RunLoop::current();
    counter->count(document->root(), ^(int words) {
      std::printf("%d words\n", words);
      loop->stop();
    });
    loop->run();
  }

  void watch(bool isOn) {
    announcer = nullptr;
    if (!isOn) return;
    announcer = new Announcer;
    document->observe(announcer);
  }

  Document *document = new Document;
  WordCounter *counter = new WordCounter;
  Announcer *announcer = nullptr;
};

int main() {
  {
    Editor editor;
    for (char line[256]; std::fgets(line, sizeof line, stdin);) {
      __autoreleasepool {
        if (!editor.execute(line)) std::fprintf(stderr, "cannot do this: %s", line);
      }
    }
  }
  std::printf("%d nodes left\n", Node::population());
}
