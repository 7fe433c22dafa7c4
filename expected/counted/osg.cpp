#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -- %osg
// RUN: %behaves -- %osg
#include <arc/osg.h>
#include <cstdio>
#include <osg/Group>
#include <osg/NodeVisitor>
#include <vector>

struct Part : osg::Group {
  arc::Weak<Part *> owner;
  explicit Part(const char *name = "clone", Part *owner = nullptr) : owner(owner) {
    arc::Pin thisPin(this);
    arc::Pin ownerPin(owner);
    arc::retainBy<&osg::Referenced::ref>(owner);
    ARC_GUARD(ownerGuard, arc::releaseBy<&osg::Referenced::unref>(owner));
    setName(name);
    describe(this);
    if (owner) owner->addChild(this);
    arc::releaseBy<&osg::Referenced::unref>(ownerGuard.take(owner));
  }
  Part(const Part &, const osg::CopyOp &) : Part() {}
  osg::Object *cloneType() const override {
    arc::LentResult lentResult;
    auto result = arc::retainBy<&osg::Referenced::ref>(new Part);
    return objc_autoreleaseReturnValue(result);
  }
  static void describe(osg::Node *node) {
    arc::Pin nodePin(node);
    arc::retainBy<&osg::Referenced::ref>(node);
    ARC_GUARD(nodeGuard, arc::releaseBy<&osg::Referenced::unref>(node));
    std::printf("made %s\n", node->getName().c_str());
    arc::releaseBy<&osg::Referenced::unref>(nodeGuard.take(node));
  }

protected:
  ~Part() override { std::printf("freed %s\n", getName().c_str()); }
};

void count(osg::NodeVisitor *visitor) {
  arc::Pin visitorPin(visitor);
  arc::retainBy<&osg::Referenced::ref>(visitor);
  ARC_GUARD(visitorGuard, arc::releaseBy<&osg::Referenced::unref>(visitor));
  std::printf("depth %zu\n", visitor->getNodePath().size());
  arc::releaseBy<&osg::Referenced::unref>(visitorGuard.take(visitor));
}

struct Collector : osg::NodeVisitor {
  std::vector<arc::Strong<osg::Node *>> leaves;
  Collector() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}
  ~Collector() override { std::puts("freed Collector"); }
  void apply(osg::Group &group) override {
    arc::Pin thisPin(this);
    arc::Pin groupPin(group);
    if (group.getNumChildren() == 0) {
      leaves.push_back(arc::adopt(arc::retainBy<&osg::Referenced::ref>(&group)));
      count(this);
      osg::NodePath path = getNodePath();
      path = group.getParentalNodePaths()[0];
      for (osg::Node *step : path) {
        arc::retainBy<&osg::Referenced::ref>(step);
        ARC_GUARD(stepGuard, arc::releaseBy<&osg::Referenced::unref>(step));
        std::printf("  %s\n", step->getName().c_str());
        arc::releaseBy<&osg::Referenced::unref>(stepGuard.take(step));
      }
    }
    traverse(group);
  }
};

template <class T> T *create(const char *name) { return ARC_OFFER((arc::Result<T *>()), ARC_CLAIM(new T(name))); }

int main() {
  Part *root = objc_retainAutoreleasedReturnValue(create<Part>("root"));
  ARC_AT_EXIT(rootGuard, arc::releaseBy<&osg::Referenced::unref>(root));
  auto part = arc::retainBy<&osg::Referenced::ref>(new Part("child", root));
  arc::releaseBy<&osg::Referenced::unref>(part);
  auto part2 = arc::retainBy<&osg::Referenced::ref>(new Part("shared"));
  osg::ref_ptr<osg::Node> shared = part2;
  arc::releaseBy<&osg::Referenced::unref>(part2);
  root->addChild(shared);
  osg::Node *watched;
  objc_initWeak(&watched, shared.get());
  ARC_AT_EXIT(watchedGuard, objc_destroyWeak(&watched));
  shared = nullptr;
  {
    Collector collector;
    arc::Pin collectorPin(collector);
    osg::NodeVisitor *visitor = arc::retainBy<&osg::Referenced::ref>(&collector);
    root->accept(*visitor);
    objc_storeStrong(&root, nullptr);
    auto strongWatched = objc_loadWeakRetained(&watched);
    std::printf("watched %d\n", strongWatched != nullptr);
    arc::releaseBy<&osg::Referenced::unref>(strongWatched);
    arc::releaseBy<&osg::Referenced::unref>(visitor);
  }
  auto strongWatched2 = objc_loadWeakRetained(&watched);
  std::printf("watched %d\n", strongWatched2 != nullptr);
  arc::releaseBy<&osg::Referenced::unref>(strongWatched2);

  auto part3 = arc::retainBy<&osg::Referenced::ref>(new Part("model"));
  osg::ref_ptr<osg::Object> model = part3;
  arc::releaseBy<&osg::Referenced::unref>(part3);
  osg::Object *copy = arc::retainBy<&osg::Referenced::ref>(model->cloneType());
  std::printf("count %d\n", copy->referenceCount());
  arc::releaseBy<&osg::Referenced::unref>(copy);
}
