// The client's ears: the public sound calls, and the `sounds` command.
#include "app/state.h"
#include "base/json.h"

static const wk_setting_def volume = {"snd_volume", WK_SETTING_NUMBER, "0.7", "Loudness", .max = 1};

static bool run_sounds(void *context, const wk_call *call) {
    const wk_client *client = context;
    json_t *answer = json_array();
    wk_heard heard;
    for (int i = 0; i < WK_AUDIO_VOICES; i++)
        if (wk_mixer_voice(client->mixer, i, &heard))
            json_array_append_new(answer, json_pack("{so sb so so}", "sound", wk_json_text(heard.name), "loop",
                                                    heard.loop, "left", wk_json_float(heard.gains.left), "right",
                                                    wk_json_float(heard.gains.right)));
    wk_print_json(call->answer, answer);
    return true;
}

void wk_sound_init(wk_client *client) {
    static const wk_console_command command = {"sounds", "", "List what is playing", 0, 0, run_sounds};
    wk_settings_declare(client->settings, &volume, 1);
    wk_console_add(client->console, &command, 1, client);
    client->mixer = wk_mixer_create(!client->options.headless);
}

void wk_sound_update(wk_client *client) {
    const wk_listener listener = {client->camera.origin, client->projection.right,
                                  (float)wk_settings_number(client->settings, volume.name)};
    wk_mixer_update(client->mixer, &listener, client->now);
}

void wk_client_sound(wk_client *client, wk_sound sound) {
    if (client->loaded)
        wk_mixer_play(client->mixer, &sound);
}

void wk_client_loop(wk_client *client, wk_id key, wk_sound sound) {
    if (client->loaded)
        wk_mixer_loop(client->mixer, key.bits, &sound);
}
