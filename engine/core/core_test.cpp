#include <gmock/gmock.h>
#include <sys/stat.h>
#include <webp/encode.h>

#include "engine/core/image_file.h"
#include "engine/core/json.h"
#include "engine/core/testing/error_message.h"
#include "engine/core/testing/scratch_folder.h"

namespace mirrorbox {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;

ByteImage gradient() {
    ByteImage image(16, 8);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) image.at(x, y) = {x * 8, y * 8, 128, 255};
    }
    return image;
}

TEST(Files, WritingReplacesTheContentsAndLeavesNothingElse) {
    const ScratchFolder folder;
    const Path file = folder.write("a.txt", "a long first version");
    writeFile(file, std::string("b\0c", 3));
    EXPECT_EQ(readFile(file), std::string("b\0c", 3));
    EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), fs::directory_iterator()), 1);
}

TEST(Files, WritingKeepsALinkAndThePermissions) {
    const ScratchFolder folder;
    const Path file = folder.write("real", "old");
    const fs::perms owner = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, owner);
    fs::create_symlink(file, folder / "link");
    writeFile(folder / "link", "new");
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(readFile(file), "new");
    EXPECT_EQ(fs::status(file).permissions(), owner);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const ScratchFolder folder;
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), 0600), 0);
    EXPECT_THAT(errorMessage([&] { readFile(folder / "gone"); }), AllOf(HasSubstr("gone"), HasSubstr("No such file")));
    EXPECT_THAT(errorMessage([&] { readFile(folder.path()); }), HasSubstr("is a folder"));
    EXPECT_THAT(errorMessage([&] { readFile(folder / "pipe"); }), HasSubstr("not a regular file"));
    EXPECT_THAT(errorMessage([&] { readFile(folder.write("big", "12345"), 4); }), HasSubstr("limit"));
    EXPECT_THAT(errorMessage([&] { writeFile(folder / "no/file", ""); }), HasSubstr("folder does not exist"));
    EXPECT_THAT(errorMessage([&] { writeFile(folder / "pipe", ""); }), HasSubstr("not a regular file"));
}

TEST(ImageFile, DecodesPngJpegAndWebp) {
    const ByteImage image = gradient();
    EXPECT_EQ(decodeImage(encodePng(image)).pixels, image.pixels);
    EXPECT_NEAR(decodeImage(encodeJpeg(image, 95)).at(10, 4).r, 80, 4);

    uint8_t* webp = nullptr;
    const size_t size = WebPEncodeLosslessRGBA(&image.pixels[0].x, image.width, image.height, 4 * image.width, &webp);
    const std::string bytes(reinterpret_cast<const char*>(webp), size);
    WebPFree(webp);
    EXPECT_EQ(decodedSize(bytes), ivec2(16, 8));
    EXPECT_EQ(decodeImage(bytes).pixels, image.pixels);
}

TEST(ImageFile, RefusesWhatItCannotDecode) {
    std::string png = encodePng(gradient());
    EXPECT_THAT(errorMessage([&] { decodeImage(png.substr(0, 50)); }), HasSubstr("damaged"));
    EXPECT_THAT(errorMessage([&] { decodeImage("\xabKTX 20"); }), HasSubstr("KTX"));
    EXPECT_THAT(errorMessage([&] { decodeImage(""); }), HasSubstr("not a PNG"));
    png[17] = png[21] = 1;  // Adds 65,536 to the width and the height.
    EXPECT_THROW(decodeImage(png), ImageTooLarge);
}

TEST(ImageFile, RadianceSurvivesPastTheLargestHalfFloat) {
    const ScratchFolder folder;
    RadianceImage image(16, 4, vec3(0.25f, 0.5f, 1));
    image.at(3, 1) = vec3(131072, 65536, 32768);
    for (const char* name : {"a.hdr", "a.EXR"}) {
        writeRadianceImage(folder / name, image);
        EXPECT_EQ(readRadianceImage(folder / name).pixels, image.pixels) << name;
    }
}

TEST(ImageFile, RadianceIsFiniteAndNotNegative) {
    const ScratchFolder folder;
    writeRadianceImage(folder / "a.exr", RadianceImage(1, 1, vec3(-1, infinity, std::nanf(""))));
    EXPECT_EQ(readRadianceImage(folder / "a.exr").at(0, 0), vec3(0, 65504, 0));
}

TEST(ImageFile, PngRadianceIsSrgb) {
    const ScratchFolder folder;
    writePng(folder / "a.png", ByteImage(2, 1, {188, 0, 255, 255}));
    EXPECT_NEAR(readRadianceImage(folder / "a.png").at(0, 0).r, 0.503f, 1e-3f);
}

TEST(ImageFile, RadianceCutShortIsRefused) {
    const ScratchFolder folder;
    RadianceImage image(64, 32);
    for (size_t i = 0; i < image.pixels.size(); ++i) image.pixels[i] = vec3(i % 7, i % 11, i % 13);
    for (const char* name : {"a.hdr", "a.exr"}) {
        writeRadianceImage(folder / name, image);
        const std::string whole = readFile(folder / name);
        for (const size_t size : {size_t{0}, size_t{20}, whole.size() / 2, whole.size() - 1}) {
            const Path file = folder.write(name, whole.substr(0, size));
            EXPECT_THAT(errorMessage([&] { readRadianceImage(file); }), HasSubstr(name)) << size;
        }
    }
}

TEST(Json, SkipsAByteOrderMark) {
    EXPECT_EQ(parseJson("\xef\xbb\xbf{\r\n\"a\": 1}\r\n")["a"], 1);
}

TEST(Json, ErrorsGiveTheLineAndTheCause) {
    const auto errorIn = [](const std::string& text) { return errorMessage([&] { parseJson(text); }); };
    EXPECT_EQ(errorIn("{\n\"a\": 1,\n}"), "line 2: a comma after the last item");
    EXPECT_EQ(errorIn("{\n\n// note\n}"), "line 3: JSON has no comments");
    EXPECT_EQ(errorIn("[1,\n2"), "line 2: the text ends too soon");
    EXPECT_EQ(errorIn("[1e999]"), "line 1: a number is too large");
    EXPECT_THAT(errorIn("\xff\xfe{"), HasSubstr("UTF-16"));
    EXPECT_THAT(errorIn(std::string(100'000, '[')), HasSubstr("nested deeper"));
    EXPECT_EQ(errorIn("\"\\\"" + std::string(1000, '[') + "\""), "no error");
}

}  // namespace
}  // namespace mirrorbox
