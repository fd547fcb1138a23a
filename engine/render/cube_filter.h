// Turns a capture into what a ProbeStore keeps: GGX mips, coarse planes and an irradiance grid.
#pragma once

#include "engine/gpu/pipeline.h"
#include "engine/probes/shader_types.h"
#include "engine/render/probe_store.h"

namespace mirrorbox {

/// Where one capture is drawn and worked on. The faces lie one below the other.
struct CaptureTarget {
    CaptureTarget(gpu::Device& device, int faceSize);

    struct SampleRange {
        int first = 0;
        int count = 0;
    };

    int resolution;
    gpu::Texture color;
    gpu::Texture planes;
    gpu::Texture depth;
    gpu::Texture source;  ///< A cube of half the size, with plain mips.
    vk::raii::ImageView sourceLayers = nullptr;
    vk::raii::ImageView sourceTop = nullptr;
    gpu::Buffer packed;
    gpu::Buffer samples;
    std::array<std::vector<SampleRange>, 2> sampleRanges;  ///< For a probe and for the sky, from mip 1 on.
};

class CubeFilter {
public:
    explicit CubeFilter(gpu::Device& device);

    void storeSky(const gpu::Commands& commands, const CaptureTarget& target, const ProbeStore& store) const;
    /// `previous` lit the capture. Only a store that rays are traced through needs its coarse planes.
    void storeProbe(const gpu::Commands& commands, const CaptureTarget& target, const ProbeStore& store,
                    const glsl::ProbeRecord& probe, const ProbeStore& previous, bool traced) const;
    /// Must follow storeProbe(). `twins` is the range of `cubes`, a texel buffer, that holds that probe and its twins.
    void shareIrradiance(const gpu::Commands& commands, const ProbeStore& store, const gpu::Buffer& cubes,
                         ivec2 twins) const;

private:
    void makeSource(const gpu::Commands& commands, const CaptureTarget& target) const;
    void prefilter(const gpu::Commands& commands, const CaptureTarget& target, bool sky) const;
    void coarsenPlanes(const gpu::Commands& commands, const CaptureTarget& target, int level) const;

    gpu::ComputePipeline pack_;
    gpu::ComputePipeline prefilter_;
    gpu::ComputePipeline coarsePlanes_;
    gpu::ComputePipeline irradiance_;
    gpu::ComputePipeline share_;
    vk::raii::Sampler linear_;
    vk::raii::Sampler nearest_;
};

}  // namespace mirrorbox
