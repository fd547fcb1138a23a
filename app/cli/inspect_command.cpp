#include "app/cli/commands.h"
#include "app/cli/report.h"
#include "app/cli/studio.h"
#include "engine/probes/inspect.h"

namespace mirrorbox {

ExitStatus inspectCommand(const Arguments& arguments) {
    Level level = openAndWarn(arguments);
    const Rays& rays = *level.rays();
    const Shading shading = arguments.look.shading;
    const std::vector<Probe> probes = worldProbes(level.document, *level.scene, rays.pose());
    const ProbeLookup lookup(rays, probes, shading, nodesUnder(*level.scene, level.document.exclude));
    const vec3 normal = arguments.normal == vec3(0) ? vec3(0) : glm::normalize(arguments.normal);
    const Coverage coverage = lookup.coverage(arguments.at, normal);

    Report shares = Report::array();
    for (const ProbeShare& share : coverage.probes) {
        shares.push_back({{"index", share.probe},
                          {"name", probes[share.probe].name},
                          {"share", rounded(share.share, 6)},
                          {"weight", rounded(share.weight, 6)},
                          {"visibility", rounded(share.visibility, 6)},
                          {"reason", reasonFor(share, coverage, probes, shading)}});
    }
    print(arguments, {{"tier", servingTier(coverage)}, {"sky", rounded(coverage.sky, 6)}, {"probes", shares}},
          explain(coverage, probes, shading));
    return exitDone;
}

}  // namespace mirrorbox
