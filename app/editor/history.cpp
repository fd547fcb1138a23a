#include "app/editor/history.h"

#include <algorithm>

namespace mirrorbox {

bool History::selected(int probe) const {
    return std::find(now_.selection.begin(), now_.selection.end(), probe) != now_.selection.end();
}

void History::select(Selection selection) {
    const int count = static_cast<int>(now_.document.probes.size());
    std::erase_if(selection, [count](int probe) { return probe < 0 || probe >= count; });
    now_.selection = std::move(selection);
}

void History::toggle(int probe) {
    Selection selection = now_.selection;
    if (std::erase(selection, probe) == 0) selection.push_back(probe);
    select(std::move(selection));
}

void History::preview(const std::string& label, ProbeDocument document) {
    if (document == now_.document) return;
    if (label != beforePreview_.label) commit();
    if (!previewing_) beforePreview_ = {now_.document, now_.selection, label};
    previewing_ = true;
    now_.document = std::move(document);
    select(now_.selection);
    ++revision_;
}

void History::commit() {
    if (!previewing_) return;
    previewing_ = false;
    if (beforePreview_.document == now_.document) return;
    past_.push_back(std::move(beforePreview_));
    future_.clear();
}

void History::cancel() {
    if (!previewing_) return;
    previewing_ = false;
    now_ = std::move(beforePreview_);
    ++revision_;
}

void History::apply(const std::string& label, ProbeDocument document) {
    commit();
    preview(label, std::move(document));
    commit();
}

void History::travel(std::vector<State>& from, std::vector<State>& to) {
    commit();
    if (from.empty()) return;
    now_.label = from.back().label;
    to.push_back(std::move(now_));
    now_ = std::move(from.back());
    from.pop_back();
    ++revision_;
}

}  // namespace mirrorbox
