#include "editor/install.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/text.h"
#include "editor/previews.h"
#include "entity/fgd_write.h"
#include "mod/template.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 32 << 20 };

/// Whether the file is absent, or is as we would write it or last wrote it. `.installed/` remembers the hashes.
static bool is_ours(const char *path, const char *record, const wk_hash_hex *fresh) {
    wk_buffer present = {}, recorded = {};
    bool ours = access(path, F_OK) != 0;
    if (!ours && wk_read_file(path, LARGEST_FILE, &present, nullptr)) {
        const wk_hash hash = wk_hash_of(wk_buffer_text(&present), present.size);
        const wk_hash_hex found = wk_hash_to_hex(&hash);
        wk_read_text(record, LARGEST_FILE, &recorded, nullptr);
        ours = strcmp(found.text, fresh->text) == 0 || strcmp(found.text, wk_buffer_text(&recorded)) == 0;
    }
    wk_buffer_free(&present);
    wk_buffer_free(&recorded);
    return ours;
}

static bool install_file(const char *folder, const char *name, const wk_buffer *contents, wk_error *err) {
    char *path = wk_format("%s/%s", folder, name), *beside = wk_format("%s.new", path);
    char *record = wk_format("%s/.installed/%s", folder, name);
    const wk_hash hash = wk_hash_of(contents->data, contents->size);
    const wk_hash_hex fresh = wk_hash_to_hex(&hash);
    const bool ours = is_ours(path, record, &fresh);
    const bool ok = wk_write_file(ours ? path : beside, contents->data, contents->size, 0, err) &&
                    (!ours || wk_write_file(record, fresh.text, strlen(fresh.text), 0, err));
    if (ok && ours)
        printf("wrote %s\n", path);
    else if (ok)
        printf("kept your changes to %s; the new version is %s.new\n", path, name);
    free(path);
    free(beside);
    free(record);
    return ok;
}

static bool install_stock_files(const char *folder, const char *game, const wk_mod_folder *mod, wk_error *err) {
    static const char *const names[] = {"GameConfig.cfg", "GameEngineProfiles.cfg", "CompilationProfiles.cfg",
                                        "initial.map", "Icon.png"};
    // TrenchBroom expands and splits command lines, so they reach the user's folders only through our links.
    const wk_substitution substitutions[] = {
        {"@GAME@", wk_copy_text(game)},
        {"@FIRST_FOLDER@", wk_copy_text(mod ? "mod" : "stock")},
        {"@PROGRAM@", wk_path_to_json(wk_program_path("welkin"))},
        {"@MOD_OPTION@", wk_copy_text(mod ? " --mod \\\"${GAME_DIR_PATH}/mod\\\"" : "")},
        {}};
    char *templates = wk_stock_path("fgd/trenchbroom");
    bool ok = true;
    for (size_t i = 0; ok && i < WK_COUNT(names); i++) {
        char *path = wk_format("%s/%s", templates, names[i]);
        wk_buffer contents = {};
        ok = (wk_ends_with(path, ".png") ? wk_read_file(path, LARGEST_FILE, &contents, err)
                                         : wk_fill_template(path, substitutions, &contents, err)) &&
             install_file(folder, names[i], &contents, err);
        wk_buffer_free(&contents);
        free(path);
    }
    free(templates);
    wk_substitutions_free(substitutions);
    return ok;
}

/// Replaces only a link. Frees `target`.
static bool link_to(const char *folder, const char *name, char *target, wk_error *err) {
    char *path = wk_format("%s/%s", folder, name), *real = realpath(target, nullptr);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
        unlink(path);
    const bool ok = symlink(real ? real : target, path) == 0 || errno == EEXIST ||
                    wk_fail(err, WK_IN_FILE(path), "cannot make a link: %s", strerror(errno));
    free(path);
    free(real);
    free(target);
    return ok;
}

/// Adds the game's path to the preferences, unless the user has chosen one.
static bool set_game_path(const char *user_data, const char *game, const char *folder, wk_error *err) {
    char *path = wk_format("%s/Preferences.json", user_data), *key = wk_format("Games/%s/Path", game);
    char *real = realpath(folder, nullptr);
    json_t *preferences =
        access(path, F_OK) == 0 ? json_load_file(path, JSON_REJECT_DUPLICATES, nullptr) : json_object();
    bool ok = true;
    if (!json_is_object(preferences)) {
        printf("cannot read %s; in TrenchBroom's preferences, set the game path to %s\n", path, folder);
    } else if (!json_object_get(preferences, key)) {
        json_object_set_new(preferences, key, wk_json_text(real ? real : folder));
        char *text = json_dumps(preferences, JSON_INDENT(4));
        ok = wk_write_file(path, text, strlen(text), WK_WRITE_DURABLE, err);
        free(text);
    }
    json_decref(preferences);
    free(path);
    free(key);
    free(real);
    return ok;
}

static bool install_definitions(const char *folder, const wk_classes *classes, const wk_mod_folder *mod,
                                wk_error *err) {
    char *previews = wk_format("%s/assets", folder), *stock = wk_stock_path("maps");
    wk_names stand_ins = {};
    wk_buffer fgd = {};
    const wk_search_folders folders = {.mod = mod ? mod->path : nullptr, .stock = stock};
    bool ok = wk_write_previews(folders, previews, &stand_ins, err);
    wk_fgd_write_with_stand_ins(classes, stand_ins, &fgd);
    ok = ok && install_file(folder, "Welkin.fgd", &fgd, err);
    wk_buffer_free(&fgd);
    wk_names_free(&stand_ins);
    free(previews);
    free(stock);
    return ok;
}

bool wk_editor_install(const char *user_data, const wk_classes *classes, const wk_mod_folder *mod, wk_error *err) {
    char *game = mod ? wk_format("Welkin-%s", mod->name) : wk_copy_text("Welkin");
    char *folder = wk_format("%s/games/%s", user_data, game);
    const bool ok = install_definitions(folder, classes, mod, err) && install_stock_files(folder, game, mod, err) &&
                    link_to(folder, "welkin", wk_program_path("welkin"), err) &&
                    link_to(folder, "stock", wk_stock_path("maps"), err) &&
                    (!mod || link_to(folder, "mod", wk_copy_text(mod->path), err)) &&
                    set_game_path(user_data, game, folder, err);
    if (ok)
        printf("start TrenchBroom and choose the game %s\n", game);
    free(game);
    free(folder);
    return ok;
}
