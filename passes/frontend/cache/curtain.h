// Keeps from a parse the library's declarations that its file has not included yet.
#pragma once

#include "frontend/cache/schedule.h"

#include <clang/Sema/Sema.h>
#include <clang/Serialization/ASTDeserializationListener.h>

namespace arc::rewriter {

class Curtain : public clang::ASTDeserializationListener {
public:
  explicit Curtain(const Schedule &schedule) : schedule(schedule) {}

  /// A name can be hidden, but not a definition. This notices when the parse uses one too early.
  void watchDefinitions(clang::Sema &sema);
  /// Shows what has been included by then.
  void advanceTo(Schedule::Time time);

  void DeclRead(clang::GlobalDeclID id, const clang::Decl *decl) override;

  /// The first declaration whose definition was used though it was not included.
  const clang::NamedDecl *usedEarly = nullptr;

private:
  class DefinitionWatcher;

  struct Hidden {
    clang::Decl *decl;
    unsigned lookupKinds;
  };

  const Schedule &schedule;
  Schedule::Time now = 0;
  std::multimap<Schedule::Time, Hidden> hidden;
};

} // namespace arc::rewriter
