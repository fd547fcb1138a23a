// Mistakes in a placement, each with its remedy.
#pragma once

#include <array>

#include "engine/probes/document.h"
#include "engine/probes/shading.h"
#include "engine/probes/survey.h"

namespace mirrorbox {

enum class FaultKind { buriedCapture, uncoveredInterior, leakingBox, shortBox, uselessProbe };
inline constexpr std::array faultKindNames{"buried_capture", "uncovered_interior", "leaking_box", "short_box",
                                           "useless_probe"};

struct Fault {
    FaultKind kind = FaultKind::buriedCapture;
    std::string message;  ///< One sentence, which names the probe.
    int probe = -1;       ///< Index in the document; -1 for an uncovered interior.
    vec3 spot{0};         ///< Where it is.
    vec3 viewpoint{0};    ///< A place in the open from which to look at `spot`.
    std::string fix;      ///< What applyFix() does, in a few words for a button.
    /// What takes the place of `probe`, or is added if that is -1. If unset, `probe` is deleted.
    std::optional<Probe> replacement;
};

/// Deterministic, and the gravest first. Takes up to a second or so.
std::vector<Fault> findFaults(const Survey& survey, const ProbeDocument& document, Shading shading,
                              Progress* progress = nullptr);

/// `document` must be the one that the fault was found in.
void applyFix(const Fault& fault, ProbeDocument& document);

}  // namespace mirrorbox
