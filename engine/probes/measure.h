// How wrong the reflections are. A reflected ray's error runs from 0, where the probes show the point that it really
// hits, to 1, where they show something unrelated.
#pragma once

#include "engine/probes/document.h"
#include "engine/probes/shading.h"
#include "engine/probes/survey.h"

namespace mirrorbox {

struct ProbeError {
    float share = 0;  ///< Of all the reflections, the part that this probe serves.
    float error = 0;  ///< The mean over that part.
};

struct Measurement {
    float error = 0;                 ///< The mean over the scene. Shown to users as a percentage.
    std::vector<ProbeError> probes;  ///< In the document's order.
    ProbeError sky;                  ///< The part that no probe serves.
};

/// Deterministic. Takes some tens of milliseconds, so it can follow a drag from another thread.
Measurement measure(const Survey& survey, const ProbeDocument& document, Shading shading, Progress* progress = nullptr);

/// The error of a mirror at each pixel, in `errorColor`s, for Frame::errorMap. Alpha is 0 where no surface is seen.
/// Traces several rays a pixel: use a reduced size where time matters.
ByteImage paintError(const Rays& rays, const ProbeDocument& document, Shading shading, const Camera& camera, ivec2 size,
                     Progress* progress = nullptr);

/// The display (sRGB) colour of an error from 0 to 1, for the picture and its legend alike.
vec3 errorColor(float error);

}  // namespace mirrorbox
