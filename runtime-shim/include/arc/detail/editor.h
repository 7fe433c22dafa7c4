// The dialect's keywords as an editor's compiler sees them. The rewriter brings its own definitions.
#pragma once

#ifndef ARC_PARSING

#undef __strong
#undef __weak
#undef __autoreleasing
#undef __unsafe_unretained
#define __strong
#define __weak
#define __autoreleasing
#define __unsafe_unretained

#define __bridge
#define __bridge_retained
#define __bridge_transfer

#define __autoreleasepool

namespace arc::detail {
struct FinallyBody {};
} // namespace arc::detail

// A handler, because a try needs one. After `catch (...)` the editor shows a false error.
#define __finally catch (const ::arc::detail::FinallyBody &)

#endif
