// RUN: %diagnoses
// Code that has no meaning under ARC. Nothing is written for this file.
#include "probe.h"

int *__weak notAnObject;     // expect: arc-bad-qualifier
id __autoreleasing global;   // expect: arc-bad-qualifier
id __weak __strong conflict; // expect: arc-bad-qualifier

union Either {
  id object; // expect: arc-union-member
  id __unsafe_unretained fine;
};

void manual(Probe *probe) {
  objc_release(probe); // expect: arc-manual-call
  delete probe;        // expect: arc-manual-call
}

void inAnArray() {
  new Probe[1]{Probe("element")}; // expect: arc-stack-object
}

void jumps() {
  goto end; // expect: arc-jump-into-scope
  id skipped;
end:;
}

id (*plain)(const char *) = make; // expect: arc-convention-mismatch

void mismatch(id __weak *weak) {
  id __strong *strong = weak; // expect: arc-ownership-mismatch
}

void fill(id *out);

void writeBack() {
  id several[2];
  fill(several); // expect: arc-ownership-mismatch
}
