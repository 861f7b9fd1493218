/// One thread's memory for drawing a tile, and the kernels that do it.
#pragma once

#include "render/tiled/paint.h"
#include "render/tiled/shapes.h"

/// When either table fills, the tile shades what it has so far and starts them again.
#define WK_TILE_SURFACES 2048
#define WK_TILE_RECORDS 8192
/// Triangles that may touch more blocks than this are drawn as polygons.
#define WK_SMALL_BLOCKS 64

/// A pixel's mark is its surface in the high half, and in the low half a record or, on terrain, a mip scale.
enum { WK_SURFACE_SKY, WK_SURFACE_SHADED, WK_FIRST_SURFACE };

typedef enum {
    WK_SURFACE_FACE,
    WK_SURFACE_TRIANGLE, ///< A large one, with planes of its own.
    WK_SURFACE_MESH,     ///< All the small triangles of one instance and material.
    WK_SURFACE_TERRAIN,
} wk_surface_kind;

/// Pixels that are shaded together.
typedef struct {
    wk_surface_kind kind;
    const wk_item *item;
    const wk_flat_face *face;
    wk_planes planes;
} wk_surface;

/// Four 32-bit values that one load fetches.
typedef union {
    alignas(16) int32_t ints[4];
    float floats[4];
} wk_quad;

/// For a column of blocks, the x of each pixel of one of them; for a row of blocks, the y.
typedef struct {
    alignas(64) float places[WK_BLOCK_PIXELS];
    uint32_t packed[WK_BLOCK_PIXELS]; ///< x in the high half, or y in the low.
} wk_block_line;

typedef enum { WK_STAGE_RASTER, WK_STAGE_SHADE, WK_STAGE_BLEND, WK_STAGE_OUTPUT, WK_TILE_STAGES } wk_tile_stage;

typedef struct {
    alignas(64) uint32_t marks[WK_TILE_PIXELS];
    uint32_t colors[WK_TILE_PIXELS];
    float farthest[WK_TILE_CELLS];      ///< No pixel of the cell has a smaller z.
    uint32_t cell_marks[WK_TILE_CELLS]; ///< Of the plain cells.

    // The meshlet being drawn.
    float clip[3][WK_MESHLET_VERTICES]; ///< x * w, y * w and w.
    int32_t outside[WK_MESHLET_VERTICES];
    wk_quad places[WK_MESHLET_VERTICES];     ///< Snapped x and y on the tile, z, and the same bits as `outside`.
    wk_quad attributes[WK_MESHLET_VERTICES]; ///< u, v, facing and colour.

    // A small triangle's record is a few planes, each in a quad.
    wk_quad records[WK_TILE_RECORDS + WK_MAX_LANES][3]; ///< u, followed by the footprint; v; facing.
    wk_quad color_records[WK_TILE_RECORDS + WK_MAX_LANES][4];
    wk_surface surfaces[WK_TILE_SURFACES];
    int record_count, surface_count;
    uint16_t recent_surfaces[256]; ///< A guess at the surface of a draw and material, by their hash.

    // Each surface's spans, as linked lists that end at 0.
    uint16_t first_span[WK_TILE_SURFACES], next_span[WK_TILE_PIXELS + 1];
    wk_span linked_spans[WK_TILE_PIXELS + 1];
    // The surface being shaded.
    wk_span spans[WK_TILE_BLOCKS + WK_MAX_LANES];
    uint32_t pixels[WK_TILE_PIXELS + 2 * WK_MAX_LANES]; ///< A record in the high half, and a pixel in the low.
    float pixel_z[WK_TILE_PIXELS + 2 * WK_MAX_LANES];

    /// For each width in blocks, how far each block of a rectangle is from its first: x in the high half.
    int32_t block_walks[WK_BLOCKS_ACROSS + 1][WK_SMALL_BLOCKS];
    wk_block_line block_columns[WK_BLOCKS_ACROSS], block_rows[WK_TILE_HEIGHT / 4];

    const wk_work *work;
    wk_tile_output *output;
    wk_origin origin;
    wk_color *rows; ///< Its first pixel in the frame.
    int fetched_rows;
    int width, height;    ///< Of the part that is in the frame.
    uint32_t used_cells;  ///< Those in the frame.
    uint32_t stale_cells; ///< Those whose `farthest` may have risen.
    bool next_is_dense;   ///< A guess from this tile: the next will write most of its depths.
    bool reshading;       ///< Some pixels were shaded early, and may have ids to be replaced.
    bool has_sky;
    const wk_view_light *lights[WK_MAX_POINT_LIGHTS];
    int light_count;
    uint64_t *queue, *spare_queue; ///< An order in the high half and an item in the low. Room for every item.
    int64_t times[WK_TILE_STAGES];
} wk_tile;

/// Release with free().
wk_tile *wk_tile_create(void);
/// `queues` has room for twice the items.
void wk_tile_begin_frame(wk_tile *tile, uint64_t *queues, size_t item_room);
/// Points it at one of the frame's tiles.
void wk_tile_begin(wk_tile *tile, const wk_work *work, int index);
/// Sorts the queue by order, keeping equals as they are. Returns it, in either of its two arrays.
const uint64_t *wk_tile_sort(wk_tile *tile, int count);

typedef struct {
    const char *name;
    void (*cull_meshes)(const wk_work *work, wk_cull_job *job);
    void (*draw_tile)(wk_tile *tile);
} wk_kernels;

extern const wk_kernels wk_avx512_kernels, wk_avx2_kernels, wk_sse4_kernels, wk_baseline_kernels;
