#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// RUN: arc-rewrite --dump-tables %s -- -I%include | FileCheck %s
// The table of a try with three handlers and a finally. The first row that matches is taken.
#include "probe.h"

struct Timeout : Probe {
  using Probe::Probe;
};

struct Client : arc::Object {
  void send(id request) {
    objc_retain(request);
    ARC_GUARD(requestGuard, objc_release(request));
    {
      arc::Finally finally;
      try {
        try {
          id reply = make("reply");
          ARC_GUARD(replyGuard, objc_release(reply));
          if (request) arc::throwObject(new Timeout("timeout"));
          objc_release(replyGuard.take(reply));
        } catch (Timeout *timeout) {
          objc_retain(timeout);
          ARC_GUARD(timeoutGuard, objc_release(timeout));
          show("retry", timeout);
          objc_release(timeoutGuard.take(timeout));
        } catch (Probe *probe) {
          objc_retain(probe);
          ARC_GUARD(probeGuard, objc_release(probe));
          show("give up", probe);
          objc_release(probeGuard.take(probe));
        } catch (id anything) {
          objc_retain(anything);
          ARC_GUARD(anythingGuard, objc_release(anything));
          show("unknown", anything);
          objc_release(anythingGuard.take(anything));
        }
      } catch (...) {
        finally.capture();
      }
      /* __finally */ {
        say("close");
      }
      finally.rethrow();
    }
    objc_release(requestGuard.take(request));
  }
};

int main() {
  auto client = new Client;
  auto object = make("request");
  (client)->send(object);
  objc_release(object);
  objc_release(client);
}

// CHECK-LABEL: Client::send(id)
// CHECK:       slots=3, most live=3
// CHECK:       0 this this unretained
// CHECK-NEXT:  1 request parameter strong
// CHECK-NEXT:  2 reply local strong
// CHECK-NEXT:  2 timeout handler strong
// CHECK-NEXT:  2 probe handler strong
// CHECK-NEXT:  2 anything handler strong
// CHECK:       from to handler type action
// CHECK-NEXT:  13:15 15:5 13:10 any objc_release(reply)
// CHECK-NEXT:  12:9 15:5 15:7 Timeout * catch
// CHECK-NEXT:  12:9 15:5 17:7 Probe * catch
// CHECK-NEXT:  12:9 15:5 19:7 id catch
// CHECK:       12:9 21:5 21:7 any finally
// CHECK-NEXT:  11:23 24:3 11:16 any objc_release(request)
