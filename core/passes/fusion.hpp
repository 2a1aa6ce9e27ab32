#pragma once

#include "core/lir/module.hpp"
#include "core/passes/remarks.hpp"

/// What the passes that fuse loops have in common.
namespace kumiko::passes {

inline constexpr Reason kFused{.code = "fused",
                               .effect = Effect::Merged,
                               .message = "two loops over `{name}` became one",
                               .note = "this is the first",
                               .phrase = "fused with"};
inline constexpr Reason kMadeWay{
    .code = "made-way",
    .effect = Effect::Moved,
    .message =
        "`{subject}` moved above the loop over `{name}`, so that a later "
        "loop can join that one",
    .note = "this is the loop",
    .phrase = "moved above the loop over {name} for fusion"};
inline constexpr Reason kNeedsFinishedResult{
    .code = "needs-finished-result",
    .message =
        "not fused: this loop over `{name}` needs `{cause}`, which is ready only when the "
        "earlier loop ends",
    .note = "it is calculated here"};

/// Moves the body of `second` to the end of `first`. Both must run over the same array.
void append_body(lir::Op& first, lir::Op& second);

/// Says, once for each declaration, why its loop stays apart from one in an earlier declaration.
void explain_separate_declarations(lir::Module& module, Remarks& remarks);

}  // namespace kumiko::passes
