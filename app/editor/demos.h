// The scenes that come with Mirrorbox, and the story that one of them tells.
#pragma once

#include "engine/probes/shading.h"

namespace mirrorbox {

struct Demo {
    const char* title;
    const char* file;  ///< In the assets folder.
    bool hasStory;
};

inline constexpr std::array<Demo, 2> demos{
    {{"Gallery", "gallery.glb", false}, {"Pool and crate", "pool_crate.glb", true}}};

struct StoryStep {
    const char* title;
    Shading shading;
    const char* text;
};

inline constexpr std::array<StoryStep, 3> story{{
    {"1  The fault",
     {Tier::nearest, Lod::bias, Blend::equal, Parallax::box},
     "The world's only probe is inside the crate. An engine that asks only \"is there a probe?\" lets the whole pool "
     "reflect the inside of that crate."},
    {"2  The hard switch", classicShading,
     "Asking \"does a probe cover this point?\" gives most of the pool its sky back. But the crate's inside still "
     "leaks "
     "onto the water, and ends in a hard edge at the probe's margin."},
    {"3  The default",
     {},
     "Mirrorbox fades to the sky across the margin, and uses a probe there only on surfaces that it can see. The pool "
     "shows the sky, with no edge and no leak."},
}};

}  // namespace mirrorbox
