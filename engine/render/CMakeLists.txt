mirrorbox_layer(render PUBLIC mirrorbox_probes mirrorbox_gpu PRIVATE mirrorbox_shaders TBB::tbb
                TEST mirrorbox_core_testing)
target_precompile_headers(mirrorbox_render PRIVATE <vulkan/vulkan_raii.hpp> <functional> <map> <filesystem>
                          <glm/gtc/quaternion.hpp> <tbb/parallel_for.h>)
