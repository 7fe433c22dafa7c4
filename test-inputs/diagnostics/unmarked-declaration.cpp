// RUN: %diagnoses
#include "Inputs/forward.h"

class InMainFile;

class Window : public arc::Object {}; // note: {known to be managed}
template <class T> class Stack : public arc::Object {};
class Marked : public arc::Object {};
class Ordinary {};
class Screen::Part : public arc::Object {};
class InMainFile : public arc::Object {};

class DefinedFirst : public arc::Object {};
#include "Inputs/marked-late.h"
