// What measuring, fault finding and placing need to know about a scene. It does not depend on the probes.
#pragma once

#include <memory>

#include "engine/core/progress.h"
#include "engine/probes/reflection.h"
#include "engine/probes/room.h"

namespace mirrorbox {

/// Immutable, and safe to use from many threads.
struct Survey {
    std::shared_ptr<const Rays> rays;
    std::vector<Room> rooms;  ///< The largest first.
    /// In random order, so that any first few are a fair sample. Empty if nothing in view reflects.
    std::vector<Reflection> reflections;
};

/// Finds the rooms, and traces a seeded sample of the reflections that a viewer could see. Takes up to a second or
/// two, so keep the result for as long as the scene stays. Level::survey() does.
std::shared_ptr<const Survey> surveyScene(std::shared_ptr<const Rays> rays, Progress* progress = nullptr);

}  // namespace mirrorbox
