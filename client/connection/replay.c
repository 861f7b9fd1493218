// Playing a recording in place of a server.
#include "base/json.h"
#include "base/text.h"
#include "connection/state.h"

// A welcome, from which the recording can be decoded without what came before.
typedef struct {
    int64_t time;
    long place;
} chapter;

struct wk_replay {
    wk_demo demo;
    WK_ARRAY(chapter) chapters; // The first is the file's start.
    wk_buffer packet;           // The next to be played, unless the recording has ended.
    bool ended;
    int64_t packet_time, position, length;
    int64_t polled_at;
    double speed, followed_frame;
    bool paused, free_camera;
    wk_player_state camera;
};

static void read_next(wk_replay *replay) {
    replay->ended = !wk_demo_read(&replay->demo, &replay->packet_time, &replay->packet);
}

static void open_chapter(wk_replay *replay, const chapter *opened) {
    wk_demo_return(&replay->demo, opened->place);
    read_next(replay);
}

// A welcome that no snapshot follows has no world to show, and so starts no chapter.
static void find_chapters(wk_replay *replay) {
    chapter latest = {.place = wk_demo_place(&replay->demo)};
    WK_PUSH(replay->chapters, latest);
    for (long place = latest.place; read_next(replay), !replay->ended; place = wk_demo_place(&replay->demo)) {
        replay->length = WK_MAX(replay->length, replay->packet_time);
        const int type = replay->packet.size ? replay->packet.data[0] : -1;
        if (type == WK_PACKET_WELCOME)
            latest = (chapter){replay->length, place};
        else if (type == WK_PACKET_SNAPSHOT && latest.place != replay->chapters.items[replay->chapters.count - 1].place)
            WK_PUSH(replay->chapters, latest);
    }
}

// Goes to the start of the position's chapter, unless playing on from here is shorter. Returns where to play until.
static int64_t skip_towards(wk_connection *connection, int64_t position) {
    wk_replay *replay = connection->replay;
    const chapter *wanted = &replay->chapters.items[replay->chapters.count - 1];
    while (wanted > replay->chapters.items && wanted->time > position)
        wanted--;
    if (position >= replay->position && wanted->time <= replay->position)
        return position;
    open_chapter(replay, wanted);
    connection->playback = (wk_playback){};
    return WK_MAX(position, replay->packet_time); // Only a welcome does away with the world on show.
}

static void play_until(wk_connection *connection, int64_t position) {
    wk_replay *replay = connection->replay;
    // There is nothing to show before the first whole snapshot.
    for (; !replay->ended && (replay->packet_time <= position || !connection->stage || connection->next);
         read_next(replay)) {
        connection->now = replay->packet_time;
        position = WK_MAX(position, connection->now);
        wk_connection_receive(connection, WK_LANE_UNRELIABLE, wk_reader_of(replay->packet.data, replay->packet.size));
    }
    connection->now = replay->position = WK_MIN(position, replay->length);
    if (!connection->stage && !connection->closed)
        connection->closed = !wk_fail(&connection->failure, WK_IN_FILE(replay->demo.path),
                                      "the recording ends before its first snapshot");
}

// Any wish to move frees the camera from the player.
static void move_camera(wk_connection *connection, float seconds) {
    wk_replay *replay = connection->replay;
    const wk_move_command *controls = &connection->controls;
    replay->free_camera |= controls->forward || controls->left;
    if (!replay->free_camera || !connection->stage || !connection->stage->level)
        return;
    replay->camera.flags = WK_PLAYER_FLYING;
    replay->camera.max_speed = 2 * WK_PLAYER_SPEED;
    wk_player_move(&(wk_space){.level = connection->stage->level}, &replay->camera, controls, seconds);
}

void wk_replay_poll(wk_connection *connection, int64_t now) {
    wk_replay *replay = connection->replay;
    const int64_t elapsed = replay->polled_at ? WK_CLAMP(now - replay->polled_at, 0, WK_SECOND / 2) : 0;
    replay->polled_at = now;
    play_until(connection, replay->position + (replay->paused ? 0 : (int64_t)((double)elapsed * replay->speed)));
    if (elapsed)
        move_camera(connection, (float)wk_seconds(elapsed));
}

void wk_replay_show(wk_connection *connection, double frame, wk_world_view *view) {
    wk_replay *replay = connection->replay;
    const wk_entity *player = wk_connection_entity(connection, connection->prediction.confirmed.id);
    if (!replay->free_camera) {
        replay->camera = connection->prediction.confirmed.move.state;
        replay->camera.origin = player ? player->origin : replay->camera.origin;
        // While time stands still, the viewer may look around.
        if (frame != replay->followed_frame)
            connection->turned |= wk_gaze_at(&connection->stage->gaze, frame, &connection->prediction.confirmed.view);
    }
    replay->followed_frame = replay->free_camera ? NAN : frame;
    view->movement = replay->camera;
    view->player = replay->free_camera ? nullptr : player;
}

static bool answer(const wk_replay *replay, const wk_call *call) {
    wk_print_json(call->answer,
                  json_pack("{so so sb so}", "seconds", wk_json_float((float)wk_seconds(replay->position)), "length",
                            wk_json_float((float)wk_seconds(replay->length)), "paused", replay->paused, "speed",
                            wk_json_float((float)replay->speed)));
    return true;
}

static bool toggle_pause(void *context, const wk_call *call) {
    wk_replay *replay = ((wk_connection *)context)->replay;
    replay->paused = !replay->paused;
    return answer(replay, call);
}

static bool seek(void *context, const wk_call *call) {
    wk_connection *connection = context;
    wk_replay *replay = connection->replay;
    const char *text = call->count ? call->words[0] : "+0";
    double seconds;
    if (!wk_parse_numbers(text + (*text == '+'), &seconds, 1))
        return wk_fail(call->err, WK_NOWHERE, "seek: expected seconds, got \"%s\"", text);
    const double from = *text == '+' || *text == '-' ? (double)replay->position : 0;
    connection->seeking = true;
    const int64_t position = (int64_t)WK_CLAMP(from + seconds * WK_SECOND, 0, (double)replay->length);
    play_until(connection, skip_towards(connection, position));
    connection->seeking = false;
    return answer(replay, call);
}

static bool set_speed(void *context, const wk_call *call) {
    wk_replay *replay = ((wk_connection *)context)->replay;
    double speed;
    if (!wk_parse_numbers(call->words[0], &speed, 1) || speed < 0.01 || speed > 100)
        return wk_fail(call->err, WK_NOWHERE, "speed: expected a number from 0.01 to 100, got \"%s\"", call->words[0]);
    replay->speed = speed;
    return answer(replay, call);
}

static bool follow(void *context, const wk_call *call) {
    wk_replay *replay = ((wk_connection *)context)->replay;
    replay->free_camera = false;
    return answer(replay, call);
}

static const wk_console_command commands[] = {
    {"pause", "", "Pause the recording, or play on", 0, 0, toggle_pause},
    {"seek", "[SECONDS]", "Go to a time in the recording; with a sign, by that much", 0, 1, seek},
    {"speed", "FACTOR", "Play faster or slower", 1, 1, set_speed},
    {"follow", "", "Put the camera back on the player who recorded", 0, 0, follow},
};

bool wk_replay_open(wk_connection *connection, const char *path, wk_error *err) {
    wk_replay *replay = connection->replay = WK_NEW(wk_replay, 1);
    if (!wk_demo_open(&replay->demo, path, err))
        return false;
    find_chapters(replay);
    open_chapter(replay, replay->chapters.items);
    replay->speed = 1;
    if (connection->options.console)
        wk_console_add(connection->options.console, commands, WK_COUNT(commands), connection);
    return true;
}

void wk_replay_close(wk_replay *replay) {
    if (!replay)
        return;
    wk_demo_close(&replay->demo);
    WK_RELEASE(replay->chapters);
    wk_buffer_free(&replay->packet);
    free(replay);
}
