#include <arc/arc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <span>

struct Node : arc::Object {};

int main() {
  std::map<int, Node *> nodes;
  nodes[1] = new Node;
  std::cout << nodes.size() << '\n';
}
