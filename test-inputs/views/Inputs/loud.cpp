#include "shared.h"

void loud(Node *node) { watch(node); }
