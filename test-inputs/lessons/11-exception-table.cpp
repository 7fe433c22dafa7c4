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
