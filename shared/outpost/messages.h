/// What Outpost's rules tell its HUD.
#pragma once

#include <welkin/class.h>

typedef enum { WK_WEAPON_BULLET, WK_WEAPON_LASER, WK_WEAPON_SHELL, WK_WEAPON_TOOL } wk_weapon;

typedef struct {
    wk_vec3 from, to;
    int weapon;
} wk_outpost_shot;

typedef struct {
    wk_vec3 origin;
    float size;
} wk_outpost_blast;

typedef struct {
    const char *text;
    wk_vec3 origin;
    bool alert;
} wk_outpost_notice;

extern const wk_message wk_outpost_shot_message, wk_outpost_blast_message, wk_outpost_notice_message;
