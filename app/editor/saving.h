// Saving, baking, exporting and closing. Nothing is replaced without asking.
#pragma once

#include "app/editor/editor.h"
#include "engine/probes/bake_files.h"
#include "engine/probes/export.h"

namespace mirrorbox {

/// `then` runs only if the save succeeds. A demo's own file is never written: saving one asks where.
void save(Editor& editor, const std::function<void()>& then = {});
void saveAs(Editor& editor, const std::function<void()>& then = {});

/// Runs `then` once any unsaved work has been saved or given up.
void settleUnsavedWork(Editor& editor, const std::function<void()>& then);
void quit(Editor& editor);

/// Each asks where, then writes as the editor's task.
void bakeToFiles(Editor& editor, BakeFormat format);
void exportTo(Editor& editor, ExportTarget target);

}  // namespace mirrorbox
