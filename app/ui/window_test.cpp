// Drives the real program with mouse and keys, on an X server of its own. Needs Xvfb and xdotool.
#include <X11/XWDFile.h>
#include <arpa/inet.h>
#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <iterator>
#include <sstream>
#include <thread>

#include "app/editor/handles.h"
#include "app/editor/notices.h"
#include "app/editor/testing/room_file.h"
#include "engine/core/error.h"
#include "engine/core/image_file.h"
#include "engine/core/testing/scratch_folder.h"
#include "engine/probes/probe_file.h"

namespace mirrorbox {
namespace {

/// A child that writes to a file, and that does not outlive this or the test.
class Process {
public:
    Process(std::vector<std::string> words, const Path& output) {
        writeFile(output, "");
        std::vector<char*> arguments(words.size() + 1);
        for (size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
        pid_ = fork();
        if (pid_ < 0) fail("cannot start {}", words[0]);
        if (pid_ > 0) return;
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        const int file = open(output.c_str(), O_WRONLY);
        dup2(file, STDOUT_FILENO);
        dup2(file, STDERR_FILENO);
        execvp(arguments[0], arguments.data());
        perror(arguments[0]);
        _exit(127);
    }
    ~Process() {
        if (ended()) return;
        kill(pid_, SIGTERM);
        waitpid(pid_, nullptr, 0);
    }
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    bool ended() { return ended_ = ended_ || waitpid(pid_, &status_, WNOHANG) == pid_; }
    bool succeeded() const { return ended_ && status_ == 0; }

private:
    pid_t pid_ = 0;
    int status_ = 0;
    bool ended_ = false;
};

class WindowTest : public testing::Test {
protected:
    void SetUp() override {
        server_.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "960x540x24", "-nolisten",
                                                 "tcp", "-noreset", "-fbdir", folder_.path()},
                        folder_ / "server");
        // Among whatever else it says, the server prints its display's number on a line of its own.
        std::string number;
        until("the X server", [&] {
            std::istringstream lines(readFile(folder_ / "server"));
            if (server_->ended()) fail("Xvfb ended: {}", lines.str());
            while (std::getline(lines, number) && !lines.eof()) {
                if (!number.empty() && std::isdigit(number[0]) != 0) return true;
            }
            return false;
        });
        setenv("DISPLAY", (":" + number).c_str(), 1);
        unsetenv("WAYLAND_DISPLAY");
        setenv("XDG_SESSION_TYPE", "x11", 1);
        setenv("XDG_RUNTIME_DIR", folder_.path().c_str(), 1);
        setenv("XDG_STATE_HOME", (folder_ / "state").c_str(), 1);
        setenv("MIRRORBOX_VALIDATE", "1", 1);
        writeRoom(scene_);
        writeRadianceImage(folder_ / "sky.hdr", RadianceImage(8, 4, {0.1f, 0.3f, 1}));
        writeFile(probeFile_, R"({"sky": {"file": "sky.hdr"}, "resolution": 32, "bounces": 1, "probes": []})");
    }

    void until(const char* what, const std::function<bool()>& done) {
        for (const auto start = Clock::now(); !done();) {
            const bool died = program_ && program_->ended() && !done();
            if (died || secondsSince(start) > 90)
                fail("waited in vain for {}. {}", what, program_ ? readFile(log_) : "");
            std::this_thread::sleep_for(std::chrono::milliseconds(25));
        }
    }

    /// Runs xdotool, and returns what it prints.
    std::string send(const std::string& command) {
        std::istringstream words("xdotool " + command);
        Process tool({std::istream_iterator<std::string>(words), {}}, folder_ / "tool");
        until("xdotool", [&] { return tool.ended(); });
        return readFile(folder_ / "tool");
    }

    void untilTitled(const std::string& title) {
        until(title.c_str(), [&] { return send("search --name Mirrorbox getwindowname") == title + " - Mirrorbox\n"; });
    }

    /// Only the software driver can present to Xvfb.
    void launch() {
        program_.emplace(std::vector<std::string>{MIRRORBOX_PROGRAM, scene_, "--from=-3,2.2,2.7", "--to=3,0.6,0",
                                                  "--msaa=1", "--device=llvmpipe"},
                         log_);
        untilTitled("room.gltf");
    }

    void quit() {
        send("key ctrl+q");
        until("the program to end", [&] { return program_->ended(); });
        EXPECT_TRUE(program_->succeeded());
        EXPECT_THAT(readFile(log_), testing::Not(testing::ContainsRegex("[Vv]alidation|VUID")));
        program_.reset();
    }

    Probe save() {
        untilTitled("*room.gltf");
        send("key ctrl+s");
        untilTitled("room.gltf");
        return loadProbeFile(probeFile_).probes.at(0);
    }

    std::string moveTo(vec3 point) const {
        const ivec2 pixel = glm::round(viewport_.project(point).value());
        return fmt::format(" mousemove {} {} ", pixel.x, pixel.y);
    }

    /// Drags the handle on the +X face of `box` to that X.
    void dragFace(const Probe& box, float x) {
        const vec3 from = facePoint(box, {0, 1});
        const vec3 to(x, from.y, from.z);
        send(moveTo(from) + "mousedown 1" + moveTo((from + to) / 2.0f) + moveTo(to) + "mouseup 1");
    }

    /// The colour on screen, from the server's memory-mapped XWD file.
    vec3 colorAt(vec3 point) const {
        const std::string image = readFile(folder_ / "Xvfb_screen0");
        XWDFileHeader header{};
        std::memcpy(&header, image.data(), sizeof(header));
        const ivec2 pixel(viewport_.project(point).value());
        const size_t at = ntohl(header.header_size) + ntohl(header.ncolors) * sz_XWDColor +
                          pixel.y * ntohl(header.bytes_per_line) + 4 * pixel.x;
        const auto channel = [&](size_t offset) { return static_cast<unsigned char>(image.at(at + offset)); };
        return {channel(2), channel(1), channel(0)};
    }

    /// The mirror floor shows the red wall where the probe serves it, and the blue sky elsewhere.
    void untilFloorIs(const char* hue, vec3 point) {
        until(hue, [&] {
            const vec3 color = colorAt(point);
            return std::string(hue) == "red" ? color.r > 1.2f * glm::max(color.g, color.b) && color.r > 60
                                             : color.b > color.r && color.b > 60;
        });
    }

    ScratchFolder folder_;
    Path scene_ = folder_ / "room.gltf";
    Path probeFile_ = folder_ / "room.probes.json";
    Path log_ = folder_ / "log";
    Viewport viewport_{lookAt({-3, 2.2f, 2.7f}, {3, 0.6f, 0}, 0.05f), {960, 540}};
    std::optional<Process> server_;
    std::optional<Process> program_;
};

TEST_F(WindowTest, AddDragUndoSaveAndReopen) {
    const vec3 nearWall(3.2f, 0, 0.2f);
    const vec3 midRoom(1, 0, 1.2f);
    launch();
    untilFloorIs("blue", nearWall);

    send(moveTo({1, 0, -1}) + "key n F2 d e n Return ctrl+s");
    until("the named probe to be saved", [&] {
        const std::vector<Probe> probes = loadProbeFile(probeFile_).probes;
        return probes.size() == 1 && probes[0].name == "den";
    });
    untilTitled("room.gltf");
    const Probe added = loadProbeFile(probeFile_).probes.at(0);
    EXPECT_LT(glm::distance(added.size, vec3(8, 3, 6)), 0.1f);
    untilFloorIs("red", nearWall);

    dragFace(added, 2);
    const Probe resized = save();
    EXPECT_NEAR(resized.center.x + resized.size.x / 2, 2, 0.1f);
    EXPECT_NEAR(resized.center.x - resized.size.x / 2, added.center.x - added.size.x / 2, 1e-3f);
    EXPECT_EQ(resized.capture, added.capture);
    untilFloorIs("blue", nearWall);

    Probe withMargin = resized;
    withMargin.margin = 0.2f;
    send("key 5");
    dragFace(marginShell(withMargin), 14);
    EXPECT_NEAR(marginLength(save()), 12, 1);
    untilFloorIs("red", nearWall);

    send("key ctrl+z");
    EXPECT_EQ(save(), resized);
    untilFloorIs("blue", nearWall);
    quit();

    launch();
    untilFloorIs("red", midRoom);
    untilFloorIs("blue", nearWall);

    // Resizing is safe, and a killed editor offers its work back.
    send("mousemove 200 100 key ctrl+a key Delete search --name Mirrorbox windowsize 333 222 windowsize 900 500");
    untilTitled("*room.gltf");
    program_.reset();
    EXPECT_THAT(readFile(log_), testing::Not(testing::ContainsRegex("[Vv]alidation|VUID")));
    launch();
    send("key Return");
    untilTitled("*room.gltf");
    untilFloorIs("blue", midRoom);
    send("key ctrl+z");
    quit();
}

}  // namespace
}  // namespace mirrorbox
