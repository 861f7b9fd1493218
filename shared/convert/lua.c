// The `m3d` library for Lua: Model 3D's seven functions, the texture table, and Welkin's additions for materials,
// bones and actions.
#include "convert/script.h"

#include "script/sandbox.h"

enum { SCRIPT_MILLISECONDS = 4000, SCRIPT_MEGABYTES = 384, TEXTURE_HEADER = 3, POSE_NUMBERS = 7 };
enum { WITH_UV = 1, WITH_NORMAL = 2 };

static wk_script_state *state_of(lua_State *lua) {
    return lua_touserdata(lua, lua_upvalueindex(1));
}

static float check_float(lua_State *lua, int argument) {
    return (float)luaL_checknumber(lua, argument);
}

static int give_index(lua_State *lua, uint32_t index) {
    lua_pushinteger(lua, index);
    return 1;
}

static int get_vertex(lua_State *lua) {
    wk_script_run *run = &state_of(lua)->calls;
    return give_index(lua, run->get_vertex(run, (uint32_t)luaL_checkinteger(lua, 1), check_float(lua, 2),
                                           check_float(lua, 3), check_float(lua, 4), check_float(lua, 5)));
}

static int get_uv(lua_State *lua) {
    wk_script_run *run = &state_of(lua)->calls;
    return give_index(lua, run->get_uv(run, check_float(lua, 1), check_float(lua, 2)));
}

static int use_material(lua_State *lua) {
    wk_script_run *run = &state_of(lua)->calls;
    return give_index(lua, run->use_material(run, luaL_optstring(lua, 1, "")));
}

/// Turns a bad index into one that is out of range, and not into "none".
static uint32_t check_index(lua_State *lua, int argument) {
    const lua_Unsigned index = (lua_Unsigned)luaL_checkinteger(lua, argument);
    return (uint32_t)WK_MIN(index, WK_NO_INDEX - 1);
}

static int add_triangle_with(lua_State *lua, int parts) {
    wk_script_state *state = state_of(lua);
    wk_script_corner corners[3];
    for (int i = 0, argument = 1; i < 3; i++) {
        corners[i].vertex = check_index(lua, argument++);
        corners[i].uv = parts & WITH_UV ? check_index(lua, argument++) : WK_NO_INDEX;
        corners[i].normal = parts & WITH_NORMAL ? check_index(lua, argument++) : WK_NO_INDEX;
    }
    state->calls.add_triangle(&state->calls, corners);
    if (state->model->faces.count > WK_MAX_TRIANGLES)
        luaL_error(lua, "over the limit of %d triangles", WK_MAX_TRIANGLES);
    return 0;
}

static int add_triangle(lua_State *lua) {
    return add_triangle_with(lua, 0);
}

static int add_triangle_uv(lua_State *lua) {
    return add_triangle_with(lua, WITH_UV);
}

static int add_triangle_n(lua_State *lua) {
    return add_triangle_with(lua, WITH_NORMAL);
}

static int add_triangle_uvn(lua_State *lua) {
    return add_triangle_with(lua, WITH_UV | WITH_NORMAL);
}

static int set_scale(lua_State *lua) {
    const float scale = check_float(lua, 1);
    luaL_argcheck(lua, isfinite(scale) && scale > 0, 1, "must be above 0");
    state_of(lua)->model->scale = scale;
    return 0;
}

/// Pushes a field of the table in argument 2, and says whether it is set.
static bool push_property(lua_State *lua, const char *name) {
    lua_getfield(lua, 2, name);
    return lua_toboolean(lua, -1);
}

/// Reading a property can run a metamethod that adds a material and moves them all, so look them up each time.
static wk_model_material *materials_of(const wk_m3d *model) {
    return model->import->model.materials.items;
}

static int add_material(lua_State *lua) {
    wk_m3d *model = state_of(lua)->model;
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (!wk_m3d_add_material(model, luaL_checkstring(lua, 1)))
        luaL_error(lua, "over the limit of %d materials", WK_MAX_MATERIALS);
    const uint32_t index = (uint32_t)model->stated_colors.count - 1;
    if (push_property(lua, "map_Kd"))
        wk_m3d_set_map(model, WK_M3D_MAP_KD, luaL_checkstring(lua, -1));
    if (push_property(lua, "map_Ke"))
        wk_m3d_set_map(model, WK_M3D_MAP_KE, luaL_checkstring(lua, -1));
    if (push_property(lua, "Kd")) // Unlike a file's, it tints the map.
        materials_of(model)[index].color = (uint32_t)luaL_checkinteger(lua, -1) | wk_rgba(0, 0, 0, 255);
    if (push_property(lua, "Ke"))
        wk_m3d_set_color(model, WK_M3D_KE, (uint32_t)luaL_checkinteger(lua, -1));
    if (push_property(lua, "d"))
        wk_m3d_set_number(model, WK_M3D_D, check_float(lua, -1));
    if (push_property(lua, "two_sided"))
        materials_of(model)[index].flags |= WK_SURFACE_TWO_SIDED;
    if (push_property(lua, "team_glow"))
        materials_of(model)[index].flags |= WK_SURFACE_TEAM_GLOW;
    return give_index(lua, index);
}

static int add_bone(lua_State *lua) {
    wk_builder *builder = &state_of(lua)->model->import->model;
    wk_bone_pose rest = WK_IDENTITY_POSE;
    wk_vec_store(wk_vec(check_float(lua, 3), check_float(lua, 4), check_float(lua, 5)), rest.position);
    if (!wk_skeleton_add_bone(builder, luaL_checkstring(lua, 1), luaL_optinteger(lua, 2, WK_MODEL_NONE), rest))
        luaL_error(lua, "a model may have %d bones, all added before its first action", WK_MODEL_MAX_BONES);
    return give_index(lua, (uint32_t)builder->bones.count - 1);
}

static int use_bone(lua_State *lua) {
    wk_script_state *state = state_of(lua);
    wk_m3d *model = state->model;
    const uint32_t bone = check_index(lua, 1);
    luaL_argcheck(lua, bone < model->import->model.bones.count, 1, "no such bone");
    if (!state->bone_skins[bone]) {
        WK_PUSH(model->skins, (wk_influences){{bone}, {1}});
        state->bone_skins[bone] = (uint32_t)model->skins.count;
    }
    state->skin = state->bone_skins[bone] - 1;
    return 0;
}

/// Fills a frame from the table on top of the stack: {[bone] = {x, y, z, qx, qy, qz, qw}}.
static void take_frame(lua_State *lua, wk_bone_pose *frame, size_t bones) {
    for (size_t bone = 0; bone < bones; bone++) {
        if (lua_rawgeti(lua, -1, (lua_Integer)bone) == LUA_TTABLE) {
            for (int i = 0; i < POSE_NUMBERS; i++) {
                lua_rawgeti(lua, -1, i + 1);
                *(i < 3 ? &frame[bone].position[i] : &frame[bone].rotation[i - 3]) = (float)lua_tonumber(lua, -1);
                lua_pop(lua, 1);
            }
        }
        lua_pop(lua, 1);
    }
}

static int add_action(lua_State *lua) {
    wk_builder *builder = &state_of(lua)->model->import->model;
    luaL_checktype(lua, 4, LUA_TTABLE);
    const size_t count = lua_rawlen(lua, 4), bones = builder->bones.count;
    wk_bone_pose *frames =
        wk_skeleton_add_sequence(builder, luaL_checkstring(lua, 1), count, check_float(lua, 2), lua_toboolean(lua, 3));
    if (!frames)
        return luaL_error(lua,
                          "an action needs bones and frames, and a model may have %d actions of %d bone poses in all",
                          WK_MAX_SEQUENCES, WK_MAX_POSES);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, 4, (lua_Integer)i + 1) == LUA_TTABLE)
            take_frame(lua, frames + i * bones, bones);
        lua_pop(lua, 1);
    }
    return 0;
}

/// Runs NAME.lua, found like any file that a model names, once. The second upvalue holds the results.
static int require(lua_State *lua) {
    const char *name = luaL_checkstring(lua, 1);
    if (lua_getfield(lua, lua_upvalueindex(2), name) != LUA_TNIL)
        return 1;
    wk_source source;
    if (!wk_import_read(state_of(lua)->model->import, lua_pushfstring(lua, "%s.lua", name), &source))
        return luaL_error(lua, "%s.lua is not in the asset folders", name);
    wk_lua_load(lua, source.name, source.data, source.size);
    lua_call(lua, 0, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, lua_upvalueindex(2), name);
    return 1;
}

static lua_Integer texture_item(lua_State *lua, lua_Integer position) {
    lua_rawgeti(lua, -1, position);
    lua_Integer value;
    if (lua_isinteger(lua, -1))
        value = lua_tointeger(lua, -1);
    else if (!lua_isnumber(lua, -1) || !lua_numbertointeger(floor(lua_tonumber(lua, -1)), &value))
        return luaL_error(lua, "item %I of the texture table is not a number", position);
    lua_pop(lua, 1);
    return value;
}

static uint32_t widen(uint32_t pixel, lua_Integer components) {
    if (components <= 2)
        return (pixel & 255) * 0x010101 | (components == 2 ? pixel >> 8 : 255) << 24;
    return components == 3 ? pixel | wk_rgba(0, 0, 0, 255) : pixel;
}

/// From the table on top of the stack: width, height, components, then one integer a pixel.
static void take_texture(lua_State *lua, wk_script_run *run) {
    const lua_Integer width = texture_item(lua, 1), height = texture_item(lua, 2), components = texture_item(lua, 3);
    wk_error err;
    if (!wk_image_check_size(width, height, WK_NOWHERE, &err))
        luaL_error(lua, "%s", err.text);
    if (components < 1 || components > 4)
        luaL_error(lua, "a texture has 1 to 4 components, not %I", components);
    if ((lua_Integer)lua_rawlen(lua, -1) < TEXTURE_HEADER + width * height)
        luaL_error(lua, "the texture table has fewer than %I x %I pixels", width, height);
    uint32_t *pixels = run->make_texture(run, (uint32_t)width, (uint32_t)height);
    for (lua_Integer i = 0; i < width * height; i++)
        pixels[i] = widen((uint32_t)texture_item(lua, TEXTURE_HEADER + 1 + i), components);
}

static int run(lua_State *lua) {
    static const luaL_Reg library[] = {
        {"getVertex", get_vertex},
        {"getUV", get_uv},
        {"useMaterial", use_material},
        {"addTriangle", add_triangle},
        {"addTriangleUV", add_triangle_uv},
        {"addTriangleN", add_triangle_n},
        {"addTriangleUVN", add_triangle_uvn},
        {"setScale", set_scale},
        {"addMaterial", add_material},
        {"addBone", add_bone},
        {"useBone", use_bone},
        {"addAction", add_action},
        {nullptr, nullptr},
    };
    wk_script_state *state = lua_touserdata(lua, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, 1);
    luaL_setfuncs(lua, library, 1);
    lua_setglobal(lua, "m3d");
    lua_pushvalue(lua, 1);
    lua_newtable(lua);
    lua_pushcclosure(lua, require, 2);
    lua_setglobal(lua, "require");
    const size_t faces = state->model->faces.count;
    wk_lua_load(lua, state->calls.name, state->calls.script, state->calls.size);
    lua_call(lua, 0, 1);
    if (lua_istable(lua, -1) && state->model->faces.count == faces)
        take_texture(lua, &state->calls);
    return 0;
}

bool wk_run_lua(wk_script_state *state, wk_error *err) {
    wk_import *import = state->model->import;
    if (import->out_of_time)
        return wk_fail(err, WK_IN_FILE(state->calls.name), "not run, because an earlier script ran out of time");
    wk_sandbox *sandbox = wk_sandbox_create((wk_sandbox_limits){(size_t)SCRIPT_MEGABYTES << 20, SCRIPT_MILLISECONDS});
    const bool ran = wk_sandbox_call(sandbox, run, state, err);
    import->out_of_time = wk_sandbox_timed_out(sandbox);
    wk_sandbox_destroy(sandbox);
    if (!ran && !strstr(err->text, state->calls.name))
        wk_fail(err, WK_IN_FILE(state->calls.name), "%s", err->text);
    return ran;
}
