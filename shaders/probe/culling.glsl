// Limits a point's candidates to the probes that reach its cell. Include it before sampling.glsl, with two hooks:
//
//     #define PROBE_GRID probeGrid      // A CellGrid.
//     uint probeGridWord(int index)     // The grid's lists.
//
// The words start with one for each cell, x fastest: the index of its first entry, shifted left by cellCountBits, plus
// the number of entries. An entry is an index into the set, and a cell's indices rise. To save time, an entry may add,
// shifted likewise, the number of twins that follow that probe in the set.
#define PROBE_CULLING

// A point outside the grid takes the nearest cell.
int cellAt(CellGrid grid, vec3 point) {
    ivec3 cell = ivec3(clamp((point - grid.origin) * grid.cellsPerUnit, vec3(0.0f), vec3(grid.cells - 1)));
    return (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x;
}

// The first entry and the one past the last.
ivec2 cellEntries(uint word) {
    int first = int(word >> cellCountBits);
    return ivec2(first, first + int(word & cellCountMask));
}

ivec2 candidatesAt(vec3 point) {
    return cellEntries(probeGridWord(cellAt(PROBE_GRID, point)));
}

int candidate(int entry) {
    return int(probeGridWord(entry) & cellCountMask);
}

int twinsAfter(int entry) {
    return int(probeGridWord(entry) >> cellCountBits);
}
