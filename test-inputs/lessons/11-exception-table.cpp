// RUN: %golden
// RUN: arc-rewrite --dump-tables %s -- -I%include | FileCheck %s
// The table of a try with three handlers and a finally. The first row that matches is taken.
#include "probe.h"

struct Timeout : Probe {
  using Probe::Probe;
};

struct Client : arc::Object {
  void send(id request) {
    try {
      id reply = make("reply");
      if (request) throw new Timeout("timeout");
    } catch (Timeout *timeout) {
      show("retry", timeout);
    } catch (Probe *probe) {
      show("give up", probe);
    } catch (id anything) {
      show("unknown", anything);
    } __finally {
      say("close");
    }
  }
};

int main() { (new Client)->send(make("request")); }
