// What a function is taken to do when only its name can tell. Names are read by whole words, in any style.
#pragma once

#include "frontend/clang-ast.h"

namespace arc::rewriter {

/// It returns only when other threads or queued tasks have done their work: by the library table, by `ARC_WAITS`, or
/// by a name such as `waitForIdle`, `drain` or `joinAll`.
bool waitsForWork(const clang::FunctionDecl *function);

/// `setHandler`, `add_listener`: its object keeps what it is given.
bool isNamedAsSetter(const clang::FunctionDecl *function);

/// `removeAll`, `clear`, `cancel`: its object lets go of what it was given.
bool isNamedAsRemover(const clang::FunctionDecl *function);

/// `loop_run`, `unregister_callback`, `stream_close`.
bool mayRunOrEndCallbacks(const clang::FunctionDecl *function);

/// `g_file_new_for_path`, `createLabel`: what it returns at +1 has no other owner.
bool isNamedAsFactory(const clang::FunctionDecl *function);

/// `register_callback`, `timer_start`: it keeps a callback and its context for later.
bool isNamedAsRegistration(const clang::FunctionDecl *function);

} // namespace arc::rewriter
