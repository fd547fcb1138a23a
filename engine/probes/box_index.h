#pragma once

#include <vector>

#include "engine/probes/turned_box.h"

namespace mirrorbox {

/// Finds the boxes that hold a point, without trying them all. A box also holds the surfaces that lie on its faces,
/// or within a twentieth of its smallest side of them.
class BoxIndex {
public:
    explicit BoxIndex(std::vector<TurnedBox> boxes);

    /// In rising order.
    std::vector<int> holding(vec3 point) const;

private:
    ivec2 cellOf(vec3 point) const;

    std::vector<TurnedBox> boxes_;
    Bounds bounds_;
    int side_;
    std::vector<std::vector<int>> columns_;  ///< A square grid over the plan.
};

/// The boxes of probes or of rooms.
template <typename Item>
std::vector<TurnedBox> boxesOf(const std::vector<Item>& items) {
    std::vector<TurnedBox> boxes;
    boxes.reserve(items.size());
    for (const Item& item : items) {
        if constexpr (std::is_same_v<Item, Probe>) {
            boxes.push_back(TurnedBox::of(item));
        } else {
            boxes.push_back(item.box);
        }
    }
    return boxes;
}

}  // namespace mirrorbox
