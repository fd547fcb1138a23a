#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/probes/document.h"

namespace mirrorbox {

/// Indices of probes, without repeats. The last is the active one, which has the handles.
using Selection = std::vector<int>;

/// The document being edited, the selection, and every step that led to them.
class History {
public:
    explicit History(ProbeDocument document) : now_{std::move(document)} {}

    const ProbeDocument& document() const { return now_.document; }
    /// Grows with each change of the document, undoing included.
    uint64_t revision() const { return revision_; }

    const Selection& selection() const { return now_.selection; }
    int active() const { return now_.selection.empty() ? -1 : now_.selection.back(); }
    bool selected(int probe) const;
    /// Not a step of its own, but undoing a step brings back the selection that it was made with.
    void select(Selection selection);
    void toggle(int probe);

    /// Shows a change at once. Previews with one label are one step, up to a commit.
    void preview(const std::string& label, ProbeDocument document);
    bool previewing() const { return previewing_; }
    /// A step that changed nothing is dropped.
    void commit();
    void cancel();
    /// A whole step.
    void apply(const std::string& label, ProbeDocument document);

    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }
    /// The label of the step that would be undone or redone; empty if there is none.
    std::string undoLabel() const { return past_.empty() ? "" : past_.back().label; }
    std::string redoLabel() const { return future_.empty() ? "" : future_.back().label; }

private:
    struct State {
        ProbeDocument document;
        Selection selection;
        std::string label;
    };

    void travel(std::vector<State>& from, std::vector<State>& to);

    State now_;
    State beforePreview_;
    bool previewing_ = false;
    std::vector<State> past_;
    std::vector<State> future_;
    uint64_t revision_ = 1;
};

}  // namespace mirrorbox
