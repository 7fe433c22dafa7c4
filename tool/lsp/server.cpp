#include "lsp/server.h"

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

/// Null where the message has no such member, whatever its shape.
const Json &memberOf(const Json &json, std::initializer_list<const char *> path) {
  static const Json null;
  const Json *at = &json;
  for (const char *name : path) at = at->contains(name) ? &at->at(name) : &null;
  return *at;
}

} // namespace

int Server::run() {
  while (!exitStatus) {
    workWhileIdle();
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
  canRefreshHints = memberOf(parameters, {"capabilities", "workspace", "inlayHint", "refreshSupport"}) == true;
  constexpr int incremental = 2;
  return {{"serverInfo", {{"name", "arc-lsp"}}},
          {"capabilities",
           {{"positionEncoding", "utf-16"},
            {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
            {"inlayHintProvider", true},
            {"hoverProvider", true},
            {"codeActionProvider", {{"codeActionKinds", Json::array({"quickfix"})}}},
            {"executeCommandProvider", {{"commands", Json::array({rewrittenSourceCommand})}}}}}};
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

  if (method == "workspace/executeCommand") {
    if (parameters.at("command").get<std::string>() != rewrittenSourceCommand)
      throw RequestError(ErrorCode::InvalidParams, "the only command is " + std::string(rewrittenSourceCommand));
    const Document *document = analysed(parameters.at("arguments").at(0));
    if (!document) throw RequestError(ErrorCode::InvalidParams, "the document is not an open file");
    return rewrittenSource(*document);
  }

  using Feature = std::pair<Json (*)(const Document &, const Json &), const char *>;
  static const std::map<std::string, Feature> features{{"textDocument/inlayHint", {inlayHints, "range"}},
                                                       {"textDocument/hover", {hover, "position"}},
                                                       {"textDocument/codeAction", {codeActions, "range"}}};
  auto feature = features.find(method);
  if (feature == features.end()) throw RequestError(ErrorCode::MethodNotFound, "no such method: " + method);
  auto [compute, place] = feature->second;
  const Document *document = analysed(parameters.at("textDocument").at("uri"));
  return document ? compute(*document, parameters.at(place)) : Json();
}

void Server::notice(const std::string &method, const Json &parameters) {
  if (method == "exit") exitStatus = phase == Phase::ShutDown ? 0 : 1;
  if (phase != Phase::Running) return;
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
  document.accept(project.analyse(document.path, std::move(unsaved), document.preamble));
  publish(document, diagnostics(document));
  if (isUnasked && canRefreshHints)
    writeMessage(output, {{"id", ++lastRequest}, {"method", "workspace/inlayHint/refresh"}});
}

void Server::publish(const Document &document, Json found) {
  writeMessage(output,
               {{"method", "textDocument/publishDiagnostics"},
                {"params", {{"uri", document.uri}, {"version", document.version}, {"diagnostics", std::move(found)}}}});
}

} // namespace arc::rewriter::lsp
