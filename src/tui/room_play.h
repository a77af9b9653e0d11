// Playing in the room: keys become controls, and frames keep up with the clock.
#ifndef JUMPTUNE_TUI_ROOM_PLAY_H
#define JUMPTUNE_TUI_ROOM_PLAY_H

#include "design/test_room.h"
#include "draw/series.h"
#include "physics/player.h"
#include "tui/decoder.h"

enum { MAX_PATH_POINTS = 600 };

// It points into itself, so it must stay where it was started.
typedef struct {
    TestRoom test;
    Jump jump;
    Player player;
    double next_frame; // when it is due
    bool is_still;     // nothing will change until a key is pressed

    bool is_left_down, is_right_down;
    int direction;
    bool is_pressed, is_held;
    bool is_tap; // the button goes up after one frame

    Point path[MAX_PATH_POINTS]; // since the last take-off, and last the hero
    int path_count;
    double take_off, top; // heights
    int air_frames;
    Phrase last_jump; // how it went
} RoomPlay;

void room_play_start(RoomPlay *play, const TestRoom *test, const Jump *jump, double now);
void room_play_change_jump(RoomPlay *play, const Jump *jump);

// False for an event that is not a control. Without key releases, a direction stays on.
bool room_play_handle(RoomPlay *play, Event event, bool has_releases, double now);

// Runs every frame that is due, however late.
void room_play_advance(RoomPlay *play, double now, double tile);

// When the picture next changes; INFINITY while the hero stands still.
double room_play_deadline(const RoomPlay *play, double now);

#endif
