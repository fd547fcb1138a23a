#include "assets/generator/finishes.h"

#include "assets/generator/textures.h"

namespace mirrorbox::demos {
namespace {

Material leafMaterial() {
    Material material = dielectric("leaves", paint(0x4a6437), 0.55f);
    material.doubleSided = true;
    return material;
}

}  // namespace

Material dielectric(const std::string& name, vec3 color, float roughness) {
    return {.name = name, .baseColor = vec4(color, 1), .metallic = 0, .roughness = roughness};
}

Material metal(const std::string& name, vec3 color, float roughness) {
    return {.name = name, .baseColor = vec4(color, 1), .roughness = roughness};
}

Finishes::Finishes(Site& site)
    : plaster(site.finish(dielectric("plaster", paint(0xebe6dc), 0.9f), plasterTexture(), 2.5f)),
      stone(site.tinted(plaster, "stone", paint(0xd8d2c6), 0.7f)),
      paving(site.finish(dielectric("paving", vec3(1), 0.75f), pavingTexture(), 3.6f)),
      wood(site.finish(dielectric("wood", vec3(1), 0.65f), woodTexture(), 1)),
      chrome(site.finish(metal("chrome", vec3(0.88f, 0.89f, 0.9f), 0.02f))),
      terracotta(site.tinted(plaster, "terracotta", paint(0x91604a), 0.8f)),
      hedge(site.finish(dielectric("hedge", vec3(1), 0.9f), foliageTexture(), 1.8f)),
      leaves(site.finish(leafMaterial())) {}

GalleryFinishes::GalleryFinishes(Site& site)
    : Finishes(site),
      ashlar(site.finish(dielectric("ashlar", vec3(1), 0.85f), ashlarTexture(), 3.6f)),
      whiteMarble(site.finish(dielectric("white marble", vec3(1), 0.2f),
                              marbleTexture(paint(0xdcd8cf), paint(0x55524e)), 1.8f)),
      blackMarble(site.finish(dielectric("black marble", vec3(1), 0.08f),
                              marbleTexture(paint(0x151517), paint(0x9c8a68)), 1.8f)),
      redMarble(
          site.finish(dielectric("red marble", vec3(1), 0.1f), marbleTexture(paint(0x6b403a), paint(0xe0c3a8)), 1.6f)),
      brass(site.finish(metal("polished brass", {0.93f, 0.7f, 0.32f}, 0.08f))),
      gilt(site.finish(metal("gilt", {0.95f, 0.7f, 0.3f}, 0.35f))),
      copper(site.finish(metal("copper", {0.95f, 0.56f, 0.42f}, 0.12f))),
      bronze(site.finish(metal("dark bronze", {0.09f, 0.07f, 0.05f}, 0.45f))),
      leather(site.finish(dielectric("leather", paint(0x8a4a26), 0.42f))),
      glass(site.finish({.name = "glass",
                         .baseColor = {0.93f, 0.98f, 0.96f, 1},
                         .metallic = 0,
                         .roughness = 0,
                         .doubleSided = true,
                         .transmission = 1})),
      shade(site.finish({.name = "opal glass",
                         .baseColor = {0.2f, 0.2f, 0.2f, 1},
                         .metallic = 0,
                         .emissive = {5, 3.9f, 2.5f},
                         .transmission = 0.05f})) {}

Finish waterFinish(Site& site, Material material, float repeat) {
    material.map(Map::normal).image = site.builder().addImage(rippleNormals());
    return site.finish(material, {}, repeat);
}

}  // namespace mirrorbox::demos
