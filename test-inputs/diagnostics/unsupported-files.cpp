// RUN: %diagnoses
#include "Inputs/node.h"

#include "Inputs/manual-user.h"
#include "Inputs/plain-template.h"
#include "Inputs/plain-user.h"

Node *unwrap(const Wrapper<Node *> &wrapper) { return wrapper.get(); }
