// Fields that follow server settings.
#include "sim/state.h"

static wk_setting_type setting_type_of(const wk_field *field) {
    switch (field->type) {
    case WK_TYPE_BOOL:
        return WK_SETTING_BOOL;
    case WK_TYPE_INT:
        return WK_SETTING_INTEGER;
    case WK_TYPE_FLOAT:
    case WK_TYPE_TIME:
        return WK_SETTING_NUMBER;
    default:
        return WK_SETTING_TEXT;
    }
}

static void declare_field(wk_settings *settings, const wk_field *field) {
    const wk_setting_type type = setting_type_of(field);
    const bool is_text = type == WK_SETTING_TEXT;
    const wk_setting_def setting = {.name = field->name,
                                    .type = type,
                                    .init = field->init && *field->init ? field->init
                                            : is_text                   ? ""
                                                                        : "0",
                                    .help = field->help ? field->help : "",
                                    .min = is_text ? 0 : field->min,
                                    .max = is_text ? 0 : field->max};
    wk_settings_declare(settings, &setting, 1);
}

void wk_declare_settings(wk_world *world) {
    static const wk_setting_def seed = {"sv_seed", WK_SETTING_INTEGER, "1",
                                        "Seeds the game's random numbers in each map"};
    if (!world->settings)
        return;
    wk_settings_declare(world->settings, &seed, 1);
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        for (const wk_field *field = wk_class_at(world->classes, i)->cls.fields; field->name; field++)
            if (field->flags & WK_SETTING) {
                declare_field(world->settings, field);
                world->rosters[i].has_settings = true;
            }
}

void wk_read_settings(wk_entity *entity) {
    wk_world *world = entity->world;
    if (!wk_roster_of(entity)->has_settings)
        return;
    for (const wk_field *field = entity->cls->fields; field->name; field++) {
        const char *text = field->flags & WK_SETTING ? wk_settings_text(world->settings, field->name) : nullptr;
        if (text && !wk_field_parse(entity, field, text, &world->strings) && *text)
            wk_warn(world, entity, "the setting %s does not fit its field", field->name);
    }
}

void wk_apply_settings(wk_world *world) {
    if (!world->settings || world->settings_revision == wk_settings_revision(world->settings))
        return;
    world->settings_revision = wk_settings_revision(world->settings);
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        if (world->rosters[i].has_settings)
            WK_EACH (entity, world->rosters[i].members)
                wk_read_settings(wk_expose(*entity));
}
