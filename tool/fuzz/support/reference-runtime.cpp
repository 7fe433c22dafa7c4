// The entry points that Clang's own ARC and blocks call. It is written for clarity, serves one thread at a time, and
// aborts on any use of a dead object. On exit it reports how many retains ran.
#include "trace.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <unwind.h>
#include <utility>
#include <vector>

extern "C" {
void *_NSConcreteStackBlock[4], *_NSConcreteGlobalBlock[4];
void objc_release(void *object);
}

namespace {

char instanceClass, heapBlockClass;

struct Instance {
  void *isa;
  Named *body;
};

struct Block {
  struct Descriptor {
    unsigned long reserved, size;
    void (*copy)(Block *to, Block *from);
    void (*dispose)(Block *);
  };
  void *isa;
  int flags, reserved;
  void *invoke;
  Descriptor *descriptor;
};

struct SharedVariable {
  void *isa;
  SharedVariable *forwarding;
  int flags, size;
  void (*move)(SharedVariable *to, SharedVariable *from);
  void (*dispose)(SharedVariable *);
};

constexpr int hasHelpers = 1 << 25;
enum FieldKind { ObjectField = 3, BlockField = 7, SharedField = 8 };

struct Runtime {
  std::map<void *, long> counts;
  std::map<void **, void *> weakVariables;
  std::vector<void *> pool;
  void *offered = nullptr;
  long retains = 0;

  ~Runtime() { std::fprintf(stderr, "retains: %ld\n", retains); }
} runtime;

void *classOf(void *object) { return *static_cast<void **>(object); }

bool isCounted(void *object) {
  return object && classOf(object) != _NSConcreteStackBlock && classOf(object) != _NSConcreteGlobalBlock;
}

long &countOf(void *object) {
  auto found = runtime.counts.find(object);
  if (found != runtime.counts.end()) return found->second;
  std::fputs("use of a dead object\n", stderr);
  std::abort();
}

template <class T> T *copyToHeap(const T &original, std::size_t size) {
  auto *copy = static_cast<T *>(std::memcpy(operator new(size), &original, size));
  runtime.counts[copy] = 1;
  return copy;
}

void destroy(void *object) {
  runtime.counts.erase(object);
  for (auto &[variable, target] : runtime.weakVariables)
    if (target == object) *variable = target = nullptr;
  if (classOf(object) == &instanceClass)
    delete static_cast<Instance *>(object)->body;
  else if (auto *block = static_cast<Block *>(object); block->flags & hasHelpers)
    block->descriptor->dispose(block);
  operator delete(object);
}

void poolUnclaimedOffer() {
  if (runtime.offered) runtime.pool.push_back(std::exchange(runtime.offered, nullptr));
}

SharedVariable *retainShared(SharedVariable *variable) {
  if (!runtime.counts.contains(variable->forwarding)) {
    SharedVariable *heap = copyToHeap(*variable, variable->size);
    variable->forwarding = heap->forwarding = heap;
    if (heap->flags & hasHelpers) heap->move(heap, variable);
  }
  ++countOf(variable->forwarding);
  return variable->forwarding;
}

void releaseShared(SharedVariable *variable) {
  SharedVariable *heap = variable->forwarding;
  if (!runtime.counts.contains(heap) || --countOf(heap) > 0) return;
  runtime.counts.erase(heap);
  if (heap->flags & hasHelpers) heap->dispose(heap);
  operator delete(heap);
}

} // namespace

extern "C" {

void *objc_retain(void *object) {
  if (!isCounted(object)) return object;
  ++countOf(object);
  ++runtime.retains;
  return object;
}

void objc_release(void *object) {
  if (isCounted(object) && --countOf(object) == 0) destroy(object);
}

void objc_storeStrong(void **variable, void *object) { objc_release(std::exchange(*variable, objc_retain(object))); }

void *objc_autorelease(void *object) {
  poolUnclaimedOffer();
  runtime.pool.push_back(object);
  return object;
}

void *objc_autoreleaseReturnValue(void *object) {
  poolUnclaimedOffer();
  return runtime.offered = object;
}

void *objc_retainAutoreleasedReturnValue(void *object) {
  return object == runtime.offered ? std::exchange(runtime.offered, nullptr) : objc_retain(object);
}

void *objc_retainAutorelease(void *object) { return objc_autorelease(objc_retain(object)); }
void *objc_retainAutoreleaseReturnValue(void *object) { return objc_autoreleaseReturnValue(objc_retain(object)); }

std::size_t objc_autoreleasePoolPush() {
  poolUnclaimedOffer();
  return runtime.pool.size();
}

void objc_autoreleasePoolPop(std::size_t size) {
  for (poolUnclaimedOffer(); runtime.pool.size() > size; poolUnclaimedOffer()) {
    void *object = runtime.pool.back();
    runtime.pool.pop_back();
    objc_release(object);
  }
}

void *objc_storeWeak(void **variable, void *object) { return runtime.weakVariables[variable] = *variable = object; }
void *objc_initWeak(void **variable, void *object) { return objc_storeWeak(variable, object); }
void objc_destroyWeak(void **variable) { runtime.weakVariables.erase(variable); }
void *objc_loadWeakRetained(void **variable) { return objc_retain(*variable); }
void *objc_loadWeak(void **variable) { return objc_autorelease(objc_loadWeakRetained(variable)); }
void objc_copyWeak(void **to, void **from) { objc_initWeak(to, *from); }

void objc_moveWeak(void **to, void **from) {
  objc_copyWeak(to, from);
  objc_storeWeak(from, nullptr);
}

void *objc_retainBlock(void *object) {
  if (!object || classOf(object) != _NSConcreteStackBlock) return objc_retain(object);
  auto *stack = static_cast<Block *>(object);
  Block *heap = copyToHeap(*stack, stack->descriptor->size);
  heap->isa = &heapBlockClass;
  if (heap->flags & hasHelpers) heap->descriptor->copy(heap, stack);
  return heap;
}

void _Block_object_assign(void **to, void *from, int kind) {
  switch (kind) {
  case ObjectField:
    *to = objc_retain(from);
    break;
  case BlockField:
    *to = objc_retainBlock(from);
    break;
  case SharedField:
    *to = retainShared(static_cast<SharedVariable *>(from));
    break;
  default:
    *to = from;
  }
}

void _Block_object_dispose(void *field, int kind) {
  if (kind == ObjectField || kind == BlockField) objc_release(field);
  if (kind == SharedField) releaseShared(static_cast<SharedVariable *>(field));
}

// Only C++ exceptions are thrown, so C++'s personality serves.
using Personality = _Unwind_Reason_Code(int, _Unwind_Action, _Unwind_Exception_Class, _Unwind_Exception *,
                                        _Unwind_Context *);
Personality __gxx_personality_v0;

_Unwind_Reason_Code __gnustep_objcxx_personality_v0(int version, _Unwind_Action action, _Unwind_Exception_Class kind,
                                                    _Unwind_Exception *exception, _Unwind_Context *context) {
  return __gxx_personality_v0(version, action, kind, exception, context);
}

// For objects.h

void *newObject(Named *body) { return copyToHeap(Instance{&instanceClass, body}, sizeof(Instance)); }

Named *bodyOf(void *object) {
  if (!isCounted(object)) return nullptr;
  countOf(object);
  return classOf(object) == &instanceClass ? static_cast<Instance *>(object)->body : nullptr;
}

void *byHand(int site) { return objc_autorelease(newObject(new Named(site))); }

} // extern "C"
