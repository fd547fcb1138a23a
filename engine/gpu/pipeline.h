// Pipelines, and the one set of push descriptors that each reads.
#pragma once

#include <span>

#include "engine/core/math.h"
#include "engine/gpu/buffer.h"

namespace mirrorbox::gpu {

using Spirv = std::span<const uint32_t>;

/// What one binding holds; the layout knows its type.
struct Descriptor {
    Descriptor() = default;
    Descriptor(vk::ImageView view, vk::Sampler sampler = {}) : image{sampler, view, vk::ImageLayout::eGeneral} {}
    Descriptor(const Buffer& whole) : buffer{whole.handle(), 0, VK_WHOLE_SIZE}, texels(whole.texels()) {}
    Descriptor(const Buffer& part, size_t offset, size_t bytes) : buffer{part.handle(), offset, bytes} {}

    vk::DescriptorImageInfo image;
    vk::DescriptorBufferInfo buffer;
    vk::BufferView texels;
};

inline constexpr auto sampled = vk::DescriptorType::eCombinedImageSampler;
inline constexpr auto storageImage = vk::DescriptorType::eStorageImage;
inline constexpr auto uniforms = vk::DescriptorType::eUniformBuffer;
inline constexpr auto storage = vk::DescriptorType::eStorageBuffer;
inline constexpr auto texelBuffer = vk::DescriptorType::eUniformTexelBuffer;

/// Bindings numbered from 0, and 128 bytes of push constants.
class Layout {
public:
    Layout(const Device& device, vk::PipelineBindPoint point, std::vector<vk::DescriptorType> bindings);

    vk::PipelineLayout handle() const { return *layout_; }
    void bind(const Commands& commands, vk::ArrayProxy<const Descriptor> descriptors, uint32_t first = 0) const;
    template <typename Constants>
    void push(const Commands& commands, const Constants& constants) const {
        static_assert(sizeof(Constants) <= pushBytes);
        commands.pushConstants<Constants>(*layout_, stages_, 0, constants);
    }

private:
    static constexpr uint32_t pushBytes = 128;

    vk::PipelineBindPoint point_;
    vk::ShaderStageFlags stages_;
    std::vector<vk::DescriptorType> bindings_;
    vk::raii::DescriptorSetLayout set_ = nullptr;
    vk::raii::PipelineLayout layout_ = nullptr;
};

class ComputePipeline {
public:
    ComputePipeline(const Device& device, const char* name, Spirv shader, std::vector<vk::DescriptorType> bindings,
                    const std::vector<int>& constants = {});

    template <typename Constants>
    void dispatch(const Commands& commands, vk::ArrayProxy<const Descriptor> descriptors, const Constants& constants,
                  ivec3 groups) const {
        commands.bindPipeline(vk::PipelineBindPoint::eCompute, *pipeline_);
        layout_.bind(commands, descriptors);
        layout_.push(commands, constants);
        commands.dispatch(groups.x, groups.y, groups.z);
    }

private:
    Layout layout_;
    vk::raii::Pipeline pipeline_ = nullptr;
};

/// Draws triangle lists. The viewport, scissor, cull mode and front face are dynamic.
struct GraphicsRecipe {
    const char* name = "";
    Spirv vertex;
    Spirv fragment;              ///< May be empty.
    std::vector<int> constants;  ///< Specialisation constants 0, 1, 2 and so on.
    std::span<const vk::VertexInputBindingDescription> streams;
    std::span<const vk::VertexInputAttributeDescription> attributes;
    vk::Format color{};
    vk::Format depth{};
    int samples = 1;
    vk::CompareOp depthTest = vk::CompareOp::eAlways;
    bool depthWrite = false;
    /// Adds the first output to the target's colour times the second, and leaves its alpha alone.
    bool transmits = false;
};

/// Safe to call from many threads.
vk::raii::Pipeline makePipeline(const Device& device, const Layout& layout, const GraphicsRecipe& recipe);

/// Draws the three vertices of a triangle that fills the viewport.
void drawScreen(const Commands& commands, vk::Pipeline pipeline);

}  // namespace mirrorbox::gpu
