// The switches that choose how probes shade, and the views that show why. Each list of names is in its enum's order.
#pragma once

#include <array>

namespace mirrorbox {

enum class Tier { fade, covers, nearest };
enum class Lod { explicitMip, bias };
enum class Blend { visible, equal };
enum class Parallax { depth, box, none };
enum class View { shaded, tier, probes, overlap, mirror, reflections, normals, roughness, error };

inline constexpr std::array tierNames{"fade", "covers", "nearest"};
inline constexpr std::array lodNames{"explicit", "bias"};
inline constexpr std::array blendNames{"visible", "equal"};
inline constexpr std::array parallaxNames{"depth", "box", "none"};
inline constexpr std::array viewNames{"shaded",      "tier",    "probes",    "overlap", "mirror",
                                      "reflections", "normals", "roughness", "error"};

struct Shading {
    Tier tier = Tier::fade;
    Lod lod = Lod::explicitMip;
    Blend blend = Blend::visible;
    Parallax parallax = Parallax::depth;

    auto operator<=>(const Shading&) const = default;
};

/// What a box-projection engine shows.
inline constexpr Shading classicShading{Tier::covers, Lod::bias, Blend::equal, Parallax::box};

}  // namespace mirrorbox
