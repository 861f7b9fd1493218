// ASCII Model 3D: a header, then blocks, each a keyword line and rows that end at an empty line.
#include "convert/m3d.h"

#include "base/text.h"

typedef struct {
    wk_m3d model;
    char *rest; // Of the text; nullptr at its end.
    wk_where where;
} a3d_reader;

/// Returns the next line without the white space around it; "" at the end of the text too.
static const char *next_line(a3d_reader *reader) {
    reader->where.line++;
    if (!reader->rest)
        return "";
    const bool ends_in_two = strncmp(reader->rest + strcspn(reader->rest, "\r\n"), "\r\n", 2) == 0;
    return wk_trim(strsep(&reader->rest, ends_in_two ? "\n" : "\r\n"));
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

/// If the row starts with the word, returns what follows it.
static const char *after_word(const char *row, const char *word) {
    const size_t length = strlen(word);
    return wk_starts_with(row, word) && strchr(" \t", row[length]) ? skip_blanks(row + length) : nullptr;
}

static bool scan_float(const char **cursor, float *value) {
    double number;
    if (!wk_scan_number(cursor, &number))
        return false;
    *value = (float)number;
    return true;
}

static bool scan_index(const char **cursor, uint32_t *index) {
    double number;
    if (!wk_scan_number(cursor, &number) || number < 0 || number >= WK_NO_INDEX)
        return false;
    *index = (uint32_t)number;
    return true;
}

/// The SDK prints the same 0xAABBGGRR number that a binary file holds.
static bool scan_color(const char **cursor, uint32_t *color) {
    const char *start = skip_blanks(*cursor);
    if (*start != '#')
        return false;
    char *end;
    *color = (uint32_t)strtoul(start + 1, &end, 16);
    *cursor = end;
    return end > start + 1;
}

static bool expected(a3d_reader *reader, const char *what, const char *row) {
    return wk_fail(reader->model.import->err, reader->where, "expected %s, got \"%.60s\"", what, row);
}

static bool read_uvs(a3d_reader *reader, const char *) {
    for (const char *row; *(row = next_line(reader));) {
        const char *cursor = row;
        wk_m3d_uv uv;
        if (!scan_float(&cursor, &uv.u) || !scan_float(&cursor, &uv.v))
            return expected(reader, "u and v", row);
        WK_PUSH(reader->model.uvs, uv);
    }
    return true;
}

static uint32_t scan_skin(wk_m3d *model, const char **cursor) {
    wk_influences skin = {};
    for (uint32_t bone; scan_index(cursor, &bone);) {
        float weight = 1;
        if (**cursor == ':') {
            ++*cursor;
            scan_float(cursor, &weight);
        }
        wk_influences_add(&skin, bone, weight);
    }
    if (skin.weights[0] == 0)
        return WK_NO_INDEX;
    WK_PUSH(model->skins, skin);
    return (uint32_t)model->skins.count - 1;
}

static bool read_vertices(a3d_reader *reader, const char *) {
    for (const char *row; *(row = next_line(reader));) {
        const char *cursor = row;
        wk_m3d_vertex vertex = {};
        for (int i = 0; i < 4; i++)
            if (!scan_float(&cursor, &vertex.xyzw[i]))
                return expected(reader, "x, y, z and w", row);
        scan_color(&cursor, &vertex.color);
        vertex.skin = scan_skin(&reader->model, &cursor);
        WK_PUSH(reader->model.vertices, vertex);
    }
    return true;
}

static bool scan_pose(const wk_m3d *model, const char **cursor, wk_bone_pose *pose) {
    uint32_t position, rotation;
    return scan_index(cursor, &position) && scan_index(cursor, &rotation) &&
           wk_m3d_pose(model, position, rotation, pose);
}

/// Each slash before a bone puts it one level deeper.
static bool read_bones(a3d_reader *reader, const char *) {
    wk_builder *builder = &reader->model.import->model;
    int64_t parents[WK_MODEL_MAX_BONES + 1] = {WK_MODEL_NONE};
    for (const char *row; *(row = next_line(reader));) {
        const size_t level = strspn(row, "/");
        const char *cursor = row + level;
        wk_bone_pose rest;
        if (level >= WK_MODEL_MAX_BONES || !scan_pose(&reader->model, &cursor, &rest))
            return expected(reader, "the numbers of two vertices, and a name", row);
        parents[level + 1] = (int64_t)builder->bones.count;
        if (!wk_skeleton_add_bone(builder, skip_blanks(cursor), parents[level], rest))
            wk_import_warn(reader->model.import, "bones past the limit of %d, or after an action, are left out",
                           WK_MODEL_MAX_BONES);
    }
    return true;
}

static bool set_property(wk_m3d *model, int property, const char *value) {
    uint32_t color;
    float number;
    if (property >= WK_M3D_MAP_KD)
        wk_m3d_set_map(model, property, value);
    else if (property == WK_M3D_D && scan_float(&value, &number))
        wk_m3d_set_number(model, property, number);
    else if (property != WK_M3D_D && scan_color(&value, &color))
        wk_m3d_set_color(model, property, color);
    else
        return false;
    return true;
}

static bool read_material(a3d_reader *reader, const char *name) {
    static const struct {
        const char *word;
        int property;
    } properties[] = {{"Kd", WK_M3D_KD},         {"Ke", WK_M3D_KE},         {"d", WK_M3D_D},
                      {"map_Kd", WK_M3D_MAP_KD}, {"map_Ke", WK_M3D_MAP_KE}, {"map_d", WK_M3D_MAP_D}};
    if (!wk_m3d_add_material(&reader->model, name))
        return wk_fail(reader->model.import->err, reader->where, "over the limit of %d materials", WK_MAX_MATERIALS);
    for (const char *row; *(row = next_line(reader));) {
        for (size_t i = 0; i < WK_COUNT(properties); i++) {
            const char *value = after_word(row, properties[i].word);
            if (value && !set_property(&reader->model, properties[i].property, value))
                return expected(reader, properties[i].property == WK_M3D_D ? "a number" : "a colour such as #ff0080ff",
                                row);
        }
    }
    return true;
}

/// v, v/t, v//n or v/t/n, and perhaps a fourth index that nothing here uses.
static bool scan_corner(const char **cursor, wk_script_corner *corner) {
    uint32_t indices[4] = {0, WK_NO_INDEX, WK_NO_INDEX};
    if (!scan_index(cursor, &indices[0]))
        return false;
    for (int i = 1; i < 4 && **cursor == '/'; i++)
        if (!strchr("/ \t", *++*cursor) && !scan_index(cursor, &indices[i]))
            return false;
    *corner = (wk_script_corner){indices[0], indices[1], indices[2]};
    return true;
}

static bool read_polygon(wk_m3d *model, const char *cursor, uint32_t material) {
    wk_script_corner corners[3];
    if (!scan_corner(&cursor, &corners[0]) || !scan_corner(&cursor, &corners[1]))
        return false;
    do {
        if (!scan_corner(&cursor, &corners[2]) || !wk_m3d_add_face(model, material, corners))
            return false;
        corners[1] = corners[2];
    } while (*cursor);
    return true;
}

static bool read_mesh(a3d_reader *reader, const char *) {
    uint32_t material = WK_NO_INDEX;
    for (const char *row; *(row = next_line(reader));) {
        const char *name = after_word(row, "use");
        if (name)
            material = wk_m3d_find_material(&reader->model, name);
        else if (!after_word(row, "par") && !read_polygon(&reader->model, row, material))
            return expected(reader, "three or more corners that were listed above, counted from 0", row);
    }
    return true;
}

static bool read_action(a3d_reader *reader, const char *arguments) {
    wk_m3d *model = &reader->model;
    uint32_t duration, time = 0;
    const char *name = arguments;
    if (!scan_index(&name, &duration))
        return expected(reader, "milliseconds and a name", arguments);
    for (const char *row; *(row = next_line(reader));) {
        const char *cursor = row, *frame = after_word(row, "frame");
        wk_m3d_change change = {.bone = WK_NO_INDEX};
        if (frame ? !scan_index(&frame, &time)
                  : !scan_index(&cursor, &change.bone) || !scan_pose(model, &cursor, &change.pose))
            return expected(reader, "\"frame\" and a time, or a bone and two vertices", row);
        change.milliseconds = time;
        WK_PUSH(model->changes, change);
    }
    wk_m3d_add_action(model, skip_blanks(name), duration);
    return true;
}

static bool read_procedural(a3d_reader *reader, const char *name) {
    if (*name)
        WK_PUSH(reader->model.scripts, name);
    while (*(name = next_line(reader)))
        WK_PUSH(reader->model.scripts, name);
    return true;
}

static bool read_block(a3d_reader *reader, const char *line) {
    static const struct {
        const char *keyword;
        bool (*read)(a3d_reader *reader, const char *arguments);
    } blocks[] = {{"Textmap", read_uvs},          {"Vertex", read_vertices}, {"Bones", read_bones},
                  {"Material", read_material},    {"Mesh", read_mesh},       {"Action", read_action},
                  {"Procedural", read_procedural}};
    for (size_t i = 0; i < WK_COUNT(blocks); i++) {
        const char *arguments = after_word(line, blocks[i].keyword);
        if (arguments)
            return blocks[i].read(reader, arguments);
    }
    if (after_word(line, "Voxel") || after_word(line, "Shape"))
        wk_import_warn(reader->model.import, "voxels and mathematical shapes are not drawn");
    else if (strchr("-.0123456789", *line))
        return expected(reader, "a keyword, since an empty line ends a block", line);
    while (*next_line(reader))
        continue;
    return true;
}

static bool read_text(a3d_reader *reader) {
    const char *line = next_line(reader), *scale = after_word(wk_skip_bom(line), "3dmodel");
    if (!scale)
        return expected(reader, "\"3dmodel\" and a scale", line);
    if (!scan_float(&scale, &reader->model.scale) || reader->model.scale <= 0)
        reader->model.scale = 1;
    while (*next_line(reader)) // The name, licence, author and comment.
        continue;
    while (reader->rest && !wk_same(line = next_line(reader), "End"))
        if (*line && !read_block(reader, line))
            return false;
    return reader->model.faces.count || reader->model.scripts.count || reader->model.import->facts.warning[0] ||
           WK_REFUSE(reader->model.import, "it has no faces: is it cut short?");
}

bool wk_read_m3d_ascii(wk_import *import) {
    a3d_reader reader = {wk_m3d_start(import), wk_arena_copy(&import->arena, import->file.data, import->file.size),
                         WK_IN_FILE(import->file.name)};
    return wk_m3d_finish(&reader.model, read_text(&reader));
}
