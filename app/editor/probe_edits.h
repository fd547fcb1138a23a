// Edits of the open scene's probes. Each is one undoable step, and throws Error if it cannot be made.
#pragma once

#include "app/editor/editor.h"

namespace mirrorbox {

/// Fits a new probe to the room under the pointer, or else in the middle of the picture, and selects it.
void addProbe(Editor& editor);
void refitSelection(Editor& editor);
void duplicateSelection(Editor& editor);
void deleteSelection(Editor& editor);

/// Makes the selected probes ride on `node`, or on none if it is empty. They stay where they are.
void rideOn(Editor& editor, const std::string& node);
/// Leaves a node out of the captures, or lets it back in.
void toggleExcluded(Editor& editor, int node);

/// Places probes automatically, as the editor's task.
void placeAutomatically(Editor& editor);
/// `fault` is one of the analysis's current ones.
void fixFault(Editor& editor, const Fault& fault);

/// The selected probes in world space.
std::vector<Probe> selectedProbes(const Editor& editor);
/// The document with the selected probes, which were `before` in world space, moved to `after`.
ProbeDocument withSelectionMoved(const Editor& editor, ProbeDocument document, std::span<const Probe> before,
                                 std::span<const Probe> after);

/// A probe's name, or "Probe 3" for the third if it has none.
std::string displayName(const ProbeDocument& document, int probe);

}  // namespace mirrorbox
