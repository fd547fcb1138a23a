#include "engine/gpu/device.h"

#include <algorithm>
#include <bit>
#include <cctype>
#include <cstdlib>
#include <optional>

#include "engine/core/error.h"
#include "engine/gpu/commands.h"

namespace mirrorbox::gpu {
namespace {

constexpr const char* installHint = "install your GPU's Vulkan driver, or mesa-vulkan-drivers for a software one";

VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                         const VkDebugUtilsMessengerCallbackDataEXT* data, void* options) {
    static_cast<DeviceOptions*>(options)->onValidationMessage(data->pMessage);
    return VK_FALSE;
}

std::string lowered(std::string text) {
    for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    return text;
}

int preference(vk::PhysicalDeviceType type) {
    using enum vk::PhysicalDeviceType;
    return type == eDiscreteGpu ? 3 : type == eIntegratedGpu ? 2 : type == eCpu ? 0 : 1;
}

bool isCapable(const vk::raii::PhysicalDevice& device) {
    const vk::PhysicalDeviceFeatures features = device.getFeatures();
    const auto extensions = device.enumerateDeviceExtensionProperties();
    return device.getProperties().apiVersion >= VK_API_VERSION_1_3 && features.imageCubeArray &&
           features.dualSrcBlend &&
           std::any_of(extensions.begin(), extensions.end(), [](const vk::ExtensionProperties& extension) {
               return std::string_view(extension.extensionName.data()) == VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME;
           });
}

std::optional<uint32_t> queueFamilyOf(VkInstance instance, const vk::raii::PhysicalDevice& device,
                                      const DeviceOptions& options) {
    constexpr auto wanted = vk::QueueFlagBits::eGraphics | vk::QueueFlagBits::eCompute;
    const auto families = device.getQueueFamilyProperties();
    for (uint32_t i = 0; i < families.size(); ++i) {
        if ((families[i].queueFlags & wanted) == wanted &&
            (!options.canPresent || options.canPresent(instance, *device, i))) {
            return i;
        }
    }
    return std::nullopt;
}

}  // namespace

Device::Device(DeviceOptions options) : options_(std::move(options)) {
    if (!options_.onValidationMessage && std::getenv("MIRRORBOX_VALIDATE") != nullptr) {
        options_.onValidationMessage = [](const char* message) { fmt::print(stderr, "validation: {}\n", message); };
    }
    createInstance();
    choosePhysicalDevice();
    createDevice();
}

Device::~Device() = default;

void Device::createInstance() {
    const bool validate = static_cast<bool>(options_.onValidationMessage);
    std::vector<const char*> extensions = options_.windowExtensions;
    extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    const char* layer = "VK_LAYER_KHRONOS_validation";
    const auto synchronization = vk::ValidationFeatureEnableEXT::eSynchronizationValidation;
    const vk::ValidationFeaturesEXT features{.enabledValidationFeatureCount = 1,
                                             .pEnabledValidationFeatures = &synchronization};
    const vk::ApplicationInfo application{.pApplicationName = "Mirrorbox", .apiVersion = VK_API_VERSION_1_3};
    try {
        instance_ = context_.createInstance({.pNext = validate ? &features : nullptr,
                                             .pApplicationInfo = &application,
                                             .enabledLayerCount = validate ? 1u : 0u,
                                             .ppEnabledLayerNames = &layer,
                                             .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                             .ppEnabledExtensionNames = extensions.data()});
    } catch (const vk::IncompatibleDriverError&) {
        fail("no Vulkan driver was found: {}", installHint);
    } catch (const vk::LayerNotPresentError&) {
        fail("the Vulkan validation layer is missing: install vulkan-validationlayers");
    }
    if (!validate) return;
    // The C struct, since the callback's C++ type differs between versions of Vulkan-Hpp.
    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = onMessage,
        .pUserData = &options_};
    messenger_ = instance_.createDebugUtilsMessengerEXT(std::bit_cast<vk::DebugUtilsMessengerCreateInfoEXT>(messenger));
}

void Device::choosePhysicalDevice() {
    std::string usable;
    int best = -1;
    for (const vk::raii::PhysicalDevice& device : instance_.enumeratePhysicalDevices()) {
        const std::optional<uint32_t> family = queueFamilyOf(*instance_, device, options_);
        if (!family || !isCapable(device)) continue;
        const vk::PhysicalDeviceProperties properties = device.getProperties();
        usable += fmt::format("{}\"{}\"", usable.empty() ? "" : ", ", properties.deviceName.data());
        const bool named = lowered(properties.deviceName.data()).find(lowered(options_.name)) != std::string::npos;
        if (!named || preference(properties.deviceType) <= best) continue;
        best = preference(properties.deviceType);
        physical_ = device;
        properties_ = properties;
        queueFamily_ = *family;
    }
    if (usable.empty()) fail("no device offers Vulkan 1.3 with cube arrays and push descriptors: {}", installHint);
    if (best < 0) fail("no device is named \"{}\"; choose from {}", options_.name, usable);
}

void Device::createDevice() {
    std::vector<const char*> extensions{VK_KHR_PUSH_DESCRIPTOR_EXTENSION_NAME};
    if (options_.canPresent) extensions.push_back(VK_KHR_SWAPCHAIN_EXTENSION_NAME);
    const vk::PhysicalDeviceVulkan13Features modern{.shaderDemoteToHelperInvocation = true,
                                                    .synchronization2 = true,
                                                    .dynamicRendering = true,
                                                    .maintenance4 = true};
    const vk::PhysicalDeviceFeatures features{
        .imageCubeArray = true, .dualSrcBlend = true, .samplerAnisotropy = physical_.getFeatures().samplerAnisotropy};
    const float priority = 1;
    const vk::DeviceQueueCreateInfo queue{
        .queueFamilyIndex = queueFamily_, .queueCount = 1, .pQueuePriorities = &priority};
    device_ = physical_.createDevice({.pNext = &modern,
                                      .queueCreateInfoCount = 1,
                                      .pQueueCreateInfos = &queue,
                                      .enabledExtensionCount = static_cast<uint32_t>(extensions.size()),
                                      .ppEnabledExtensionNames = extensions.data(),
                                      .pEnabledFeatures = &features});
    queue_ = device_.getQueue(queueFamily_, 0);
    pool_ = device_.createCommandPool(
        {.flags = vk::CommandPoolCreateFlagBits::eTransient, .queueFamilyIndex = queueFamily_});
    commands_ = std::move(device_.allocateCommandBuffers({.commandPool = *pool_, .commandBufferCount = 1}).front());
    done_ = device_.createFence({});
}

void Device::run(const std::function<void(const Commands&)>& record, vk::Semaphore wait, vk::Semaphore signal) {
    const std::lock_guard lock(queueMutex_);
    pool_.reset();
    commands_.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    barrier(commands_);
    record(commands_);
    barrier(commands_, vk::PipelineStageFlagBits2::eHost);
    commands_.end();

    const vk::PipelineStageFlags stage = vk::PipelineStageFlagBits::eAllCommands;
    queue_.submit(vk::SubmitInfo{.waitSemaphoreCount = wait ? 1u : 0u,
                                 .pWaitSemaphores = &wait,
                                 .pWaitDstStageMask = &stage,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &*commands_,
                                 .signalSemaphoreCount = signal ? 1u : 0u,
                                 .pSignalSemaphores = &signal},
                  *done_);
    std::ignore = device_.waitForFences(*done_, true, UINT64_MAX);  // With no timeout, it succeeds or throws.
    device_.resetFences(*done_);
}

void Device::label(vk::ObjectType type, uint64_t object, const char* text) const {
    device_.setDebugUtilsObjectNameEXT({.objectType = type, .objectHandle = object, .pObjectName = text});
}

}  // namespace mirrorbox::gpu
