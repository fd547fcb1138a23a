#include "app/editor/drag.h"

#include <fmt/core.h>

#include <cmath>

namespace mirrorbox {
namespace {

using Kind = Handle::Kind;

constexpr float snapPixels = 9;
constexpr float angleStep = pi / 12;
constexpr float wallAngleReach = pi / 60;

}  // namespace

Drag::Drag(Tool tool, Handle handle, std::vector<Probe> probes, const Viewport& viewport, vec2 pixel)
    : tool_(tool),
      handle_(std::move(handle)),
      viewport_(viewport),
      startPixel_(pixel),
      start_(std::move(probes)),
      probes_(start_) {}

std::string Drag::label() const {
    constexpr std::array labels{"Resize", "Move", "Rotate", "Move capture point", "Change margin"};
    return labels.at(static_cast<size_t>(tool_));
}

const std::vector<Probe>& Drag::moveTo(vec2 pixel, const Snapping& snapping) {
    onSurface_ = false;
    // Where the pointer has no answer, past a vanishing point for one, the last result stays.
    if (pixel == startPixel_) {
        probes_ = start_;
    } else if (handle_.kind == Kind::ring) {
        if (const auto angle = turn(pixel)) rotate(*angle, snapping);
    } else if (handle_.kind != Kind::face) {
        if (const auto offset = shift(pixel)) move(*offset, snapping);
    } else if (const auto distance = travel(pixel)) {
        tool_ == Tool::margin ? setMargin(*distance, snapping) : resize(*distance, snapping);
    }
    if (onSurface_) readout_ += "  ·  on a surface";
    return probes_;
}

std::optional<float> Drag::travel(vec2 pixel) const {
    const float pulled = glm::dot(pixel - startPixel_, handle_.pull);
    if (handle_.endOn) return 2 * pulled * viewport_.pixelLength(handle_.anchor);
    // The point of the axis nearest to the ray: Ericson, Real-Time Collision Detection, section 5.1.8.
    const Ray ray = viewport_.rayAt(*viewport_.project(handle_.anchor) + pulled * handle_.pull);
    const vec3 toAnchor = handle_.anchor - ray.origin;
    const float cosine = glm::dot(ray.direction, handle_.direction);
    const float sineSquared = 1 - cosine * cosine;
    if (sineSquared < 2e-3f) return std::nullopt;
    const float distance =
        (cosine * glm::dot(toAnchor, ray.direction) - glm::dot(toAnchor, handle_.direction)) / sineSquared;
    if (!viewport_.project(handle_.anchor + distance * handle_.direction)) return std::nullopt;
    return distance;
}

/// Relative to the anchor.
std::optional<vec3> Drag::onPlane(vec2 pixel) const {
    const Ray ray = viewport_.rayAt(pixel);
    const vec3 toAnchor = handle_.anchor - ray.origin;
    const float cosine = glm::dot(ray.direction, handle_.direction);
    if (std::abs(cosine) < 0.03f) return std::nullopt;
    const float distance = glm::dot(toAnchor, handle_.direction) / cosine;
    if (distance < 0 && !viewport_.camera.orthographic()) return std::nullopt;
    return distance * ray.direction - toAnchor;
}

std::optional<vec3> Drag::shift(vec2 pixel) const {
    if (handle_.kind == Kind::arrow) {
        const auto distance = travel(pixel);
        return distance ? std::optional(*distance * handle_.direction) : std::nullopt;
    }
    const auto from = onPlane(startPixel_);
    const auto to = onPlane(pixel);
    return from && to ? std::optional(*to - *from) : std::nullopt;
}

std::optional<float> Drag::turn(vec2 pixel) const {
    if (handle_.endOn) return glm::dot(pixel - startPixel_, handle_.pull) / (handleReach * viewport_.uiScale);
    const auto from = onPlane(startPixel_);
    const auto to = onPlane(pixel);
    if (!from || !to) return std::nullopt;
    return std::atan2(glm::dot(glm::cross(*from, *to), handle_.direction), glm::dot(*from, *to));
}

/// The correction along the faces' common axis that puts one of them on a surface, or else the first on the grid.
float Drag::snapFaces(const Probe& probe, std::initializer_list<Face> faces, const Snapping& snapping) {
    const float reach = snapPixels * viewport_.uiScale * viewport_.pixelLength(handle_.anchor);
    for (const Face face : faces) {
        const auto offset = snapping.surfaces ? offsetToSurface(*snapping.surfaces, probe, face, reach) : std::nullopt;
        onSurface_ |= offset.has_value();
        if (offset) return face.side * *offset;
    }
    const Face first = *faces.begin();
    return offsetToGrid(facePoint(probe, first), boxAxis(probe, first.axis), snapping.gridStep);
}

void Drag::resize(float distance, const Snapping& snapping) {
    const Probe& start = start_.back();
    const Face face = handle_.face;
    const float thinnest = glm::min(start.size[face.axis], largest(start.size) / 100);
    const auto pushed = [&](float by) {
        const float outwards = glm::max(by, thinnest - start.size[face.axis]);
        Probe probe = start;
        probe.size[face.axis] += outwards;
        probe.center += handle_.direction * (outwards / 2);
        return probe;
    };
    probes_.back() = pushed(distance + face.side * snapFaces(pushed(distance), {face}, snapping));
    constexpr std::array extents{"Width", "Height", "Depth"};
    readout_ = fmt::format("{} {}", extents[face.axis], lengthText(probes_.back().size[face.axis]));
}

void Drag::setMargin(float distance, const Snapping& snapping) {
    float length = glm::max(marginLength(start_.back()) + distance, 0.0f);
    if (snapping.gridStep > 0) length -= std::remainder(length, snapping.gridStep);
    for (Probe& probe : probes_) probe.margin = marginFraction(probe, length);
    readout_ = "Margin " + lengthText(length);
}

void Drag::move(vec3 offset, const Snapping& snapping) {
    const Probe& start = start_.back();
    for (int axis = 0; axis < 3; ++axis) {
        const vec3 direction = boxAxis(start, axis);
        const bool follows = handle_.kind == Kind::arrow ? axis == handle_.face.axis
                                                         : std::abs(glm::dot(direction, handle_.direction)) < 0.99f;
        if (!follows) continue;
        Probe moved = start;
        moved.center += offset;
        // A capture point on a surface would see nothing, so it takes the grid alone.
        offset +=
            direction * (tool_ == Tool::capture ? offsetToGrid(start.capture + offset, direction, snapping.gridStep)
                                                : snapFaces(moved, {{axis, -1}, {axis, 1}}, snapping));
    }
    for (size_t i = 0; i < probes_.size(); ++i) {
        probes_[i].capture = start_[i].capture + offset;
        if (tool_ == Tool::move) probes_[i].center = start_[i].center + offset;
    }
    readout_ = "Moved " + lengthText(glm::length(offset));
}

void Drag::rotate(float angle, const Snapping& snapping) {
    const auto turned = [&](Probe probe, float by) {
        const quat rotation = glm::angleAxis(by, handle_.direction);
        probe.center = handle_.anchor + rotation * (probe.center - handle_.anchor);
        probe.capture = handle_.anchor + rotation * (probe.capture - handle_.anchor);
        probe.rotation = glm::normalize(rotation * probe.rotation);
        return probe;
    };
    const auto toWalls = snapping.surfaces && handle_.face.axis == 1
                             ? turnToWalls(*snapping.surfaces, turned(start_.back(), angle), wallAngleReach)
                             : std::nullopt;
    onSurface_ = toWalls.has_value();
    if (toWalls) {
        angle += *toWalls;
    } else if (snapping.gridStep > 0) {
        angle -= std::remainder(angle, angleStep);
    }
    for (size_t i = 0; i < probes_.size(); ++i) probes_[i] = turned(start_[i], angle);
    readout_ = fmt::format("Turned {:.1f}°", glm::degrees(angle));
}

std::string lengthText(float length) {
    if (length >= 100) return fmt::format("{:.0f} m", length);
    return length >= 0.1f || length == 0 ? fmt::format("{:.2f} m", length) : fmt::format("{:.2g} m", length);
}

}  // namespace mirrorbox
