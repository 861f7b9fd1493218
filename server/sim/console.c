// The server console's view of the world, and the commands that classes declare.
#include "base/json.h"
#include "base/text.h"
#include "sim/call.h"

static bool list_entities(void *context, const wk_call *call) {
    const wk_world *world = context;
    WK_ARRAY(const wk_entity *) entities = {};
    WK_EACH (slot, world->slots)
        if (slot->record && !slot->record->removed)
            WK_PUSH(entities, wk_entity_of(slot->record));
    wk_print_json(call->answer,
                  wk_entities_json(entities.items, entities.count, call->count ? call->words[0] : nullptr));
    WK_RELEASE(entities);
    return true;
}

static bool fire_by_name(void *context, const wk_call *call) {
    wk_world *world = context;
    const char *name = call->count == 1 ? call->words[0] : call->rest;
    const size_t count = wk_find_by_name(world, name).count;
    world->lists_in_use--;
    wk_fire(world, name, (wk_use){}, 0);
    wk_print_json(call->answer, json_pack("{sI}", "fired", (json_int_t)count));
    return true;
}

static bool run_on_class(wk_world *world, const wk_class_info *info, const wk_class_command *command,
                         const wk_call *call) {
    wk_entity *self = wk_first_of_class(world, info);
    if (!self)
        return wk_fail(call->err, WK_NOWHERE, "%s needs a %s, and this map has none", command->name, info->cls.name);
    const char *answer = nullptr;
    if (command->run)
        WK_AS_CALLBACK(self, info, answer = command->run(self, command, call->rest));
    if (answer)
        wk_print(call->answer, "%s\n", answer);
    return true;
}

static bool run_class_command(void *context, const wk_call *call) {
    wk_world *world = context;
    for (size_t i = wk_class_count(world->classes); i--;) {
        const wk_class_info *info = wk_class_at(world->classes, i);
        for (const wk_class_command *command = info->cls.commands; command && command->name; command++)
            if (wk_same(command->name, call->name))
                return run_on_class(world, info, command, call);
    }
    return wk_fail(call->err, WK_NOWHERE, "no class has the command %s", call->name);
}

void wk_add_commands(wk_world *world) {
    static const wk_console_command built_in[] = {
        {"entities", "[CLASSNAME]", "List entities as JSON; a class with none lists those that extend it", 0, 1,
         list_entities},
        {"fire", "TARGETNAME", "Trigger the entities of that name", 1, -1, fire_by_name},
    };
    if (!world->console)
        return;
    wk_console_remove(world->console, world);
    wk_console_add(world->console, built_in, WK_COUNT(built_in), world);
    for (size_t i = 0; i < wk_class_count(world->classes); i++)
        for (const wk_class_command *own = wk_class_at(world->classes, i)->cls.commands; own && own->name; own++) {
            const wk_console_command command = {own->name, "", own->help ? own->help : "", 0, -1, run_class_command};
            wk_console_add(world->console, &command, 1, world);
        }
}
