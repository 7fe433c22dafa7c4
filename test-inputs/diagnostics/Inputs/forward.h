#pragma once

#include "node.h"

class Window;                   // expect: arc-unmarked-declaration {'Window'}
template <class T> class Stack; // expect: arc-unmarked-declaration
class ARC_OBJECT Marked;
class Ordinary;
class Unknown;
struct Node;

class DefinedBelow;

struct Screen {
  class Part; // expect: arc-unmarked-declaration
  Window *window;
  DefinedBelow *below;
};

class DefinedBelow : public arc::Object {};
