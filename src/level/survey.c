#include "level/survey.h"

#include "settings/format.h"

#include <math.h>
#include <stdlib.h>

static bool is_free(const Room *room, Body body, Point at) {
    const double tolerance = 2 * room_tolerance(room);
    const Box box = body_box(body, at.x, at.y);
    return !room_find(room,
                      (Box){box.left + tolerance, box.bottom + tolerance, box.right - tolerance,
                            box.top - tolerance},
                      BLOCK_SOLID);
}

// An engine pushes a body out of a wall that it starts in, by the shortest way.
static bool find_room_at_start(const Level *level, Body body, Point *start) {
    enum { STEPS_PER_TILE = 16 };
    static const Point WAYS[] = {{0, 1}, {1, 0}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}};
    const double farthest = level->room.tile + fmax(body.width, body.height) / 2;
    for (int step = 0; step <= STEPS_PER_TILE; step++) {
        for (int i = 0; i < COUNT_OF(WAYS); i++) {
            const double distance = farthest * step / STEPS_PER_TILE;
            *start = (Point){level->start.x + WAYS[i].x * distance,
                             level->start.y + WAYS[i].y * distance};
            if (is_free(&level->room, body, *start))
                return true;
        }
    }
    return false;
}

static Reached search_from(const Survey *survey, const Moves *moves, Point start) {
    const Player player = player_start(moves, &survey->level->room, start.x, start.y);
    return search_room(&survey->level->room, &survey->ledges, &player);
}

bool survey_make(const Level *level, const Moves *before, const Moves *after, Survey *survey,
                 Error *error) {
    static const char ADVICE[] = "give a free tile with --start COLUMN,ROW";
    Point start;
    *survey = (Survey){level, .moves_before = before ? *before : *after, .moves_after = *after};
    if (level->problem)
        return FAIL(error, STATUS_NO_ANSWER, "%s", level->problem);
    if (!level->has_start)
        return FAIL(error, STATUS_NO_ANSWER, "the player's start was not found; %s", ADVICE);
    if (!find_room_at_start(level, after->body, &start))
        return FAIL(error, STATUS_NO_ANSWER, "the player starts inside a wall; %s", ADVICE);
    survey->ledges = ledges_of(&level->room, after->body);
    survey->after = search_from(survey, &survey->moves_after, start);
    if (before)
        survey->before = search_from(survey, &survey->moves_before, start);
    if (survey->after.is_cut_short || survey->before.is_cut_short)
        return FAIL(error, STATUS_NO_ANSWER, "its search is past the limit of 100,000,000 frames");
    if (survey->after.reached == 0 && survey->before.reached == 0)
        return FAIL(
            error, STATUS_NO_ANSWER,
            "from the start the player falls out of it; %s, or the solid layers with --solid",
            ADVICE);
    for (int i = 0; i < survey->ledges.count; i++)
        survey->count[survey_state(survey, i)]++;
    return true;
}

void survey_free(Survey *survey) {
    reached_free(&survey->before);
    reached_free(&survey->after);
    free(survey->ledges.items);
    *survey = (Survey){0};
}

LedgeState survey_state(const Survey *survey, int ledge) {
    const bool is_reached = survey->after.arrivals[ledge].is_reached;
    const bool was_reached =
        survey->before.arrivals ? survey->before.arrivals[ledge].is_reached : is_reached;
    if (is_reached)
        return was_reached ? LEDGE_REACHED : LEDGE_GAINED;
    return was_reached ? LEDGE_LOST : LEDGE_OUT_OF_REACH;
}

Phrase survey_place(const Survey *survey, int ledge) {
    const Level *level = survey->level;
    const Ledge *place = &survey->ledges.items[ledge];
    const double inside = 1e-3 * level->room.tile;
    const Point left = level_to_tiles(level, (Point){place->left + inside, place->top - inside});
    const double right = floor(level_to_tiles(level, (Point){place->right - inside, 0}).x);
    if (right <= floor(left.x))
        return phrase("column %.0f of row %.0f", floor(left.x), floor(left.y));
    return phrase("columns %.0f to %.0f of row %.0f", floor(left.x), right, floor(left.y));
}

// The platform that the way to a lost one came from; NO_LEDGE for the start.
static int ledge_before(const Survey *survey, int ledge) {
    const int before = survey->before.arrivals[ledge].from;
    return before == NO_LEDGE ? NO_LEDGE : survey->before.arrivals[before].ledge;
}

bool survey_is_beyond_lost(const Survey *survey, int ledge) {
    const int from = ledge_before(survey, ledge);
    return from != NO_LEDGE && !survey->after.arrivals[from].is_reached;
}

Phrase survey_miss(const Survey *survey, int ledge) {
    const int from = ledge_before(survey, ledge);
    const double tile = survey->level->room.tile, noticeable = 1e-3 * tile;
    if (survey_is_beyond_lost(survey, ledge))
        return phrase("it lies beyond another that is lost");
    const Miss miss = search_nearest_miss(&survey->after, from, ledge);
    const Phrase up = format_digits(miss.up / tile, 2),
                 across = format_digits(miss.across / tile, 2);
    if (isinf(miss.up) || (miss.up < noticeable && miss.across < noticeable))
        return phrase("it is narrowly missed");
    if (miss.across < noticeable)
        return phrase("%s tiles too high", up.text);
    if (miss.up < noticeable)
        return phrase("%s tiles too far", across.text);
    return phrase("%s tiles too high and %s too far", up.text, across.text);
}

Series survey_path(const Survey *survey, int ledge) {
    const Reached *reached =
        survey_state(survey, ledge) == LEDGE_LOST ? &survey->before : &survey->after;
    const Replay *route = &reached->arrivals[ledge].route;
    Series path = {0};
    if (!reached->arrivals[ledge].is_reached)
        return path;
    Player player = *reached_departure(reached, ledge);
    for (int frame = 0; frame <= route->count; frame++) {
        // The run before the jump is left out.
        if (player.frames_off_ground == 0 && frame < route->count)
            path.points.count = 0;
        LIST_ADD(path.points, (Point){player.hero.x, player_height(&player)});
        if (frame < route->count)
            player_step(&player, reached->room, route->items[frame]);
    }
    return path;
}
