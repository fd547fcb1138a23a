#pragma once

#include "engine/probes/document.h"

namespace mirrorbox::demos {

struct Demo {
    Scene scene;
    ProbeDocument document;
};

/// A vaulted hall, two wings and a turned pavilion around a courtyard.
Demo gallery();

/// A pool, and a floating crate with the only probe inside it.
Demo poolAndCrate();

}  // namespace mirrorbox::demos
