// RUN: %golden -- %osg
// RUN: %behaves -- %osg
#include <arc/osg.h>
#include <cstdio>
#include <osg/Group>
#include <osg/NodeVisitor>
#include <vector>

struct Part : osg::Group {
  Part *__weak owner;
  explicit Part(const char *name = "clone", Part *owner = nullptr) : owner(owner) {
    setName(name);
    describe(this);
    if (owner) owner->addChild(this);
  }
  Part(const Part &, const osg::CopyOp &) : Part() {}
  osg::Object *cloneType() const override { return new Part; }
  static void describe(osg::Node *node) { std::printf("made %s\n", node->getName().c_str()); }

protected:
  ~Part() override { std::printf("freed %s\n", getName().c_str()); }
};

void count(osg::NodeVisitor *visitor) { std::printf("depth %zu\n", visitor->getNodePath().size()); }

struct Collector : osg::NodeVisitor {
  std::vector<osg::Node *> leaves;
  Collector() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}
  ~Collector() override { std::puts("freed Collector"); }
  void apply(osg::Group &group) override {
    if (group.getNumChildren() == 0) {
      leaves.push_back(&group);
      count(this);
      osg::NodePath path = getNodePath();
      path = group.getParentalNodePaths()[0];
      for (osg::Node *step : path) std::printf("  %s\n", step->getName().c_str());
    }
    traverse(group);
  }
};

template <class T> T *create(const char *name) { return new T(name); }

int main() {
  Part *root = create<Part>("root");
  new Part("child", root);
  osg::ref_ptr<osg::Node> shared = new Part("shared");
  root->addChild(shared);
  osg::Node *__weak watched = shared.get();
  shared = nullptr;
  {
    Collector collector;
    osg::NodeVisitor *visitor = &collector;
    root->accept(*visitor);
    root = nullptr;
    std::printf("watched %d\n", watched != nullptr);
  }
  std::printf("watched %d\n", watched != nullptr);

  osg::ref_ptr<osg::Object> model = new Part("model");
  osg::Object *copy = model->cloneType();
  std::printf("count %d\n", copy->referenceCount());
}
