mirrorbox_layer(gpu PUBLIC mirrorbox_core deps::vulkan)
