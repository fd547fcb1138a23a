// The vertices, indices and instances, on the GPU.
#pragma once

#include "engine/gpu/pipeline.h"
#include "engine/render/geometry.h"

namespace mirrorbox {

class MeshBuffers {
public:
    MeshBuffers(gpu::Device& device, const Geometry& geometry);

    void updateInstances(const Geometry& geometry);
    void bind(const gpu::Commands& commands) const;

    /// Sets the vertex shader and its inputs: mesh.vert, or with `positionOnly` depth.vert.
    static void describe(gpu::GraphicsRecipe& recipe, bool positionOnly);

private:
    gpu::Buffer positions_;
    gpu::Buffer attributes_;
    gpu::Buffer indices_;
    gpu::Buffer instances_;
};

}  // namespace mirrorbox
