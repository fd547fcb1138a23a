// Automatic placement.
#pragma once

#include "engine/probes/document.h"
#include "engine/probes/shading.h"
#include "engine/probes/survey.h"

namespace mirrorbox {

struct PlaceOptions {
    /// The most probes in the result, kept ones included. If 0: one for each room, and a few more where they gain much.
    int count = 0;
    bool keep = false;  ///< Leave the document's probes as they are, and add to them.
    Shading shading;    ///< What to optimise for.
};

/// `document` with new probes; its other settings stay. Deterministic. Throws Cancelled if `progress` asks for that.
ProbeDocument placeProbes(const Survey& survey, ProbeDocument document, const PlaceOptions& options = {},
                          Progress* progress = nullptr);

}  // namespace mirrorbox
