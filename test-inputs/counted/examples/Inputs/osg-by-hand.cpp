// ../osg.cpp, counted by hand: osg::ref_ptr owns, osg::observer_ptr watches, and a plain pointer borrows.
#include "osg-shared.h"
#include <functional>
#include <map>
#include <osg/Geode>
#include <osg/Geometry>
#include <osg/Material>
#include <osg/MatrixTransform>
#include <osg/NodeVisitor>
#include <osg/observer_ptr>
#include <vector>

namespace {

template <class T> osg::ref_ptr<T> make(const char *kind, const std::string &name) {
  osg::ref_ptr<T> object = new T;
  object->setName(name);
  track(*object, kind, name);
  return object;
}

/// Shapes and paints, each made once and shared by the models that use it.
class Assets {
public:
  /// Throws if there is no such shape.
  osg::Geometry *shape(const std::string &name) {
    if (const auto found = shapes.find(name); found != shapes.end()) return found->second.get();
    osg::ref_ptr<osg::Geometry> geometry = make<osg::Geometry>("geometry", name);
    osg::ref_ptr<osg::Vec3Array> vertices = make<osg::Vec3Array>("vertices", name);
    const int count = cornersOf(name);
    for (int index = 0; index < count; ++index) vertices->push_back(corner(index, count));
    geometry->setVertexArray(vertices);
    geometry->addPrimitiveSet(new osg::DrawArrays(GL_TRIANGLE_FAN, 0, count));
    shapes[name] = geometry;
    return geometry.get();
  }

  osg::StateSet *paint(const std::string &name) {
    osg::ref_ptr<osg::StateSet> &state = paints[name];
    if (state) return state.get();
    osg::ref_ptr<osg::Material> material = make<osg::Material>("material", name);
    material->setDiffuse(osg::Material::FRONT, colourOf(name));
    state = make<osg::StateSet>("state", name);
    state->setAttribute(material);
    return state.get();
  }

  void dropUnused() {
    std::erase_if(shapes, [](const auto &entry) { return entry.second->getNumParents() == 0; });
    std::erase_if(paints, [](const auto &entry) { return entry.second->getNumParents() == 0; });
  }

private:
  std::map<std::string, osg::ref_ptr<osg::Geometry>> shapes;
  std::map<std::string, osg::ref_ptr<osg::StateSet>> paints;
};

osg::ref_ptr<osg::MatrixTransform> makeModel(Assets &assets, const Placement &placement) {
  osg::ref_ptr<osg::MatrixTransform> model = make<osg::MatrixTransform>("model", placement.name);
  model->setMatrix(osg::Matrix::translate(placement.x, placement.y, 0));
  osg::ref_ptr<osg::Geode> body = make<osg::Geode>("body", placement.name);
  model->addChild(body);
  body->setStateSet(assets.paint(placement.paint));
  body->addDrawable(assets.shape(placement.shape));
  return model;
}

/// Flies its node at a target, which it does not keep alive. On arrival it hides both.
class Pursuit : public osg::NodeCallback {
public:
  Pursuit(osg::MatrixTransform *target, std::function<void()> onHit) : target(target), onHit(std::move(onHit)) {}

  void operator()(osg::Node *node, osg::NodeVisitor *visitor) override {
    osg::ref_ptr<osg::MatrixTransform> goal;
    if (!target.lock(goal)) {
      step("%s has lost its target", node->getName().c_str());
      node->setNodeMask(0);
      return;
    }
    osg::MatrixTransform *drone = node->asTransform()->asMatrixTransform();
    osg::Vec3d position = drone->getMatrix().getTrans();
    if (approach(position, goal->getMatrix().getTrans())) {
      step("%s hits %s", drone->getName().c_str(), goal->getName().c_str());
      goal->setNodeMask(0);
      drone->setNodeMask(0);
      onHit();
    }
    drone->setMatrix(osg::Matrix::translate(position));
    traverse(node, visitor);
  }

private:
  osg::observer_ptr<osg::MatrixTransform> target;
  std::function<void()> onHit;
};

struct Updater : osg::NodeVisitor {
  Updater() : NodeVisitor(UPDATE_VISITOR, TRAVERSE_ALL_CHILDREN) {}

  void apply(osg::Node &node) override {
    if (osg::Callback *callback = node.getUpdateCallback())
      callback->run(&node, this);
    else if (node.getNumChildrenRequiringUpdateTraversal() > 0)
      traverse(node);
  }
};

/// Finds hidden nodes, and removes them once the walk is over.
class Pruner : public osg::NodeVisitor {
public:
  Pruner() : NodeVisitor(TRAVERSE_ALL_CHILDREN) { setNodeMaskOverride(~0u); }

  void apply(osg::Node &node) override {
    if (node.getNodeMask() == 0)
      hidden.push_back(&node);
    else
      traverse(node);
  }

  void prune() {
    for (const osg::ref_ptr<osg::Node> &node : hidden) {
      while (node->getNumParents() > 0) node->getParent(0)->removeChild(node);
      step("pruned %s", node->getName().c_str());
    }
    hidden.clear();
  }

private:
  std::vector<osg::ref_ptr<osg::Node>> hidden;
};

/// Counts what a renderer would draw.
struct Census : osg::NodeVisitor {
  unsigned vertices = 0, stateChanges = 0;
  osg::StateSet *current = nullptr;

  Census() : NodeVisitor(TRAVERSE_ALL_CHILDREN) {}

  void apply(osg::Geode &body) override {
    if (body.getStateSet() != current) {
      current = body.getStateSet();
      ++stateChanges;
    }
    traverse(body);
  }

  void apply(osg::Geometry &geometry) override { vertices += geometry.getVertexArray()->getNumElements(); }
};

class World {
public:
  World() {
    root->addChild(town);
    root->addChild(sky);
  }

  void build(const Placement &placement) { town->addChild(makeModel(assets, placement)); }

  /// False if there is no such building.
  bool launch(const Placement &placement, const std::string &targetName) {
    osg::MatrixTransform *target = building(targetName);
    if (!target) return false;
    osg::ref_ptr<osg::MatrixTransform> drone = makeModel(assets, placement);
    // The crater is made in advance, and only the closure owns it until the hit.
    osg::ref_ptr<osg::MatrixTransform> crater = make<osg::MatrixTransform>("crater of", placement.name);
    crater->setMatrix(target->getMatrix());
    crater->addChild(assets.shape("hexagon"));
    osg::ref_ptr<Pursuit> pursuit = new Pursuit(target, [this, crater] { town->addChild(crater); });
    track(*pursuit, "pursuit by", placement.name);
    drone->setUpdateCallback(pursuit);
    sky->addChild(drone);
    return true;
  }

  bool isQuiet() const { return sky->getNumChildren() == 0; }

  void advance(int frame) {
    Updater updater;
    root->accept(updater);
    Pruner pruner;
    root->accept(pruner);
    pruner.prune();
    assets.dropUnused();

    Census census;
    root->accept(census);
    step("frame %d: %u vertices, %u changes of state", frame, census.vertices, census.stateChanges);
    mix(census.vertices * 100 + census.stateChanges);
  }

private:
  osg::MatrixTransform *building(const std::string &name) const {
    for (unsigned index = 0; index < town->getNumChildren(); ++index) {
      osg::Node *child = town->getChild(index);
      if (child->getName() == name) return dynamic_cast<osg::MatrixTransform *>(child);
    }
    return nullptr;
  }

  Assets assets;
  osg::ref_ptr<osg::Group> root = make<osg::Group>("group", "root");
  osg::ref_ptr<osg::Group> town = make<osg::Group>("group", "town");
  osg::ref_ptr<osg::Group> sky = make<osg::Group>("group", "sky");
};

void playOnce(int round) {
  World world;
  for (const Placement &placement : buildings) {
    try {
      world.build(placement);
      step("built %s", placement.name);
    } catch (const AssetError &error) {
      step("cannot build %s: no shape %s", placement.name, error.what());
    }
  }
  if (!world.launch(drones[0], "ruin")) step("there is no ruin to fly at");
  world.launch(drones[0], "tower");
  world.launch(drones[1], round % 2 ? "tent" : "barn");
  world.launch(drones[2], "tower");
  for (int frame = 0; !world.isQuiet(); ++frame) world.advance(frame);
  step("closing the world");
}

} // namespace

int main(int argc, char **argv) { return example::run(argc, argv, playOnce); }
