// The one model type that every mesh and sprite format becomes: X forward, Z up, front faces counter-clockwise,
// v = 0 at the top of a texture. Every index in a loaded model has been checked against its array.
#pragma once

#include "assets/image.h"
#include "assets/search.h"

enum {
    WK_MODEL_LABEL_SIZE = 64,
    WK_MODEL_MAX_BONES = 256,
    WK_MODEL_NONE = -1, // No texture, parent or sequence.
};

/// Stored in the rest pose, so a model that is not animating needs no bones.
typedef struct {
    float position[3];
    float normal[3];
    float uv[2];
    uint32_t color; // 0xAABBGGRR; multiplies the diffuse colour. White unless the model `has_colors`.
} wk_model_vertex;

typedef struct {
    uint8_t bones[4];
    uint8_t weights[4]; // Heaviest first; they add up to 255.
} wk_model_weights;

typedef struct {
    /// An asset name that wk_load_image accepts, also for a picture inside the model file ("tank.glb#2").
    char name[WK_ASSET_NAME_SIZE];
    wk_image image; // The picture itself if it was inside the model file; otherwise its `pixels` are nullptr.
} wk_model_texture;

/// What a material does with its diffuse alpha.
typedef enum {
    WK_ALPHA_IGNORED,
    WK_ALPHA_TEAM,   // Opaque; with a team colour, diffuse becomes mix(team, rgb, alpha).
    WK_ALPHA_CUTOUT, // A hole where alpha is under half.
    WK_ALPHA_BLEND,
    WK_ALPHA_ADD, // Added to what is behind.
} wk_alpha_use;

enum {
    WK_SURFACE_TWO_SIDED = 1,
    WK_SURFACE_UNLIT = 2,
    WK_SURFACE_CHROME = 4,    // Texture coordinates come from the normal and the view; the stored ones face +X.
    WK_SURFACE_TEAM_GLOW = 8, // The emissive colour is multiplied by the team colour.
};

/// diffuse = color * diffuse texture * vertex colour; emissive = glow * emissive texture. No texture counts as white.
typedef struct {
    char name[WK_MODEL_LABEL_SIZE];
    uint32_t color;   // 0xAABBGGRR
    uint32_t glow;    // 0x00BBGGRR; zero when nothing glows.
    int32_t diffuse;  // An index into `textures`, or WK_MODEL_NONE.
    int32_t emissive; // Likewise.
    uint32_t alpha;   // A wk_alpha_use.
    uint32_t flags;   // WK_SURFACE_*
} wk_model_material;

/// A run of triangles with one material. Its indices count from `first_vertex` and stay below `vertex_count`.
typedef struct {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count;
    uint32_t material; // With the default skin. See wk_model_part_material.
    /// The part is drawn when (body / body_base) % body_count == body_choice. See wk_model_part_shown.
    uint32_t body_base, body_count, body_choice;
} wk_model_part;

/// A bone relative to its parent: scale, then rotation (a unit quaternion x, y, z, w), then position.
typedef struct {
    float position[3];
    float rotation[4];
    float scale[3];
} wk_bone_pose;

/// The rows of an affine transform: x' = rows[0][0] * x + rows[0][1] * y + rows[0][2] * z + rows[0][3].
typedef struct {
    float rows[3][4];
} wk_bone_transform;

typedef struct {
    char name[WK_MODEL_LABEL_SIZE];
    int32_t parent; // An earlier bone, or WK_MODEL_NONE.
    wk_bone_pose rest;
    wk_bone_transform inverse_rest; // From the model's space to the bone's, in the rest pose.
} wk_model_bone;

/// Evenly spaced frames from 0 to `seconds`, both included.
/// Bone b of frame f is poses[first_pose + f * bone_count + b].
typedef struct {
    char name[WK_MODEL_LABEL_SIZE];
    uint32_t first_pose, frame_count;
    float seconds;
    uint32_t loops;
} wk_model_sequence;

/// The numbers are those of a .spr file.
typedef enum {
    WK_SPRITE_UPRIGHT,         // Stands upright, parallel to the view plane. Plain images do this.
    WK_SPRITE_UPRIGHT_FACING,  // Stands upright, turned to the viewer's position.
    WK_SPRITE_PARALLEL,        // Parallel to the view plane.
    WK_SPRITE_ORIENTED,        // Fixed by the entity's angles.
    WK_SPRITE_PARALLEL_ROLLED, // Parallel to the view plane, with the entity's roll.
} wk_sprite_orientation;

/// One picture of a sprite. Its top left corner is `left` texels right of the origin and `top` texels above it.
typedef struct {
    uint32_t texture; // Always one whose `image` has pixels.
    float left, top;
} wk_model_frame;

/// A mesh (with parts) or a sprite (with frames). All arrays live as long as the model.
typedef struct {
    wk_model_vertex *vertices;
    wk_model_weights *weights; // One a vertex if the model has bones, else nullptr.
    uint32_t *indices;
    wk_model_part *parts;
    wk_model_material *materials;
    wk_model_texture *textures;
    uint32_t *skins; // skin_count rows of material_count: the material that replaces each.
    wk_model_bone *bones;
    wk_model_sequence *sequences;
    wk_bone_pose *poses;
    wk_model_frame *frames;
    uint32_t vertex_count, index_count, part_count, material_count, texture_count, skin_count;
    uint32_t bone_count, sequence_count, pose_count, frame_count;
    uint32_t sprite_orientation; // A wk_sprite_orientation.
    uint32_t sprite_alpha;       // A wk_alpha_use.
    float mins[3], maxs[3];      // Of the rest pose; for a sprite, of every frame turned about Z, in texels.
    bool has_colors;
} wk_model;

/// Frees a model returned by this module. nullptr is allowed.
void wk_model_free(wk_model *model);

bool wk_model_part_shown(const wk_model_part *part, uint32_t body);

/// Returns the index of the part's material under `skin`. A skin that the model lacks is the default one.
uint32_t wk_model_part_material(const wk_model *model, const wk_model_part *part, uint32_t skin);

/// Returns the index of the sequence of that name, ignoring case, or WK_MODEL_NONE.
int wk_model_find_sequence(const wk_model *model, const char *name);
