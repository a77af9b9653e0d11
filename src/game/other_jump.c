#include "game/other_jump.h"

#include "game/fit/doubts.h"
#include "game/fit/origins.h"
#include "game/fit/uses.h"
#include "game/write/copies.h"
#include "settings/value_format.h"

#include <math.h>

#include <stdlib.h>

// A lower one is a nudge, or what is left of a sideways push.
static const double MIN_SHARE_OF_GROUND_JUMP = 0.02;

static Track follow_from(const GroundJump *ground, Scenario scenario, Extent extent) {
    Walker *walker = &ground->trial->walker;
    walker->game->motion = ground->motion;
    const Track track = track_follow(walker, scenario, extent);
    walker->game->motion = ground->motion;
    return track;
}

// What an earlier jump ran, guessed or changed says nothing of this one.
static void forget_earlier_jumps(const GroundJump *ground) {
    Walker *walker = &ground->trial->walker;
    Game *game = walker->game;
    map_free(&walker->followed);
    walker->followed = map_copy(&ground->followed);
    game->record->choices.count = game->changes.count = 0;
    map_free(&game->record->choice_of_name);
    map_free(&game->has_change);
}

// A name that was missing is looked up on the second try.
static TriggerPhase attempt(const GroundJump *ground, const OtherLaunch *launch) {
    Trial *trial = ground->trial;
    const Game *game = trial->walker.game;
    trial->scenario = ground->scenario;
    trial->scenario.trigger = &launch->trigger;
    trial->scenario.start = launch->start;
    for (size_t wanted = SIZE_MAX, tries = 0; wanted != game->wanted.count && tries < 2; tries++) {
        wanted = game->wanted.count;
        track_free(&trial->track);
        trial->track = follow_from(ground, trial->scenario, TO_APEX);
        if (!trial->track.trigger.unknown)
            break;
    }
    return trial->track.trigger.phase;
}

static bool is_followed(const GroundJump *ground, const Node *routine) {
    if (routine->kind == NODE_FUNCTION)
        return map_get(&ground->followed, routine, 0);
    return ground->is_own[routine->file] || !ground->trial->platform->follow_file;
}

// The routine that has the call of that level, where 0 is the statement's own.
static Node *routine_at(const Trigger *trigger, int level) {
    return level == trigger->hop_count ? trigger->root : trigger->hop[level].function;
}

static bool reaches_statement(const GroundJump *ground, const Trigger *trigger) {
    Walker *walker = &ground->trial->walker;
    Scenario scenario = ground->scenario;
    scenario.trigger = trigger;
    walker->game->motion = ground->motion;
    track_find_launch_speed(walker, scenario);
    return walker->game->trigger.phase != TRIGGER_IS_DUE;
}

// Enters at the outermost routine that no frame calls and that reaches the statement.
static void attempt_apart_from_frame(const GroundJump *ground, OtherLaunch *launch) {
    Trigger *trigger = &launch->trigger;
    const Trigger whole = *trigger;
    for (int level = whole.hop_count; level >= 0; level--) {
        trigger->entry = routine_at(&whole, level);
        trigger->hop_count = level;
        const bool may_reach =
            !is_followed(ground, trigger->entry) && reaches_statement(ground, trigger);
        if (may_reach && attempt(ground, launch) != TRIGGER_IS_DUE)
            return;
        trigger->placement = NULL;
        trigger->construction = NULL;
    }
    trigger->entry = trigger->statement;
    attempt(ground, launch);
}

bool other_jump_follow(const GroundJump *ground, OtherLaunch *launch) {
    Trigger *trigger = &launch->trigger;
    const Track *track = &ground->trial->track;
    forget_earlier_jumps(ground);
    const bool is_in_frame = !trigger->statement || is_followed(ground, trigger->root);
    if (!is_in_frame || attempt(ground, launch) == TRIGGER_IS_DUE)
        attempt_apart_from_frame(ground, launch);
    // A held button makes him jump from what he has landed on.
    if (launch->start == START_LANDING && track->motion.launch != trigger->statement) {
        launch->start = START_FALLING;
        attempt(ground, launch);
    }
    if (track->trigger.unknown)
        return launch->is_named_as_launch;
    if (track->trigger.phase != TRIGGER_HAS_FIRED)
        return false;
    return track->trigger.adds_to_speed ||
           track->height > MIN_SHARE_OF_GROUND_JUMP * ground->reading->figures.of[METRIC_HEIGHT];
}

static Quote quote_node(const Codebase *codebase, const Node *node) {
    const CodeFile *file = &codebase->files.items[node->file];
    return quote_at(file->path, &file->text, node->start, node->line);
}

static void set_remark(ListedJump *jump, Symbol remark) {
    jump->remark = memory_copy_string(remark);
}

// Only the right key is known, so the wall is on the right.
static void steer_back_to_wall(const GroundJump *ground, ListedJump *jump) {
    const double tolerance = 1e-6; // relative to the first move
    Scenario scenario = ground->trial->scenario;
    scenario.run = scenario.press / 2;
    Track track = follow_from(ground, scenario, (Extent){2 * ground->trial->track.rise, true});
    double away = 0, height = 0;
    for (int step = 0; step < track.steps.count && track.steps.items[0].rightward < 0; step++) {
        away -= track.steps.items[step].rightward;
        height += track_climb(&ground->trial->walker, &track, step);
        if (away <= -tolerance * track.steps.items[0].rightward) {
            jump->wall_frame = step + 1;
            jump->wall_gain = height;
            break;
        }
    }
    track_free(&track);
}

// Many games leave gravity out on the floor.
static void remark_on_standing_start(const GroundJump *ground, ListedJump *jump) {
    Scenario scenario = ground->trial->scenario;
    scenario.start = START_LANDING;
    Track track = follow_from(ground, scenario, TO_APEX);
    const bool is_same_launch = track.motion.launch == scenario.trigger->statement;
    if (is_same_launch && track.rise > 0 && !fit_agree(track.height, ground->trial->track.height))
        set_remark(jump, symbol_printf("this is from the air; from the floor it reaches %s",
                                       format_length(&jump->reading.settings, track.height).text));
    track_free(&track);
}

// A choice that the ground jump makes too has been tried there.
static void drop_ground_jumps_choices(const GroundJump *ground) {
    Choices *choices = &ground->trial->walker.game->record->choices;
    int kept = 0;
    for (int i = 0; i < choices->count; i++)
        if (!map_get(&ground->choice_of_name, choices->items[i].name, 0))
            choices->items[kept++] = choices->items[i];
    choices->count = kept;
}

static void doubt_way_to_launch(const GroundJump *ground, const OtherLaunch *launch,
                                Reading *reading) {
    const Trigger *trigger = &launch->trigger;
    const Codebase *codebase = ground->trial->walker.codebase;
    const bool is_players = trigger->entry && ground->is_own[trigger->entry->file];
    const bool skips_code = trigger->is_by_button ||
                            (is_players && trigger->entry != trigger->root) ||
                            trigger->entry == trigger->statement;
    if (!trigger->statement && ground->reading->has_endless_air_jumps)
        doubts_add_at(&reading->doubts, (Doubt){0}, codebase, ground->trial->track.motion.launch,
                      "every press in the air reached this launch, so its test for the ground may "
                      "be misread");
    else if (launch->state)
        doubts_add_at(&reading->doubts, (Doubt){0}, codebase, trigger->statement,
                      "this launch is for `%s`, and was followed as in open air", launch->state);
    else if (trigger->entry && skips_code)
        doubts_add_at(
            &reading->doubts, (Doubt){0}, codebase, trigger->statement,
            "the frame could not be followed to this launch, so it was run between two frames");
    for (int i = reading->doubts.count; i-- > 0;)
        if (doubts_have(&ground->reading->doubts, reading->doubts.items[i].text))
            doubts_remove(&reading->doubts, i);
}

static void find_copies_and_uses(const GroundJump *ground, Reading *reading, const JumpCode *code) {
    for (int i = 0; i < reading->numbers.count; i++)
        if (reading->numbers.items[i].copies.count == 0 &&
            reading->numbers.items[i].uses.count == 0)
            number_find_uses(code, &reading->numbers.items[i], ground->is_own);
    copies_find_in_code(reading, code);
}

static void record_reading(const GroundJump *ground, const OtherLaunch *launch, bool with_run,
                           Reading *reading) {
    Trial *trial = ground->trial;
    Probes probes = with_run ? probes_follow(trial) : probes_follow_standing(trial);
    const Fit fit = fit_trial(trial, &probes);
    for (int i = 0; i < launch->trigger.hop_count; i++)
        map_set(&trial->walker.followed, statement_around(launch->trigger.hop[i].call), 0, 1);
    JumpCode code = jump_code_find(&trial->walker);
    reading->figures = probes_figures(trial, &probes);
    reading->is_by_button = ground->reading->is_by_button;
    origins_record(reading, &fit, &code);
    origins_record_departure(reading, &fit, &probes);
    reading_take_copies(reading, ground->reading);
    if (ground->options.is_for_write)
        find_copies_and_uses(ground, reading, &code);
    doubts_record_triggered(reading, &fit, &probes);
    probes_free(&probes);
    drop_ground_jumps_choices(ground);
    doubts_record_choices(reading, trial, &code);
    doubt_way_to_launch(ground, launch, reading);
    jump_code_free(&code);
}

ListedJump other_jump_describe(const GroundJump *ground, const OtherLaunch *launch, bool with_run) {
    const Trial *trial = ground->trial;
    const Codebase *codebase = trial->walker.codebase;
    const Trigger *trigger = &launch->trigger;
    const TriggerProgress progress = trial->track.trigger;
    ListedJump jump = {
        .kind = launch->kind,
        .statement = quote_node(codebase, trigger->statement ? trigger->statement
                                                             : trial->track.motion.launch),
        .reading = {.settings = ground->reading->settings, .figures = figures_unknown()}};
    if (trigger->hop_count > 0)
        jump.call = quote_node(codebase, trigger->hop[0].call);
    if (progress.phase != TRIGGER_HAS_FIRED) {
        set_remark(&jump, symbol_printf("its speed depends on `%s`, whose value was not found",
                                        progress.unknown));
        return jump;
    }
    if (progress.adds_to_speed) {
        set_remark(&jump, "it builds on the speed that the player has");
        return jump;
    }
    record_reading(ground, launch, with_run && launch->kind != JUMP_WALL, &jump.reading);
    if (launch->kind == JUMP_WALL)
        steer_back_to_wall(ground, &jump);
    else if (!trigger->is_by_button && launch->start == START_FALLING)
        remark_on_standing_start(ground, &jump);
    return jump;
}
