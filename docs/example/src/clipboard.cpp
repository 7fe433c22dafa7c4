#include <outline/clipboard.h>

ARC_MANUAL_FILE

static Node *held;

void Clipboard::put(const Node *tree) {
  Node *copy = tree->copyTree();
  clear();
  held = copy;
}

Node *Clipboard::contents() { return held ? objc_autorelease(held->copyTree()) : nullptr; }

void Clipboard::clear() {
  objc_release(held);
  held = nullptr;
}
