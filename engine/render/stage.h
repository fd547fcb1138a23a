#pragma once

#include "engine/render/materials.h"
#include "engine/render/mesh_buffers.h"

namespace mirrorbox {

/// The scene's surfaces, ready to draw.
struct Stage {
    Stage(gpu::Device& device, const std::shared_ptr<const Scene>& scene)
        : materials(device, *scene), geometry(scene, materials.features()), meshes(device, geometry) {}

    Materials materials;
    Geometry geometry;
    MeshBuffers meshes;
};

}  // namespace mirrorbox
