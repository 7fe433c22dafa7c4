#include "driver/class-agreement.h"

namespace arc::rewriter {

void ClassAgreement::add(const Result &result) {
  for (const ClassSighting &sighting : result.classes) {
    // Two files may each have their own class of such a name.
    if (sighting.name.find("(anonymous") != std::string::npos) continue;
    auto &sightings = sighting.isManaged ? managed : unmarked;
    if (!sightings.contains(sighting.name))
      sightings[sighting.name] = {session.log.import(sighting.range, result.files), result.files[mainFile].name};
  }
}

bool ClassAgreement::check() {
  bool agrees = true;
  for (const auto &[name, declaration] : unmarked) {
    auto definition = managed.find(name);
    if (definition == managed.end()) continue;
    agrees = false;
    session.report({Problem::UnmarkedDeclaration,
                    Severity::Error,
                    declaration.range,
                    "'" + declaration.unit + "' sees only this declaration of '" + name +
                        "', and so does not count its references; mark it with ARC_OBJECT",
                    {{definition->second.range, "'" + definition->second.unit + "' knows it as a managed class"}},
                    {}});
  }
  return agrees;
}

} // namespace arc::rewriter
