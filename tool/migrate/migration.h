// One run of arc-migrate: it surveys, chooses, checks the result through the rewriter, and writes.
#pragma once

#include "driver/revision.h"
#include "migration/conversion.h"

namespace arc::rewriter {

struct MigrationChoice {
  std::vector<std::string> classes; ///< With or without their namespaces. Empty for all.
  std::set<std::string> files;      ///< Only classes that these define or use. Real paths; empty for all.
};

class Migration {
public:
  Migration(Session &session, std::vector<Task> jobs);

  /// Each reports its errors, and returns false if there are any.
  bool read();
  bool choose(const MigrationChoice &choice);
  /// Leaves out each group that the rewriter would not accept.
  void check();

  migration::Survey survey;
  std::vector<migration::Group> groups; ///< The chosen ones.
  std::vector<migration::Place> leftovers;
  Revision revision;
  bool needsNewerStandard = false;
  bool takesAll = true; ///< No class was asked for by name.

private:
  using Groups = std::vector<const migration::Group *>;

  Revision revisionFor(const Groups &converted);
  std::optional<migration::Obstacle> errorIn(const Revision &tried, size_t job) const;
  bool blame(const Groups &suspects, size_t job, const migration::Obstacle &error);

  Session &session;
  std::vector<Task> jobs;
  std::vector<migration::Includes> units;
};

} // namespace arc::rewriter
