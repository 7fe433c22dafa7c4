#include "lowering/lower.h"
namespace arc::rewriter {
void lower(Unit &, Draft &) {}
}
