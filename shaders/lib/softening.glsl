// What the view's forward pass says of a pixel's traced reflection, for resolve.comp. It takes all 16 bits of alpha.

struct Softening {
    float part;    // Of the pixel's light.
    float radius;  // In pixels.
    uint tag;      // Mostly differs from one reflected surface to the next; 0 if nothing is to be softened.
};

const float leastSoftening = 1.15;
const float softeningSteps = 3.5;  // To a doubling of the radius.
// The tags are a half float's exponents, so that it is neither denormal nor infinite.
const uint doubtfulTag = 30;

float packSoftening(Softening s) {
    if (s.part < 0.002) return 0;
    uint steps = uint(clamp(softeningSteps * log2(s.radius / leastSoftening), 0, 15));
    return unpackHalf2x16(steps >> 3 << 15 | s.tag << 10 | (steps & 7) << 7 | uint(127 * sqrt(min(s.part, 1)) + 0.5)).x;
}

// As a float, the half's fields lie 13 bits higher, and its exponent is 112 more.
uvec4 softeningTags(vec4 alpha) {
    return max(floatBitsToUint(alpha) >> 23 & 255, 112) - 112;
}

Softening unpackSoftening(float alpha) {
    uint bits = floatBitsToUint(alpha);
    float root = float(bits >> 13 & 127) / 127;
    float steps = float(bits >> 31 << 3 | bits >> 20 & 7) + 0.5;
    return Softening(root * root, alpha != 0 ? leastSoftening * exp2(steps / softeningSteps) : 0,
                     softeningTags(vec4(alpha)).x);
}
