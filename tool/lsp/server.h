// The conversation with one editor.
#pragma once

#include "lsp/capabilities.h"
#include "lsp/document.h"
#include "lsp/project.h"

namespace arc::rewriter::lsp {

class Server {
public:
  Server(Inbox &inbox, std::ostream &output, Project &project) : inbox(inbox), output(output), project(project) {}

  /// Returns the exit status.
  int run();

private:
  void handle(const Json &message);
  Json answer(const Json &id, const std::string &method, const Json &parameters);
  Json initialize(const Json &parameters);
  Json execute(const std::string &command, const Json &argument);
  /// The editor's answer is not needed.
  void ask(const char *method, Json parameters = {});
  void notice(const std::string &method, const Json &parameters);
  void markDependents(const Document &changed);
  void workWhileIdle();

  /// Up to date, unless more edits are waiting. Null if it is not open.
  const Document *analysed(const Json &uri);
  void analyse(Document &document);
  void publish(const Document &document, Json found);

  Inbox &inbox;
  std::ostream &output;
  Project &project;
  std::map<std::string, Document> documents; ///< By URI.
  enum class Phase { Starting, Running, ShutDown } phase = Phase::Starting;
  std::optional<int> exitStatus;
  Capabilities client;
  int64_t lastRequest = 0;
};

} // namespace arc::rewriter::lsp
