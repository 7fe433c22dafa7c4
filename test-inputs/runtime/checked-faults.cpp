// The checked runtime names the class and the lines of this file, which the compiler never sees.
// RUN: arc-c++ --arc-checked -w -pthread %s -o %t
// RUN: not --crash %t dangling 2>&1 | FileCheck %s --check-prefix=DANGLING
// RUN: not --crash %t stack 2>&1 | FileCheck %s --check-prefix=STACK
// RUN: %exits 1 %t block 2>&1 | FileCheck %s --check-prefix=BLOCK
// RUN: %exits 1 %t lambda 2>&1 | FileCheck %s --check-prefix=LAMBDA
// RUN: %t unpooled 2>&1 | FileCheck %s --check-prefix=UNPOOLED
// RUN: env ARC_TRACE=1 %t clean 2>&1 | FileCheck %s --check-prefix=TRACE
// RUN: %t clean 2>&1 | count 0
#include <arc/foundation.h>
#include <functional>

struct Node : arc::Object {
  Node *next;
  void (^action)();
  std::function<void()> callback;
};

static void dangling() {
  Node *owner = new Node;
  owner->next = new Node;
  Node *__unsafe_unretained unretained = owner->next;
  // DANGLING: use after free: retain of Node 0x{{.*}}checked-faults.cpp:[[@LINE+3]]
  // DANGLING: its last release was at {{.*}}checked-faults.cpp:[[@LINE+1]]
  owner = nullptr;
  owner = unretained;
}

static arc::Array *stack(int value) {
  // STACK: stack block: a block made at {{.*}}checked-faults.cpp:[[@LINE+1]] leaves its scope
  return arc::Array::withObjects(new Node, ^{ return value; }, nullptr);
}

static void block() {
  Node *node = new Node;
  // BLOCK: leak: 2 objects
  // BLOCK: cycle: {{Node -> block -> Node|block -> Node -> block}}
  // BLOCK: captures Node 0x{{.*}}checked-faults.cpp:[[@LINE+1]]
  node->action = ^{ node->callback(); };
}

static void lambda() {
  Node *node = new Node;
  // LAMBDA: cycle: Node -> Node
  // LAMBDA-NEXT: through a container or closure {{.*}}checked-faults.cpp:[[@LINE+2]]
  // LAMBDA-NEXT: | node->callback = [node]
  node->callback = [node] { node->action(); };
}

static void unpooled() {
  // UNPOOLED: warning: no pool: Node 0x{{.*}}checked-faults.cpp:[[@LINE+1]]
  Node *__autoreleasing node = new Node;
}

static void clean() {
  static Node *root = new Node;
  // TRACE: retain Node 0x{{.*}}, count 1 -> 2 at {{.*}}checked-faults.cpp:[[@LINE+1]]
  root->next = root;
}

int main(int, char **arguments) {
  const std::string name = arguments[1];
  if (name == "unpooled") unpooled();
  __autoreleasepool {
    if (name == "dangling") dangling();
    if (name == "stack") stack(1);
    if (name == "block") block();
    if (name == "lambda") lambda();
    if (name == "clean") clean();
  }
}
