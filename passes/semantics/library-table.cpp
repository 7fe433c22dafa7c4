#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Each column is a list of words. The first that matches decides: for the row, or against it if it starts with `!`.
/// `...` at either end of a word stands for any text.
struct LibraryRow {
  Known known;
  llvm::StringLiteral spaces;  ///< The outermost namespace. `(C)` for C linkage or a built-in, else `(global)`.
  llvm::StringLiteral classes; ///< What it is a member of, or `(none)`.
  llvm::StringLiteral names;   ///< Without `__builtin_`. Also `operator=`, `(constructor)` and `(conversion)`.
};

constexpr llvm::StringLiteral anything = "...", noClass = "(none)", anyClass = "!(none) ...";
/// libstdc++ keeps iterators in a namespace of their own.
constexpr llvm::StringLiteral standard = "std __gnu_cxx", fileScope = "(C) (global)";
constexpr llvm::StringLiteral collections = "Array Dictionary", notFutures = "!(none) !...future ...";

constexpr auto libraryRows = std::to_array<LibraryRow>({
    // The C++ library's templates and classes.
    {Known::StoresArguments, "std", anything, "tuple reference_wrapper"},
    {Known::Trait, "std", anything, "declval"},
    {Known::Predicate, "std", anything, "pointer_traits remove_pointer remove_pointer_t"},
    {Known::Task, "std", anything, "packaged_task"},
    {Known::NeverManaged, "std", anything, anything},
    {Known::HoldsOnlyArguments, "std", anything,
     "!...function !...thread !...future !any !packaged_task !(unnamed) ..."},
    {Known::TypeEraser, "std", anything, "...function ...thread ...future any packaged_task"},
    {Known::Container, "std", anything,
     "...set ...map ...list ...queue vector array deque stack optional variant expected pair tuple"},
    {Known::SoleOwner, "std", anything, "vector array deque list optional map unordered_map stack queue"},
    {Known::SingleValue, "std", anything, "..._ptr optional"},
    {Known::Keyed, "std", anything, "...set ...map"},
    {Known::String, "std", anything, "basic_string"},
    {Known::View, "std", anything, "basic_string_view span reference_wrapper"},
    {Known::SmartPointer, "std", anything, "..._ptr"},
    {Known::OwningPointer, "std", anything, "unique_ptr shared_ptr"},
    {Known::SharedOwner, "std", anything, "shared_ptr"},
    {Known::TellsOfLife, "std", anything, "shared_ptr weak_ptr stop_token"},
    {Known::KeepsToDelete, "std", anything, "unique_ptr _Sp_counted_ptr"},
    {Known::DefaultDeleter, "std", anything, "default_delete"},
    {Known::Iterator, standard, anything, "...iterator"},
    {Known::Binder, "std", anything, "_Bind..."},
    {Known::Atomic, "std", anything, "atomic atomic_ref"},
    {Known::Exception, "std", anything, "exception"},
    {Known::Sequence, "std", anything, "vector deque list queue stack"},
    {Known::PlainAllocator, standard, anything, "!polymorphic_allocator ..."},
    {Known::Element, "std", anyClass, anything},

    // The C++ library's functions.
    {Known::HasNoFamily, "std", anything, anything},
    {Known::NotOverridden, "std", anything, anything},
    {Known::Borrows, "std", anything, anything},
    {Known::MayRetain, "std", anything, anything},
    {Known::ViewsSource, "std", anything, anything},
    {Known::Moves, "std", noClass, "move"},
    {Known::Forwards, "std", noClass, "forward"},
    {Known::GivesArgument, "std", anything, "move forward as_const addressof get begin"},
    {Known::RefersToArgument, "std", noClass, "ref cref"},
    {Known::WrapsArguments, "std", anything, "(constructor) make_... bind... async not_fn"},
    {Known::MakesException, "std", noClass, "make_exception_ptr"},
    {Known::KeepsResult, "std", noClass, "async"},
    {Known::KeepsResult, "std", anyClass, "transform"},
    {Known::Swaps, "std", anything, "swap"},
    {Known::Exchanges, "std", anything, "exchange"},
    {Known::EmptiesArgument, "std", anything, "exchange move erase erase_if"},
    {Known::DestroysArgument, "std", anything, "destroy_at"},
    {Known::Inserts, "std", anyClass, "operator= push... emplace... insert... try_emplace assign reset set_value"},
    {Known::Appends, "std", anyClass, "push_back push_front push"},
    {Known::Accesses, standard, notFutures,
     "operator[] operator* operator-> at front back top value get data find begin cbegin rbegin"},
    {Known::GivesUp, "std", anyClass, "release"},
    {Known::TakesToDelete, "std", "unique_ptr shared_ptr", "(constructor) reset"},
    {Known::TakesToDelete, "std", "__shared_ptr", "reset"},
    {Known::GivesUpToDelete, "std", "unique_ptr", "release"},
    {Known::PointsToHeld, "std", "..._ptr __shared_ptr_access", "get operator->"},
    {Known::PointsToHeld, standard, "optional expected ...iterator", "operator->"},
    {Known::AllocatesIndex, "std", "_Deque_base", "_M_allocate_map"},
    {Known::MayGiveEnd, standard, anything, "begin end cbegin cend data next prev base"},
    {Known::RangeAlgorithm, "std", "..._fn _Begin _End _CBegin _CEnd _Data _CData", "operator()"},
    {Known::Empties, standard, notFutures, "pop... clear reset erase remove remove_if resize swap extract join"},
    {Known::Empties, "std", "...future", "get wait..."},
    {Known::Refills, "std", anyClass, "assign"},
    {Known::KeepsElements, standard, "...iterator... ...Iterator...", "(constructor)"},
    {Known::KeepsElements, standard, anything,
     "!operator= !operator() operator... (conversion) size ssize empty capacity begin end cbegin cend rbegin rend data "
     "at front back top get value has_value find find_if count count_if contains all_of any_of none_of for_each "
     "distance next prev lower_bound upper_bound"},
    // An algorithm of `std::ranges` is an object.
    {Known::KeepsElements, standard,
     "less greater equal_to hash _Size _SSize _Empty _Begin _End _Data __find_fn __find_if_fn __count_fn __count_if_fn "
     "__contains_fn __all_of_fn __any_of_fn __none_of_fn __for_each_fn __distance_fn __next_fn __prev_fn "
     "__lower_bound_fn __upper_bound_fn",
     "operator()"},
    {Known::WaitsForWork, "std", anything, "acquire wait wait_for wait_until arrive_and_wait atomic_wait... join"},
    {Known::WaitsForWork, "std", "...future", "get"},
    {Known::Polls, "std", "...atomic...", anything},
    {Known::Detaches, "std", anyClass, "detach"},
    {Known::HarmlessIfHidden, standard, noClass, "__throw_... _Rb_tree_... _Hash_bytes"},
    {Known::HarmlessIfHidden, standard, "basic_string _List_node_base _Prime_rehash_policy", anything},

    // The C library, and the compiler's built-ins.
    {Known::Harmless, "(C)", noClass,
     "printf puts putchar snprintf sprintf memcpy memmove memset memcmp memchr strlen strcmp strncmp strchr strstr "
     "malloc calloc free abort trap __assert_fail unreachable launder is_constant_evaluated assume operator_new "
     "operator_delete addressof"},
    {Known::Borrows, "!arc ...", anything, "...printf qsort... bsearch dl_iterate_phdr twalk_r"},
    {Known::WaitsForWork, "(C)", noClass,
     "pthread_join pthread_timedjoin_np pthread_barrier_wait pthread_cond_wait "
     "pthread_cond_timedwait sem_wait sem_timedwait thrd_join cnd_wait cnd_timedwait"},
    {Known::DestroysArgument, anything, noClass, "free"},
    {Known::Allocates, "(C)", noClass, "...alloc..."},
    {Known::WritesBytes, "(C)", noClass, "memcpy memmove mempcpy memset bzero explicit_bzero realloc reallocarray"},
    {Known::WritesBytesSecond, "(C)", noClass, "bcopy"},
    {Known::CopiesBytes, "(C)", noClass, "memcpy memmove"},
    {Known::FillsBytes, "(C)", noClass, "memset"},
    {Known::ZeroesBytes, "(C)", noClass, "bzero explicit_bzero"},

    // The shim.
    {Known::Runtime, "arc", anything, anything},
    {Known::RootClass, "arc", noClass, "Object"},
    {Known::ReadsObjects, "arc", anything, anything},
    {Known::Borrows, "arc", "!Array !Dictionary ...", anything},
    {Known::MayRetain, "arc", anything, "post ...Exception..."},
    {Known::WrapsArguments, "arc", collections, "with... of"},
    {Known::CopiesItemsIfAsked, "arc", collections, "withArray"},
    {Known::CopiesKeys, "arc", collections, "withObjectsAndKeys"},
    {Known::AddsMember, "arc", collections, "add set"},
    {Known::Accesses, "arc", collections, "at begin"},
    {Known::Empties, "arc", collections, "remove"},
    {Known::WaitsForWork, "arc", "RunLoop", "run..."},
    {Known::PostsTask, "arc", anything, "post"},
    {Known::Borrows, fileScope, noClass, "objc_... ...Block_..."},
    {Known::MayRetain, fileScope, noClass, "...Exception..."},
    {Known::GivesArgument, fileScope, noClass, "objc_retain objc_autorelease objc_retainAutorelease"},
    {Known::CopiesBlock, fileScope, noClass, "Block_copy _Block_copy objc_retainBlock"},
    {Known::CountsByHand, fileScope, noClass, "!objc_autoreleasePool... objc_..."},
    {Known::Releases, fileScope, noClass, "objc_release"},

    // GoogleTest.
    {Known::StandsForParameter, "testing", anything, "Matcher MatcherInterface A An TypedEq"},
    {Known::CallsSignature, "testing", anyClass, "Invoke"},
    {Known::TestBody, anything, "..._Test", "TestBody"},

    // Catch2 and doctest.
    {Known::TestBody, anything, "...C_A_T_C_H_... CATCH2_INTERNAL_TEST_...", "test"},
    {Known::TestBody, anything, "DOCTEST_ANON_CLASS_...", "f"},

    // SQLite and libdispatch.
    {Known::Borrows, fileScope, noClass, "sqlite3_exec dispatch_sync_f dispatch_apply_f"},
    {Known::PostsTask, fileScope, noClass, "dispatch_async dispatch_after dispatch_barrier_async dispatch_group_async"},
    {Known::WaitsForWork, fileScope, noClass, "dispatch_sync dispatch_barrier_sync"},

    // Asio.
    {Known::PostsTask, "asio boost", anything, "post defer async_..."},
    {Known::WaitsForWork, "asio boost", "io_context io_service", "run... poll..."},

    // Any code.
    {Known::EmptiesArgument, anything, anything, "swap"},
    {Known::CalledUnwritten, anything, anything, "begin end get"},
});

class WordList {
public:
  explicit WordList(StringRef list) {
    for (StringRef text : llvm::split(list, ' ')) {
      bool excludes = text.consume_front("!"), isOpenBefore = text.consume_front("...");
      bool isOpenAfter = text.consume_back("...");
      words.push_back({text, excludes, isOpenBefore, isOpenAfter});
    }
  }

  bool matches(StringRef name) const {
    for (const Word &word : words)
      if (word.matches(name)) return !word.excludes;
    return false;
  }

private:
  struct Word {
    StringRef text;
    bool excludes, isOpenBefore, isOpenAfter;

    bool matches(StringRef name) const {
      if (isOpenBefore) return isOpenAfter ? name.contains(text) : name.ends_with(text);
      return isOpenAfter ? name.starts_with(text) : name == text;
    }
  };

  std::vector<Word> words;
};

struct ParsedRow {
  WordList spaces, classes, names;
};

ArrayRef<ParsedRow> rowsFor(Known known) {
  static const auto rows = [] {
    std::map<Known, std::vector<ParsedRow>> parsed;
    for (const LibraryRow &row : libraryRows)
      parsed[row.known].push_back({WordList(row.spaces), WordList(row.classes), WordList(row.names)});
    return parsed;
  }();
  return rows.at(known);
}

StringRef nameInTable(const NamedDecl *decl) {
  static constexpr std::array<llvm::StringLiteral, NUM_OVERLOADED_OPERATORS> operators{
      "(unnamed)",
#define OVERLOADED_OPERATOR(name, spelling, ...) "operator" spelling,
#include <clang/Basic/OperatorKinds.def>
  };
  if (isa<CXXConstructorDecl>(decl)) return "(constructor)";
  if (isa<CXXConversionDecl>(decl)) return "(conversion)";
  if (!decl->getIdentifier()) return operators.at(decl->getDeclName().getCXXOverloadedOperator());
  StringRef name = decl->getName();
  name.consume_front("__builtin_");
  return name;
}

StringRef classInTable(const NamedDecl *decl) {
  const auto *owner = dyn_cast<CXXRecordDecl>(decl->getDeclContext());
  return owner ? nameInTable(owner) : StringRef(noClass);
}

StringRef spaceInTable(const NamedDecl *decl) {
  const NamespaceDecl *outermost = nullptr;
  for (const DeclContext *context = decl->getDeclContext(); context; context = context->getParent())
    if (const auto *space = dyn_cast<NamespaceDecl>(context)) outermost = space;
  const auto *function = dyn_cast<FunctionDecl>(decl);
  if (function && function->isExternC()) return "(C)";
  return outermost ? outermost->getName() : "(global)";
}

} // namespace

bool isKnownAs(const NamedDecl *decl, Known known) {
  if (const auto *pattern = dyn_cast_or_null<TemplateDecl>(decl); pattern && pattern->getTemplatedDecl())
    decl = pattern->getTemplatedDecl();
  if (!decl) return false;
  StringRef name = nameInTable(decl);
  return llvm::any_of(rowsFor(known), [&](const ParsedRow &row) {
    return row.names.matches(name) && row.classes.matches(classInTable(decl)) && row.spaces.matches(spaceInTable(decl));
  });
}

bool isKnownAs(QualType type, Known known) { return isKnownAs(type->getAsCXXRecordDecl(), known); }

} // namespace arc::rewriter
