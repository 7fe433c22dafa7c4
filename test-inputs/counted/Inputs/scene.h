// A library with autoreleasing factories and a pool of its own, in the style of cocos2d-x.
#pragma once

#include <cstdio>
#include <vector>

namespace scene {

class Ref {
public:
  void retain() { ++count; }
  void release() {
    if (--count == 0) delete this;
  }
  Ref *autorelease() { return pool.push_back(this), this; }
  static void endFrame() {
    for (Ref *each : pool) each->release();
    pool.clear();
  }

protected:
  virtual ~Ref() = default;

private:
  static inline std::vector<Ref *> pool;
  unsigned count = 1;
};

class Sprite : public Ref {
public:
  explicit Sprite(const char *name) : name(name) {}
  static Sprite *create(const char *name) { return static_cast<Sprite *>((new Sprite(name))->autorelease()); }
  virtual Sprite *copy() const { return create("copy"); }
  const char *name;

protected:
  ~Sprite() override { std::printf("freed %s\n", name); }
};

inline void printCopy(Sprite *sprite) { std::puts(sprite->copy()->name); }

} // namespace scene
