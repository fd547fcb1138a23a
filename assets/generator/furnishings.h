// Things that stand in the demos. Each is built about the origin of the site's current object, or of `frame`.
#pragma once

#include "assets/generator/finishes.h"

namespace mirrorbox::demos {

void addPedestal(Site& site, Finish finish, vec3 size);
void addDrum(Site& site, Finish finish, float radius, float height);
void addBench(Site& site, const GalleryFinishes& finishes);

/// A glass case on a pedestal.
void addVitrine(Site& site, const GalleryFinishes& finishes, vec3 size, float pedestalHeight);

/// A gilt frame about a picture or a mirror, facing +Z.
void addFramed(Site& site, const GalleryFinishes& finishes, Finish picture, vec2 size);

/// A globe under a ring of smaller ones, hung from `drop` above it.
void addChandelier(Site& site, const GalleryFinishes& finishes, float radius, float drop);

/// A globe on a bracket, facing +Z.
void addSconce(Site& site, const GalleryFinishes& finishes, const mat4& frame);

/// A clipped tree in a pot. `crown` is its radius and half its height.
void addPottedTree(Site& site, const Finishes& finishes, vec2 crown, float trunk);

/// A tree for the distance.
Mesh cypressMesh(float height);

// Sculptures. Each stands on the origin.
Mesh ballMesh(float radius, int segments);
Mesh knotMesh(float radius);
Mesh twistedRingMesh(float radius);
Mesh zigzagColumnMesh(float height);
Mesh armillaryMesh(float radius);
Mesh vaseMesh(float height, float belly);

}  // namespace mirrorbox::demos
