#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// RUN: %behaves
#include "Inputs/scene.h"
#include <arc/profile.h>

ARC_COUNTED_BY_METHODS(scene::Ref, retain, release);
ARC_AUTORELEASED_BY(scene::Ref, autorelease);
ARC_RESULT_BORROWED(scene::*::create, scene::Sprite::copy);

using scene::Sprite;

struct Hero : Sprite {
  arc::Strong<Sprite *> sword = arc::adopt(arc::retainBy<&scene::Ref::retain>(Sprite::create("sword")));
  Hero() : Sprite("hero") {}
  Sprite *copy() const override {
    arc::LentResult lentResult;
    return objc_autoreleaseReturnValue(new Sprite("twin"));
  }
};

int main() {
  Hero *hero = new Hero;
  auto sprite = arc::retainBy<&scene::Ref::retain>(Sprite::create("spark"));
  arc::releaseBy<&scene::Ref::release>(sprite);
  scene::printCopy(hero);
  arc::StackBlock block{[hero = arc::adopt(objc_retain(hero))] { std::puts(hero->sword->name); }};
  arc::Block<void(void)> strike = objc_retainBlock(block.get());
  objc_storeStrong(&hero, nullptr);
  std::puts("frame ends");
  scene::Ref::endFrame();
  strike();
  objc_release(strike);
  block.destroy();
  arc::releaseBy<&scene::Ref::release>(hero);
}
