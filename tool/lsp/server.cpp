#include "lsp/server.h"

#include "lsp/editor-process.h"
#include "lsp/features.h"
#include "lsp/positions.h"
#include "support/files.h"

#include <llvm/Support/raw_ostream.h>

using namespace std::chrono_literals;

namespace arc::rewriter::lsp {
namespace {

constexpr std::string_view rewrittenSourceCommand = "arc.rewrittenSource";

/// Reading a changed header again is slow, so the files that include it wait for a pause in the typing.
constexpr auto pause = 700ms;
constexpr auto timeBetweenLooksAtDisk = 2s;

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
};

struct RequestError : std::runtime_error {
  RequestError(ErrorCode code, const std::string &message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

/// Asks to hear of new headers too, and of changed flags, which no document's stamps show.
Json watcherRegistration() {
  Json watchers = Json::array();
  for (const char *pattern : {"**/compile_commands.json", "**/*.{h,hh,hpp,hxx,h++,inc,inl,ipp,tcc}"})
    watchers.push_back({{"globPattern", pattern}});
  Json registration{
      {"id", "files"}, {"method", "workspace/didChangeWatchedFiles"}, {"registerOptions", {{"watchers", watchers}}}};
  return {{"registrations", Json::array({registration})}};
}

} // namespace

int Server::run() {
  while (!exitStatus) {
    workWhileIdle();
    if (!inbox.waitForMessage(timeBetweenLooksAtDisk)) {
      for (auto &[uri, document] : documents) document.lookAtDisk();
      continue;
    }
    std::optional<Json> message = inbox.take();
    if (!message) return phase == Phase::ShutDown ? 0 : 1;
    handle(*message);
  }
  return *exitStatus;
}

void Server::handle(const Json &message) {
  const Json &id = memberOf(message, {"id"}), &method = memberOf(message, {"method"});
  bool isRequest = id.is_number() || id.is_string();
  auto fail = [&](ErrorCode code, const std::string &text) {
    if (!isRequest && method.is_string())
      llvm::errs() << "arc-lsp: ignored " << method.get<std::string>() << ": " << text << "\n";
    else
      writeMessage(output, {{"id", isRequest ? id : Json()}, {"error", {{"code", code}, {"message", text}}}});
  };
  if (message.is_discarded()) return fail(ErrorCode::ParseError, "expected a Content-Length header and valid JSON");
  if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
  if (!method.is_string()) return fail(ErrorCode::InvalidRequest, "expected an object with a method");
  try {
    const Json &parameters = memberOf(message, {"params"});
    if (isRequest)
      writeMessage(output, {{"id", id}, {"result", answer(id, method, parameters)}});
    else
      notice(method, parameters);
  } catch (const RequestError &error) {
    fail(error.code, error.what());
  } catch (const Json::exception &error) {
    fail(ErrorCode::InvalidParams, error.what());
  }
}

Json Server::initialize(const Json &parameters) {
  if (phase != Phase::Starting) throw RequestError(ErrorCode::InvalidRequest, "already initialized");
  phase = Phase::Running;
  client = Capabilities(memberOf(parameters, {"capabilities"}));
  if (const Json &editor = memberOf(parameters, {"processId"}); editor.is_number_integer()) endWithProcess(editor);
  Json commands = Json::array({rewrittenSourceCommand}), actions = client.appliesEdits;
  if (client.takesActionLiterals)
    actions = {{"codeActionKinds", Json::array({"quickfix"})}};
  else if (client.appliesEdits)
    commands.push_back(applyFixCommand);
  constexpr int incremental = 2;
  return {{"serverInfo", {{"name", "arc-lsp"}}},
          {"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
            {"inlayHintProvider", true},
            {"hoverProvider", true},
            {"codeActionProvider", actions},
            {"executeCommandProvider", {{"commands", commands}}}}}};
}

Json Server::answer(const Json &id, const std::string &method, const Json &parameters) {
  if (method == "initialize") return initialize(parameters);
  if (phase == Phase::Starting) throw RequestError(ErrorCode::ServerNotInitialized, "expected initialize first");
  if (phase == Phase::ShutDown) throw RequestError(ErrorCode::InvalidRequest, "the server has shut down");
  if (method == "shutdown") {
    phase = Phase::ShutDown;
    documents.clear();
    return nullptr;
  }
  if (inbox.holds([&](const Json &later) {
        return memberOf(later, {"method"}) == "$/cancelRequest" && memberOf(later, {"params", "id"}) == id;
      }))
    throw RequestError(ErrorCode::RequestCancelled, "cancelled");

  if (method == "workspace/executeCommand") return execute(parameters.at("command"), parameters.at("arguments").at(0));

  using Feature = Json (*)(const Document &, const Json &, const Capabilities &);
  static const std::map<std::string, Feature> features{
      {"textDocument/inlayHint", inlayHints}, {"textDocument/hover", hover}, {"textDocument/codeAction", codeActions}};
  auto feature = features.find(method);
  if (feature == features.end()) throw RequestError(ErrorCode::MethodNotFound, "no such method: " + method);
  const Document *document = analysed(parameters.at("textDocument").at("uri"));
  return document ? feature->second(*document, parameters, client) : Json();
}

Json Server::execute(const std::string &command, const Json &argument) {
  if (command == applyFixCommand && client.appliesEdits) {
    const Document *document = analysed(argument.at("uri"));
    std::optional<Json> edit = document ? editOfCommand(*document, argument) : std::nullopt;
    if (!edit) throw RequestError(ErrorCode::ContentModified, "the document has changed since the fix was offered");
    ask("workspace/applyEdit", {{"edit", *edit}});
    return nullptr;
  }
  if (command != rewrittenSourceCommand) throw RequestError(ErrorCode::InvalidParams, "no such command: " + command);
  const Document *document = analysed(argument);
  if (!document) throw RequestError(ErrorCode::InvalidParams, "the document is not an open file");
  return rewrittenSource(*document);
}

void Server::ask(const char *method, Json parameters) {
  Json request{{"id", ++lastRequest}, {"method", method}};
  if (!parameters.is_null()) request["params"] = std::move(parameters);
  writeMessage(output, std::move(request));
}

void Server::notice(const std::string &method, const Json &parameters) {
  if (method == "exit") exitStatus = phase == Phase::ShutDown ? 0 : 1;
  if (phase != Phase::Running) return;
  if (method == "initialized" && client.watchesFiles) ask("client/registerCapability", watcherRegistration());
  if (method == "workspace/didChangeWatchedFiles")
    for (auto &[uri, document] : documents)
      if (document.state == Document::State::Fresh) document.state = Document::State::HeaderChanged;
  if (!method.starts_with("textDocument/did")) return;

  const Json &item = parameters.at("textDocument");
  std::string uri = item.at("uri");
  if (std::optional<std::string> path = pathOf(uri); path && method == "textDocument/didOpen") {
    Document opened;
    opened.uri = uri;
    opened.path = realPath(*path);
    opened.text = item.at("text");
    opened.version = item.value("version", int64_t{0});
    documents[uri] = std::move(opened);
  }
  auto found = documents.find(uri);
  if (found == documents.end()) return;
  Document &document = found->second;
  markDependents(document);
  if (method == "textDocument/didChange") {
    for (const Json &change : parameters.at("contentChanges")) document.change(change);
    document.version = item.value("version", document.version);
  } else if (method == "textDocument/didClose") {
    publish(document, Json::array());
    documents.erase(found);
  }
}

void Server::markDependents(const Document &changed) {
  for (auto &[uri, document] : documents)
    if (&document != &changed && document.state == Document::State::Fresh && document.dependsOn(changed.path))
      document.state = Document::State::HeaderChanged;
}

void Server::workWhileIdle() {
  for (auto &[uri, document] : documents)
    if (document.state == Document::State::Edited && !inbox.waitForMessage(0ms)) analyse(document);
  auto delay = pause;
  for (auto &[uri, document] : documents) {
    if (document.state != Document::State::HeaderChanged) continue;
    if (inbox.waitForMessage(std::exchange(delay, 0ms))) return;
    analyse(document);
  }
}

const Document *Server::analysed(const Json &uri) {
  auto found = documents.find(uri);
  if (found == documents.end()) return nullptr;
  found->second.lookAtDisk();
  if (found->second.state == Document::State::Fresh) return &found->second;
  if (inbox.holds([&](const Json &later) {
        return memberOf(later, {"method"}) == "textDocument/didChange" &&
               memberOf(later, {"params", "textDocument", "uri"}) == uri;
      }))
    throw RequestError(ErrorCode::ContentModified, "the document has changed since");
  analyse(found->second);
  return &found->second;
}

void Server::analyse(Document &document) {
  std::map<std::string, std::string> unsaved{{document.path, document.text}};
  for (const auto &[uri, other] : documents) unsaved.emplace(other.path, other.text);
  // After an edit the editor asks for hints of its own accord.
  bool isUnasked = document.state == Document::State::HeaderChanged;
  document.lookAtDisk();
  llvm::sys::TimePoint<> start = std::chrono::system_clock::now();
  document.accept(project.analyse(document.path, unsaved, document.preamble));
  document.stampHeaders(unsaved, start);
  publish(document, diagnostics(document, client));
  if (isUnasked && client.refreshesHints) ask("workspace/inlayHint/refresh");
}

void Server::publish(const Document &document, Json found) {
  writeMessage(output,
               {{"method", "textDocument/publishDiagnostics"},
                {"params", {{"uri", document.uri}, {"version", document.version}, {"diagnostics", std::move(found)}}}});
}

} // namespace arc::rewriter::lsp
