#include "app/cli/arguments.h"

#include <CLI/CLI.hpp>
#include <charconv>
#include <cmath>

#include "app/cli/commands.h"

namespace mirrorbox {
namespace {

constexpr const char* examples = R"(Examples:
  mirrorbox                                           the editor, on the demo
  mirrorbox level.glb                                 the editor, on a scene
  mirrorbox place level.glb --output level.probes.json
  mirrorbox check level.glb --json
  mirrorbox render level.glb --view mirror --output mirror.png
  mirrorbox inspect level.glb --at 0,0,2
  mirrorbox export level.glb --to godot --output probes.tscn

Each command has its own --help. Exit status: 0 done, 1 bad input or failure, 2 bad usage, 3 faults found.)";

/// Nothing unless the text is exactly that many finite numbers.
template <typename Vector>
std::optional<Vector> parseNumbers(std::string_view text, std::string_view separators) {
    Vector numbers;
    for (int i = 0; i < Vector::length(); ++i) {
        const size_t end = i + 1 < Vector::length() ? text.find_first_of(separators) : text.size();
        if (end == std::string_view::npos) return std::nullopt;
        const std::string field = CLI::detail::trim_copy(std::string(text.substr(0, end)));
        const auto [rest, error] = std::from_chars(field.data(), field.data() + field.size(), numbers[i]);
        if (error != std::errc() || rest != field.data() + field.size() || !std::isfinite(numbers[i]))
            return std::nullopt;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return numbers;
}

template <typename Target>
CLI::Option* addPoint(CLI::App& app, const std::string& flag, Target& target, const std::string& help) {
    const auto store = [&target, flag](const std::string& text) {
        const std::optional<vec3> point = parseNumbers<vec3>(text, ",");
        if (!point) throw CLI::ValidationError(flag, "\"" + text + "\" is not three numbers, as in 0,1.5,-2");
        target = *point;
    };
    return app.add_option_function<std::string>(flag, store, help)->type_name("X,Y,Z");
}

template <typename Enum, size_t count>
CLI::Option* addChoice(CLI::App& app, const std::string& flag, Enum& target,
                       const std::array<const char*, count>& names, const std::string& help) {
    const std::vector<std::string> choices(names.begin(), names.end());
    const auto store = [&target, choices, flag](const std::string& text) {
        const auto found = std::find(choices.begin(), choices.end(), text);
        if (found == choices.end())
            throw CLI::ValidationError(flag, "\"" + text + "\" is not one of " + CLI::detail::join(choices, ", "));
        target = static_cast<Enum>(found - choices.begin());
    };
    return app.add_option_function<std::string>(flag, store, help)->type_name(CLI::detail::join(choices, "|"));
}

/// Callbacks run in the order of their options' declaration, so a switch overrides --classic wherever it stands.
void addShading(CLI::App& app, Shading& shading) {
    const std::string group = "Shading";
    app.add_flag_callback(
           "--classic", [&shading] { shading = classicShading; },
           "What a box-projection engine shows: covers, bias, equal, box")
        ->group(group);
    addChoice(app, "--tier", shading.tier, tierNames, "What serves points outside every box")->group(group);
    addChoice(app, "--lod", shading.lod, lodNames, "How roughness picks a mip")->group(group);
    addChoice(app, "--blend", shading.blend, blendNames, "Whether walls, priority and nesting count")->group(group);
    addChoice(app, "--parallax", shading.parallax, parallaxNames, "Where a reflected ray is taken to end")
        ->group(group);
}

void addLevel(CLI::App& app, Arguments& a) {
    app.add_option("--probes", a.level.probes,
                   "A probe file, or auto or none (default: the file beside the scene, else auto)")
        ->type_name("FILE");
    app.add_option("--sky", a.level.sky, "An equirectangular .hdr, .exr, .png or .jpg")->type_name("FILE");
    std::vector<int> resolutions;
    for (int size = limits::minResolution; size <= limits::maxResolution; size *= 2) resolutions.push_back(size);
    app.add_option("--resolution", a.level.resolution, "Of a cube's face")->check(CLI::IsMember(resolutions));
    app.add_option("--bounces", a.level.bounces, "Capture passes")->check(CLI::Range(1, limits::bounces));
    app.add_option("--msaa", a.msaa, "Samples a pixel; 1 turns antialiasing off (default: 4)")
        ->check(CLI::IsMember({1, 4}));
    app.add_option("--device", a.device, "Part of a Vulkan device's name")->type_name("NAME");
    app.add_flag("--json", a.json, "Print the result as JSON");
    addShading(app, a.look.shading);
}

void addView(CLI::App& app, Arguments& a) {
    const auto storeSize = [&a](const std::string& text) {
        a.size = parseNumbers<ivec2>(text, "xX");
        if (!a.size || glm::clamp(*a.size, 1, limits::outputSide) != *a.size) {
            throw CLI::ValidationError("--size",
                                       fmt::format("\"{}\" is not WxH, each from 1 to {}", text, limits::outputSide));
        }
    };
    app.add_option_function<std::string>("--size", storeSize, "In pixels (default: 1280x720)")->type_name("WxH");
    addChoice(app, "--view", a.look.view, viewNames, "What to show");
    app.add_option("--exposure", a.exposure, "Stops, on top of the automatic exposure")
        ->check(CLI::Range(-20.0f, 20.0f));
    CLI::Option* camera = app.add_option("--camera", a.camera, "A camera's or its node's name")->type_name("NAME");
    CLI::Option* from = addPoint(app, "--from", a.from, "Where to look from")->excludes(camera);
    CLI::Option* to = addPoint(app, "--to", a.to, "What to look at")->needs(from);
    from->needs(to);
}

void addCommands(CLI::App& app, Arguments& a) {
    const auto add = [&](const char* name, Command command, const char* help) -> CLI::App& {
        CLI::App& sub = *app.add_subcommand(name, help);
        sub.footer("")->callback([&a, command] { a.command = command; });
        sub.add_option("scene", a.scene, "A .gltf or .glb file")->required();
        addLevel(sub, a);
        return sub;
    };
    const auto addOutput = [&](CLI::App& sub, const char* help) {
        sub.add_option("-o,--output", a.output, help)->required();
    };

    CLI::App& render = add("render", renderCommand, "Draw one image, with no window");
    addOutput(render, "A .png as the window shows it, or linear radiance as .hdr or .exr");
    addView(render, a);

    CLI::App& inspect = add("inspect", inspectCommand, "Say which tier and probes serve a point, and why");
    addPoint(inspect, "--at", a.at, "The point")->required();
    addPoint(inspect, "--normal", a.normal, "Which way the surface there faces");

    add("check", checkCommand, "Measure the reflection error and list placement faults");

    CLI::App& place = add("place", placeCommand, "Place probes automatically, and write a probe file");
    addOutput(place, "The probe file");
    place.add_option("--count", a.count, "The most probes to end with")
        ->check(CLI::Range(1, static_cast<int>(limits::probes)));
    place.add_flag("--keep", a.keep, "Keep the scene's probes, and add to them");
    place.add_flag("--force", a.force, "Overwrite the output if it exists");

    CLI::App& bake = add("bake", bakeCommand, "Write the prefiltered cubes and a manifest");
    addOutput(bake, "A folder");
    addChoice(bake, "--format", a.format, bakeFormatNames, "Of the cubes (default: ktx2)");

    CLI::App& exporting = add("export", exportCommand, "Write the probes for another tool");
    addOutput(exporting, "The file to write");
    addChoice(exporting, "--to", a.target, exportTargetNames, "The tool")->required();

    addView(add("bench", benchCommand, "Time loading, baking and drawing"), a);
}

}  // namespace

std::variant<Arguments, ExitStatus> parseArguments(int argc, const char* const* argv) {
    Arguments arguments;
    arguments.command = editCommand;
    CLI::App app("A reflection-probe renderer, and a workbench for placing probes.", "mirrorbox");
    app.set_version_flag("--version", "mirrorbox " MIRRORBOX_VERSION);
    app.failure_message([](const CLI::App*, const CLI::Error& error) {
        return fmt::format("mirrorbox: {} (see --help)\n", error.what());
    });
    app.require_subcommand(0, 1);
    app.footer(examples);
    app.add_option("scene", arguments.scene, "A .gltf or .glb file to open in the editor");
    addLevel(app, arguments);
    addView(app, arguments);
    addCommands(app, arguments);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitDone : exitUsage;
    }
    arguments.level.shading = arguments.look.shading;
    return arguments;
}

}  // namespace mirrorbox
