#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <vector>
#include <vulkan/vulkan_raii.hpp>

namespace mirrorbox::gpu {

using Commands = vk::raii::CommandBuffer;

struct DeviceOptions {
    std::string name;  ///< Part of a device's name, in any case. If empty, the most capable device is taken.
    /// For a window: the instance extensions that it needs, and whether a queue family can present to it.
    std::vector<const char*> windowExtensions;
    std::function<bool(VkInstance, VkPhysicalDevice, uint32_t)> canPresent;
    /// If set, the validation layer runs, synchronization included, and reports here. The environment variable
    /// MIRRORBOX_VALIDATE turns it on too, reporting to standard error.
    std::function<void(const char*)> onValidationMessage;
};

/// A Vulkan 1.3 device with one queue. Throws Error, saying what to do, if there is none.
class Device {
public:
    explicit Device(DeviceOptions options = {});
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    ~Device();

    /// Records commands, submits them and waits. All earlier work is visible to them, and theirs to the host.
    void run(const std::function<void(const Commands&)>& record, vk::Semaphore wait = {}, vk::Semaphore signal = {});

    const vk::raii::Instance& instance() const { return instance_; }
    const vk::raii::PhysicalDevice& physical() const { return physical_; }
    const vk::raii::Device& handle() const { return device_; }
    const vk::raii::Queue& queue() const { return queue_; }
    /// run() holds it. So must any other use of the queue while two threads have the device.
    std::recursive_timed_mutex& queueMutex() { return queueMutex_; }
    uint32_t queueFamily() const { return queueFamily_; }
    const vk::PhysicalDeviceLimits& limits() const { return properties_.limits; }
    std::string name() const { return properties_.deviceName.data(); }
    bool isSoftware() const { return properties_.deviceType == vk::PhysicalDeviceType::eCpu; }

    /// Names an object for debuggers and validation messages.
    template <typename Handle>
    void label(Handle object, const char* text) const {
        label(Handle::objectType, reinterpret_cast<uint64_t>(static_cast<typename Handle::CType>(object)), text);
    }

private:
    void label(vk::ObjectType type, uint64_t object, const char* text) const;
    void createInstance();
    void choosePhysicalDevice();
    void createDevice();

    DeviceOptions options_;
    vk::raii::Context context_;
    vk::raii::Instance instance_ = nullptr;
    vk::raii::DebugUtilsMessengerEXT messenger_ = nullptr;
    vk::raii::PhysicalDevice physical_ = nullptr;
    vk::PhysicalDeviceProperties properties_;
    uint32_t queueFamily_ = 0;
    vk::raii::Device device_ = nullptr;
    vk::raii::Queue queue_ = nullptr;
    std::recursive_timed_mutex queueMutex_;
    vk::raii::CommandPool pool_ = nullptr;
    Commands commands_ = nullptr;
    vk::raii::Fence done_ = nullptr;
};

}  // namespace mirrorbox::gpu
