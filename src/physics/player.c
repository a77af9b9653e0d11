#include "physics/player.h"

static void land(Player *player, double floor) {
    hero_stop_at_height(&player->hero, floor);
    player->hero.is_held = false;
    player->frames_off_ground = 0;
    player->has_jumped = false;
    player->air_jumps_used = 0;
}

Player player_start(const Jump *jump, const Room *room, double x) {
    Player player = {.hero = hero_at_rest(jump), .press_age = -1};
    player.hero.x = x;
    land(&player, room_floor_at(room, x));
    return player;
}

void player_change_jump(Player *player, const Jump *jump) {
    const Hero before = player->hero;
    player->hero = hero_at_rest(jump);
    player->hero.x = before.x;
    player->hero.height = before.height;
}

// Only a new press starts an air jump. A press that cannot start any jump is buffered for the
// landing.
static void handle_press(Player *player, bool is_pressed) {
    const Jump *jump = player->hero.jump;
    player->press_age = is_pressed ? 0
                        : player->press_age >= 0 && player->press_age < jump->buffer
                            ? player->press_age + 1
                            : -1;
    if (player->press_age >= 0 && !player->has_jumped &&
        player->frames_off_ground <= jump->coyote) {
        hero_launch(&player->hero, jump->force);
    } else if (is_pressed && player->air_jumps_used < jump->air_jumps) {
        hero_launch(&player->hero, jump->air_force);
        player->air_jumps_used++;
    } else {
        return;
    }
    player->has_jumped = true;
    player->press_age = -1;
}

// The floor holds the hero only if it is there at both ends of the frame's move. So the frame that
// leaves an edge is the first of the fall, and a ledge is reached by the last frame at its height.
void player_step(Player *player, const Room *room, Controls controls) {
    Hero *hero = &player->hero;
    const double from = hero->x;
    handle_press(player, controls.is_pressed);
    hero_step(hero, controls.input);
    player->frames_off_ground++;
    const double floor = fmin(room_floor_at(room, from), room_floor_at(room, hero->x));
    if (hero->speed_now <= 0 && sum_compare(&hero->height, floor) <= 0)
        land(player, floor);
    if (sum_compare(&hero->height, room_ceiling_at(room, from)) > 0)
        hero_stop_at_height(hero, room_ceiling_at(room, from));
    const double reached = room_move_across(room, from, hero->x, player_height(player));
    if (reached != hero->x) {
        hero->x = reached;
        hero->run_speed = 0;
    }
}
