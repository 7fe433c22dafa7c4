// RUN: %golden
// RUN: %behaves
#include "Inputs/scene.h"
#include <arc/profile.h>

ARC_COUNTED_BY_METHODS(scene::Ref, retain, release);
ARC_AUTORELEASED_BY(scene::Ref, autorelease);
ARC_RESULT_BORROWED(scene::*::create, scene::Sprite::copy);

using scene::Sprite;

struct Hero : Sprite {
  Sprite *sword = Sprite::create("sword");
  Hero() : Sprite("hero") {}
  Sprite *copy() const override { return new Sprite("twin"); }
};

int main() {
  Hero *hero = new Hero;
  Sprite::create("spark");
  scene::printCopy(hero);
  void (^strike)(void) = ^{ std::puts(hero->sword->name); };
  hero = nullptr;
  std::puts("frame ends");
  scene::Ref::endFrame();
  strike();
}
