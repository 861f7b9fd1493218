// A Model 3D as its file lists it. The binary and ASCII readers and scripts fill one; finishing it builds the model.
#pragma once

#include "convert/import.h"
#include "convert/skeleton.h"

enum { WK_M3D_MAX_VERTICES = 3 * WK_MAX_TRIANGLES };

/// A position, a normal or a quaternion.
typedef struct {
    float xyzw[4];
    uint32_t color; // Zero for none.
    uint32_t skin;  // Into `skins`, or any other number for none.
} wk_m3d_vertex;

typedef struct {
    float u, v;
} wk_m3d_uv;

typedef struct {
    uint32_t material; // Or WK_NO_INDEX.
    wk_script_corner corners[3];
} wk_m3d_face;

/// From this time on, a bone has this pose.
typedef struct {
    uint32_t milliseconds, bone;
    wk_bone_pose pose;
} wk_m3d_change;

/// The material properties that matter here, by their numbers in a binary file.
enum { WK_M3D_KD = 0, WK_M3D_KE = 4, WK_M3D_D = 7, WK_M3D_MAP_KD = 128, WK_M3D_MAP_KE = 132, WK_M3D_MAP_D = 135 };

/// Start from wk_m3d_start. Bones, sequences and materials go straight into the import's builder, the first two
/// in the file's axes and scale until it is finished.
typedef struct {
    wk_import *import;
    float scale;
    WK_ARRAY(wk_m3d_vertex) vertices;
    WK_ARRAY(wk_m3d_uv) uvs;
    WK_ARRAY(wk_m3d_face) faces;
    WK_ARRAY(wk_influences) skins;
    WK_ARRAY(wk_m3d_change) changes;  // Of the action being read, in order of time.
    WK_ARRAY(const char *) scripts;   // Procedural surfaces, by name.
    WK_ARRAY(uint32_t) stated_colors; // Each material's Kd.
    wk_table materials;               // Name to one more than the index.
    wk_table assets;                  // Name to an inlined wk_source.
    wk_table textures;                // Name to two more than the texture's index.
    wk_table known;                   // For scripts: the vertices and UVs so far, by value.
    size_t known_vertices, known_uvs;
} wk_m3d;

wk_m3d wk_m3d_start(wk_import *import);
/// If `read` is true, runs the procedural surfaces and builds the model. Either way it frees the lists.
bool wk_m3d_finish(wk_m3d *model, bool read);

/// Starts a material, which the next three calls change. False if there are too many.
bool wk_m3d_add_material(wk_m3d *model, const char *name);
void wk_m3d_set_color(wk_m3d *model, int property, uint32_t color);
void wk_m3d_set_number(wk_m3d *model, int property, float number);
void wk_m3d_set_map(wk_m3d *model, int property, const char *name);
/// Returns WK_NO_INDEX if there is none.
uint32_t wk_m3d_find_material(const wk_m3d *model, const char *name);

/// False if an index is out of range, or there are too many faces.
bool wk_m3d_add_face(wk_m3d *model, uint32_t material, const wk_script_corner corners[3]);
/// Looks up a position and a rotation. False if either is out of range.
bool wk_m3d_pose(const wk_m3d *model, uint32_t position, uint32_t rotation, wk_bone_pose *pose);
/// Turns `changes` into a looping sequence, and empties them.
void wk_m3d_add_action(wk_m3d *model, const char *name, uint32_t milliseconds);
