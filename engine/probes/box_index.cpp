#include "engine/probes/box_index.h"

namespace mirrorbox {

BoxIndex::BoxIndex(std::vector<TurnedBox> boxes)
    : boxes_(std::move(boxes)),
      side_(1 + 2 * static_cast<int>(std::sqrt(boxes_.size()))),
      columns_(static_cast<size_t>(side_) * side_) {
    for (TurnedBox& box : boxes_) {
        box.size += 0.1f * smallest(box.size);
        bounds_.add(box.bounds());
    }
    for (size_t i = 0; i < boxes_.size(); ++i) {
        const Bounds bounds = boxes_[i].bounds();
        const ivec2 low = cellOf(bounds.low);
        const ivec2 high = cellOf(bounds.high);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) columns_[y * side_ + x].push_back(static_cast<int>(i));
        }
    }
}

ivec2 BoxIndex::cellOf(vec3 point) const {
    const vec3 at = (point - bounds_.low) / bounds_.size() * static_cast<float>(side_);
    // Written so that the NaN of empty or flat bounds gives cell 0.
    const auto cell = [&](float x) { return x > 0 ? static_cast<int>(std::min(x, static_cast<float>(side_ - 1))) : 0; };
    return {cell(at.x), cell(at.z)};
}

std::vector<int> BoxIndex::holding(vec3 point) const {
    const ivec2 cell = cellOf(point);
    std::vector<int> found;
    for (const int i : columns_[cell.y * side_ + cell.x]) {
        if (boxes_[i].contains(point)) found.push_back(i);
    }
    return found;
}

}  // namespace mirrorbox
