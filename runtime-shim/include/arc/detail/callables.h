// Callables as a library template must be given them, since it calls them with slots and counts nothing itself.
#pragma once

#include <arc/detail/generic.h>

namespace arc {
namespace generic {

template <class Class, class Member, class Target, class... A>
decltype(auto) callMember(Member Class::*member, Target &&target, A &&...arguments) {
  if constexpr (std::is_base_of_v<Class, detail::Clean<Target>>) {
    if constexpr (std::is_function_v<Member>)
      return (static_cast<Target &&>(target).*member)(static_cast<A &&>(arguments)...);
    else
      return ARC_OWN(target.*member);
  } else if constexpr (std::is_convertible_v<Target, const Class &>) {
    return generic::callMember(member, target.get(), static_cast<A &&>(arguments)...); // std::reference_wrapper
  } else {
    return generic::callMember(member, *target, static_cast<A &&>(arguments)...);
  }
}

template <class F> struct Owning {
  F callable;

  template <class... A> decltype(auto) operator()(A &&...arguments) {
    return call(callable, static_cast<A &&>(arguments)...);
  }
  template <class... A> decltype(auto) operator()(A &&...arguments) const {
    return call(callable, static_cast<A &&>(arguments)...);
  }

private:
  template <class G, class... A> static decltype(auto) call(G &function, A &&...arguments) {
    if constexpr (std::is_member_pointer_v<F>)
      return ARC_CLAIM(generic::callMember(function, static_cast<A &&>(arguments)...));
    else
      return ARC_CLAIM(function(static_cast<A &&>(arguments)...));
  }
};

/// Something that owns the argument, unless it is a variable that the callee may refer to.
template <bool takesWeak, class A> decltype(auto) ownedArgument(A &&argument) noexcept {
  if constexpr (isManaged<A> || (detail::isWeak<A> && !takesWeak))
    return Strong<Value<A>>(static_cast<A &&>(argument));
  else
    return static_cast<A &&>(argument);
}

#define ARC_CALL_WITH_POINTERS(callable)                                                                               \
  callable(arc::unwrap(generic::ownedArgument<takesWeak>(static_cast<A &&>(arguments)))...)

template <bool takesWeak, class F, class... A>
auto callAdapted(int, F &callable, A &&...arguments) -> decltype(ARC_CALL_WITH_POINTERS(callable)) {
  return ARC_CALL_WITH_POINTERS(callable);
}

/// A parameter that is written as `Node *&` refers to a slot.
template <bool, class F, class... A>
auto callAdapted(long, F &callable, A &&...arguments) -> decltype(callable(static_cast<A &&>(arguments)...)) {
  return callable(static_cast<A &&>(arguments)...);
}

#undef ARC_CALL_WITH_POINTERS

/// An F whose call operators are given pointers in place of slots, and so deduce and overload as in the source.
template <class F, bool takesWeak> struct Adapted : F {
  template <class... A>
  auto operator()(A &&...arguments)
      -> decltype(generic::callAdapted<takesWeak>(0, detail::make<F &>(), static_cast<A &&>(arguments)...)) {
    return generic::callAdapted<takesWeak>(0, static_cast<F &>(*this), static_cast<A &&>(arguments)...);
  }
  template <class... A>
  auto operator()(A &&...arguments) const
      -> decltype(generic::callAdapted<takesWeak>(0, detail::make<const F &>(), static_cast<A &&>(arguments)...)) {
    return generic::callAdapted<takesWeak>(0, static_cast<const F &>(*this), static_cast<A &&>(arguments)...);
  }
};

struct HasCall {
  void operator()();
};
template <class F> struct BesideCall : F, HasCall {};

/// The name is ambiguous if F has it too, whether or not that is a template.
template <class F> std::false_type hasCallOperator(decltype(&BesideCall<F>::operator()));
template <class F> std::true_type hasCallOperator(...);

template <bool takesWeak, class V> constexpr decltype(auto) adapt(V &&callable) noexcept {
  using F = detail::Clean<V>;
  if constexpr (std::is_class_v<F> && !std::is_final_v<F> && !std::is_polymorphic_v<F>) {
    if constexpr (decltype(generic::hasCallOperator<F>(nullptr))::value)
      return static_cast<detail::Like<V, Adapted<F, takesWeak>>>(callable);
    else
      return static_cast<V &&>(callable);
  } else {
    return static_cast<V &&>(callable);
  }
}

} // namespace generic

namespace qualified {

/// Makes a callable return a Strong in place of a +0 pointer, for library code that keeps the result.
template <class F> auto owning(F &&callable) {
  using Stored = std::conditional_t<isManaged<std::decay_t<F>>, Strong<std::decay_t<F>>, std::decay_t<F>>;
  return generic::Owning<Stored>{static_cast<F &&>(callable)};
}

/// A generic callable, seen in place as one that takes slots. Anything else stays as it is.
template <class F> constexpr decltype(auto) adapted(F &&callable) noexcept {
  return generic::adapt<false>(static_cast<F &&>(callable));
}

/// The same for one that refers to weak variables, which are therefore not read for it.
template <class F> constexpr decltype(auto) adaptedToWeak(F &&callable) noexcept {
  return generic::adapt<true>(static_cast<F &&>(callable));
}

} // namespace qualified
} // namespace arc
