#include "platform/window.h"

#include "base/memory.h"
#include "base/text.h"
#include "platform/keys.h"

#include <SDL.h>

struct wk_window {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *frame;
    int frame_width, frame_height;
    SDL_Rect picture; // Where the last frame was shown, in real pixels.
    wk_window_options options;
    wk_event wheel_release; // A wheel's notch is a press with no release of its own.
};

// With no display SDL falls back on a driver that shows nothing, and would leave the user waiting for a window.
static bool start_video(void) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    if (!wk_same(SDL_GetCurrentVideoDriver(), "offscreen") || SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return true;
    SDL_SetError("no display");
    return false;
}

wk_window *wk_window_open(const char *title, int width, int height, wk_error *err) {
    wk_window *window = WK_NEW(wk_window, 1);
    if (start_video())
        window->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                          SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (window->window)
        window->renderer = SDL_CreateRenderer(window->window, -1, 0);
    if (!window->renderer) {
        wk_fail(err, WK_NOWHERE, "cannot open a window: %s", SDL_GetError());
        wk_window_close(window);
        return nullptr;
    }
    SDL_StopTextInput();
    wk_window_size(window, &window->picture.w, &window->picture.h);
    return window;
}

void wk_window_close(wk_window *window) {
    if (!window)
        return;
    if (window->renderer)
        SDL_DestroyRenderer(window->renderer);
    if (window->window)
        SDL_DestroyWindow(window->window);
    SDL_Quit();
    free(window);
}

void wk_window_set_options(wk_window *window, wk_window_options options) {
    if (options.fullscreen != window->options.fullscreen)
        SDL_SetWindowFullscreen(window->window, options.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (options.vsync != window->options.vsync)
        SDL_RenderSetVSync(window->renderer, options.vsync);
    window->options = options;
}

void wk_window_size(const wk_window *window, int *width, int *height) {
    SDL_GetRendererOutputSize(window->renderer, width, height);
    *width = WK_MAX(*width, 1);
    *height = WK_MAX(*height, 1);
}

bool wk_window_visible(const wk_window *window) {
    return !(SDL_GetWindowFlags(window->window) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN));
}

static unsigned modifiers_of(unsigned held) {
    return (held & KMOD_SHIFT ? WK_SHIFT : 0) | (held & KMOD_CTRL ? WK_CTRL : 0) | (held & KMOD_ALT ? WK_ALT : 0);
}

// The mouse reports window coordinates, which a high-DPI screen makes coarser than real pixels.
static wk_event motion_event(const wk_window *window, const SDL_MouseMotionEvent *motion) {
    int width, height, real_width, real_height;
    SDL_GetWindowSize(window->window, &width, &height);
    wk_window_size(window, &real_width, &real_height);
    const float x = ((float)motion->x + 0.5f) * (float)real_width / (float)width;
    const float y = ((float)motion->y + 0.5f) * (float)real_height / (float)height;
    return (wk_event){.type = WK_EVENT_MOTION,
                      .x = (x - (float)window->picture.x) / (float)window->picture.w,
                      .y = (y - (float)window->picture.y) / (float)window->picture.h,
                      .dx = (float)motion->xrel,
                      .dy = (float)motion->yrel};
}

static bool wheel_event(wk_window *window, const SDL_MouseWheelEvent *wheel, wk_event *event) {
    if (wheel->y == 0)
        return false;
    event->type = WK_EVENT_KEY_DOWN;
    wk_set_text(event->text, sizeof event->text, wheel->y > 0 ? "wheel_up" : "wheel_down");
    window->wheel_release = *event;
    window->wheel_release.type = WK_EVENT_KEY_UP;
    return true;
}

static bool translate(wk_window *window, const SDL_Event *source, wk_event *event) {
    *event = (wk_event){.modifiers = modifiers_of(SDL_GetModState())};
    switch (source->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        event->type = source->type == SDL_KEYDOWN ? WK_EVENT_KEY_DOWN : WK_EVENT_KEY_UP;
        event->modifiers = modifiers_of(source->key.keysym.mod);
        event->repeat = source->key.repeat;
        wk_name_scancode(source->key.keysym.scancode, event->text);
        return event->text[0];
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        event->type = source->type == SDL_MOUSEBUTTONDOWN ? WK_EVENT_KEY_DOWN : WK_EVENT_KEY_UP;
        wk_name_button(source->button.button, event->text);
        return event->text[0];
    case SDL_MOUSEWHEEL:
        return wheel_event(window, &source->wheel, event);
    case SDL_MOUSEMOTION:
        *event = motion_event(window, &source->motion);
        return true;
    case SDL_TEXTINPUT:
        event->type = WK_EVENT_TEXT;
        wk_set_text(event->text, sizeof event->text, source->text.text);
        return true;
    case SDL_WINDOWEVENT:
        event->type = WK_EVENT_FOCUS_LOST;
        return source->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
    default:
        event->type = WK_EVENT_CLOSE;
        return source->type == SDL_QUIT;
    }
}

bool wk_window_poll(wk_window *window, wk_event *event) {
    if (window->wheel_release.text[0]) {
        *event = window->wheel_release;
        window->wheel_release = (wk_event){};
        return true;
    }
    for (SDL_Event source; SDL_PollEvent(&source);)
        if (translate(window, &source, event))
            return true;
    return false;
}

void wk_window_capture_mouse(wk_window *window, bool capture) {
    if (capture == (bool)SDL_GetRelativeMouseMode())
        return;
    SDL_SetRelativeMouseMode(capture ? SDL_TRUE : SDL_FALSE);
    if (!capture) { // The cursor comes back where the crosshair was.
        int width, height;
        SDL_GetWindowSize(window->window, &width, &height);
        SDL_WarpMouseInWindow(window->window, width / 2, height / 2);
    }
}

void wk_window_take_text(wk_window *, bool take) {
    if (take && !SDL_IsTextInputActive())
        SDL_StartTextInput();
    else if (!take && SDL_IsTextInputActive())
        SDL_StopTextInput();
}

char *wk_window_clipboard(const wk_window *) {
    char *text = SDL_GetClipboardText();
    char *copy = wk_copy_text(text);
    SDL_free(text);
    return copy;
}

static SDL_Rect fit_picture(const wk_window *window) {
    int width, height;
    wk_window_size(window, &width, &height);
    double scale = fmin((double)width / window->frame_width, (double)height / window->frame_height);
    if (window->options.whole_scale && scale >= 1)
        scale = floor(scale);
    const int shown_width = (int)ceil(window->frame_width * scale - 0.01);
    const int shown_height = (int)ceil(window->frame_height * scale - 0.01);
    return (SDL_Rect){(width - shown_width) / 2, (height - shown_height) / 2, shown_width, shown_height};
}

void wk_window_present(wk_window *window, const wk_color *pixels, int width, int height, int stride) {
    if (width != window->frame_width || height != window->frame_height) {
        if (window->frame)
            SDL_DestroyTexture(window->frame);
        window->frame =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING, width, height);
        if (!window->frame)
            wk_log(WK_ERROR, "cannot show a %dx%d picture: %s", width, height, SDL_GetError());
        window->frame_width = width;
        window->frame_height = height;
    }
    window->picture = fit_picture(window);
    SDL_UpdateTexture(window->frame, nullptr, pixels, stride * (int)sizeof *pixels);
    SDL_SetTextureScaleMode(window->frame, window->options.smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->frame, nullptr, &window->picture);
    SDL_RenderPresent(window->renderer);
}
