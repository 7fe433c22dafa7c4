#include "shared.h"

void quiet(Node *node) { node->print(); }
