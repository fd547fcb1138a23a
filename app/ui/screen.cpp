#include "app/ui/screen.h"

#include "app/ui/imgui_backend.h"
#include "engine/core/error.h"
#include "engine/gpu/device.h"

// GLFW declares its Vulkan functions only if Vulkan's header came first.
#include <GLFW/glfw3.h>

namespace mirrorbox {
namespace {

using Access = vk::AccessFlagBits;
using Layout = vk::ImageLayout;
using PipelineStage = vk::PipelineStageFlagBits;

constexpr vk::ImageSubresourceRange wholeImage{vk::ImageAspectFlagBits::eColor, 0, 1, 0, 1};
constexpr vk::ImageSubresourceLayers topLevel{vk::ImageAspectFlagBits::eColor, 0, 0, 1};

gpu::DeviceOptions windowOptions(const std::string& name) {
    uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr)
        fail("no Vulkan driver can draw to a window; install mesa-vulkan-drivers or your GPU's driver");
    return {.name = name,
            .windowExtensions = {extensions, extensions + count},
            .canPresent = glfwGetPhysicalDevicePresentationSupport};
}

vk::raii::SurfaceKHR makeSurface(const gpu::Device& device, Window& window) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(*device.instance(), window.handle(), nullptr, &surface) != VK_SUCCESS) {
        fail("{} cannot draw to the window; try another with --device", device.name());
    }
    return {device.instance(), surface};
}

/// Pictures and ImGui's colours are already encoded for display, so the format must not encode them again.
vk::SurfaceFormatKHR chooseFormat(const gpu::Device& device, vk::SurfaceKHR surface) {
    for (const vk::SurfaceFormatKHR& offer : device.physical().getSurfaceFormatsKHR(surface)) {
        if (offer.format == vk::Format::eB8G8R8A8Unorm || offer.format == vk::Format::eR8G8B8A8Unorm) return offer;
    }
    fail("{} offers the window no 8-bit format; try another with --device", device.name());
}

/// Draws over what the blits left.
vk::raii::RenderPass makePass(const gpu::Device& device, vk::Format format) {
    const vk::AttachmentDescription attachment{.format = format,
                                               .loadOp = vk::AttachmentLoadOp::eLoad,
                                               .stencilLoadOp = vk::AttachmentLoadOp::eDontCare,
                                               .stencilStoreOp = vk::AttachmentStoreOp::eDontCare,
                                               .initialLayout = Layout::eTransferDstOptimal,
                                               .finalLayout = Layout::ePresentSrcKHR};
    const vk::AttachmentReference color{0, Layout::eColorAttachmentOptimal};
    const vk::SubpassDescription subpass{.colorAttachmentCount = 1, .pColorAttachments = &color};
    const vk::SubpassDependency afterBlits{
        VK_SUBPASS_EXTERNAL,      0,
        PipelineStage::eTransfer, PipelineStage::eColorAttachmentOutput,
        Access::eTransferWrite,   Access::eColorAttachmentRead | Access::eColorAttachmentWrite};
    return {device.handle(), vk::RenderPassCreateInfo{.attachmentCount = 1,
                                                      .pAttachments = &attachment,
                                                      .subpassCount = 1,
                                                      .pSubpasses = &subpass,
                                                      .dependencyCount = 1,
                                                      .pDependencies = &afterBlits}};
}

void readyForTransfer(const gpu::Commands& commands, vk::Image image, Layout from) {
    const vk::ImageMemoryBarrier barrier{.srcAccessMask = Access::eTransferWrite,
                                         .dstAccessMask = Access::eTransferWrite,
                                         .oldLayout = from,
                                         .newLayout = Layout::eTransferDstOptimal,
                                         .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                         .image = image,
                                         .subresourceRange = wholeImage};
    commands.pipelineBarrier(PipelineStage::eAllCommands, PipelineStage::eTransfer, {}, {}, {}, barrier);
}

void blit(const gpu::Commands& commands, const Layer& layer, vk::Image image) {
    const auto corners = [](ivec2 low, ivec2 high) {
        return std::array{vk::Offset3D{low.x, low.y, 0}, vk::Offset3D{high.x, high.y, 1}};
    };
    const vk::ImageBlit region{topLevel, corners(ivec2(0), layer.picture.size), topLevel,
                               corners(layer.low, layer.high)};
    const bool stretched = layer.picture.size != layer.high - layer.low;
    readyForTransfer(commands, image, Layout::eTransferDstOptimal);
    commands.blitImage(layer.picture.image, Layout::eGeneral, image, Layout::eTransferDstOptimal, region,
                       stretched ? vk::Filter::eLinear : vk::Filter::eNearest);
}

struct Target {
    vk::Image image;
    vk::raii::ImageView view = nullptr;
    vk::raii::Framebuffer framebuffer = nullptr;
    vk::raii::Semaphore drawn = nullptr;
};

}  // namespace

struct Screen::State {
    State(Window& window, const std::string& deviceName)
        : device(windowOptions(deviceName)),
          surface(makeSurface(device, window)),
          format(chooseFormat(device, *surface)),
          pass(makePass(device, format.format)),
          acquired(device.handle(), vk::SemaphoreCreateInfo{}) {}
    // The C call, because a lost device must not throw here.
    ~State() { vkDeviceWaitIdle(*device.handle()); }

    bool makeSwapchain(ivec2 wanted);
    void record(const gpu::Commands& commands, const Target& target, std::span<const Layer> layers) const;

    gpu::Device device;
    vk::raii::SurfaceKHR surface;
    vk::SurfaceFormatKHR format;
    vk::raii::RenderPass pass;
    vk::raii::Semaphore acquired;
    vk::raii::SwapchainKHR swapchain = nullptr;
    std::vector<Target> targets;
    ivec2 size{0};  ///< Zero if the swapchain needs making.
    vk::raii::DescriptorPool descriptors = nullptr;
    std::optional<GuiPainter> painter;
};

bool Screen::State::makeSwapchain(ivec2 wanted) {
    device.handle().waitIdle();
    const vk::SurfaceCapabilitiesKHR can = device.physical().getSurfaceCapabilitiesKHR(*surface);
    const vk::Extent2D extent{static_cast<uint32_t>(wanted.x), static_cast<uint32_t>(wanted.y)};
    if (can.currentExtent.width != UINT32_MAX && can.currentExtent != extent) return false;
    targets.clear();
    swapchain = nullptr;
    swapchain = device.handle().createSwapchainKHR(
        {.surface = *surface,
         .minImageCount = can.minImageCount,
         .imageFormat = format.format,
         .imageColorSpace = format.colorSpace,
         .imageExtent = extent,
         .imageArrayLayers = 1,
         .imageUsage = vk::ImageUsageFlagBits::eColorAttachment | vk::ImageUsageFlagBits::eTransferDst,
         .preTransform = can.currentTransform,
         .presentMode = vk::PresentModeKHR::eFifo,
         .clipped = VK_TRUE});
    for (const vk::Image image : swapchain.getImages()) {
        Target& target = targets.emplace_back(Target{image});
        target.view = device.handle().createImageView({.image = image,
                                                       .viewType = vk::ImageViewType::e2D,
                                                       .format = format.format,
                                                       .subresourceRange = wholeImage});
        target.framebuffer = device.handle().createFramebuffer({.renderPass = *pass,
                                                                .attachmentCount = 1,
                                                                .pAttachments = &*target.view,
                                                                .width = extent.width,
                                                                .height = extent.height,
                                                                .layers = 1});
        target.drawn = device.handle().createSemaphore({});
    }
    size = wanted;
    return true;
}

void Screen::State::record(const gpu::Commands& commands, const Target& target, std::span<const Layer> layers) const {
    readyForTransfer(commands, target.image, Layout::eUndefined);
    if (layers.empty() || layers.front().high - layers.front().low != size) {
        const vk::ClearColorValue backdrop{std::array{0.055f, 0.06f, 0.075f, 1.0f}};
        commands.clearColorImage(target.image, Layout::eTransferDstOptimal, backdrop, wholeImage);
    }
    for (const Layer& layer : layers) {
        if (glm::max(layer.low, 0) == layer.low && glm::min(layer.high, size) == layer.high)
            blit(commands, layer, target.image);
    }
    const vk::Rect2D area{{0, 0}, {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)}};
    commands.beginRenderPass({.renderPass = *pass, .framebuffer = *target.framebuffer, .renderArea = area},
                             vk::SubpassContents::eInline);
    painter->draw(*commands);
    commands.endRenderPass();
}

Screen::Screen(Window& window, const std::string& deviceName) : state_(std::make_unique<State>(window, deviceName)) {
    reloadFonts();
}

Screen::~Screen() = default;

gpu::Device& Screen::device() {
    return state_->device;
}

std::string Screen::deviceName() const {
    return state_->device.name();
}

bool Screen::software() const {
    return state_->device.isSoftware();
}

void Screen::reloadFonts() {
    State& state = *state_;
    gpu::Device& device = state.device;
    const std::lock_guard lock(device.queueMutex());
    state.painter.reset();
    const vk::DescriptorPoolSize font{vk::DescriptorType::eCombinedImageSampler, 1};
    state.descriptors =
        device.handle().createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet,
                                              .maxSets = 1,
                                              .poolSizeCount = 1,
                                              .pPoolSizes = &font});
    const auto run = [&device](const std::function<void(VkCommandBuffer)>& record) {
        device.run([&](const gpu::Commands& commands) { record(*commands); });
    };
    state.painter.emplace(GuiTarget{*device.instance(), *device.physical(), *device.handle(), device.queueFamily(),
                                    *device.queue(), *state.descriptors, *state.pass, run});
}

bool Screen::present(std::span<const Layer> layers, ivec2 size) {
    State& state = *state_;
    const std::unique_lock lock(state.device.queueMutex(), std::chrono::milliseconds(50));
    if (!lock) return false;
    if (size != state.size && !state.makeSwapchain(size)) return false;
    try {
        const uint32_t index = state.swapchain.acquireNextImage(UINT64_MAX, *state.acquired).second;
        const Target& target = state.targets.at(index);
        state.device.run([&](const gpu::Commands& commands) { state.record(commands, target, layers); },
                         *state.acquired, *target.drawn);
        const vk::Result result = state.device.queue().presentKHR({.waitSemaphoreCount = 1,
                                                                   .pWaitSemaphores = &*target.drawn,
                                                                   .swapchainCount = 1,
                                                                   .pSwapchains = &*state.swapchain,
                                                                   .pImageIndices = &index});
        if (result == vk::Result::eSuboptimalKHR) state.size = ivec2(0);
        return true;
    } catch (const vk::OutOfDateKHRError&) {
        state.size = ivec2(0);
        return false;
    }
}

}  // namespace mirrorbox
