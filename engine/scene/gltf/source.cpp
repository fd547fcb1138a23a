#include "engine/scene/gltf/source.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "engine/core/json.h"
#include "engine/scene/gltf/compression.h"
#include "engine/scene/gltf/schema.h"
#include "engine/scene/gltf/text.h"
#include "engine/scene/gltf_container.h"

namespace mirrorbox::gltf {
namespace {

using Json = nlohmann::json;

const Value absent;

/// Removes a member and returns it, or null.
Json take(Json& object, const char* key) {
    Json value = std::move(object[key]);
    object.erase(key);
    return value;
}

std::string takeText(Json& object, const char* key) {
    Json value = take(object, key);
    return value.is_string() ? std::move(value.get_ref<std::string&>()) : "";
}

/// `root` has no buffers or images left: tinygltf misreads their URIs and checks none of their ranges.
tinygltf::Model parseModel(Json root) {
    // It also refuses indices without a buffer view, as Draco's and sparse ones are, so they get a stand-in.
    const auto standIn = static_cast<int>(root["bufferViews"].size());
    root["bufferViews"].push_back({{"buffer", 0}, {"byteLength", 0}});
    for (Json& accessor : root["accessors"]) accessor.emplace("bufferView", standIn);
    const std::string text = root.dump();
    root = nullptr;

    tinygltf::Model model;
    std::string error;
    std::string warning;
    if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &error, &warning, text.data(), text.size(), "")) {
        fail("is not valid glTF: {}", printable(error.substr(0, error.find('\n')), 200));
    }
    model.bufferViews.pop_back();
    for (tinygltf::Accessor& accessor : model.accessors) {
        if (accessor.bufferView == standIn) accessor.bufferView = -1;
    }
    return model;
}

/// Where a view's bytes lie in the file, before any unpacking.
struct Range {
    size_t buffer = 0;
    size_t offset = 0;
    size_t length = 0;
};

const Value& meshoptOf(const tinygltf::BufferView& view) {
    return extension(view.extensions, "EXT_meshopt_compression");
}

Range rangeOf(const tinygltf::BufferView& view) {
    const Value& meshopt = meshoptOf(view);
    if (!meshopt.IsObject()) return {static_cast<size_t>(view.buffer), view.byteOffset, view.byteLength};
    const auto size = [&](const char* key) { return static_cast<size_t>(wholeOr(member(meshopt, key), 0)); };
    return {size("buffer"), size("byteOffset"), size("byteLength")};
}

std::string readBuffer(Json& buffer, size_t index, std::string& binaryChunk, const UriReader& read) {
    const std::string uri = takeText(buffer, "uri");
    if (uri.empty() && binaryChunk.empty()) fail("buffers[{}] has neither a URI nor a binary chunk", index);
    std::string bytes;
    try {
        bytes = uri.empty() ? std::exchange(binaryChunk, {}) : read(uri);
    } catch (const Error& error) {
        fail("buffers[{}]: {}", index, printable(error.what(), 500));
    }
    const size_t length = buffer["byteLength"];
    if (bytes.size() < length) {
        const std::string name = uri.empty() || uri.starts_with("data:") ? "" : " (" + printable(uri) + ")";
        fail("buffers[{}]{} is cut short: it has {} of its {} bytes", index, name, bytes.size(), length);
    }
    bytes.resize(length);
    if (bytes.capacity() > 2 * length) bytes.shrink_to_fit();
    return bytes;
}

/// Reads only the buffers that views need, which leaves out meshopt's fallback.
std::vector<std::string> readBuffers(Json list, const tinygltf::Model& model, std::string binaryChunk,
                                     const UriReader& read) {
    std::vector<bool> needed(list.size());
    size_t total = 0;
    for (size_t view = 0; view < model.bufferViews.size(); ++view) {
        const Range range = rangeOf(model.bufferViews[view]);
        const size_t length = list[range.buffer]["byteLength"];
        if (range.offset + range.length > length) {
            fail("bufferViews[{}] ends at byte {}, past the end of its buffer of {}", view, range.offset + range.length,
                 length);
        }
        if (!needed[range.buffer]) total += length;
        needed[range.buffer] = true;
        if (meshoptOf(model.bufferViews[view]).IsObject()) total += model.bufferViews[view].byteLength;
        checkGeometryBytes(total);
    }
    std::vector<std::string> buffers(list.size());
    for (size_t i = 0; i < buffers.size(); ++i) {
        if (needed[i]) buffers[i] = readBuffer(list[i], i, binaryChunk, read);
    }
    return buffers;
}

}  // namespace

Source::Source(std::string file, const UriReader& read) {
    GltfContainer container = unpackGltf(std::move(file));
    Json root = parseJson(std::exchange(container.json, {}));
    warnings = checkSchema(root);
    for (Json& node : root["nodes"]) {
        const Json extras = take(node, "extras");
        nodeExtras.push_back(extras.is_null() ? "" : extras.dump());
    }
    Json buffers = take(root, "buffers");
    Json images = take(root, "images");
    model = parseModel(std::move(root));
    for (Json& description : images) {
        tinygltf::Image& image = model.images.emplace_back();
        image.name = takeText(description, "name");
        image.uri = takeText(description, "uri");
        image.bufferView = description.value("bufferView", -1);
    }

    buffers_ = readBuffers(std::move(buffers), model, std::move(container.binary), read);
    views.resize(model.bufferViews.size());
    unpackedViews_.resize(views.size());
    tbb::parallel_for(size_t{0}, views.size(), [&](size_t i) {
        const tinygltf::BufferView& view = model.bufferViews[i];
        const Range range = rangeOf(view);
        views[i] = std::string_view(buffers_[range.buffer]).substr(range.offset, range.length);
        if (!meshoptOf(view).IsObject()) return;
        unpackedViews_[i] = decodeMeshopt(views[i], meshoptOf(view), view.byteLength, i);
        views[i] = unpackedViews_[i];
    });
    for (const std::string& buffer : buffers_) bytes += buffer.size();
    for (const std::string& view : unpackedViews_) bytes += view.size();
}

const Value& extension(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found == extensions.end() ? absent : found->second;
}

const Value& member(const Value& object, const char* key) {
    return object.IsObject() ? object.Get(key) : absent;
}

int wholeOr(const Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

float numberOr(const Value& value, float fallback) {
    return value.IsNumber() ? narrow(value.GetNumberAsDouble()) : fallback;
}

std::vector<double> numbersOf(const Value& list) {
    std::vector<double> numbers(list.ArrayLen());
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = list.Get(static_cast<int>(i)).GetNumberAsDouble();
    return numbers;
}

float narrow(double number) {
    return static_cast<float>(glm::clamp(number, -1e18, 1e18));
}

void checkGeometryBytes(size_t bytes) {
    if (bytes > limits::geometryBytes) fail("has more geometry than the limit of {} GiB", limits::geometryBytes >> 30);
}

}  // namespace mirrorbox::gltf
