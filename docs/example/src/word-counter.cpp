#include <outline/word-counter.h>

static int wordsIn(Node *tree) {
  __block int words = 0;
  tree->walk(^(Node *node, int) {
    char previous = ' ';
    for (char letter : node->title) {
      words += previous == ' ' && letter != ' ';
      previous = letter;
    }
  });
  return words;
}

WordCounter::WordCounter() : worker_([loop = loop_] { loop->run(); }) {}

WordCounter::~WordCounter() {
  loop_->stop();
  worker_.join();
}

void WordCounter::count(const Node *tree, void (^done)(int words)) {
  Node *snapshot = tree->copyTree();
  arc::RunLoop *caller = arc::RunLoop::current();
  loop_->post(^{
    int words = wordsIn(snapshot);
    caller->post(^{
      done(words);
    });
  });
}
