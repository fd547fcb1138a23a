// Follows the KTX 2.0 specification and, for the descriptor, the Khronos Data Format Specification 1.3.
#include "engine/probes/ktx2.h"

#include <bit>
#include <glm/gtc/packing.hpp>

namespace mirrorbox {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr uint32_t rgba16f = 97;  // VK_FORMAT_R16G16B16A16_SFLOAT
constexpr uint32_t texelBytes = 8;

template <typename Number>
void put(std::string& bytes, std::initializer_list<Number> numbers) {
    bytes.append(reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number));
}

std::string formatDescriptor() {
    constexpr uint32_t blockBytes = 24 + 4 * 16;
    std::string bytes;
    put<uint32_t>(bytes, {4 + blockBytes, 0, 2 | blockBytes << 16});  // Khronos's basic block, version 2.
    put<uint8_t>(bytes, {1, 1, 1, 0});                                // RGB, BT.709, linear, straight alpha.
    put<uint32_t>(bytes, {0, texelBytes, 0});                         // Blocks of one texel, in one plane.
    constexpr uint32_t signedFloat = 0xc0;
    uint32_t bit = 0;
    for (const uint32_t channel : {0, 1, 2, 15}) {
        put<uint32_t>(bytes, {bit | 15 << 16 | (channel | signedFloat) << 24, 0});
        put<float>(bytes, {-1, 1});
        bit += 16;
    }
    return bytes;
}

}  // namespace

std::string ktx2Cube(std::span<const CubeMip> mips) {
    using namespace std::string_view_literals;
    const auto side = static_cast<uint32_t>(mips.front().faces[0].width);
    const auto levels = static_cast<uint32_t>(mips.size());
    const std::string descriptor = formatDescriptor();
    constexpr std::string_view writer = "KTXwriter\0Mirrorbox\0"sv;
    static_assert(writer.size() % 4 == 0);
    const uint32_t descriptorAt = 80 + 24 * levels;
    const auto keysAt = static_cast<uint32_t>(descriptorAt + descriptor.size());
    constexpr uint32_t keysBytes = 4 + writer.size();
    const uint32_t dataAt = (keysAt + keysBytes + texelBytes - 1) / texelBytes * texelBytes;

    std::string bytes("\xabKTX 20\xbb\r\n\x1a\n");
    put<uint32_t>(bytes, {rgba16f, 2, side, side, 0, 0, 6, levels, 0});
    put<uint32_t>(bytes, {descriptorAt, keysAt - descriptorAt, keysAt, keysBytes});
    put<uint64_t>(bytes, {0, 0});

    // The index runs from the largest level, and the data from the smallest.
    const auto sizeOf = [](const CubeMip& mip) { return uint64_t{6} * texelBytes * mip.faces[0].pixels.size(); };
    uint64_t end = dataAt;
    for (const CubeMip& mip : mips) end += sizeOf(mip);
    bytes.reserve(end);
    for (const CubeMip& mip : mips) {
        end -= sizeOf(mip);
        put<uint64_t>(bytes, {end, sizeOf(mip), sizeOf(mip)});
    }
    bytes += descriptor;
    put<uint32_t>(bytes, {writer.size()});
    bytes += writer;
    bytes.resize(dataAt);
    for (auto mip = mips.rbegin(); mip != mips.rend(); ++mip) {
        for (const RadianceImage& face : mip->faces) {
            for (const vec3 texel : face.pixels)
                put<uint64_t>(bytes, {glm::packHalf4x16(vec4(glm::min(texel, 65504.0f), 1))});
        }
    }
    return bytes;
}

}  // namespace mirrorbox
