#include "secure/roster.h"

#include "base/files.h"
#include "base/text.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#define SPACE " \t\r"

void wk_roster_free(wk_roster *roster) {
    free(roster->path);
    wk_buffer_free(&roster->text);
    wk_table_free(&roster->notes);
    *roster = (wk_roster){};
}

static bool read_if_present(const char *path, wk_buffer *text, wk_error *err) {
    return !wk_file_stamp(path) || wk_read_text(path, WK_ROSTER_MAX_SIZE, text, err);
}

static void read_entries(wk_roster *roster) {
    int line = 1;
    for (char *rest = (char *)roster->text.data; rest; line++) {
        char *end = rest + strcspn(rest, "\r\n");
        if (end[0] == '\r' && end[1] == '\n')
            *end = ' ';
        char *note = wk_trim(strsep(&rest, "\r\n"));
        const char *name = strsep(&note, SPACE);
        if (!name[0] || name[0] == '#')
            continue;
        wk_table_insert(&roster->notes, name)->pointer = note ? wk_trim(note) : (char *)name + strlen(name);
        const char *fault = roster->fault_of ? roster->fault_of(name) : nullptr;
        if (fault)
            wk_note(nullptr, WK_WARNING, (wk_where){roster->path, line}, "\"%s\" matches nobody: %s", name, fault);
    }
}

bool wk_roster_refresh(wk_roster *roster, wk_error *err) {
    const uint64_t stamp = wk_file_stamp(roster->path);
    if (stamp == roster->stamp)
        return true;
    wk_buffer text = {};
    if (!read_if_present(roster->path, &text, err)) {
        wk_buffer_free(&text);
        return false;
    }
    wk_buffer_free(&roster->text);
    wk_table_free(&roster->notes);
    *roster = (wk_roster){roster->path, roster->fault_of, stamp, text, {.ignore_case = true}};
    read_entries(roster);
    return true;
}

const char *wk_roster_find(const wk_roster *roster, const char *name) {
    return wk_table_get(&roster->notes, name);
}

static void rewrite(const char *text, const char *name, const char *note, wk_buffer *out) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\r\n");
        length += text[length] == '\r' && text[length + 1] == '\n';
        const char *word = text + strspn(text, " \t");
        if (strcspn(word, SPACE "\n") != strlen(name) || !wk_starts_with(word, name))
            wk_print(out, "%.*s\n", (int)length, text);
    }
    if (note) {
        wk_print(out, note[0] ? "%s " : "%s", name);
        wk_print_escaped(out, note);
        wk_put_u8(out, '\n');
    }
}

bool wk_roster_set(wk_roster *roster, const char *name, const char *note, wk_error *err) {
    if (!name[0] || name[0] == '#' || strpbrk(name, SPACE "\n"))
        return wk_fail(err, WK_IN_FILE(roster->path), "\"%s\" cannot be listed", name);
    char *folder = wk_path_folder(roster->path);
    bool ok = wk_make_folders(folder, err);
    // The file is replaced, so the lock is on its folder.
    const int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    flock(lock, LOCK_EX);
    wk_buffer old = {}, edited = {};
    ok = ok && read_if_present(roster->path, &old, err);
    rewrite(wk_buffer_text(&old), name, note, &edited);
    if (ok && edited.size > WK_ROSTER_MAX_SIZE)
        ok = wk_fail(err, WK_IN_FILE(roster->path), "the list would pass its limit of %d bytes", WK_ROSTER_MAX_SIZE);
    ok = ok && wk_write_file(roster->path, edited.data, edited.size, WK_WRITE_DURABLE, err);
    close(lock);
    wk_buffer_free(&edited);
    wk_buffer_free(&old);
    free(folder);
    if (ok)
        roster->stamp = 0;
    return ok && wk_roster_refresh(roster, err);
}

void wk_roster_print(const wk_roster *roster, wk_buffer *out) {
    for (size_t i = 0; i < roster->notes.capacity; i++)
        if (roster->notes.slots[i].name)
            wk_print(out, "%s %s\n", roster->notes.slots[i].name, (const char *)roster->notes.slots[i].pointer);
}

bool wk_trust_server(const char *path, const char *address, const wk_public_key *key, wk_error *err) {
    wk_roster known = {.path = wk_copy_text(path)};
    const wk_key_text shown = wk_key_to_text(key);
    bool ok = wk_roster_refresh(&known, err);
    const char *remembered = wk_roster_find(&known, address);
    wk_error unsaved;
    if (remembered && !wk_starts_with(remembered, shown.text))
        ok =
            wk_fail(err, WK_NOWHERE,
                    "The key of %s has changed, so someone may be posing as that server. If its owner confirms the new "
                    "key, %s, delete the server's line from %s.",
                    address, shown.text, path);
    else if (ok && !remembered && !wk_roster_set(&known, address, shown.text, &unsaved))
        wk_note(nullptr, WK_WARNING, WK_NOWHERE, "%s; the server's key is not remembered", unsaved.text);
    wk_roster_free(&known);
    return ok;
}
