#include "engine/core/image_file.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <webp/decode.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>

#include "engine/core/error.h"
#include "engine/core/exr.h"

namespace mirrorbox {
namespace {

template <typename T>
using StbPixels = std::unique_ptr<T, decltype(&stbi_image_free)>;

const uint8_t* dataOf(std::string_view bytes) {
    return reinterpret_cast<const uint8_t*>(bytes.data());
}

int sizeOf(std::string_view bytes) {
    return static_cast<int>(std::min<size_t>(bytes.size(), std::numeric_limits<int>::max()));
}

int64_t bigEndian(std::string_view bytes) {
    int64_t value = 0;
    for (const char byte : bytes) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
}

bool isWebp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

[[noreturn]] void failDamaged() {
    fail("is damaged or cut short");
}

ivec2 stbSize(std::string_view bytes) {
    ivec2 size;
    if (stbi_info_from_memory(dataOf(bytes), sizeOf(bytes), &size.x, &size.y, nullptr) == 0) failDamaged();
    checkImageSize(size);
    return size;
}

/// Whether a Radiance file holds all its rows. Past the end of one that does not, stb makes up pixels or never returns.
bool hasAllRows(std::string_view bytes, ivec2 size) {
    const size_t sizeLine = bytes.find("\n-Y ");
    if (sizeLine == std::string_view::npos) return false;
    size_t at = bytes.find('\n', sizeLine + 1) + 1;
    const bool runLength = size.x >= 8 && bytes.substr(at, 2) == "\2\2";
    if (!runLength) return bytes.size() - at >= size_t{4} * size.x * size.y;
    for (int row = 0; row < size.y; ++row) {
        at += 4;
        for (int values = 0; values < 4 * size.x;) {
            const int code = at < bytes.size() ? static_cast<uint8_t>(bytes[at]) : 0;
            if (code == 0) return false;
            values += code > 128 ? code - 128 : code;  // A run of one value, or that many different ones.
            at += code > 128 ? 2 : 1 + code;
        }
    }
    return at <= bytes.size();
}

RadianceImage decodeHdr(std::string_view bytes) {
    ivec2 size = stbSize(bytes);
    if (!hasAllRows(bytes, size)) failDamaged();
    const StbPixels<float> pixels(stbi_loadf_from_memory(dataOf(bytes), sizeOf(bytes), &size.x, &size.y, nullptr, 3),
                                  stbi_image_free);
    if (!pixels) failDamaged();
    RadianceImage image(size.x, size.y);
    std::copy_n(reinterpret_cast<const vec3*>(pixels.get()), image.pixels.size(), image.pixels.data());
    return image;
}

RadianceImage radianceFromSrgb(const ByteImage& source) {
    std::array<float, 256> linear{};
    for (int value = 0; value < 256; ++value) linear[value] = linearFromSrgb(static_cast<float>(value) / 255);
    RadianceImage image(source.width, source.height);
    std::transform(source.pixels.begin(), source.pixels.end(), image.pixels.begin(),
                   [&](glm::u8vec4 pixel) { return vec3(linear[pixel.r], linear[pixel.g], linear[pixel.b]); });
    return image;
}

/// An infinity is a half float that overflowed, so it becomes the largest half.
void makeFinite(RadianceImage& image) {
    for (vec3& pixel : image.pixels) {
        for (int i = 0; i < 3; ++i) pixel[i] = pixel[i] == infinity ? 65504.0f : pixel[i] > 0 ? pixel[i] : 0.0f;
    }
}

void appendTo(void* text, void* data, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
}

std::string encodeHdr(const RadianceImage& image) {
    std::string bytes;
    stbi_write_hdr_to_func(appendTo, &bytes, image.width, image.height, 3, &image.pixels[0].x);
    return bytes;
}

}  // namespace

ivec2 decodedSize(std::string_view bytes) {
    if (isWebp(bytes)) {
        ivec2 size;
        if (WebPGetInfo(dataOf(bytes), bytes.size(), &size.x, &size.y) == 0) failDamaged();
        return size;
    }
    if (bytes.starts_with("\xabKTX")) fail("is a KTX image, which is not supported");
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8")) fail("is not a PNG, JPEG or WebP image");
    // stb gives no size for a PNG that is too large for it, and that is not damage.
    if (bytes.size() >= 24 && bytes.substr(12, 4) == "IHDR") {
        checkImageSize({bigEndian(bytes.substr(16, 4)), bigEndian(bytes.substr(20, 4))});
    }
    return stbSize(bytes);
}

ByteImage decodeImage(std::string_view bytes) {
    ivec2 size = decodedSize(bytes);
    ByteImage image;
    if (isWebp(bytes)) {
        image = ByteImage(size.x, size.y);
        uint8_t* pixels = &image.pixels[0].x;
        if (!WebPDecodeRGBAInto(dataOf(bytes), bytes.size(), pixels, image.pixels.size() * 4, size.x * 4))
            failDamaged();
        return image;
    }
    const StbPixels<stbi_uc> pixels(stbi_load_from_memory(dataOf(bytes), sizeOf(bytes), &size.x, &size.y, nullptr, 4),
                                    stbi_image_free);
    if (!pixels) failDamaged();
    const auto* first = reinterpret_cast<const glm::u8vec4*>(pixels.get());
    image.width = size.x;
    image.height = size.y;
    image.pixels.assign(first, first + static_cast<size_t>(size.x) * size.y);
    return image;
}

std::string encodePng(const ByteImage& image) {
    std::string bytes;
    stbi_write_png_to_func(appendTo, &bytes, image.width, image.height, 4, image.pixels.data(), image.width * 4);
    return bytes;
}

std::string encodeJpeg(const ByteImage& image, int quality) {
    std::string bytes;
    stbi_write_jpg_to_func(appendTo, &bytes, image.width, image.height, 4, image.pixels.data(), quality);
    return bytes;
}

RadianceImage readRadianceImage(const Path& file) {
    const std::string bytes = readFile(file);
    try {
        const bool exr = bytes.starts_with("v/1\x01");
        if (!exr && !bytes.starts_with("#?")) {
            const std::string extension = extensionOf(file);
            if (extension == ".hdr" || extension == ".exr") fail("is not a Radiance HDR or OpenEXR image");
            return radianceFromSrgb(decodeImage(bytes));
        }
        RadianceImage image = exr ? readExr(file) : decodeHdr(bytes);
        makeFinite(image);
        return image;
    } catch (const std::exception& error) {
        fail("{}: {}", file.string(), error.what());
    }
}

void writePng(const Path& file, const ByteImage& image) {
    writeFile(file, encodePng(image));
}

void writeRadianceImage(const Path& file, const RadianceImage& image) {
    const std::string extension = extensionOf(file);
    if (extension != ".hdr" && extension != ".exr") fail("{}: the name must end in .hdr or .exr", file.string());
    writeFile(file, extension == ".hdr" ? encodeHdr(image) : encodeExr(image));
}

}  // namespace mirrorbox
