#pragma once
#include "probe.h"

namespace headerTemplateOverload {
template <class T> void print(const T &) { say("something else"); }
inline void print(id object) { show("object", object); }
template <class T> void log(T value) { print(value); }
}

namespace headerTreeInsert {
template <class K> struct Tree : arc::Object {
  K key;
  Tree *left, *right;
  explicit Tree(K key) : key(key) {}
};
template <class K> void insert(Tree<K> *&tree, K key) {
  if (!tree) tree = new Tree<K>(key);
  else insert(key < tree->key ? tree->left : tree->right, key);
}
}
