#pragma once

#include "engine/probes/survey.h"

namespace mirrorbox {

/// Gives a scene with no light of its own enough to be read: about one lamp in each roofed room, and a little ambient
/// light. A scene that has lights, glows, is unlit or stands in the open gets nothing.
void addDefaultLight(const Survey& survey, ProbeDocument& document);

}  // namespace mirrorbox
