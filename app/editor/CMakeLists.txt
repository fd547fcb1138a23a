mirrorbox_layer(editor PUBLIC mirrorbox_probes)
