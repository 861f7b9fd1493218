#include "convert/obj_text.h"

#include "base/text.h"

#include <ctype.h>
#include <inttypes.h>
#include <strings.h>

enum { SHORTEST_FILE = 16 }; // assimp refuses a model whose materials file is shorter.
enum { COLORED_VERTEX = 6, LONGEST_QUOTE = 32 };

typedef struct {
    const char *start;
    size_t length;
} word;

typedef struct {
    wk_import *import;
    const char *next;
    int line;
    wk_buffer out;
    int64_t vertices, highest_used;
    int highest_line;
} rewriter;

static rewriter start_on(wk_import *import, const wk_source *file) {
    char *text = wk_arena_alloc(&import->arena, file->size + 1, 1);
    return (rewriter){import, wk_skip_bom(memcpy(text, file->data, file->size)), .line = 1};
}

static wk_source finish(rewriter *self, const char *name) {
    while (self->out.size < SHORTEST_FILE)
        wk_put_u8(&self->out, '\n');
    const wk_source tidy = {name, wk_arena_copy(&self->import->arena, self->out.data, self->out.size), self->out.size};
    wk_buffer_free(&self->out);
    return tidy;
}

static void skip_line(rewriter *self) {
    self->next += strcspn(self->next, "\r\n");
    self->next += strncmp(self->next, "\r\n", 2) == 0 ? 2 : *self->next != '\0';
    self->line++;
}

/// Empty at the end of a statement, which a backslash carries on to the next line.
static word take_word(rewriter *self) {
    for (self->next += strspn(self->next, " \t"); *self->next == '\\'; self->next += strspn(self->next, " \t"))
        skip_line(self);
    const word taken = {self->next, strcspn(self->next, " \t\r\n#\\")};
    self->next += taken.length;
    if (taken.length == 0 || self->next[-1] != '.' || *self->next != '#')
        return taken;
    self->next += strcspn(self->next, " \t\r\n"); // Windows prints "-1.#IND00".
    return (word){"nan", strlen("nan")};
}

static bool is(word given, const char *keyword) {
    return given.length == strlen(keyword) && strncasecmp(given.start, keyword, given.length) == 0;
}

static bool is_number(word given) {
    const char *digits = given.start + (*given.start == '-' || *given.start == '+');
    return isdigit((unsigned char)digits[*digits == '.']) || wk_starts_with(digits, "nan") ||
           wk_starts_with(digits, "inf");
}

static void put_word(rewriter *self, word given) {
    wk_put(&self->out, " 0", *given.start == '.' ? 2 : 1);
    wk_put(&self->out, given.start, given.length);
}

static bool refuse_word(const rewriter *self, const char *wanted, word given) {
    const wk_where where = {self->import->file.name, self->line};
    if (given.length == 0)
        return wk_fail(self->import->err, where, "expected %s, but the line is cut short", wanted);
    return wk_fail(self->import->err, where, "expected %s, got \"%.*s\"", wanted,
                   (int)WK_MIN(given.length, LONGEST_QUOTE), given.start);
}

/// Writes `usual` numbers, the absent ones as zero, or else a position and its colour.
static bool copy_numbers(rewriter *self, const char *keyword, size_t least, size_t usual) {
    word numbers[COLORED_VERTEX];
    size_t count = 0;
    for (; count < COLORED_VERTEX; count++) {
        numbers[count] = take_word(self);
        if (!is_number(numbers[count]))
            break;
    }
    if (count < least)
        return refuse_word(self, "a number", numbers[count]);
    const size_t kept = count == COLORED_VERTEX && strcmp(keyword, "v") == 0 ? count : usual;
    wk_put(&self->out, keyword, strlen(keyword));
    for (size_t i = 0; i < kept; i++)
        put_word(self, i < count ? numbers[i] : (word){"0", 1});
    wk_put_u8(&self->out, '\n');
    return true;
}

static bool copy_face(rewriter *self) {
    wk_put_u8(&self->out, 'f');
    int corners = 0;
    word corner = take_word(self);
    for (; corner.length > 0; corner = take_word(self), corners++) {
        const int64_t vertex = strtoll(corner.start, nullptr, 10);
        if (vertex == 0 || vertex < -self->vertices)
            return refuse_word(self, "the number of a vertex", corner);
        if (vertex > self->highest_used) {
            self->highest_used = vertex;
            self->highest_line = self->line;
        }
        put_word(self, corner);
    }
    wk_put_u8(&self->out, '\n');
    // The format has no end marker, so all that can give a cut away is half a statement on the last line.
    return corners >= 3 || *self->next || refuse_word(self, "a corner", corner);
}

/// For statements that end in a name, which may hold anything.
static void copy_named(rewriter *self, const char *keyword) {
    const char *name = self->next + strspn(self->next, " \t");
    size_t length = strcspn(name, "\r\n");
    while (length > 0 && isblank((unsigned char)name[length - 1]))
        length--;
    wk_print(&self->out, "%s%s%.*s\n", keyword, length ? " " : "", (int)length, name);
}

static bool copy_obj_statement(rewriter *self) {
    const word keyword = take_word(self);
    if (is(keyword, "v")) {
        self->vertices++;
        return copy_numbers(self, "v", 3, 3);
    }
    if (is(keyword, "vn"))
        return copy_numbers(self, "vn", 3, 3);
    if (is(keyword, "vt"))
        return copy_numbers(self, "vt", 1, 2);
    if (is(keyword, "f"))
        return copy_face(self);
    if (is(keyword, "usemtl") || is(keyword, "mtllib"))
        copy_named(self, is(keyword, "usemtl") ? "usemtl" : "mtllib");
    return true;
}

bool wk_tidy_obj(wk_import *import, wk_source *tidy) {
    rewriter self = start_on(import, &import->file);
    bool sound = true;
    for (; sound && *self.next; skip_line(&self))
        sound = copy_obj_statement(&self);
    *tidy = finish(&self, import->file.name);
    if (sound && self.highest_used > self.vertices)
        return wk_fail(import->err, (wk_where){import->file.name, self.highest_line},
                       "a face uses vertex %" PRId64 ", but there are %" PRId64, self.highest_used, self.vertices);
    return sound;
}

wk_source wk_tidy_mtl(wk_import *import, const wk_source *file) {
    static const struct {
        const char *keyword;
        bool numeric;
    } used[] = {{"newmtl"}, {"map_Kd"}, {"map_Ke"}, {"map_d"}, {"Kd", true}, {"Ke", true}, {"d", true}, {"Tr", true}};
    rewriter self = start_on(import, file);
    for (; *self.next; skip_line(&self)) {
        const word keyword = take_word(&self);
        rewriter ahead = self;
        for (size_t i = 0; i < WK_COUNT(used); i++)
            if (is(keyword, used[i].keyword) && (!used[i].numeric || is_number(take_word(&ahead))))
                copy_named(&self, used[i].keyword);
    }
    return finish(&self, file->name);
}
