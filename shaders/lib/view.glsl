layout(push_constant) uniform Constants {
    ViewConstants view;
};

// `offset` is a point's, from the eye.
vec3 towardEye(vec3 offset) {
    return view.orthographic != 0 ? -view.forward : -unit(offset);
}
