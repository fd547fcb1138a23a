#include "engine/core/exr.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <array>

#include "engine/core/error.h"

namespace mirrorbox {
namespace {

using ChannelNames = std::array<std::string, 3>;

/// Full floats, because a sun can pass the largest half.
Imf::FrameBuffer slicesOf(const RadianceImage& image, const ChannelNames& names, const Imath::Box2i& window) {
    Imf::FrameBuffer slices;
    for (int channel = 0; channel < 3; ++channel) {
        slices.insert(names[channel], Imf::Slice::Make(Imf::FLOAT, &image.pixels[0][channel], window, sizeof(vec3),
                                                       sizeof(vec3) * image.width));
    }
    return slices;
}

/// Plain RGB, else the first layer that has it, else luminance.
ChannelNames colorChannels(const Imf::ChannelList& channels) {
    if (channels.findChannel("R") != nullptr) return {"R", "G", "B"};
    std::set<std::string> layers;
    channels.layers(layers);
    for (const std::string& layer : layers) {
        if (channels.findChannel(layer + ".R") != nullptr) return {layer + ".R", layer + ".G", layer + ".B"};
    }
    if (channels.findChannel("Y") == nullptr || channels.findChannel("RY") != nullptr) fail("has no RGB channels");
    return {"Y", "Y", "Y"};
}

}  // namespace

RadianceImage readExr(const Path& file) {
    Imf::InputFile input(file.c_str());
    const Imath::Box2i window = input.header().dataWindow();
    const ivec2 size(window.size().x + 1, window.size().y + 1);
    checkImageSize(size);
    const ChannelNames names = colorChannels(input.header().channels());
    RadianceImage image(size.x, size.y);
    input.setFrameBuffer(slicesOf(image, names, window));
    input.readPixels(window.min.y, window.max.y);
    if (names[0] == names[2]) {
        for (vec3& pixel : image.pixels) pixel = vec3(pixel.b);
    }
    return image;
}

std::string encodeExr(const RadianceImage& image) {
    const ChannelNames names{"R", "G", "B"};
    Imf::Header header(image.width, image.height);
    for (const std::string& name : names) header.channels().insert(name, Imf::Channel(Imf::FLOAT));
    Imf::StdOSStream stream;
    {
        Imf::OutputFile output(stream, header);  // Its destructor finishes the stream.
        output.setFrameBuffer(slicesOf(image, names, header.dataWindow()));
        output.writePixels(image.height);
    }
    return stream.str();
}

}  // namespace mirrorbox
