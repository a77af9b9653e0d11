#include "physics/player.h"

#include <stddef.h>

// Keeps his place and his run.
static void switch_jump(Player *player, const Jump *jump) {
    const Hero before = player->hero;
    if (before.jump == jump)
        return;
    player->hero = hero_at_rest(jump);
    player->hero.x = before.x;
    player->hero.height = before.height;
    player->hero.run_speed = before.run_speed;
}

static void land(Player *player, double floor) {
    switch_jump(player, &player->moves->jump);
    hero_stop_at_height(&player->hero, floor);
    player->hero.is_held = false;
    player->frames_off_ground = 0;
    player->has_jumped = false;
    player->air_jumps_used = 0;
    player->kick = 0;
}

Player player_start(const Moves *moves, const Room *room, double x, double y) {
    Player player = {.hero = hero_at_rest(&moves->jump), .moves = moves, .press_age = -1};
    player.hero.x = x;
    land(&player, y);
    if (!room_floor_at(room, moves->body, x, y)) {
        player.frames_off_ground = 1;
        player.has_jumped = true;
    }
    return player;
}

void player_restart(Player *player) {
    player->hero.jump = NULL;
    switch_jump(player, &player->moves->jump);
    player->hero.run_speed = 0;
}

static bool can_jump_from_ground(const Player *player) {
    return !player->has_jumped && player->frames_off_ground <= player->moves->jump.coyote;
}

static bool can_jump_from_wall(const Player *player) {
    return player->wall != 0 && player->moves->wall_frames > 0;
}

bool player_can_jump(const Player *player) {
    return can_jump_from_ground(player) || can_jump_from_wall(player) ||
           player->air_jumps_used < player->moves->jump.air_jumps;
}

static void launch(Player *player, const Jump *jump, double force) {
    switch_jump(player, jump);
    hero_launch(&player->hero, force);
    player->has_jumped = true;
    player->press_age = -1;
}

// Only a new press starts a jump in the air. A press that cannot start any jump is buffered for the
// landing.
static void handle_press(Player *player, bool is_pressed) {
    const Moves *moves = player->moves;
    if (is_pressed)
        player->press_age = 0;
    else if (player->press_age >= 0)
        player->press_age = player->press_age < moves->jump.buffer ? player->press_age + 1 : -1;
    if (player->press_age >= 0 && can_jump_from_ground(player)) {
        launch(player, &moves->jump, moves->jump.force);
    } else if (is_pressed && can_jump_from_wall(player)) {
        launch(player, &moves->wall_jump, moves->wall_jump.force);
        player->kick = -player->wall * moves->wall_frames;
    } else if (is_pressed && player_can_jump(player)) {
        launch(player, &moves->jump, moves->jump.air_force);
        player->air_jumps_used++;
    }
}

// Godot's scripts apply gravity before they move, so there no frame is spent at rest.
static void stop_at_ceiling(Hero *hero, double height) {
    const Jump *jump = hero->jump;
    hero_stop_at_height(hero, height);
    if (jump->order == ORDER_MOVE_FIRST && jump->engine->falls_at_once) {
        hero->speed_now = -jump->gravity * jump_accel_dt(jump);
        hero->speed = sum_of(hero->speed_now);
    }
}

static void touch_springs(Player *player, const Room *room) {
    const Moves *moves = player->moves;
    const Block *spring =
        room_find(room, body_box(moves->body, player->hero.x, player_height(player)), BLOCK_SPRING);
    if (spring && spring->spring < moves->spring_count && !player->is_on_spring) {
        launch(player, &moves->springs[spring->spring], moves->springs[spring->spring].force);
        player->frames_off_ground++;
    }
    player->is_on_spring = spring != NULL;
}

// He stands only if there is a floor where the frame ends. So the frame that leaves an edge is the
// first of the fall.
void player_step(Player *player, const Room *room, Controls controls) {
    Hero *hero = &player->hero;
    const Body body = player->moves->body;
    const double x = hero->x, y = player_height(player);
    handle_press(player, controls.is_pressed);
    if (player->kick != 0) {
        controls.input.direction = player->kick > 0 ? 1 : -1;
        player->kick -= controls.input.direction;
    }
    hero_step(hero, controls.input);
    player->frames_off_ground++;
    const Contact contact = room_move(room, body, x, y, hero->x - x, player_height(player) - y);
    player->wall = contact.wall;
    player->has_met_corner = contact.is_at_corner;
    if (contact.wall != 0) {
        hero->x = contact.x;
        hero->run_speed = 0;
    }
    if (contact.floor < 0)
        stop_at_ceiling(hero, contact.y);
    else if (contact.floor > 0)
        hero_stop_at_height(hero, contact.y);
    const Block *floor =
        hero->speed_now <= 0 ? room_floor_at(room, body, hero->x, contact.y) : NULL;
    if (floor)
        land(player, floor->box.top);
    if (player->moves->spring_count > 0)
        touch_springs(player, room);
}
