#include "app/editor/inspection.h"

namespace mirrorbox {

Inspection::Inspection(const Ray& sight, const Hit& hit, const Scene& scene)
    : point(hit.position),
      normal(hit.normal),
      reflected(glm::reflect(sight.direction, hit.normal)),
      object(scene.nodes[scene.instances[hit.instance].node].name) {}

void Inspection::update(LevelStage& stage, Shading shading) {
    const Rays& rays = *stage.rays();
    const std::tuple question(stage.history().revision(), &rays, shading);
    if (question == answered_) return;
    answered_ = question;

    const ProbeLookup lookup(rays, stage.probes(), shading, nodesUnder(*stage.scene(), stage.document().exclude));
    coverage = lookup.coverage(point, normal);
    taps = lookup.reflect(point, normal, reflected);
    const auto hit = rays.trace({point + rays.epsilon() * normal, reflected});
    trueHit = hit ? std::optional(hit->position) : std::nullopt;
}

}  // namespace mirrorbox
