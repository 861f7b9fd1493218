#include "entity/fgd_write.h"

#include "base/text.h"

enum { HAMMER_TEXT_LIMIT = 120 };

typedef struct {
    wk_buffer *out;
    bool hammer;
    wk_names stand_ins;
} writer;

// FGDs have no escapes that all editors agree on, so what would end a string or a line is replaced.
static void put_quoted(const writer *w, const char *text) {
    char shortened[HAMMER_TEXT_LIMIT];
    wk_set_text(shortened, sizeof shortened, text ? text : "");
    wk_put_u8(w->out, '"');
    for (const char *c = w->hammer || !text ? shortened : text; *c; c++)
        wk_put_u8(w->out, *c == '"' ? '\'' : *c == '\\' ? '/' : (uint8_t)*c < ' ' ? ' ' : (uint8_t)*c);
    wk_put_u8(w->out, '"');
}

static const char *type_of(const writer *w, const wk_field *field) {
    static const char *const kinds[] = {
        [WK_KIND_TEXT] = "string",  [WK_KIND_NAME] = "target_source", [WK_KIND_TARGET] = "target_destination",
        [WK_KIND_MODEL] = "studio", [WK_KIND_SPRITE] = "sprite",      [WK_KIND_IMAGE] = "string",
        [WK_KIND_SKY] = "string",   [WK_KIND_SOUND] = "sound",        [WK_KIND_MAP] = "string",
    };
    switch (field->type) {
    case WK_TYPE_BOOL:
        return "choices";
    case WK_TYPE_INT:
        return field->choices ? "choices" : "integer";
    case WK_TYPE_FLOAT:
    case WK_TYPE_TIME:
        return w->hammer ? "string" : "float";
    case WK_TYPE_COLOR:
        return "color255";
    case WK_TYPE_ENTITY:
        return "target_destination";
    default:
        return kinds[field->kind];
    }
}

static void put_flags(const writer *w, const wk_field *field, int set) {
    wk_print(w->out, "    %s(flags) =\n    [\n", field->name);
    for (const wk_choice *bit = field->bits; bit->label; bit++) {
        wk_print(w->out, "        %u : ", (unsigned)bit->value);
        put_quoted(w, bit->label);
        wk_print(w->out, " : %d\n", (set & bit->value) != 0);
    }
    wk_print(w->out, "    ]\n");
}

static void put_choices(const writer *w, const wk_choice *choices) {
    wk_print(w->out, " =\n    [\n");
    for (const wk_choice *choice = choices; choice->label; choice++) {
        wk_print(w->out, "        %d : ", choice->value);
        put_quoted(w, choice->label);
        wk_print(w->out, "\n");
    }
    wk_print(w->out, "    ]");
}

static bool has_default(const wk_field *field) {
    const bool is_choice = field->type == WK_TYPE_BOOL || field->choices;
    return is_choice || (field->init && *field->init && !strpbrk(field->init, "\"\r\n"));
}

// Editors want whole numbers bare and everything else quoted.
static void put_default(const writer *w, const wk_field *field, const wk_entity *defaults) {
    wk_buffer text = {};
    wk_print_field(&text, defaults, field);
    if (field->type == WK_TYPE_BOOL || field->type == WK_TYPE_INT)
        wk_print(w->out, "%s", wk_buffer_text(&text));
    else
        put_quoted(w, wk_buffer_text(&text));
    wk_buffer_free(&text);
}

static void put_help(const writer *w, const wk_field *field) {
    wk_buffer text = {};
    wk_print(&text, "%s", field->help ? field->help : field->name);
    if (wk_field_has_range(field) && field->type != WK_TYPE_STRING) {
        wk_print(&text, " (");
        wk_print_range(&text, field);
        wk_print(&text, ")");
    }
    put_quoted(w, wk_buffer_text(&text));
    wk_buffer_free(&text);
}

static void put_property(const writer *w, const wk_field *field, const wk_entity *defaults) {
    static const wk_choice no_or_yes[] = {{0, "No"}, {1, "Yes"}, {}};
    // Hammer has tick boxes for spawnflags only.
    if (field->bits && (!w->hammer || wk_same(field->name, "spawnflags"))) {
        put_flags(w, field, wk_field_get(defaults, field).integer);
        return;
    }
    wk_print(w->out, "    %s(%s) : ", field->name, type_of(w, field));
    // Hammer has no slot for help, and shows the label where TrenchBroom shows the key.
    if (w->hammer)
        put_help(w, field);
    else
        put_quoted(w, field->name);
    if (has_default(field) || !w->hammer)
        wk_print(w->out, has_default(field) ? " : " : " :");
    if (has_default(field))
        put_default(w, field, defaults);
    if (!w->hammer) {
        wk_print(w->out, " : ");
        put_help(w, field);
    }
    if (field->type == WK_TYPE_BOOL || field->choices)
        put_choices(w, field->choices ? field->choices : no_or_yes);
    wk_print(w->out, "\n");
}

// The editor's expressions cannot look at an extension, so each model is listed.
static void put_keyed_path(const writer *w) {
    wk_print(w->out, "%s", w->stand_ins.count ? "{{ " : "");
    WK_EACH (name, w->stand_ins) {
        wk_print(w->out, "%s", name == w->stand_ins.items ? "model == " : " || model == ");
        put_quoted(w, *name);
    }
    wk_print(w->out, "%s", w->stand_ins.count ? " -> model + \".obj\", model }}" : "model");
}

static void put_default_path(const writer *w, const char *model) {
    put_quoted(w, model);
    WK_EACH (name, w->stand_ins)
        wk_print(w->out, "%s", wk_same(*name, model) ? " + \".obj\"" : "");
}

static void put_preview(const writer *w, const wk_class_info *info) {
    const wk_field *model = wk_field_find(info->cls.fields, "model");
    const bool keyed = model->flags & WK_KEY, fixed = has_default(model);
    if (!w->hammer && wk_class_is(info, "env_terrain")) {
        wk_print(w->out, "model({ \"path\": heightmap + \".obj\" }) "); // Written by `welkin editor terrain`.
        return;
    }
    if (!keyed && !fixed)
        return;
    if (w->hammer) {
        wk_print(w->out, model->kind == WK_KIND_SPRITE ? "sprite(" : "studio(");
        if (!keyed)
            put_quoted(w, model->init);
        wk_print(w->out, ") ");
        return;
    }
    wk_print(w->out, fixed ? "model({{ model -> " : "model(");
    wk_print(w->out, "{ \"path\": ");
    put_keyed_path(w);
    wk_print(w->out, ", \"scale\": scale, \"skin\": skin, \"frame\": frame }");
    if (fixed) {
        wk_print(w->out, ", { \"path\": ");
        put_default_path(w, model->init);
        wk_print(w->out, ", \"scale\": scale } }}");
    }
    wk_print(w->out, ") ");
}

static void put_heading(const writer *w, const wk_class_info *info) {
    const wk_class *cls = &info->cls;
    const bool brush = cls->flags & WK_CLASS_BRUSH;
    wk_print(w->out, "\n@%s ", brush ? "SolidClass" : "PointClass");
    if (!brush && wk_distance(cls->mins, cls->maxs) > 0)
        wk_print(w->out, "size(%.0f %.0f %.0f, %.0f %.0f %.0f) ", floorf(cls->mins.x), floorf(cls->mins.y),
                 floorf(cls->mins.z), ceilf(cls->maxs.x), ceilf(cls->maxs.y), ceilf(cls->maxs.z));
    if (cls->color.r || cls->color.g || cls->color.b)
        wk_print(w->out, "color(%d %d %d) ", cls->color.r, cls->color.g, cls->color.b);
    if (!brush)
        put_preview(w, info);
    wk_print(w->out, "= %s : ", cls->name);
    put_quoted(w, cls->help ? cls->help : cls->name);
    wk_print(w->out, "\n");
}

static void put_class(const writer *w, const wk_class_info *info) {
    put_heading(w, info);
    wk_print(w->out, "[\n");
    for (const wk_field *field = info->cls.fields; field->name; field++)
        if (field->flags & WK_KEY)
            put_property(w, field, info->defaults);
    wk_print(w->out, "]\n");
}

// Their brushes join the world as the level is built, so they are never entities.
static void put_groups(const writer *w) {
    wk_print(w->out,
             "\n@SolidClass = func_group : \"Brushes of the world, kept together in the editor\" []\n"
             "\n@SolidClass = func_detail : \"Brushes of the world\" []\n"
             "\n@SolidClass = func_detail_illusionary : \"Brushes of the world that can be walked through\" []\n");
}

bool wk_class_is_placeable(const wk_classes *classes, const wk_class_info *info) {
    return !(info->cls.flags & WK_CLASS_INTERNAL) && wk_class_find(classes, info->cls.name) == info;
}

static void put_classes(const writer *w, const wk_classes *classes) {
    wk_print(w->out,
             "// Welkin's entities. Written by `welkin fgd` from the class tables: change those, not this file.\n");
    for (size_t i = 0; i < wk_class_count(classes); i++)
        if (wk_class_is_placeable(classes, wk_class_at(classes, i)))
            put_class(w, wk_class_at(classes, i));
    put_groups(w);
}

void wk_fgd_write(const wk_classes *classes, wk_fgd_dialect dialect, wk_buffer *out) {
    put_classes(&(writer){out, dialect == WK_FGD_HAMMER}, classes);
}

void wk_fgd_write_with_stand_ins(const wk_classes *classes, wk_names models, wk_buffer *out) {
    put_classes(&(writer){out, .stand_ins = models}, classes);
}
