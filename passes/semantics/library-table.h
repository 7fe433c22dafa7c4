// What is known of libraries by name. No other file names a library's namespaces, classes or functions.
#pragma once

#include "frontend/clang-ast.h"

namespace arc::rewriter {

enum class Known {
  // Templates, where the rule in `useOfArguments` would be wrong. See `ArgumentUse`.
  StoresArguments,
  Trait,
  Predicate,
  StandsForParameter,
  Task,

  // Classes.
  RootClass,          ///< All managed classes derive from it.
  NeverManaged,       ///< Whatever its template arguments are.
  HoldsOnlyArguments, ///< What is in it is of its template arguments' types.
  Container,          ///< It holds values of its type arguments.
  SoleOwner,          ///< Its elements are parts of it, which no other object reaches.
  SingleValue,        ///< It has, or points to, one value at most.
  Keyed,              ///< Its first type argument is a key, which must not change.
  String,
  View,           ///< It is little more than a pointer.
  TypeEraser,     ///< It can hold a closure of any type.
  SmartPointer,   ///< It points to its first type argument, and may have a deleter.
  OwningPointer,  ///< It keeps that alive.
  SharedOwner,    ///< So may its copies.
  TellsOfLife,    ///< A closure that has one is taken to know by it whether its object lives.
  KeepsToDelete,  ///< The pointer in it is for a deleter, and is not counted.
  DefaultDeleter, ///< As its second type argument, it does nothing but `delete`.
  Iterator,
  Binder,         ///< It holds a callable and its arguments.
  Atomic,         ///< It copies its value as bytes.
  Exception,      ///< The base of classes whose members run none of the program's code.
  Sequence,       ///< Its second template argument is an allocator, or a container that it adapts.
  PlainAllocator, ///< As that argument, it runs none of the program's code.

  // Data members.
  Element, ///< It stands for an element of its object, as `first` does.

  // Functions: what becomes of arguments and results.
  Runtime,          ///< It belongs to the shim. This is also said of templates.
  HasNoFamily,      ///< Its name was not chosen with `alloc`, `copy` and the other families in mind.
  Moves,            ///< `std::move(x)`.
  Forwards,         ///< `std::forward<T>(x)`.
  GivesArgument,    ///< Given one argument, it gives that back, or a part of it.
  RefersToArgument, ///< Its result refers to its argument.
  ViewsSource,      ///< A view that it gives is of its object, or else of its first argument.
  WrapsArguments,   ///< Its result holds its arguments.
  MakesException,   ///< Its result is an exception that holds its argument.
  KeepsResult,      ///< It keeps what the callable that it is given returns.
  CallsSignature,   ///< Its parameters are those of a function type, which are plain.
  Borrows,          ///< It is done with a `void *` or `...` argument when it returns.
  MayRetain,        ///< Though it borrows those, it may keep an object that it is given.
  Swaps,
  Exchanges,        ///< It stores its second argument in its first, and gives the old value.
  EmptiesArgument,  ///< Its argument may let go of what it holds.
  DestroysArgument, ///< It ends the life of what its first argument points to.
  CopiesBlock,
  CopiesItemsIfAsked, ///< It copies the blocks in a collection if its last argument is true.
  CopiesKeys,         ///< It copies every second variadic argument.
  ReadsObjects,       ///< It reads its variadic arguments as `id`.
  CountsByHand,
  Releases,

  // Functions: what becomes of the object that they are called on.
  Inserts,       ///< It puts its arguments there.
  AddsMember,    ///< So does this, to a managed collection.
  Appends,       ///< In a `Sequence`, it adds its argument and does nothing else.
  Accesses,      ///< It gives a part of it, or what that points to.
  GivesUp,       ///< It gives what the object held, which then holds it no more.
  Empties,       ///< The object lets go of what it holds.
  Refills,       ///< It lets go of all that it held for something new.
  KeepsElements, ///< By its contract, it neither destroys nor overwrites an element.

  // Functions: pointers to objects that live by value.
  TakesToDelete,   ///< Its object will give its first argument to a deleter.
  GivesUpToDelete, ///< Its caller must delete the result.
  PointsToHeld,    ///< Its result points to what its object holds or walks through, and is never an offer.
  AllocatesIndex,  ///< It makes room for pointers to its own elements, which are not counted.
  MayGiveEnd,      ///< Its result may be past the last element.
  RangeAlgorithm,  ///< So may this one's, if it is an iterator of its first argument.

  // Functions: other threads, and the program's code.
  WaitsForWork, ///< It returns only when other threads or queued tasks have done their work.
  Polls,        ///< So does a loop that has it in its condition.
  PostsTask,
  Detaches,
  Harmless,         ///< It neither calls back into the program nor waits for another thread.
  HarmlessIfHidden, ///< The same, for one whose body is in the library's binary.
  NotOverridden,    ///< Though it is virtual, no code of the program's that throws is expected behind it.
  TestBody,         ///< Its object, the test's fixture, ends as soon as it returns.
  CalledUnwritten,  ///< C++ calls a function of this name without the name being written.

  // Functions on raw memory.
  Allocates,
  WritesBytes,       ///< To what its first argument points to.
  WritesBytesSecond, ///< To what its second argument points to.
  CopiesBytes,       ///< From what its second argument points to.
  FillsBytes,        ///< With its second argument.
  ZeroesBytes,
};

/// False for null. A template is known as what it declares.
bool isKnownAs(const clang::NamedDecl *decl, Known known);

/// For the class that a type is.
bool isKnownAs(clang::QualType type, Known known);

} // namespace arc::rewriter
