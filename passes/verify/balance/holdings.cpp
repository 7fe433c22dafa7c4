#include "verify/balance/holdings.h"

namespace arc::rewriter {

Leg Leg::of(const TokenStream &tokens, TokenIndex jump, std::optional<TokenIndex> afterTry) {
  if (!afterTry) return {jump, {}, {}};
  return {*afterTry, tokens[jump].text, tokens.is(jump, "goto") ? tokens[jump + 1].text : std::string_view()};
}

Holdings::Holdings(const TokenStream &tokens, const Plan &plan) {
  for (auto [index, token] : llvm::enumerate(tokens.tokens))
    if (token.keyword == Keyword::Pool) owners.try_emplace(index);
  for (const FunctionTable &function : plan.functions)
    for (const Slot &slot : function.slots)
      if (slot.plainOwner) owners.try_emplace(*slot.plainOwner);

  for (const Operation &operation : plan.operations) {
    if (operation.call == Call::Retain && !runs(&operation))
      droppedRetains.emplace(operation.source.file, operation.source.begin);
    if (!operation.duty) continue;
    const Duty &duty = *operation.duty;
    Holding &holding = owners[duty.owner];
    if (operation.call != Call::Release && operation.call != Call::DestroyWeak && operation.call != Call::PoolPop) {
      holding.openings.push_back(&operation);
    } else if (operation.isGuard) {
      holding.guards.push_back(&operation);
    } else if (duty.jump) {
      holding.atJumps.push_back(&operation);
      legs[Leg::of(tokens, *duty.jump, duty.afterTry)].push_back(&operation);
    } else {
      holding.atScopeEnd.push_back(&operation);
    }
  }
}

const Holding *Holdings::find(TokenIndex owner) const {
  auto found = owners.find(owner);
  return found == owners.end() ? nullptr : &found->second;
}

const Holding &Holdings::of(TokenIndex owner) const {
  const Holding *found = find(owner);
  return found ? *found : nothing;
}

bool Holdings::hasOwnerIn(Span span) const {
  auto first = owners.lower_bound(span.begin);
  return first != owners.end() && first->first < span.end;
}

llvm::ArrayRef<const Operation *> Holdings::on(const Leg &leg) const {
  auto found = legs.find(leg);
  return found == legs.end() ? llvm::ArrayRef<const Operation *>() : found->second;
}

bool Holdings::dropsRetainIn(Range range) const {
  auto first = droppedRetains.lower_bound({range.file, range.begin});
  return first != droppedRetains.end() && first->first == range.file && first->second < range.end;
}

} // namespace arc::rewriter
