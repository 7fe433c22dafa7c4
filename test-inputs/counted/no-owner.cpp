// What has a count of 0, or is the library's own storage, cannot always be held.
// RUN: %diagnoses
#include <arc/osg.h>
#include <memory>
#include <osg/NodeVisitor>

void use(osg::NodeVisitor *visitor);

osg::NodeVisitor global;
struct Tool {
  osg::NodeVisitor visitor;
  osg::NodeVisitor *get() { return &visitor; } // expect: arc-unsupported {lives by value}
};

void refused(osg::Node *node) {
  osg::NodeVisitor *visitor = &global; // expect: arc-unsupported {lives by value}
  visitor->getNodePath().push_back(node);      // expect: arc-unsupported {read it in place}
  std::vector<osg::Node *> own = visitor->getNodePath(); // expect: arc-unsupported {read it in place}
  node->unref();                               // expect: arc-manual-call
  std::shared_ptr<osg::NodeVisitor> shared(new osg::NodeVisitor); // expect: arc-unsupported {behind its count}
}
