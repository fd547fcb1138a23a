#include "engine/gpu/pipeline.h"

namespace mirrorbox::gpu {
namespace {

vk::raii::ShaderModule makeModule(const Device& device, Spirv code) {
    return device.handle().createShaderModule({.codeSize = code.size_bytes(), .pCode = code.data()});
}

/// Specialisation constants 0, 1, 2 and so on.
class Specialization {
public:
    explicit Specialization(std::span<const int> values) {
        for (uint32_t i = 0; i < values.size(); ++i) entries_.push_back({i, i * 4, sizeof(int)});
        info_ = {uint32_t(entries_.size()), entries_.data(), values.size_bytes(), values.data()};
    }

    const vk::SpecializationInfo* info() const { return &info_; }

private:
    std::vector<vk::SpecializationMapEntry> entries_;
    vk::SpecializationInfo info_;
};

vk::PipelineColorBlendAttachmentState blending(bool transmits) {
    using enum vk::ColorComponentFlagBits;
    if (!transmits) return {.colorWriteMask = eR | eG | eB | eA};
    return {.blendEnable = true,
            .srcColorBlendFactor = vk::BlendFactor::eOne,
            .dstColorBlendFactor = vk::BlendFactor::eSrc1Color,
            .colorWriteMask = eR | eG | eB};
}

}  // namespace

Layout::Layout(const Device& device, vk::PipelineBindPoint point, std::vector<vk::DescriptorType> bindings)
    : point_(point),
      stages_(point == vk::PipelineBindPoint::eCompute
                  ? vk::ShaderStageFlagBits::eCompute
                  : vk::ShaderStageFlagBits::eVertex | vk::ShaderStageFlagBits::eFragment),
      bindings_(std::move(bindings)) {
    std::vector<vk::DescriptorSetLayoutBinding> entries;
    for (const vk::DescriptorType type : bindings_) {
        // Vertex shaders here read no descriptors, and a software driver pays for each stage that might.
        entries.push_back({uint32_t(entries.size()), type, 1, stages_ & ~vk::ShaderStageFlagBits::eVertex});
    }
    set_ =
        device.handle().createDescriptorSetLayout({.flags = vk::DescriptorSetLayoutCreateFlagBits::ePushDescriptorKHR,
                                                   .bindingCount = uint32_t(entries.size()),
                                                   .pBindings = entries.data()});
    const vk::PushConstantRange range{stages_, 0, pushBytes};
    layout_ = device.handle().createPipelineLayout(
        {.setLayoutCount = 1, .pSetLayouts = &*set_, .pushConstantRangeCount = 1, .pPushConstantRanges = &range});
}

void Layout::bind(const Commands& commands, vk::ArrayProxy<const Descriptor> descriptors, uint32_t first) const {
    std::vector<vk::WriteDescriptorSet> writes;
    writes.reserve(descriptors.size());
    for (const Descriptor& descriptor : descriptors) {
        writes.push_back({.dstBinding = first,
                          .descriptorCount = 1,
                          .descriptorType = bindings_[first],
                          .pImageInfo = &descriptor.image,
                          .pBufferInfo = &descriptor.buffer,
                          .pTexelBufferView = &descriptor.texels});
        ++first;
    }
    commands.pushDescriptorSetKHR(point_, *layout_, 0, writes);
}

ComputePipeline::ComputePipeline(const Device& device, const char* name, Spirv shader,
                                 std::vector<vk::DescriptorType> bindings, const std::vector<int>& constants)
    : layout_(device, vk::PipelineBindPoint::eCompute, std::move(bindings)) {
    const Specialization specialization(constants);
    const vk::raii::ShaderModule module = makeModule(device, shader);
    pipeline_ = device.handle().createComputePipeline(nullptr, {.stage = {.stage = vk::ShaderStageFlagBits::eCompute,
                                                                          .module = *module,
                                                                          .pName = "main",
                                                                          .pSpecializationInfo = specialization.info()},
                                                                .layout = layout_.handle()});
    device.label(*pipeline_, name);
}

vk::raii::Pipeline makePipeline(const Device& device, const Layout& layout, const GraphicsRecipe& recipe) {
    const Specialization specialization(recipe.constants);
    const vk::raii::ShaderModule vertex = makeModule(device, recipe.vertex);
    const vk::raii::ShaderModule fragment = recipe.fragment.empty() ? nullptr : makeModule(device, recipe.fragment);
    const vk::PipelineShaderStageCreateInfo stages[] = {
        {.stage = vk::ShaderStageFlagBits::eVertex, .module = *vertex, .pName = "main"},
        {.stage = vk::ShaderStageFlagBits::eFragment,
         .module = *fragment,
         .pName = "main",
         .pSpecializationInfo = specialization.info()}};

    const vk::PipelineVertexInputStateCreateInfo input{
        .vertexBindingDescriptionCount = uint32_t(recipe.streams.size()),
        .pVertexBindingDescriptions = recipe.streams.data(),
        .vertexAttributeDescriptionCount = uint32_t(recipe.attributes.size()),
        .pVertexAttributeDescriptions = recipe.attributes.data()};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = vk::PrimitiveTopology::eTriangleList};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{.lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo samples{.rasterizationSamples =
                                                             vk::SampleCountFlagBits(recipe.samples)};
    const vk::PipelineDepthStencilStateCreateInfo depth{.depthTestEnable = recipe.depth != vk::Format::eUndefined,
                                                        .depthWriteEnable = recipe.depthWrite,
                                                        .depthCompareOp = recipe.depthTest};
    const uint32_t colors = recipe.color == vk::Format::eUndefined ? 0 : 1;
    const vk::PipelineColorBlendAttachmentState attachment = blending(recipe.transmits);
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = colors, .pAttachments = &attachment};
    const std::array states{vk::DynamicState::eViewport, vk::DynamicState::eScissor, vk::DynamicState::eCullMode,
                            vk::DynamicState::eFrontFace};
    const vk::PipelineDynamicStateCreateInfo dynamic{.dynamicStateCount = states.size(),
                                                     .pDynamicStates = states.data()};
    const vk::PipelineRenderingCreateInfo formats{.colorAttachmentCount = colors,
                                                  .pColorAttachmentFormats = &recipe.color,
                                                  .depthAttachmentFormat = recipe.depth};

    vk::raii::Pipeline pipeline = device.handle().createGraphicsPipeline(nullptr, {.pNext = &formats,
                                                                                   .stageCount = *fragment ? 2u : 1u,
                                                                                   .pStages = stages,
                                                                                   .pVertexInputState = &input,
                                                                                   .pInputAssemblyState = &assembly,
                                                                                   .pViewportState = &viewport,
                                                                                   .pRasterizationState = &raster,
                                                                                   .pMultisampleState = &samples,
                                                                                   .pDepthStencilState = &depth,
                                                                                   .pColorBlendState = &blend,
                                                                                   .pDynamicState = &dynamic,
                                                                                   .layout = layout.handle()});
    device.label(*pipeline, recipe.name);
    return pipeline;
}

void drawScreen(const Commands& commands, vk::Pipeline pipeline) {
    commands.bindPipeline(vk::PipelineBindPoint::eGraphics, pipeline);
    commands.setCullMode(vk::CullModeFlagBits::eNone);
    commands.setFrontFace(vk::FrontFace::eCounterClockwise);
    commands.draw(3, 1, 0, 0);
}

}  // namespace mirrorbox::gpu
