#include "tui/room_play.h"

#include "physics/outcome.h"
#include "settings/format.h"

// Enough to look smooth in cells, at a few hundred bytes a second.
#define REDRAWS_PER_SECOND 30.0

// After a longer pause, such as Ctrl-Z, play goes on from where it was.
#define MAX_SECONDS_BEHIND 10.0

// Bounds the frames run to catch up. It covers MAX_SECONDS_BEHIND at rates up to 10,000 Hz.
enum { MAX_FRAMES_BEHIND = 100000 };

static Point position_of(const Player *player) {
    return (Point){player->hero.x, player_height(player)};
}

static void put_at_start(RoomPlay *play) {
    play->player = player_start(&play->moves, play->room, play->start.x, play->start.y);
    play->path[play->path_count - 1] = position_of(&play->player);
}

void room_play_start(RoomPlay *play, const Room *room, const Moves *moves, Point start,
                     double now) {
    *play = (RoomPlay){room, start, *moves, .next_frame = now, .path_count = 1};
    put_at_start(play);
    play->is_idle = play->player.frames_off_ground == 0;
}

void room_play_change_moves(RoomPlay *play, const Moves *moves) {
    play->moves = *moves;
    player_restart(&play->player);
}

// With both down, the one that was pressed last wins.
static void steer(RoomPlay *play, int direction, bool is_down, bool has_releases) {
    *(direction < 0 ? &play->is_left_down : &play->is_right_down) = is_down && has_releases;
    play->direction = is_down ? direction : play->is_right_down - play->is_left_down;
}

static void set_button(RoomPlay *play, bool is_down, int frames_to_hold) {
    play->is_pressed |= is_down;
    play->is_held = is_down;
    play->frames_to_hold = frames_to_hold;
}

static bool is_jump_key(int key) {
    return key == ' ' || key == PRESS_UP;
}

// For terminals that report no releases: t is a tap, and z, x and c hold for one, two and three
// quarters of the time that matters. 0 for any other key.
static int hold_of_key(const RoomPlay *play, int key) {
    static const char KEYS[] = "tzxc";
    for (int quarters = 0; KEYS[quarters]; quarters++)
        if (key == KEYS[quarters])
            return max_int(1, outcome_useful_hold(&play->moves.jump) * quarters / 4);
    return 0;
}

bool room_play_handle(RoomPlay *play, Event event, bool has_releases, double now) {
    const bool is_key = event.kind == EVENT_KEY || event.kind == EVENT_KEY_RELEASE;
    const bool is_down = event.kind == EVENT_KEY || event.kind == EVENT_CLICK;
    if (is_key && (event.key == PRESS_LEFT || event.key == PRESS_RIGHT)) {
        steer(play, event.key == PRESS_LEFT ? -1 : 1, is_down, has_releases);
    } else if (is_key && event.key == PRESS_DOWN) {
        play->direction = has_releases ? play->direction : 0;
    } else if (is_key ? is_jump_key(event.key) || (hold_of_key(play, event.key) > 0 && is_down)
                      : is_down || event.kind == EVENT_RELEASE) {
        if (!event.is_repeat)
            set_button(play, is_down, is_key ? hold_of_key(play, event.key) : 0);
    } else {
        return false;
    }
    if (play->is_idle)
        play->next_frame = now;
    play->is_idle = false;
    return true;
}

static void record_flight(RoomPlay *play, const Player *before) {
    const Player *player = &play->player;
    const bool was_on_ground = before->frames_off_ground == 0;
    if (was_on_ground && player->frames_off_ground > 0) {
        play->path[0] = position_of(before);
        play->path_count = 1;
        play->take_off = play->top = player_height(before);
        play->air_frames = 0;
    }
    if (!was_on_ground || player->frames_off_ground > 0) {
        play->path_count = min_int(MAX_PATH_POINTS, play->path_count + 1);
        play->top = fmax(play->top, player_height(player));
        play->air_frames++;
    }
    play->path[play->path_count - 1] = position_of(player);
    const bool has_fallen = player_height(player) < play->room->bounds.bottom;
    if (!has_fallen && (was_on_ground || player->frames_off_ground > 0))
        return;
    if (before->has_jumped || has_fallen)
        play->last_jump =
            phrase("%s%s tiles high, %s in the air", has_fallen ? "Fell: " : "",
                   format_digits((play->top - play->take_off) / play->room->tile, 3).text,
                   phrase_count(play->air_frames, "frame").text);
    if (has_fallen) {
        put_at_start(play);
        play->direction = play->is_right_down - play->is_left_down;
    }
}

// A press counts as held for one frame, even if the button was released before that frame ran.
static void run_frame(RoomPlay *play) {
    const Player before = play->player;
    const Player *player = &play->player;
    player_step(&play->player, play->room,
                (Controls){{play->is_held || play->is_pressed, play->direction}, play->is_pressed});
    if (play->frames_to_hold > 0 && --play->frames_to_hold == 0)
        play->is_held = false;
    play->is_pressed = false;
    play->is_idle = before.frames_off_ground == 0 && player->frames_off_ground == 0 &&
                    player->hero.x == before.hero.x && player->hero.run_speed == 0;
    record_flight(play, &before);
}

void room_play_advance(RoomPlay *play, double now) {
    if (now - play->next_frame > MAX_SECONDS_BEHIND)
        play->next_frame = now;
    play->next_frame = fmax(play->next_frame, now - MAX_FRAMES_BEHIND / play->moves.jump.rate);
    for (int frames = 0; !play->is_idle && play->next_frame <= now && frames < MAX_FRAMES_BEHIND;
         frames++) {
        run_frame(play);
        play->next_frame += 1 / play->moves.jump.rate;
    }
}

double room_play_deadline(const RoomPlay *play, double now) {
    return play->is_idle ? INFINITY : fmax(play->next_frame, now + 1 / REDRAWS_PER_SECOND);
}
