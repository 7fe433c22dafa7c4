// What generated programs print and decide with. Plain C++, the same under both implementations of ARC.
#pragma once

#include <cstdio>

/// The part of every object that announces its birth and death.
struct Named {
  static inline int born = 0;
  const int serial = ++born;

  explicit Named(int site) noexcept { std::printf("make %d at %d\n", serial, site); }
  Named(const Named &) = delete;
  virtual ~Named() { std::printf("dealloc %d\n", serial); }
};

/// An ordinary C++ object, to show how destructors interleave with releases.
struct Scope {
  const int site;

  explicit Scope(int site) noexcept : site(site) {}
  Scope(const Scope &) = delete;
  ~Scope() { std::printf("leave %d\n", site); }
};

/// A first base class that moves the others away from offset 0.
struct Padding {
  long padding = 0;
  virtual ~Padding() = default;
};

/// The same, for each of several classes in one hierarchy.
template <int Number> struct Pad {
  long padding[1 + Number % 3] = {};
  virtual ~Pad() = default;
};

struct Plain {
  int number;
};

/// A pointer that is not managed.
using PlainPointer = Plain *;

inline PlainPointer vendPlain(int site) noexcept {
  static Plain plains[] = {{0}, {1}, {2}, {3}, {4}, {5}, {6}};
  return &plains[site % 7];
}

struct Error {};

inline unsigned randomState = 1;
inline int fuel = 0;

inline void mark(int site) noexcept { std::printf("at %d\n", site); }

inline unsigned roll(unsigned sides) noexcept {
  randomState = randomState * 1664525 + 1013904223;
  return (randomState >> 16) % sides;
}

inline bool flip() noexcept { return roll(2) == 0; }
inline bool rarely() noexcept { return roll(5) == 0; }

/// Stored closures can call each other without end, and a list can grow during a walk, so each step costs fuel.
inline bool spend() noexcept { return fuel-- > 0; }

/// Registers a function that clears a static variable when the program ends.
void atEnd(void (*clear)()) noexcept;

/// Releases the anchor of fuzz.h. Defined by each batch.
void releaseAnchor();

/// Defined by each batch, and run by `PROGRAM INDEX`.
extern void (*const programs[])();
