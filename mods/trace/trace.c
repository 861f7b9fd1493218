// Plays recorded movement, to measure what the network makes of it. Each line of the file that the setting trace_file
// names is `tick id x y z yaw`, in order of tick. `fire trace` starts it.
#include <welkin/welkin.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BODIES = 100000, MAX_STEPS = 1 << 25 };

typedef struct {
    int tick, body;
    wk_vec3 origin;
    float yaw;
} step;

typedef struct {
    const char *trace_file;
    bool playing;
    step *steps;
    size_t count, capacity, next;
    wk_id *bodies; // By the file's ids.
} trace;

static bool parse_step(const char *line, step *parsed) {
    double numbers[6];
    for (size_t i = 0; i < WK_COUNT(numbers); i++) {
        char *end;
        numbers[i] = strtod(line, &end);
        if (end == line || !(fabs(numbers[i]) < 1e9))
            return false;
        line = end;
    }
    *parsed = (step){
        (int)numbers[0], (int)numbers[1], {(float)numbers[2], (float)numbers[3], (float)numbers[4]}, (float)numbers[5]};
    return !line[strspn(line, " \t\r\n")] && parsed->body >= 0 && parsed->body < MAX_BODIES;
}

// Returns what is wrong with the line, or nullptr.
static const char *add_step(trace *t, const char *line) {
    if (t->count == t->capacity) {
        const size_t capacity = t->capacity ? 2 * t->capacity : 1024;
        step *steps = capacity <= MAX_STEPS ? realloc(t->steps, capacity * sizeof *steps) : nullptr;
        if (!steps)
            return "too many lines";
        t->steps = steps;
        t->capacity = capacity;
    }
    if (!parse_step(line, &t->steps[t->count]))
        return "expected tick, id (under 100000), x, y, z and yaw";
    if (t->count && t->steps[t->count].tick < t->steps[t->count - 1].tick)
        return "the ticks are out of order";
    t->count++;
    return nullptr;
}

static bool read_steps(trace *t) {
    FILE *file = fopen(t->trace_file, "r");
    if (!file) {
        wk_log(WK_ERROR, "trace_file \"%s\": %s", t->trace_file, strerror(errno));
        return false;
    }
    const char *fault = nullptr;
    char line[256];
    int number = 0;
    while (!fault && fgets(line, sizeof line, file)) {
        const char *text = ++number == 1 && strncmp(line, "\xEF\xBB\xBF", 3) == 0 ? line + 3 : line;
        fault = text[strspn(text, " \t\r\n")] ? add_step(t, text) : nullptr;
    }
    fclose(file);
    if (fault)
        wk_log(WK_ERROR, "%s:%d: %s", t->trace_file, number, fault);
    return !fault;
}

static void pose(wk_entity *body, const step *at) {
    body->origin = at->origin;
    body->angles.yaw = at->yaw;
}

static void play_one_tick(wk_world *world, trace *t) {
    for (const size_t first = t->next; t->next < t->count && t->steps[t->next].tick == t->steps[first].tick;
         t->next++) {
        wk_entity *body = wk_get(world, t->bodies[t->steps[t->next].body]);
        if (body)
            pose(body, &t->steps[t->next]);
    }
}

static void trace_spawn(wk_entity *self) {
    trace *t = self->data;
    t->bodies = calloc(MAX_BODIES, sizeof *t->bodies);
    if (!t->bodies || !read_steps(t))
        t->count = 0;
    for (size_t i = 0; i < t->count; i++) {
        const step *first = &t->steps[i];
        wk_entity *body = t->bodies[first->body].bits ? nullptr : wk_spawn(self->world, "trace_body", first->origin);
        if (!body)
            continue;
        char name[16];
        snprintf(name, sizeof name, "t%d", first->body);
        body->targetname = wk_string(self->world, name);
        t->bodies[first->body] = body->id;
        pose(body, first);
    }
    play_one_tick(self->world, t);
}

static void trace_use(wk_entity *self, const wk_use *) {
    trace *t = self->data;
    t->playing = true;
}

static void trace_tick(wk_entity *self, float) {
    trace *t = self->data;
    if (t->playing)
        play_one_tick(self->world, t);
    t->playing &= t->next < t->count;
}

static void trace_remove(wk_entity *self) {
    const trace *t = self->data;
    free(t->steps);
    free(t->bodies);
}

static const wk_class trace_class = {
    .name = "trace",
    .size = sizeof(trace),
    .flags = WK_CLASS_AUTO | WK_CLASS_INTERNAL,
    .scope = WK_SCOPE_SERVER,
    .spawn = trace_spawn,
    .tick = trace_tick,
    .use = trace_use,
    .remove = trace_remove,
    .fields = WK_FIELDS(WK_FIELD(trace, trace_file, WK_SETTING, .help = "The movement to play, read when a map starts"),
                        WK_FIELD(trace, playing, 0), WK_INHERIT(targetname, 0, .init = "trace")),
};

static const wk_class body_class = {.name = "trace_body", .flags = WK_CLASS_INTERNAL, .scope = WK_SCOPE_GLOBAL};

WK_MOD(&trace_class, &body_class)
