mirrorbox_layer(gpu PUBLIC mirrorbox_core deps::vulkan)
target_precompile_headers(mirrorbox_gpu PRIVATE <vulkan/vulkan_raii.hpp> <functional> <glm/glm.hpp>)
