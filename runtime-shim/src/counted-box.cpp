#include "internal.h"
#include <new>
#include <utility>

namespace arc::detail {
namespace {

__thread CountedBox *spareBox;
[[maybe_unused]] __thread ThreadEndHook boxHook{[] { release(std::exchange(spareBox, nullptr)); }};

} // namespace

CountedBox::~CountedBox() {
  if (pointer) end(pointer, false);
}

CountedBox *CountedBox::make(void *pointer, End end) noexcept {
  CountedBox *box = spareBox ? std::exchange(spareBox, nullptr) : new (std::nothrow) CountedBox;
  if (!box) fatal("out of memory for a result");
  box->pointer = pointer;
  box->end = end;
  return box;
}

void CountedBox::unpack() noexcept {
  pointer = nullptr;
#ifndef ARC_CHECKED // It would take a spare box for a leak.
  if (!spareBox) {
    spareBox = this;
    return boxHook.arm();
  }
#endif
  release(this);
}

} // namespace arc::detail
