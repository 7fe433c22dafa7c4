#pragma once

#include "probe.h"

struct Node : Probe {
  explicit Node(const char *name, Node *next = nullptr) : Probe(name), next(next) {}
  Node *next;
};
