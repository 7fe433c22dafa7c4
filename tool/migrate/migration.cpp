#include "migrate/migration.h"

#include "driver/input.h"
#include "driver/parallel.h"
#include "pipeline/rewrite.h"
#include "support/files.h"
#include "support/installation.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Regex.h>

#include <atomic>

namespace arc::rewriter {

using namespace migration;

namespace {

bool isUnder(llvm::StringRef path, const std::string &folder) {
  return path.consume_front(folder) && path.starts_with('/');
}

/// What is installed is a library's, and what the build generates would be overwritten.
std::function<bool(const std::string &)> ownFilesOf(const Settings &settings, const std::vector<Task> &jobs) {
  std::string build = settings.buildDirectory.empty() ? "" : realPath(settings.buildDirectory), here = realPath(".");
  if (llvm::all_of(jobs, [&](const Task &job) { return isUnder(realPath(job.file, job.directory), build); }))
    build.clear();
  return [build, here](const std::string &path) {
    bool isInstalled = isUnder(path, "/usr") && (here == "/" || !isUnder(path, here));
    return !isInstalled && (build.empty() || !isUnder(path, build));
  };
}

Includes includesOf(const Result &result) {
  Includes includes;
  for (const SourceFile &file : result.files) {
    std::set<std::string> &included = includes[file.path];
    for (const Include &include : file.includes) included.insert(include.path);
  }
  return includes;
}

bool hasName(const ClassFacts &facts, llvm::StringRef name) {
  name.consume_front("::");
  return facts.name == name || llvm::StringRef(facts.name).ends_with("::" + name.str());
}

} // namespace

Migration::Migration(Session &session, std::vector<Task> given) : session(session), jobs(std::move(given)) {
  static const llvm::Regex tooOld("^-+std=(c|gnu)\\+\\+(98|03|0x|11|1y|14)$");
  for (Task &job : jobs)
    for (std::string &flag : job.compilerFlags)
      if (tooOld.match(flag)) {
        flag = flag.substr(0, flag.size() - 2) + "17";
        needsNewerStandard = true;
      }
}

bool Migration::read() {
  std::vector<Survey> surveys(jobs.size());
  std::vector<Result> results(jobs.size());
  auto mayChange = ownFilesOf(session.settings, jobs);
  auto work = [&](size_t index) {
    Task job = jobs[index];
    job.cache = headerCacheSettings();
    if (llvm::Expected<SourceFile> input = loadInput(job); !input)
      results[index].diagnostics.push_back(plainError(llvm::toString(input.takeError())));
    else
      results[index] = rewriter::survey(job, mayChange, surveys[index]);
  };
  forEachJob(jobs, {session.settings.jobCount, "reading"}, work, [&](size_t index) {
    Result result = std::move(results[index]);
    session.publish(jobs[index], result);
    survey.merge(std::move(surveys[index]));
    units.push_back(includesOf(result));
  });
  return !hasErrors(session.log.diagnostics);
}

bool Migration::choose(const MigrationChoice &choice) {
  groups = groupsOf(survey);
  takesAll = choice.classes.empty();
  auto has = [&](const Group &group, llvm::function_ref<bool(const ClassKey &)> test) {
    return llvm::any_of(group.classes, test);
  };
  for (const std::string &name : choice.classes) {
    auto isNamed = [&](const ClassKey &key) { return hasName(survey.classes.at(key), name); };
    auto known = llvm::find_if(survey.classes, [&](const auto &each) { return isNamed(each.first); });
    if (llvm::any_of(groups, [&](const Group &group) { return has(group, isNamed); })) continue;
    if (known != survey.classes.end() && known->second.isManaged) continue;
    session.report(plainError(known == survey.classes.end() ? "no class is named '" + name + "'"
                              : known->second.isOwn ? "no 'shared_ptr' points to '" + name + "' or to a base of it"
                                                    : "'" + name + "' belongs to a library"));
  }
  auto isChosen = [&](const ClassKey &key) {
    auto isNamed = [&](const std::string &name) { return hasName(survey.classes.at(key), name); };
    auto mentions = [&](const std::string &path) { return survey.mentions[path].contains(key); };
    return (choice.classes.empty() || llvm::any_of(choice.classes, isNamed)) &&
           (choice.files.empty() || llvm::any_of(choice.files, mentions));
  };
  std::erase_if(groups, [&](const Group &group) { return !has(group, isChosen); });
  return !hasErrors(session.log.diagnostics);
}

Revision Migration::revisionFor(const Groups &converted) {
  Conversion conversion = convert(survey, units, converted);
  leftovers = std::move(conversion.leftovers);
  return {survey.texts, std::move(conversion.texts)};
}

std::optional<Obstacle> Migration::errorIn(const Revision &tried, size_t job) const {
  if (llvm::none_of(tried.texts, [&](const auto &file) { return units[job].contains(file.first); }))
    return std::nullopt;
  Result result = tried.analyse(session, jobs[job]);
  auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
  if (error == result.diagnostics.end()) return std::nullopt;
  Obstacle obstacle{{realPath(jobs[job].file, jobs[job].directory), 1, 1},
                    "the converted code is not accepted: " + error->message};
  std::vector<Range> places{error->range};
  for (const Note &note : error->notes) places.push_back(note.range);
  for (Range range : places) {
    auto original = range.isValid() ? survey.texts.find(result.files[range.file].path) : survey.texts.end();
    if (original == survey.texts.end()) continue;
    LineColumn place = result.files[range.file].locate(range.begin);
    // Lines are added at the top, but for a few.
    size_t added = llvm::count(result.files[range.file].text, '\n') - llvm::count(original->second, '\n');
    obstacle.place = {original->first, static_cast<unsigned>(place.line > added ? place.line - added : 1), 0};
    break;
  }
  return obstacle;
}

/// `suspects` fail together. Halves them until one is left, or the halves fail only together.
bool Migration::blame(const Groups &suspects, size_t job, const Obstacle &error) {
  bool hasBlamed = false;
  auto middle = suspects.begin() + static_cast<std::ptrdiff_t>(suspects.size() / 2);
  if (suspects.size() > 1)
    for (const Groups &half : {Groups(suspects.begin(), middle), Groups(middle, suspects.end())})
      if (std::optional<Obstacle> found = errorIn(revisionFor(half), job)) hasBlamed |= blame(half, job, *found);
  if (hasBlamed || suspects.empty()) return hasBlamed;
  Group &culprit = groups[suspects.back() - groups.data()];
  culprit.obstacle = {ClassKey(), error};
  return true;
}

void Migration::check() {
  while (true) {
    Groups converted;
    for (const Group &group : groups)
      if (!group.obstacle) converted.push_back(&group);
    revision = revisionFor(converted);
    std::vector<std::optional<Obstacle>> errors(jobs.size());
    // Later errors mostly have the first one's cause.
    std::atomic<size_t> firstFailure = jobs.size();
    auto work = [&](size_t index) {
      if (index < firstFailure && (errors[index] = errorIn(revision, index))) firstFailure = index;
    };
    forEachJob(jobs, {session.settings.jobCount, "checking"}, work, [](size_t) {});
    auto failed = llvm::find_if(errors, [](const auto &error) { return error.has_value(); });
    if (failed == errors.end()) return;
    auto job = failed - errors.begin();
    blame(converted, job, **failed);
    // What failed once is tried first, so that another failure there costs little.
    std::rotate(jobs.begin(), jobs.begin() + job, jobs.end());
    std::rotate(units.begin(), units.begin() + job, units.end());
  }
}

} // namespace arc::rewriter
