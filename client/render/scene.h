/// One frame, as plain data. Everything that it points to need only last until wk_renderer_draw returns.
/// Throughout, zero is the default.
#pragma once

#include "render/mesh.h"

#define WK_NEAR_PLANE 4.0f
/// The lightmap value that leaves a texture as it is; 255 nearly doubles it.
#define WK_LIGHTMAP_ONE 128
/// Added to whatever is highlighted.
#define WK_HIGHLIGHT_COLOR ((wk_color){40, 40, 32, 0})
#define WK_TERRAIN_LAYERS 4
/// Point lights and sky layers past these counts are ignored.
#define WK_MAX_POINT_LIGHTS 256
#define WK_MAX_SKY_LAYERS 16

typedef struct {
    wk_vec3 origin;
    wk_angles angles;
    float fov;    ///< Horizontal, in degrees; 0 means 90.
    float aspect; ///< Width over height of the picture as it will be shown; 0 means square pixels.
} wk_camera;

/// `light = ambient + directed * max(0, normal . direction)`, for red, green and blue in x, y and z, up to 2.
typedef struct {
    wk_vec3 ambient, directed;
    wk_vec3 direction; ///< A unit vector towards the light, in world space.
} wk_lighting;

#define WK_DEFAULT_SUN ((wk_lighting){{0.35f, 0.35f, 0.35f}, {0.65f, 0.65f, 0.65f}, {-0.5f, -0.5f, 0.70710678f}})

typedef enum {
    WK_DRAW_OPAQUE,
    WK_DRAW_MASKED,   ///< Cut where the texture's alpha is under half.
    WK_DRAW_BLENDED,  ///< Mixed in by alpha, far to near. Writes no depth; has its id where alpha is half or more.
    WK_DRAW_ADDITIVE, ///< Added, times alpha. Writes no depth and no id.
    WK_DRAW_SKY,      ///< Shows the sky and hides what is behind. Meshes only.
    WK_DRAW_HIDDEN,
} wk_draw_mode;

/// How the `fixed` back end fills a primitive. `tiled` always textures with perspective.
typedef enum { WK_SHADE_TEXTURED, WK_SHADE_SOLID, WK_SHADE_GOURAUD, WK_SHADE_PERSPECTIVE_GOURAUD } wk_shading;

/// `colour = diffuse * color * light + emissive`. A zeroed wk_color that multiplies stands for opaque white.
typedef struct {
    const wk_texture *diffuse;  ///< nullptr is white.
    const wk_texture *emissive; ///< Optional.
    wk_color color;
    wk_color glow; ///< Multiplies `emissive`; with no such texture it is the emissive colour itself.
    wk_draw_mode mode;
    wk_shading shading;
    bool two_sided;
    bool unlit;
    bool clamp;               ///< The textures' edges stretch instead of repeating.
    bool team_color;          ///< Diffuse becomes `mix(team, rgb, alpha)`.
    bool warp;                ///< Ripples with the scene's time, as liquids do.
    float scroll_u, scroll_v; ///< Added to the texture coordinates.
} wk_material;

/// Takes a point at rest to its pose: row r gives `m[r][0] * x + m[r][1] * y + m[r][2] * z + m[r][3]`.
typedef struct {
    float m[3][4];
} wk_skin_matrix;

typedef struct {
    const wk_mesh *mesh;
    const wk_material *materials; ///< Parts and faces whose material is past the count are not drawn.
    int material_count;
    const wk_texture *const *lightmaps; ///< A face with none (out of range, or nullptr) is lit by its normal.
    int lightmap_count;
    const wk_skin_matrix *bones; ///< nullptr is the rest pose. Bones past the count stay at rest.
    int bone_count;
    wk_vec3 origin;
    wk_angles angles;
    float scale; ///< 0 means 1.
    uint32_t id; ///< What picking returns; 0 for the world.
    wk_color team;
    wk_color tint;     ///< Multiplies the materials' colour. Its alpha counts when blended or additive.
    wk_draw_mode mode; ///< Blended or additive here overrides the materials' own modes.
    int layer;         ///< Of things in one plane, the higher layer wins. A few at most.
    bool own_light;    ///< Use `light` rather than the scene's sun.
    wk_lighting light;
} wk_instance;

typedef struct {
    const wk_texture *texture;
    float size; ///< Units a repeat; u runs east and v south from the terrain's origin.
} wk_terrain_layer;

/// `lightmap` and `blend` may be of any size. Their row 0 is the southern one, and the centres of their corner texels
/// lie on the terrain's corners.
typedef struct {
    const wk_heightfield *field;
    wk_vec3 origin;                             ///< The south-west corner.
    wk_terrain_layer layers[WK_TERRAIN_LAYERS]; ///< Only the first is needed.
    const wk_texture *blend;    ///< Its red, green and blue lay layers 1, 2 and 3, in turn, over layer 0.
    const wk_texture *lightmap; ///< nullptr means the field's own `sunlight`.
    wk_color tint;
    uint32_t id;
} wk_terrain_instance;

/// A flat two-sided picture. The caller turns it to face the eye, if it should.
typedef struct {
    wk_vec3 center;
    wk_vec3 right, up;         ///< From the centre to the middles of those edges.
    const wk_texture *texture; ///< Clamped and unlit. nullptr is white.
    float u0, v0, u1, v1;      ///< The part of the texture, from the top left; all 0 means the whole.
    wk_color color;
    wk_draw_mode mode; ///< Sprites are usually WK_DRAW_MASKED.
    int layer;
    uint32_t id;
} wk_billboard;

typedef struct {
    wk_vec3 position;
    float u, v;
    wk_color color; ///< Taken as it is: zero is transparent black.
} wk_colored_vertex;

/// Unlit triangles in world space that change from frame to frame, three vertices each.
typedef struct {
    const wk_colored_vertex *vertices;
    int vertex_count;
    wk_material material;
    int layer;
    uint32_t id;
} wk_triangle_list;

typedef enum { WK_SKY_RT, WK_SKY_LF, WK_SKY_BK, WK_SKY_FT, WK_SKY_UP, WK_SKY_DN, WK_SKY_FACES } wk_sky_face;

/// A cube centred on the eye. Layers are drawn from far to near, and in order where they are equally far.
typedef struct {
    const wk_texture *faces[WK_SKY_FACES]; ///< All six, each of any size.
    wk_color color;                        ///< Tint. Alpha under 255 blends it over what is behind.
    float distance; ///< Half the cube's side: it covers what lies beyond. 0 is behind everything.
    wk_angles rotation;
} wk_sky_layer;

/// Adds `color * (1 - (distance / radius)^2)^2` to the light of everything lit within its radius.
typedef struct {
    wk_vec3 origin;
    float radius;
    wk_vec3 color;
} wk_point_light;

/// Grows from none at depth `start` to the colour's alpha at `end`. Alpha 0 is no fog.
typedef struct {
    wk_color color;
    float start, end;
    bool covers_sky;
} wk_fog;

/// A rectangle of the HUD, in the frame's pixels, blended over the finished picture. It is never picked.
typedef struct {
    float x, y, width, height;
    const wk_texture *texture; ///< Clamped. nullptr is white.
    float u0, v0, u1, v1;      ///< All 0 means the whole texture.
    wk_color color;
    float rotation; ///< Degrees clockwise about its centre, for lines.
    bool additive;
    bool nearest; ///< Never filtered, whatever r_filter says. Otherwise always bilinear.
} wk_overlay_quad;

typedef struct {
    wk_camera camera;
    double time;         ///< Seconds, for warping materials.
    wk_lighting sun;     ///< With a zero direction, WK_DEFAULT_SUN.
    wk_color background; ///< Behind the sky layers.
    wk_fog fog;
    wk_color fade;      ///< Blended by its alpha over everything but the overlay.
    uint32_t highlight; ///< Whatever has this id is drawn brighter. 0 is nothing.

    const wk_instance *instances;
    int instance_count;
    const wk_terrain_instance *terrains;
    int terrain_count;
    const wk_billboard *billboards;
    int billboard_count;
    const wk_triangle_list *triangle_lists;
    int triangle_list_count;
    const wk_sky_layer *skies;
    int sky_count;
    const wk_point_light *lights;
    int light_count;
    const wk_overlay_quad *overlay; ///< Drawn in order.
    int overlay_count;
} wk_scene;

static inline wk_color wk_color_or_white(wk_color color) {
    return color.r | color.g | color.b | color.a ? color : (wk_color){255, 255, 255, 255};
}
static inline float wk_scale_of(const wk_instance *instance) {
    return instance->scale > 0 ? instance->scale : 1;
}
/// The rows are the directions of a sky image's right, up and centre.
void wk_sky_face_axes(wk_sky_face face, wk_vec3 axes[3]);
/// The scene's sun, or the default one.
wk_lighting wk_scene_sun(const wk_scene *scene);
/// Fills `order` with the sky layers that are complete and not wholly covered, in drawing order. Returns their count.
int wk_scene_sky_order(const wk_scene *scene, const wk_sky_layer *order[WK_MAX_SKY_LAYERS]);
/// The mode in which an instance draws one of its materials.
wk_draw_mode wk_instance_mode(const wk_instance *instance, int material);
