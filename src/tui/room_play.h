// Playing in a room: turns keys into controls, and runs frames in real time.
#ifndef JUMPTUNE_TUI_ROOM_PLAY_H
#define JUMPTUNE_TUI_ROOM_PLAY_H

#include "base/text.h"
#include "draw/series.h"
#include "physics/player.h"
#include "tui/decoder.h"

// The length of the trail, in frames: ten seconds at 60 Hz.
enum { MAX_PATH_POINTS = 600 };

// Holds pointers to its own fields, so do not copy or move it after room_play_start.
typedef struct {
    const Room *room; // must outlive it
    Point start;
    Moves moves;
    Player player;
    double next_frame; // the time at which the next frame is due
    bool is_idle;      // nothing will change until a key is pressed

    bool is_left_down, is_right_down;
    int direction;
    bool is_pressed, is_held;
    int frames_to_hold; // before the button goes up by itself; 0 if it does not

    Point path[MAX_PATH_POINTS]; // the trail since take-off; the last point is the hero
    int path_count;
    double take_off, top; // the height at take-off, and the greatest since
    int air_frames;
    Phrase last_jump; // its height and airtime, as text
} RoomPlay;

void room_play_start(RoomPlay *play, const Room *room, const Moves *moves, Point start, double now);
void room_play_change_moves(RoomPlay *play, const Moves *moves);

// False for an event that is not a control. Without key releases, a direction stays on.
bool room_play_handle(RoomPlay *play, Event event, bool has_releases, double now);

// Runs every frame that is due, however late.
void room_play_advance(RoomPlay *play, double now);

// The time of the next redraw; INFINITY while the hero stands still.
double room_play_deadline(const RoomPlay *play, double now);

#endif
